"""One player's equity with each hand."""

from collections.abc import Callable, Iterator, Mapping
from functools import lru_cache
from typing import Any

from handrank.analysis.players import OpenDeal
from handrank.analysis.ranges.range import hand_namer
from handrank.cards.deck import catalog
from handrank.cards.frozen import FrozenDict
from handrank.cards.reading import read_cards
from handrank.errors import CardError
from handrank.rules.game import Game, order_counts

# As the kernel gives them: the cards of some hands, and a double for each.
PackedShares = tuple[bytes, bytes]


def unpacked(shares: PackedShares, size: int) -> Iterator[tuple[bytes, float]]:
    cards, doubles = shares
    for at, share in enumerate(memoryview(doubles).cast("d")):
        yield cards[at * size : (at + 1) * size], share


class EquityByHand(FrozenDict[str, float]):
    """Finds a combination however its cards are ordered or spelled.

    Only a known hand keeps its order, and only in a game whose ties go by position.
    """

    _game: Game
    _ordered: bool

    @classmethod
    def of(cls, deal: OpenDeal, seat: int, shares: Mapping[bytes, float]) -> "EquityByHand":
        ordered = deal.is_known(seat) and order_counts(deal.game)
        name = _namer(deal.game, ordered)
        items = {name(hand): shares[hand] for hand in sorted(shares, reverse=True)}
        return _rebuilt(items, deal.game, ordered)

    def _own_name(self, key: Any) -> Any:
        if super().__contains__(key):
            return key
        try:
            return _namer(self._game, self._ordered)(read_cards(self._game.deck, key))
        except CardError:
            return key

    def __missing__(self, key: str) -> float:
        if key not in self:
            raise KeyError(key)
        return self[self._own_name(key)]

    def __contains__(self, key: object) -> bool:
        return super().__contains__(self._own_name(key))

    def get(self, key: str, default: Any = None, /) -> Any:
        return super().get(self._own_name(key), default)

    def __reduce__(self) -> tuple[Any, ...]:
        return _rebuilt, (dict(self), self._game, self._ordered)


def _rebuilt(items: Mapping[str, float], game: Game, ordered: bool) -> EquityByHand:
    made = EquityByHand(items)
    made._game, made._ordered = game, ordered
    return made


@lru_cache(maxsize=24)
def _namer(game: Game, ordered: bool) -> Callable[[bytes], str]:
    """Higher card first, unless the order counts."""
    name, faces = hand_namer(game.deck), catalog(game.deck).face
    height = {number: (face[0], number) for number, face in faces.items()}
    return (
        name if ordered else lambda hand: name(sorted(hand, key=height.__getitem__, reverse=True))
    )
