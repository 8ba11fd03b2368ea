"""What a token of a range stands for: the hands that contain some cards and ranks."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from handrank.cards.catalog import RANKS
from handrank.cards.deck import Deck, catalog
from handrank.display.progress import Progress
from handrank.errors import LimitError
from handrank.kernel import native

MAX_HANDS = 64_000_000


class SuitShape(NamedTuple):
    cards: int
    suits: int
    longest: int


SHAPES = {
    "s": SuitShape(2, 1, 2),
    "o": SuitShape(2, 2, 1),
    "ds": SuitShape(4, 2, 2),
    "ss": SuitShape(4, 3, 2),
    "r": SuitShape(4, 4, 1),
}
_ANY_SHAPE = SuitShape(0, 0, 0)
_JOKERS_SUIT = 15


class HandPattern(NamedTuple):
    """Hands with these cards, and besides them a card of each of these ranks. The rest are any."""

    cards: tuple[int, ...] = ()
    ranks: tuple[int, ...] = ()
    shape: str = ""
    weight: float = 1.0

    def weighing(self, weight: float) -> "HandPattern":
        return HandPattern(self.cards, self.ranks, self.shape, weight)


class Numbering:
    """A deck's ranks as ranges count them: a card's rank is its number over `suits`.

    Any deck drawn from the usual 52 cards has all thirteen, so that `22+` can be read in it.
    """

    def __init__(self, deck: Deck) -> None:
        self.deck, cards = deck, catalog(deck)
        self.usual = bool(cards.usual_ranks)
        self.suits = 4 if self.usual else cards.suit_count
        self.rank_names: Sequence[str] = RANKS if self.usual else deck.ranks
        self.joker_rank = len(self.rank_names)
        self.unlimited = cards.unlimited
        self.supply = by_card(cards.supply)
        ranks = bytes(map(self.rank_of, range(256)))
        suits = bytes(
            _JOKERS_SUIT if rank == self.joker_rank else card % self.suits
            for card, rank in enumerate(ranks)
        )
        endless = by_card(dict.fromkeys(cards.supply, 255))
        self.faces = native.Faces(ranks, suits, endless if self.unlimited else self.supply)

    def rank_of(self, card: int) -> int:
        return card // self.suits

    def hands(self, size: int, patterns: Sequence[HandPattern]) -> native.Hands:
        """A hand takes the weight of the last pattern that it fits."""
        # Of equal patterns only the last has a say, and each one costs the search time.
        latest: dict[object, HandPattern] = {}
        for pattern in reversed(patterns):
            latest.setdefault(pattern[:3], pattern)
        fields = [self._native(pattern) for pattern in reversed(latest.values())]
        with Progress("listing the hands") as progress:
            found = native.Hands.fitting(self.faces, size, fields, MAX_HANDS, progress)
        if found is None:
            raise LimitError(f"a range holds more than the limit of {MAX_HANDS:,} hands")
        return found

    def any_fits(self, size: int, pattern: HandPattern) -> bool:
        if len(pattern.cards) + len(pattern.ranks) > size:
            return False
        return (
            native.Hands.fitting(self.faces, size, [self._native(pattern.weighing(1))], 0) is None
        )

    def _native(self, pattern: HandPattern) -> tuple[bytes, int, int, bool, float]:
        ends = [end for card in pattern.cards for end in (card, card)]
        for rank in pattern.ranks:
            ends += (rank * self.suits, (rank + 1) * self.suits - 1)
        shape = SHAPES.get(pattern.shape, _ANY_SHAPE)
        return bytes(ends), shape.suits, shape.longest, shape.cards == 2, pattern.weight

    def both(self, first: HandPattern, second: HandPattern) -> HandPattern | None:
        """The hands that fit both, with the weight of the first."""
        if first.shape and second.shape and first.shape != second.shape:
            return None
        cards = Counter(first.cards) | Counter(second.cards)
        wanted = [Counter([*map(self.rank_of, p.cards), *p.ranks]) for p in (first, second)]
        ranks = (wanted[0] | wanted[1]) - Counter(map(self.rank_of, cards.elements()))
        shape = first.shape or second.shape
        return HandPattern(
            falling(cards.elements()), falling(ranks.elements()), shape, first.weight
        )


@lru_cache(maxsize=24)
def numbering(deck: Deck) -> Numbering:
    return Numbering(deck)


def each_hand(hands: native.Hands) -> Iterator[tuple[bytes, float]]:
    size, step = hands.size, 4096
    for start in range(0, len(hands), step):
        cards = hands.cards(start, start + step)
        for at, weight in enumerate(memoryview(hands.weights(start, start + step)).cast("d")):
            yield cards[at * size : (at + 1) * size], weight


def falling(numbers: Iterable[int]) -> tuple[int, ...]:
    return tuple(sorted(numbers, reverse=True))


def by_card(copies: dict[int, int]) -> bytes:
    """As the kernel takes it: a byte for every card number."""
    table = bytearray(256)
    for card, count in copies.items():
        table[card] = count
    return bytes(table)
