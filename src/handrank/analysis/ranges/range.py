"""`Range`, and what the rest of the package needs of one."""

from collections import defaultdict
from collections.abc import Callable, ItemsView, Iterable, Iterator, Mapping, ValuesView
from functools import cached_property
from itertools import islice
from math import fsum
from typing import TYPE_CHECKING, Any, TypeAlias

from handrank.analysis.grid import StartingHand, grid_table
from handrank.analysis.ranges import recipes
from handrank.analysis.ranges.classes import hands_of_class
from handrank.analysis.ranges.draft import Draft, read_draft
from handrank.analysis.ranges.patterns import HandPattern, Numbering, by_card, each_hand, numbering
from handrank.analysis.ranges.recipes import Recipe
from handrank.analysis.ranges.slots import slot_names
from handrank.analysis.ranges.writing import write
from handrank.cards.deck import Deck, catalog
from handrank.cards.reading import Cards, cards_left, read_cards
from handrank.display.report import Column, Printable, Report, Table
from handrank.errors import CardError, RangeError, counted
from handrank.kernel import native
from handrank.rules.game import Game
from handrank.rules.rule_file import GameLike, choose_game
from handrank.rules.sizes import hole_sizes, spoken

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

RangeLike: TypeAlias = "str | Range | Mapping[Any, Any] | Iterable[Cards]"

_LONGEST_TITLE = 2_000


class Range(Printable, Mapping[str, float]):
    """A mapping from each combination, higher card first, to its weight.

    It is made from text, from a mapping of combinations to weights, or from an iterable of them.
    `|` keeps the higher weight, `&` the lower, and `-` removes. The game defaults to hold'em.

    >>> hands = Range("TT+, AQs+, AKo:0.5")
    >>> len(hands), hands["AhKd"], str(hands - "QQ")
    (50, 0.5, 'KK+, JJ-TT, AQs+, AKo:0.5')
    >>> len(Range("AAxx", game="omaha"))
    6961
    """

    _game: Game
    _hands: native.Hands
    _recipe: Recipe

    def __init__(self, text: RangeLike, *, game: GameLike | None = None) -> None:
        if game is None and isinstance(text, Range):
            game = text._game
        made = as_range(text, choose_game(game, with_board=True))
        vars(self).update(vars(made))

    @staticmethod
    def from_array(weights: Any, *, game: GameLike | None = None) -> "Range":
        """From a weight for each of `Evaluator.combinations`. Those of weight 0 are left out."""
        from handrank.analysis.ranges.arrays import hands_from

        chosen = choose_game(game, with_board=True)
        return range_of(chosen, hands_from(chosen, weights))

    def to_array(self) -> "NDArray[np.float64]":
        """A weight for each of `Evaluator.combinations`."""
        from handrank.analysis.ranges.arrays import array_of

        return array_of(self._game, self._hands)

    def __getitem__(self, key: Cards) -> float:
        """The weight of a combination, or the mean weight of a class that is all there."""
        try:
            cards = read_cards(self._game.deck, key)
            weight = self._hands.weight_of(bytes(sorted(cards, reverse=True)))
        except CardError:
            weight = self._weight_of_class(key)
        if not weight:
            raise KeyError(key)
        return weight

    def _weight_of_class(self, key: object) -> float:
        members = hands_of_class(key, self._game, self._hands.size)
        if members is None or len(held := self._hands.lower(members)) < len(members):
            return 0.0
        weights = memoryview(held.weights(0, len(held))).cast("d")
        return weights[0] if held.even else fsum(weights) / len(weights)

    def __iter__(self) -> Iterator[str]:
        return (name for name, _ in self.items())

    def __len__(self) -> int:
        return len(self._hands)

    def items(self) -> ItemsView[str, float]:
        return _Items(self)

    def values(self) -> ValuesView[float]:
        return _Values(self)

    def __eq__(self, other: object) -> bool:
        if isinstance(other, Range) and self._game.deck == other._game.deck:
            return self._hands.equals(other._hands)
        if not isinstance(other, Mapping):
            return NotImplemented
        return len(self) == len(other) and dict(self.items()) == dict(other.items())

    def __hash__(self) -> int:
        return hash((len(self), *islice(self.items(), 32)))

    def __or__(self, other: RangeLike) -> "Range":
        return self._joined(other, native.Hands.higher, recipes.higher)

    def __and__(self, other: RangeLike) -> "Range":
        return self._joined(other, native.Hands.lower, recipes.lower)

    def __sub__(self, other: RangeLike) -> "Range":
        return self._joined(other, native.Hands.without, recipes.without)

    __ror__, __rand__ = __or__, __and__

    def __rsub__(self, other: RangeLike) -> "Range":
        return as_range(other, self._game, self._hands.size) - self

    def _joined(
        self,
        given: RangeLike,
        join: Callable[[native.Hands, native.Hands], native.Hands],
        join_recipes: Callable[[Numbering, Recipe, Recipe], Recipe],
    ) -> "Range":
        game, size = self._game, self._hands.size
        if isinstance(given, Range) and given._game.deck != game.deck:
            raise RangeError(
                f"the ranges are of different decks, those of {game.name} and {given._game.name}; "
                "convert one, with Range(other, game=…)"
            )
        other = as_range(given, game, size)
        recipe = join_recipes(numbering(game.deck), self._recipe, other._recipe)
        if recipe is not None:
            recipe = [p for p in recipe if len(p.cards) + len(p.ranks) <= size]
        return range_of(game, join(self._hands, other._hands), recipe)

    def __setattr__(self, name: str, value: object) -> None:
        raise AttributeError("a Range is immutable")

    def __delattr__(self, name: str) -> None:
        raise AttributeError("a Range is immutable")

    def __reduce__(self) -> tuple[Any, ...]:
        hands = self._hands
        if self._recipe is not None:
            return _from_patterns, (self._game, hands.size, [tuple(p) for p in self._recipe])
        weights = hands.weights(0, 1 if hands.even else len(hands))
        return _from_list, (self._game, hands.size, hands.cards(0, len(hands)), weights)

    def __repr__(self) -> str:
        usual = self._game == choose_game(None, with_board=True)
        return f"Range({str(self)!r}{'' if usual else f', game={self._game.name!r}'})"

    def __str__(self) -> str:
        return self._text

    @cached_property
    def _text(self) -> str:
        return write(slot_names(self._game.deck), self._hands, self._recipe)

    def _report(self) -> Report:
        text = str(self)
        title = f"{text[:_LONGEST_TITLE]}{'…' * (len(text) > _LONGEST_TITLE)}"
        parts: list[str | Table] = [f"{title}: {counted(len(self), 'combination')}"]
        deck = numbering(self._game.deck)
        if self._hands.size == 2 and deck.usual:
            every = starting_hand_weights(range_of(self._game, deck.hands(2, [HandPattern()])))
            held = starting_hand_weights(self)
            parts.append(grid_table({start: held[start] / every[start] for start in held}))
            return Report(parts, dict(self.items()))
        first = Table([Column("first hands"), Column("weight")], list(islice(self.items(), 10)))
        return Report([*parts, first], self)


class _Items(ItemsView[str, float]):
    """Spares looking up each name that was just made."""

    _mapping: Range

    def __iter__(self) -> Iterator[tuple[str, float]]:
        name = hand_namer(self._mapping._game.deck)
        return ((name(hand), weight) for hand, weight in each_hand(self._mapping._hands))


class _Values(ValuesView[float]):
    _mapping: Range

    def __iter__(self) -> Iterator[float]:
        return (weight for _, weight in each_hand(self._mapping._hands))


def hand_namer(deck: Deck) -> Callable[[Iterable[int]], str]:
    """A combination's name is its cards run together, where the deck allows that."""
    names = {number: str(card) for number, card in catalog(deck).card.items()}
    gap = "" if catalog(deck).spelling.run_together else " "
    return lambda hand: gap.join(map(names.__getitem__, hand))


def range_of(game: Game, hands: native.Hands, recipe: Recipe = None) -> Range:
    made = object.__new__(Range)
    vars(made).update(_game=game, _hands=hands, _recipe=recipes.worth_keeping(recipe))
    return made


def _fitting(game: Game, size: int, patterns: list[HandPattern]) -> Range:
    return range_of(game, numbering(game.deck).hands(size, patterns), patterns)


def _from_patterns(game: Game, size: int, fields: Iterable[tuple[Any, ...]]) -> Range:
    return _fitting(game, size, [HandPattern(*pattern) for pattern in fields])


def _from_list(game: Game, size: int, cards: bytes, weights: bytes) -> Range:
    return range_of(game, native.Hands.listed(size, cards, weights))


def as_range(given: "RangeLike | Draft", game: Game, size: int | None = None) -> Range:
    """For this game, with hands of `size` cards if that is settled."""
    if isinstance(given, Range):
        return _moved(given, game, size)
    draft = given if isinstance(given, Draft) else read_draft(given, game)
    size = size or draft.size
    if draft.written > size:
        raise RangeError(f"the range has hands of {draft.written} cards, and {size} are wanted")
    made = None
    for patterns, exceptions in draft.layers(size):
        left_out = [pattern.weighing(0) for pattern in exceptions]
        layer = _fitting(game, size, patterns + left_out)
        if made is not None:
            covered = _fitting(game, size, [p.weighing(1) for p in patterns] + left_out)
            layer |= made - covered
        made = layer
    assert made is not None
    return made


def dealt_range(given: Range | Draft, game: Game, own: int) -> Range:
    """For a player who will hold `own` cards. Where some come first, text describes only those."""
    if isinstance(given, Draft) and game.first:
        return as_range(given, game, min(own, max(given.written, game.first)))
    return as_range(given, game, own)


def _moved(given: Range, game: Game, size: int | None) -> Range:
    """Hands that the game's deck cannot deal are left out."""
    hands, deck, own = given._hands, numbering(game.deck), given._hands.size
    if own not in hole_sizes(game):
        raise RangeError(
            f"the range has hands of {counted(own, 'card')}, but {game.name} deals "
            f"{spoken(hole_sizes(game))}; make it with Range(…, game=…)"
        )
    if size not in (None, own):
        raise RangeError(f"the range has hands of {counted(own, 'card')}, and {size} are wanted")
    if game.deck == given._game.deck:
        return given if game == given._game else range_of(game, hands, given._recipe)
    theirs = given._game.deck
    same_numbers = (theirs.ranks, theirs.suits) == (game.deck.ranks, game.deck.suits)
    if not same_numbers and not (deck.usual and numbering(theirs).usual):
        raise RangeError(f"the range is of {given._game.name}, whose cards {game.name} has not")
    return range_of(game, hands.dealable(deck.supply, deck.unlimited))


def game_of(given: Range) -> Game:
    return given._game


def hands_of(given: Range, gone: bytes = b"") -> native.Hands:
    """The hands that can be dealt once some cards are gone, as card numbers and weights.

    `.size` cards make a hand. `.cards(0, n)` and `.weights(0, n)` give bytes and doubles for the
    first `n`, and the kernel takes the whole as a `Hands`.
    """
    if not gone:
        return given._hands
    deck = given._game.deck
    return given._hands.dealable(by_card(cards_left(deck, gone)), catalog(deck).unlimited)


def left_by(given: Range, gone: bytes) -> Range:
    """What is left of a range once some cards are gone."""
    deck, recipe = given._game.deck, given._recipe
    if recipe is not None and not catalog(deck).unlimited:
        left = cards_left(deck, gone)
        too_many = [(card,) * (left.get(card, 0) + 1) for card in dict.fromkeys(gone)]
        fitting = [cards for cards in too_many if len(cards) <= given._hands.size]
        recipe = [*recipe, *(HandPattern(cards, weight=0) for cards in fitting)]
    return range_of(given._game, hands_of(given, gone), recipe)


def starting_hand_weights(given: Range) -> dict[StartingHand, float]:
    """The sum of the weights in each square of the grid, for a range of two usual cards."""
    sums: dict[StartingHand, float] = defaultdict(float)
    for hand, weight in each_hand(given._hands):
        if start := StartingHand.of(hand):
            sums[start] += weight
    return dict(sums)
