"""One player's equity with each hand."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import lru_cache
from math import fsum
from typing import Any

from handrank.analysis.players import OpenDeal
from handrank.analysis.ranges.classes import hands_of_class
from handrank.analysis.ranges.patterns import each_hand
from handrank.analysis.ranges.range import Range, hand_namer, hands_of
from handrank.cards.deck import catalog
from handrank.cards.frozen import FrozenDict
from handrank.cards.reading import read_cards
from handrank.errors import CardError
from handrank.rules.game import Game
from handrank.rules.sizes import order_counts

# As the kernel gives them: the cards of some hands, and a double for each.
PackedShares = tuple[bytes, bytes]


def unpacked(shares: PackedShares, size: int) -> Iterator[tuple[bytes, float]]:
    cards, doubles = shares
    for at, share in enumerate(memoryview(doubles).cast("d")):
        yield cards[at * size : (at + 1) * size], share


def weighted_mean(members: Sequence[tuple[float, float]]) -> float:
    """Of pairs of a weight and a value. The weights are scaled first, since they may be tiny."""
    heaviest = max(weight for weight, _ in members)
    total = fsum(weight / heaviest * value for weight, value in members)
    return total / fsum(weight / heaviest for weight, _ in members)


class EquityByHand(FrozenDict[str, float]):
    """Finds a combination however its cards are ordered or spelled.

    Only a known hand keeps its order, and only in a game whose ties go by position. A class,
    such as `AKs`, gives the mean of its combinations, by their weights.
    """

    _game: Game
    _ordered: bool
    _range: Range | None

    @classmethod
    def of(cls, deal: OpenDeal, seat: int, shares: Mapping[bytes, float]) -> "EquityByHand":
        ordered = deal.is_known(seat) and order_counts(deal.game)
        name = _namer(deal.game, ordered)
        items = {name(hand): shares[hand] for hand in sorted(shares, reverse=True)}
        return _rebuilt(items, deal.game, ordered, deal.players[seat].range)

    def _find(self, key: Any) -> float | None:
        if super().__contains__(key):
            return super().get(key)
        try:
            cards = read_cards(self._game.deck, key)
        except CardError:
            return self._mean_of_class(key)
        return super().get(_namer(self._game, self._ordered)(cards))

    def _mean_of_class(self, key: Any) -> float | None:
        if not self:
            return None
        first = read_cards(self._game.deck, next(iter(self)))
        hands = hands_of_class(key, self._game, len(first))
        if hands is None:
            return None
        if self._ordered:
            is_member = hands.weight_of(bytes(sorted(first, reverse=True)))
            return next(iter(self.values())) if is_member else None
        if self._range is not None:
            hands = hands_of(self._range).lower(hands)
        name, share_of = _namer(self._game, False), super().get
        shares = ((weight, share_of(name(hand))) for hand, weight in each_hand(hands))
        members = [(weight, share) for weight, share in shares if share is not None]
        return weighted_mean(members) if members else None

    def __missing__(self, key: str) -> float:
        if (share := self._find(key)) is None:
            raise KeyError(key)
        return share

    def __contains__(self, key: object) -> bool:
        return self._find(key) is not None

    def get(self, key: str, default: Any = None, /) -> Any:
        share = self._find(key)
        return default if share is None else share

    def __reduce__(self) -> tuple[Any, ...]:
        return _rebuilt, (dict(self), self._game, self._ordered, self._range)


def _rebuilt(
    items: Mapping[str, float], game: Game, ordered: bool, given: Range | None = None
) -> EquityByHand:
    made = EquityByHand(items)
    made._game, made._ordered, made._range = game, ordered, given
    return made


@lru_cache(maxsize=24)
def _namer(game: Game, ordered: bool) -> Callable[[bytes], str]:
    """Higher card first, unless the order counts."""
    name, faces = hand_namer(game.deck), catalog(game.deck).face
    height = {number: (face[0], number) for number, face in faces.items()}
    return (
        name if ordered else lambda hand: name(sorted(hand, key=height.__getitem__, reverse=True))
    )
