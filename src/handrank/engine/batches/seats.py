"""Many deals, each of several seats, of which some may be inactive."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from handrank.cards.reading import check_supply
from handrank.engine.batches.hands import (
    Numbers,
    as_batch,
    in_row,
    integer_array,
    read_row,
)
from handrank.engine.batches.text import encoded
from handrank.engine.hand_scorer import HandScorer
from handrank.errors import DealError, counted

MAX_SEATS = 1024
_SHAPE = "the hands must have the shape (deals, players, cards)"
_UNEVEN = f"{_SHAPE}, with as many in every deal"


def as_seats(half: HandScorer, hands: Any, active: Any) -> tuple[Numbers, NDArray[np.bool_] | None]:
    """Card numbers `(deals, players, cards)`, and which seats are active if not all are.

    An inactive seat may hold anything, a null too. If no seat is active, there may be no cards.
    """
    array = _as_array(hands)
    is_text = array.ndim == 2 and array.dtype.kind in "OUT" and array.size
    if array.ndim != 3 and not is_text:
        raise DealError(f"{_SHAPE}, not {array.shape}")
    count, seats = array.shape[:2]
    if not 1 <= seats <= MAX_SEATS:
        raise DealError(f"a deal must have 1 to {MAX_SEATS:,} players, not {seats:,}")
    playing = None if active is None else _flags(active, (count, seats))
    if playing is not None and (array.dtype.kind not in "iu" or hasattr(array, "mask")):
        if not playing.any():
            return np.empty((count, seats, 0), np.uint8), playing
        array = _without_inactive(half, array, playing)
    return _from_columns(half, array) if is_text else _from_numbers(half, array), playing


def _as_array(hands: Any) -> NDArray[Any]:
    if hasattr(hands, "to_pylist"):
        hands = _from_arrow(hands)
    try:
        array = hands if isinstance(hands, np.ndarray) else np.asarray(hands)
        if array.ndim != 1 or array.dtype.kind != "O":
            return array
    except (ValueError, OverflowError):
        pass
    # Uneven, as where a null stands for a whole hand: each hand becomes one cell.
    try:
        cells = [np.fromiter(deal, object) for deal in hands if not isinstance(deal, str)]
        if len(cells) != len(hands):
            raise DealError(f"{_SHAPE}, or be text with a column for each player")
    except TypeError:
        cells = []
    if not cells:
        raise DealError(_UNEVEN)
    for row, deal in enumerate(cells):
        if len(deal) != len(cells[0]):
            found = f"row {row} has {counted(len(deal), 'player')}, and row 0 has {len(cells[0])}"
            raise DealError(f"{_UNEVEN}: {found}")
    return np.stack(cells)


def _from_arrow(hands: Any) -> Any:
    """NumPy would turn the numbers beside a null to floats, and leave Arrow's scalars in lists."""
    if not hasattr(hands, "column_names"):
        return hands.to_pylist()
    if not any(hasattr(kind, "value_type") for kind in hands.schema.types):
        return hands
    return list(zip(*(column.to_pylist() for column in hands.columns), strict=True))


def _without_inactive(
    half: HandScorer, array: NDArray[Any], playing: NDArray[np.bool_]
) -> NDArray[Any]:
    """A copy that can be read as a whole, because its inactive seats hold an active seat's hand."""
    filled = array.copy()
    if array.dtype.kind == "f":
        filled[~playing] = 0
        # Where nulls are all that made the numbers floats, they are integers still.
        whole = np.isnan(array).any() and (np.abs(filled) < 2**31).all() and not (filled % 1).any()
        return filled.astype(np.int32) if whole else filled
    if array.dtype.kind in "iu":
        filled[~playing] = 0
        return filled
    row, seat = divmod(int(playing.argmax()), playing.shape[1])
    hand = array[row, seat : seat + 1]
    # A fault in it must be blamed on its own row, and not on a copy.
    with in_row(row, hand.tolist()[0]):
        check_supply(half.deck, [("the hand", read_row(half.deck, hand.tolist()[0]))])
    filled[~playing] = hand
    return filled


def _from_columns(half: HandScorer, cells: NDArray[Any]) -> Numbers:
    seats = [encoded(half, as_batch(half.deck, column)) for column in cells.T]
    if len({seat.shape[1] for seat in seats}) > 1:
        raise DealError("row 0: the hands differ in size")
    return np.stack(seats, axis=1)


def _from_numbers(half: HandScorer, array: NDArray[Any]) -> Numbers:
    if array.dtype.kind != "O":
        return integer_array(array)
    for row, deal in enumerate(array.tolist()):
        with in_row(row, deal):
            for cards in deal:
                read_row(half.deck, cards)
    return integer_array(np.array(array.tolist()))


def _flags(active: Any, shape: tuple[int, int]) -> NDArray[np.bool_]:
    try:
        flags = np.asarray(active)
        if flags.dtype != bool and flags.size and not np.isin(flags, (0, 1)).all():
            raise ValueError
        return np.ascontiguousarray(np.broadcast_to(flags, shape), bool)
    except (ValueError, TypeError):
        raise DealError(f"active must be booleans of the shape {shape}") from None
