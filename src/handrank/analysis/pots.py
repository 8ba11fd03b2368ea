"""Side pots, and whole chips."""

from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple


class Stake(NamedTuple):
    amount: int
    eligible: tuple[int, ...]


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


def split_chips(amount: int, high: Sequence[int], low: Sequence[int], payouts: list[int]) -> None:
    """Odd chips go to the high half, and then one each from the first seat."""
    low_half = amount // 2 if low else 0
    for chips, seats in ((amount - low_half, high), (low_half, low)):
        for place, seat in enumerate(seats):
            payouts[seat] += chips // len(seats) + (place < chips % len(seats))


def share_of(seat: int, high: Sequence[int], low: Sequence[int]) -> Fraction:
    halves = [high, low] if low else [high]
    won = (Fraction(1, len(halves) * len(seats)) for seats in halves if seat in seats)
    return sum(won, Fraction(0))
