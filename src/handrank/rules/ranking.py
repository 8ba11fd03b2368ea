"""Categories, and the order of hands."""

from collections.abc import Iterable, Sequence
from dataclasses import KW_ONLY, dataclass
from typing import Literal

from handrank.cards.deck import Deck, catalog
from handrank.cards.values import Value, check_choice, check_flag, check_label, names_of
from handrank.errors import RuleError, key_error, quoted, whole_number
from handrank.rules.patterns import (
    MAX_ALTERNATIVES,
    MAX_SIZE,
    Alternative,
    Among,
    CardPicker,
    Kicker,
    Pattern,
    PatternLike,
    Stock,
    Wilds,
    WrittenPattern,
    as_pattern,
    breaks_ties,
)

MAX_CATEGORIES = 100
TIES = ("groups", "right-to-left", "left-to-right")
WHEEL_PLACES = ("second", "highest")
WINS = ("high", "low", "low-ranks")


@dataclass(frozen=True)
class Category(Value):
    """A name and a pattern, or a function of the ranks. With no pattern it takes any hand."""

    name: str
    pattern: PatternLike | None = None

    def __post_init__(self) -> None:
        check_label(self.name, "name")
        if (pattern := as_pattern(self.pattern)) is not None:
            self._set(pattern=pattern)
        parts = self._parts if isinstance(self.pattern, Pattern | None) else (self.pattern,)
        for part in parts:
            if not isinstance(part, Stock | WrittenPattern):
                raise RuleError(
                    f"category {self.name!r}: {quoted(part)} is not a pattern; give a stock "
                    "pattern, a function of the ranks, or an instance of a subclass of "
                    "RankPattern or CardPattern"
                )

    def __hash__(self) -> int:
        return hash(self.name)  # a user's pattern need not be hashable

    def __str__(self) -> str:
        return self.name

    @property
    def _alternatives(self) -> list[Alternative]:
        return self.pattern._alternatives() if isinstance(self.pattern, Pattern) else [()]

    @property
    def _parts(self) -> tuple[Pattern, ...]:
        """Every simple pattern in it."""
        return tuple(part for alternative in self._alternatives for part in alternative)


@dataclass(frozen=True)
class Ranking(Value):
    """Orders hands of `size` cards. A hand takes the first of `categories` that it matches.

    The categories run from the highest down. `wins="low"` turns the whole order over, as in razz;
    `"low-ranks"` keeps the categories' order and prefers lower ranks, as in badugi.

    `wheel` may give that run a place, `"second"` or `"highest"`. With `wrap`, runs go round the
    corner. `suit_order`, from low to high, decides what would otherwise tie.
    """

    categories: Sequence[Category]
    _: KW_ONLY
    size: int = 5
    wheel: bool | Literal["second", "highest"] = True
    ties: Literal["groups", "right-to-left", "left-to-right"] = "groups"
    wins: Literal["high", "low", "low-ranks"] = "high"
    ace_low: bool = False
    kickers: bool = True
    qualifier: str | None = None
    wrap: bool = False
    suit_order: Sequence[str] = ()

    def __post_init__(self) -> None:
        categories = tuple(self.categories) if isinstance(self.categories, Iterable) else ()
        if not categories or not all(isinstance(item, Category) for item in categories):
            raise key_error("ranking.categories", "must be a list of at least one category")
        if len(categories) > MAX_CATEGORIES:
            raise key_error(
                "ranking.categories",
                f"there are {len(categories):,}; the limit is {MAX_CATEGORIES}",
            )
        names = [category.name for category in categories]
        for name in names:
            if names.count(name) > 1:
                raise key_error("ranking.categories", f"{name!r} is there twice; rename one", name)
        size = whole_number(self.size, "ranking.size", 1, MAX_SIZE, RuleError)
        self._set(categories=categories, size=size)
        for key in ("wrap", "ace_low", "kickers"):
            check_flag(getattr(self, key), f"ranking.{key}")
        check_choice(self.ties, TIES, "ranking.ties")
        check_choice(self.wins, WINS, "ranking.wins")
        self._check_wheel()
        order = () if self.suit_order is None else self.suit_order
        self._set(suit_order=names_of(order, "ranking.suit_order"))
        ways = [(category, parts) for category in categories for parts in category._alternatives]
        if len(ways) > MAX_ALTERNATIVES:
            raise key_error(
                "ranking.categories",
                f"they make {len(ways):,} alternatives in all; the limit is {MAX_ALTERNATIVES}",
            )
        for category, parts in ways:
            if clash := _clash(self, parts):
                raise key_error(
                    "ranking.categories", f"in {category.name!r}, {clash}", category.name
                )
        if self.qualifier is not None:
            self._set(qualifier=names_of([self.qualifier], "ranking.qualifier")[0])

    def _check_wheel(self) -> None:
        placed = isinstance(self.wheel, str) and self.wheel in WHEEL_PLACES
        if not placed and not isinstance(self.wheel, bool):
            raise key_error(
                "ranking.wheel",
                'must be true or false, or its place: "second" or "highest"; '
                f"not {quoted(self.wheel)}",
            )
        if self.wrap and not self.wheel:
            raise key_error(
                "ranking.wrap",
                "has no meaning with ranking.wheel = false, as the wheel is a run "
                "round the corner; set wheel = true",
            )
        if placed and self.ace_low:
            raise key_error(
                "ranking.wheel",
                f'"{self.wheel}" has no meaning with ranking.ace_low, where the ace '
                "is never high; remove one of them",
            )
        if placed and is_positional(self):
            raise key_error(
                "ranking.wheel",
                f'"{self.wheel}" has no meaning with ranking.ties = "{self.ties}", '
                "where the order dealt ranks the runs; remove one of them",
            )


def _clash(ranking: Ranking, parts: Alternative) -> str | None:
    """What has no meaning in a category, if anything."""
    size = ranking.size
    if is_positional(ranking) and any(map(breaks_ties, parts)):
        return f'tie_break and ranking.ties = "{ranking.ties}" both order the hands; remove one'
    if any(isinstance(part, Wilds) and min(part._arguments) > size for part in parts):
        return f"wilds asks for more cards than ranking.size lets play, which is {size}"
    if not any(isinstance(part, Kicker) for part in parts):
        return None
    if pickers := [part for part in parts if isinstance(part, CardPicker)]:
        largest = max(pickers, key=lambda picker: picker._span)
        takers: list[Pattern] = [largest] if largest._span == size else []
    else:
        takers = [part for part in parts if not isinstance(part, Kicker | Wilds)]
    for taker in takers:
        key = taker._key if isinstance(taker, Stock) else type(taker).__name__
        return f"kicker has no card to ask about, as {key} takes all {size} of ranking.size"
    return None


def is_positional(ranking: Ranking) -> bool:
    return ranking.ties != "groups"


def weakest_first(ranking: Ranking) -> Sequence[Category]:
    return ranking.categories if ranking.wins == "low" else ranking.categories[::-1]


def written_in_python(ranking: Ranking) -> bool:
    parts = (part for category in ranking.categories for part in category._parts)
    return any(isinstance(part, WrittenPattern) for part in parts)


def check_ranks_named(deck: Deck, parts: Sequence[Pattern]) -> None:
    """Catches a slip in a new category. One inherited by another deck is merely out of reach."""
    for part in parts:
        if isinstance(part, Among | Kicker):
            for name in part._arguments:
                catalog(deck).rank_named(name, part._key)
