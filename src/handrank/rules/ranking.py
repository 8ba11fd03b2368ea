"""Categories, and the order of hands."""

from collections.abc import Iterable, Sequence
from dataclasses import KW_ONLY, dataclass
from typing import Literal

from handrank.cards.values import Value, check_flag, check_label, names_of
from handrank.errors import RuleError, quoted, suggestion, whole_number
from handrank.rules.patterns import MAX_SIZE, Pattern, Stock, WrittenPattern

MAX_CATEGORIES = 100
TIES = ("groups", "right-to-left", "left-to-right")
WINS = ("high", "low", "low-ranks")


@dataclass(frozen=True)
class Category(Value):
    """A name and a pattern. With no pattern it takes any hand."""

    name: str
    pattern: Pattern | None = None

    def __post_init__(self) -> None:
        check_label(self.name, "name")
        parts = self._parts if isinstance(self.pattern, Pattern | None) else (self.pattern,)
        for part in parts:
            if not isinstance(part, Stock | WrittenPattern):
                raise RuleError(
                    f"category {self.name!r}: {quoted(part)} is not a pattern; give a stock "
                    "pattern, or an instance of a subclass of RankPattern or CardPattern"
                )

    def __hash__(self) -> int:
        return hash(self.name)  # a user's pattern need not be hashable

    def __str__(self) -> str:
        return self.name

    @property
    def _parts(self) -> tuple[Pattern, ...]:
        return () if self.pattern is None else self.pattern._parts()


@dataclass(frozen=True)
class Ranking(Value):
    """Orders hands of `size` cards. A hand takes the first of `categories` that it matches.

    The categories run from the highest down. `wins="low"` turns the whole order over, as in razz;
    `"low-ranks"` keeps the categories' order and prefers lower ranks, as in badugi.
    """

    categories: Sequence[Category]
    _: KW_ONLY
    size: int = 5
    wheel: bool = True
    ties: Literal["groups", "right-to-left", "left-to-right"] = "groups"
    wins: Literal["high", "low", "low-ranks"] = "high"
    ace_low: bool = False
    kickers: bool = True
    qualifier: str | None = None

    def __post_init__(self) -> None:
        categories = tuple(self.categories) if isinstance(self.categories, Iterable) else ()
        if not categories or not all(isinstance(item, Category) for item in categories):
            raise RuleError("ranking.categories: must be a list of at least one category")
        if len(categories) > MAX_CATEGORIES:
            raise RuleError(
                f"ranking.categories: there are {len(categories):,}; the limit is {MAX_CATEGORIES}"
            )
        names = [category.name for category in categories]
        for name in names:
            if names.count(name) > 1:
                raise RuleError(f"ranking.categories: {name!r} is there twice; rename one")
        size = whole_number(self.size, "ranking.size", 1, MAX_SIZE, RuleError)
        self._set(categories=categories, size=size)
        for key in ("wheel", "ace_low", "kickers"):
            check_flag(getattr(self, key), f"ranking.{key}")
        for key, choices in (("ties", TIES), ("wins", WINS)):
            if (value := getattr(self, key)) not in choices:
                hint = suggestion(value, choices)
                raise RuleError(f"ranking.{key}: cannot be {quoted(value)}; {hint}")
        if self.qualifier is not None:
            self._set(qualifier=names_of([self.qualifier], "ranking.qualifier")[0])


def is_positional(ranking: Ranking) -> bool:
    return ranking.ties != "groups"


def weakest_first(ranking: Ranking) -> Sequence[Category]:
    return ranking.categories if ranking.wins == "low" else ranking.categories[::-1]


def written_in_python(ranking: Ranking) -> bool:
    parts = (part for category in ranking.categories for part in category._parts)
    return any(isinstance(part, WrittenPattern) for part in parts)
