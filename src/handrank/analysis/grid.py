"""The familiar 13 × 13 grid of starting hands: suited above the pairs, offsuit below."""

from collections.abc import Mapping, Sequence
from itertools import product
from typing import NamedTuple

from handrank.cards.catalog import RANKS
from handrank.display.report import Column, Table

FALLING = range(len(RANKS) - 1, -1, -1)


class StartingHand(NamedTuple):
    """One square of the grid, such as `AKs`."""

    high: int
    low: int
    suited: bool

    @staticmethod
    def of(cards: Sequence[int]) -> "StartingHand | None":
        """Of two usual card numbers. A hand with a joker has no square."""
        high, low = max(cards) // 4, min(cards) // 4
        suited = high != low and cards[0] % 4 == cards[1] % 4
        return StartingHand(high, low, suited) if high < len(RANKS) else None

    @staticmethod
    def at(row: int, column: int) -> "StartingHand":
        return StartingHand(max(row, column), min(row, column), row > column)

    @property
    def name(self) -> str:
        shape = "" if self.high == self.low else "s" if self.suited else "o"
        return RANKS[self.high] + RANKS[self.low] + shape

    def combinations(self) -> list[bytes]:
        """Higher card first. A pair has those of one card twice, for decks with copies."""
        paired = self.high == self.low
        return [
            bytes((4 * self.high + first, 4 * self.low + second))
            for first, second in product(range(3, -1, -1), repeat=2)
            if (first >= second if paired else (first == second) == self.suited)
        ]


def grid_table(shares: Mapping[StartingHand, float]) -> Table:
    """In whole per cent."""
    columns = [Column(""), *(Column(f"{RANKS[rank]:>2}", right=True) for rank in FALLING)]
    texts = {start: f"{100 * share:.0f}" for start, share in shares.items()}
    rows = [
        [RANKS[row], *(texts.get(StartingHand.at(row, column), ".") for column in FALLING)]
        for row in FALLING
    ]
    return Table(columns, rows)
