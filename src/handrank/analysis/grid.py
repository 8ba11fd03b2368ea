"""The familiar 13 × 13 grid of starting hands: suited above the pairs, offsuit below."""

from collections.abc import Mapping

from handrank.cards.catalog import RANKS
from handrank.display.report import Column, Table

Cell = tuple[int, int, bool]  # the higher rank, the lower, and whether they are suited

FALLING = range(len(RANKS) - 1, -1, -1)


def cell_of(combo: tuple[int, int]) -> Cell:
    high, low = max(combo) // 4, min(combo) // 4
    return high, low, high != low and combo[0] % 4 == combo[1] % 4


def cell_at(row: int, column: int) -> Cell:
    return max(row, column), min(row, column), row > column


def cell_name(cell: Cell) -> str:
    high, low, suited = cell
    return RANKS[high] + RANKS[low] + ("" if high == low else "s" if suited else "o")


def grid_table(shares: Mapping[Cell, float]) -> Table:
    """In whole per cent."""
    columns = [Column(""), *(Column(f"{RANKS[rank]:>2}", right=True) for rank in FALLING)]
    texts = {cell: f"{100 * share:.0f}" for cell, share in shares.items()}
    rows = [
        [RANKS[row], *(texts.get(cell_at(row, column), ".") for column in FALLING)]
        for row in FALLING
    ]
    return Table(columns, rows)
