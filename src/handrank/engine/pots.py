"""Side pots, and how each is split among boards, halves and seats. All amounts are whole chips."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import NamedTuple

from handrank.cards.deck import catalog
from handrank.engine.engines import Engine
from handrank.engine.scale import Scale

Seats = tuple[int, ...]


class Stake(NamedTuple):
    amount: int
    eligible: Seats


def build_pots(put_in: Sequence[int], live: Sequence[int]) -> tuple[list[Stake], list[int]]:
    """The pots, main pot first, and what each seat takes back because nobody matched it."""
    called = sorted(put_in)[-2] if len(put_in) > 1 else 0
    returned = [max(0, chips - called) for chips in put_in]
    matched = [min(chips, called) for chips in put_in]
    levels = sorted({matched[seat] for seat in live})
    pots, below = [], 0
    for level in levels:
        # The last pot also takes whatever folded players put in above it.
        ceiling = called if level == levels[-1] else level
        amount = sum(max(0, min(chips, ceiling) - below) for chips in matched)
        if amount:
            pots.append(Stake(amount, tuple(seat for seat in live if matched[seat] >= level)))
        below = level
    return pots, returned


def equal_parts(amount: int, count: int) -> list[int]:
    """Odd chips go one each from the first part."""
    each, odd = divmod(amount, count)
    return [each + 1] * odd + [each] * (count - odd)


def split_chips(amount: int, high: Sequence[int], low: Sequence[int], payouts: list[int]) -> None:
    """Adds to `payouts`. Odd chips go to the high half, then to seats in the order given."""
    halves = (high, low) if low and set(low) != set(high) else (high,)
    for half, seats in zip(equal_parts(amount, len(halves)), halves, strict=True):
        for seat, chips in zip(seats, equal_parts(half, len(seats)), strict=True):
            payouts[seat] += chips


def share_of(seat: int, high: Sequence[int], low: Sequence[int]) -> Fraction:
    halves = [high, low] if low else [high]
    won = (Fraction(1, len(halves) * len(seats)) for seats in halves if seat in seats)
    return sum(won, Fraction(0))


class ScoredBoard:
    """The live hands on one board. Cards are numbers, checked already, and as many in each hand."""

    def __init__(self, engine: Engine, hands: Mapping[int, bytes], board: bytes) -> None:
        self._engine, self._hands, self._board = engine, hands, board
        highs, lows = engine.scores(list(hands.values()), board)
        self._highs = dict(zip(hands, highs, strict=True))
        self._lows = dict(zip(hands, lows, strict=True))

    def winners(self, eligible: Sequence[int]) -> tuple[Seats, Seats]:
        """The best high hands and the best lows, in the order given."""
        low = _best(self._lows, eligible) if self._engine.low else ()
        return _best(self._highs, eligible), low

    def pay(self, amount: int, eligible: Sequence[int], payouts: list[int]) -> tuple[Seats, Seats]:
        """Adds a pot to `payouts`, and returns its winners. `eligible` runs from the button."""
        winners = high, low = self.winners(eligible)
        if self._engine.game.odd_chip == "high card":
            high = self._by_high_card(self._engine.high, high)
            low = self._by_high_card(self._engine.low, low) if self._engine.low else ()
        split_chips(amount, high, low, payouts)
        return winners

    def _by_high_card(self, scale: Scale, seats: Seats) -> Seats:
        """Where the highest card is one that both play, the next decides, and at last the seat."""
        if len(seats) < 2:
            return seats

        def heights(seat: int) -> list[tuple[int, int]]:
            own = self._hands[seat]
            _, reading = scale.read(own, self._board, self._engine.game.use_hole)
            assert reading is not None
            cards = own + self._board
            return sorted((_height(scale, cards[place]) for place in reading.places), reverse=True)

        return tuple(sorted(seats, key=heights, reverse=True))


def _best(scores: Mapping[int, int], eligible: Sequence[int]) -> Seats:
    best = max(scores[seat] for seat in eligible)
    return tuple(seat for seat in eligible if scores[seat] == best) if best else ()


def _height(scale: Scale, card: int) -> tuple[int, int]:
    """A card as dealt: its rank, and then its suit, rising `c d h s` or else as the deck lists."""
    deck = scale.judge.deck
    suit = card % 4 if catalog(deck).usual_ranks else catalog(deck).face[card][1]
    return scale.judge.face_level(card), suit


def pay_pot(
    amount: int, eligible: Sequence[int], boards: Sequence[ScoredBoard], payouts: list[int]
) -> list[tuple[Seats, Seats]]:
    """Each board takes an equal part. Returns the high and low winners on each."""
    parts = equal_parts(amount, len(boards))
    return [board.pay(part, eligible, payouts) for board, part in zip(boards, parts, strict=True)]
