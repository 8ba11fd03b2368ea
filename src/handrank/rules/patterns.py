"""What cards must be like to fall in a category."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import chain, combinations, product
from math import prod
from typing import Any

from handrank.cards.card import Card
from handrank.cards.deck import MAX_RANKS
from handrank.cards.values import names_of
from handrank.errors import RuleError, key_error, whole_number
from handrank.rules.runs import RunRules

MAX_SIZE = 7
MAX_ALTERNATIVES = 200

# A card as patterns see it: how high its rank stands, from 0, and its suit. Hands run high to low.
Face = tuple[int, int]
# The levels that a match is compared by, and the places in the hand of the cards that make it.
Match = tuple[tuple[int, ...], tuple[int, ...]]


class MatchContext:
    """What a stock pattern needs to know of the deck and the ranking."""

    def __init__(self, runs: RunRules, has_suits: bool, most_in_flush: Mapping[Face, int]) -> None:
        self.runs, self.has_suits = runs, has_suits
        #: How often a flush may hold a face. A wild card may repeat one only as the deck does.
        self.most_in_flush = most_in_flush

    def overfills(self, flush: Sequence[Face]) -> bool:
        repeats = len(set(flush)) < len(flush)
        return repeats and any(flush.count(face) > self.most_in_flush[face] for face in flush)


class Pattern:
    """Join patterns with `&` for both, or `|` for either.

    To write your own, give a function of the ranks, or subclass `RankPattern` or `CardPattern`.
    """

    def __and__(self, other: "PatternLike") -> "Pattern":
        return _joined(all_of, self, other)

    def __rand__(self, other: "PatternLike") -> "Pattern":
        return _joined(all_of, other, self)

    def __or__(self, other: "PatternLike") -> "Pattern":
        return _joined(any_of, self, other)

    def __ror__(self, other: "PatternLike") -> "Pattern":
        return _joined(any_of, other, self)

    def _parts(self) -> tuple["Pattern", ...]:
        """Those that `&` joins."""
        return (self,)

    def _alternatives(self) -> list["Alternative"]:
        """With the brackets multiplied out: `a & (b | c)` gives `(a, b)` and `(a, c)`."""
        return [(self,)]


PatternLike = Pattern | Callable[[Sequence[str]], object]
#: One way to match: simple patterns that must all hold.
Alternative = tuple[Pattern, ...]


def as_pattern(value: object) -> Pattern | None:
    """None if it is neither a pattern nor a function. A class is a slip for its instance."""
    if isinstance(value, Pattern):
        return value
    return FunctionPattern(value) if callable(value) and not isinstance(value, type) else None


def _joined(join: Callable[[Sequence[Pattern]], Pattern], left: object, right: object) -> Pattern:
    first, second = as_pattern(left), as_pattern(right)
    if first is None or second is None:
        return NotImplemented  # type: ignore[no-any-return]
    return join([first, second])


class WrittenPattern(Pattern):
    """Two are equal when their class and attributes are, so a game equals its copy."""

    def __eq__(self, other: object) -> bool:
        try:
            return type(other) is type(self) and bool(self.__getstate__() == other.__getstate__())
        except (TypeError, ValueError):
            return self is other

    def __hash__(self) -> int:
        return hash(type(self))

    def __repr__(self) -> str:
        return f"{type(self).__name__}()"


class RankPattern(WrittenPattern):
    """A pattern of your own that sees only ranks. Its answer must depend on nothing else.

    It may also define `tie_break(self, ranks)`, which returns a tuple of integers, higher better,
    that orders the category's hands in place of the usual order.
    """

    def matches(self, ranks: Sequence[str]) -> bool:
        """`ranks` are the names of all the ranks that play, from low to high."""
        raise RuleError(f"{type(self).__name__} must define matches(self, ranks)")


class CardPattern(WrittenPattern):
    """A pattern of your own that sees suits too. It sees every hand, so compiles slowly.

    As a `RankPattern` may, it may define `tie_break(self, cards)`.
    """

    def matches(self, cards: Sequence[Card]) -> bool:
        """`cards` are all the cards that play, from low to high."""
        raise RuleError(f"{type(self).__name__} must define matches(self, cards)")


class FunctionPattern(RankPattern):
    """A plain function, in the place of `matches`."""

    def __init__(self, function: Callable[[Sequence[str]], object]) -> None:
        self._function = function

    def matches(self, ranks: Sequence[str]) -> bool:
        answer = self._function(ranks)
        if isinstance(answer, Iterator):
            raise RuleError(
                f"{self!r} returned a {type(answer).__name__}, which is true whatever it yields; "
                "put it in all() or any()"
            )
        return bool(answer)

    def __repr__(self) -> str:
        return getattr(self._function, "__name__", None) or repr(self._function)


def breaks_ties(pattern: Pattern) -> bool:
    return callable(getattr(pattern, "tie_break", None))


@dataclass(frozen=True, repr=False)
class AllOf(Pattern):
    parts: tuple[Pattern, ...] = ()

    def _parts(self) -> tuple[Pattern, ...]:
        return self.parts

    def _alternatives(self) -> list[Alternative]:
        choices = product(*(part._alternatives() for part in self.parts))
        return [tuple(chain.from_iterable(choice)) for choice in choices]

    def __repr__(self) -> str:
        shown = (f"({part!r})" if isinstance(part, AnyOf) else repr(part) for part in self.parts)
        return " & ".join(shown) or "None"


@dataclass(frozen=True, repr=False)
class AnyOf(Pattern):
    _options: tuple[Pattern, ...]

    def _alternatives(self) -> list[Alternative]:
        return [alternative for option in self._options for alternative in option._alternatives()]

    def __repr__(self) -> str:
        return " | ".join(map(repr, self._options))


def all_of(patterns: Sequence[Pattern]) -> Pattern:
    parts = tuple(part for pattern in patterns for part in pattern._parts())
    _check_alternatives(prod(len(part._alternatives()) for part in parts))
    return parts[0] if len(parts) == 1 else AllOf(parts)


def any_of(patterns: Sequence[Pattern]) -> Pattern:
    options = tuple(
        option
        for pattern in patterns
        for option in (pattern._options if isinstance(pattern, AnyOf) else [pattern])
    )
    _check_alternatives(sum(len(option._alternatives()) for option in options))
    return AnyOf(options) if len(options) > 1 else options[0]


def _check_alternatives(count: int) -> None:
    if count > MAX_ALTERNATIVES:
        raise key_error("any", f"makes {count:,} alternatives; the limit is {MAX_ALTERNATIVES}")


class Stock(Pattern):
    """A pattern that a rule file can state: `key = arguments`."""

    _key: str
    _arguments: tuple[Any, ...]

    def _keep(self, *arguments: Any) -> None:
        object.__setattr__(self, "_arguments", arguments)

    def _entries(self) -> dict[str, Any]:
        """Its keys in a rule file."""
        return {self._key: self._arguments if self._key in LIST_KEYS else self._arguments[0]}

    def __setattr__(self, name: str, value: object) -> None:
        raise AttributeError("patterns are immutable")

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Stock) and repr(self) == repr(other)

    def __hash__(self) -> int:
        return hash((self._key, self._arguments))

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), self._arguments

    def __repr__(self) -> str:
        return f"{type(self).__name__}({', '.join(map(repr, self._arguments))})"


class Naming(Stock):
    """A stock pattern that names ranks or suits."""

    _example = 'rank, as in ["J", "Q", "K"]'

    def __init__(self, *names: str) -> None:
        if not names:
            raise key_error(self._key, f"must name at least one {self._example}")
        self._keep(*names_of(names, self._key))


class Among(Naming):
    """The cards are all of these ranks: the whole hand, unless other patterns pick the cards."""

    _key = "ranks"


class InSuits(Naming):
    """The cards are all of these suits: the whole hand, unless other patterns pick the cards."""

    _key = "suits"
    _example = 'suit, as in ["h", "d"]'


class Kicker(Naming):
    """Every card outside the rest of the pattern is of these ranks."""

    _key = "kicker"


class Wilds(Stock):
    """Exactly so many of the cards that play were dealt wild; `Wilds(1, 2)` is one or two."""

    _key = "wilds"

    def __init__(self, *counts: int) -> None:
        if not counts:
            raise key_error("wilds", "must give at least one count, as in 0 or [1, 2]")
        self._keep(*sorted({whole_number(n, "wilds", 0, MAX_SIZE, RuleError) for n in counts}))

    def _entries(self) -> dict[str, Any]:
        return {self._key: self._arguments if self._arguments[1:] else self._arguments[0]}


class CardPicker(Stock):
    """A stock pattern that picks out a certain number of cards."""

    def __init__(self, size: int) -> None:
        self._keep(whole_number(size, self._key, 1, MAX_SIZE, RuleError))

    @property
    def _span(self) -> int:
        return int(sum(self._arguments))

    def _find(self, hand: Sequence[Face], context: MatchContext) -> Iterator[Match]:
        """Every choice of cards that fits."""
        raise NotImplementedError


def span_of(picker: CardPicker) -> int:
    """How many cards it picks. A function, so that patterns show users only their arguments."""
    return picker._span


def _places_by_level(hand: Sequence[Face]) -> dict[int, list[int]]:
    places: dict[int, list[int]] = {}
    for place, (level, _) in enumerate(hand):
        places.setdefault(level, []).append(place)
    return places


class Groups(CardPicker):
    """At least these groups, each of a different rank: `Groups(3, 2)` is a full house."""

    _key = "groups"

    def __init__(self, *sizes: int) -> None:
        checked = [whole_number(size, "groups", 1, MAX_SIZE, RuleError) for size in sizes]
        if not 1 <= sum(checked) <= MAX_SIZE:
            raise key_error("groups", f"must add up to 1 to {MAX_SIZE} cards, as in [3, 2]")
        self._keep(*sorted(checked, reverse=True))

    def _find(self, hand: Sequence[Face], context: MatchContext) -> Iterator[Match]:
        sizes = self._arguments
        if len({level for level, _ in hand}) > len(hand) - sum(sizes) + len(sizes):
            return  # too few cards share a rank
        places = _places_by_level(hand)
        options = [[level for level in places if len(places[level]) >= size] for size in sizes]
        for levels in _falling_choices(options, sizes):
            picks = map(combinations, (places[level] for level in levels), sizes)
            for groups in product(*picks):
                yield levels, tuple(chain.from_iterable(groups))


def _falling_choices(options: list[list[int]], sizes: Sequence[int]) -> list[tuple[int, ...]]:
    """A different level for each group, with equal groups from high to low."""
    choices: list[tuple[int, ...]] = [()]
    for index, levels in enumerate(options):
        follows_equal = index > 0 and sizes[index] == sizes[index - 1]
        choices = [
            (*chosen, level)
            for chosen in choices
            for level in levels
            if level not in chosen and not (follows_equal and level > chosen[-1])
        ]
    return choices


class Run(CardPicker):
    """This many cards of consecutive ranks. With a `gap`, each step may skip that many ranks."""

    _key = "run"
    _gap: int

    def __init__(self, size: int, gap: int = 0) -> None:
        super().__init__(size)
        object.__setattr__(self, "_gap", whole_number(gap, "gap", 0, MAX_RANKS, RuleError))

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (*self._arguments, self._gap)

    def __repr__(self) -> str:
        return f"Run({self._span}, gap={self._gap})" if self._gap else super().__repr__()

    def _entries(self) -> dict[str, Any]:
        return super()._entries() | ({"gap": self._gap} if self._gap else {})

    def _find(self, hand: Sequence[Face], context: MatchContext) -> Iterator[Match]:
        places, runs = _places_by_level(hand), context.runs
        for run in runs.among(places, self._arguments[0], self._gap):
            for cards in product(*(places[height % runs.levels] for height in run)):
                yield runs.compared_by(run, self._gap), cards


class Suited(CardPicker):
    """This many cards of one suit."""

    _key = "suited"

    def _find(self, hand: Sequence[Face], context: MatchContext) -> Iterator[Match]:
        size, suits = self._arguments[0], [suit for _, suit in hand]
        for suit in set(suits) if context.has_suits else ():
            if suits.count(suit) < size:
                continue
            in_suit = [place for place in range(len(hand)) if suits[place] == suit]
            any_fit = not context.overfills([hand[place] for place in in_suit])
            for places in combinations(in_suit, size):
                if any_fit or not context.overfills([hand[place] for place in places]):
                    yield (), places


class Unlike(CardPicker):
    """This many cards, no two of which share a rank or a suit, as in badugi."""

    _key = "unlike"

    def _find(self, hand: Sequence[Face], context: MatchContext) -> Iterator[Match]:
        size = self._arguments[0]
        for places in combinations(range(len(hand)), size):
            if len({hand[place][0] for place in places}) == size and (
                not context.has_suits or len({hand[place][1] for place in places}) == size
            ):
                yield (), places


STOCK_PATTERNS: dict[str, type[Stock]] = {
    kind._key: kind for kind in (Groups, Run, Suited, Unlike, Among, InSuits, Kicker, Wilds)
}
LIST_KEYS = (Groups._key, Among._key, InSuits._key, Kicker._key)
