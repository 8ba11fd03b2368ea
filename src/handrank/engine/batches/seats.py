"""Many deals, each of several seats, of which some may be inactive."""

from typing import Any, NamedTuple, NoReturn

import numpy as np
from numpy.typing import NDArray

from handrank.cards.reading import check_supply, read_cards
from handrank.engine.batches.boards import as_boards
from handrank.engine.batches.hands import (
    ArrayBatch,
    HandBatch,
    Numbers,
    as_batch,
    in_row,
    integer_array,
    read_row,
)
from handrank.engine.batches.text import encoded
from handrank.engine.hand_scorer import HandScorer
from handrank.errors import CardError, DealError, counted, located

MAX_PLAYERS_IN_ARRAY = 1024
_SHAPE = "the hands must have the shape (deals, players, cards)"
_UNEVEN = f"{_SHAPE}, with as many in every deal"


class Deals(NamedTuple):
    """Whole deals, as card numbers that are yet to be checked."""

    hands: Numbers  # (deals, players, cards)
    boards: Numbers | None
    active: NDArray[np.bool_] | None

    def live_hands(self, row: int) -> dict[int, list[int]]:
        seats = enumerate(self.hands[row].tolist())
        return {
            seat: cards for seat, cards in seats if self.active is None or self.active[row, seat]
        }

    def board_of(self, row: int) -> list[int] | None:
        return None if self.boards is None else list(self.boards[row].tolist())

    def refuse(self, half: HandScorer, row: int) -> NoReturn:
        """Says what is wrong with a row that the kernel would not take."""
        with in_row(row, self.hands[row].tolist(), self.board_of(row)):
            parts = [("the board", read_cards(half.deck, self.board_of(row), numbers=True))]
            for seat, cards in self.live_hands(row).items():
                parts.append((f"seat {seat}", read_row(half.deck, cards)))
                check_supply(
                    half.deck, [parts[0], parts[-1]] if half.game.separate_decks else parts
                )
            check_supply(half.deck, parts)
            raise DealError("cannot be scored")


def as_deals(half: HandScorer, hands: Any, board: Any, active: Any) -> Deals:
    cards, playing = as_seats(half, hands, active)
    boards = as_boards(half, board, len(cards))
    if boards is None or isinstance(boards, ArrayBatch):
        return Deals(cards, None if boards is None else boards.array, playing)
    return Deals(cards, encoded(half, boards) if len(cards) else None, playing)


def as_columns(
    half: HandScorer, hands: Any, active: Any
) -> tuple[list[HandBatch], NDArray[np.bool_] | None]:
    """A batch for each seat. Text is left to be read a part at a time, and may be partial hands."""
    columns = _columns_of_cells(hands)
    if not columns:
        cards, playing = as_seats(half, hands, active)
        return [ArrayBatch(cards[:, seat]) for seat in range(cards.shape[1])], playing
    seats = [_as_seat(half, column) for column in columns]
    return seats, _active_seats(active, len(seats[0]), len(seats))


def _columns_of_cells(hands: Any) -> list[Any]:
    """A column for each seat, if each cell of the table is one hand; else none."""
    if hasattr(type(hands), "collect"):
        raise DealError("the hands are a lazy frame; collect it first")
    if hasattr(type(hands), "columns"):
        return _columns_of_frame(hands)
    if isinstance(hands, np.ndarray):
        is_text = hands.ndim == 2 and hands.dtype.kind in "OUTS"
        return list(hands.T) if is_text else []
    if not isinstance(hands, list | tuple) or not hands:
        return []
    is_even = all(isinstance(deal, list | tuple) and len(deal) == len(hands[0]) for deal in hands)
    if not is_even or any(isinstance(cell, int | np.integer) for cell in hands[0]):
        return []
    return [[deal[seat] for deal in hands] for seat in range(len(hands[0]))]


def _columns_of_frame(frame: Any) -> list[Any]:
    if hasattr(frame, "iloc"):  # pandas
        return [frame.iloc[:, seat] for seat in range(frame.shape[1])]
    if hasattr(frame, "get_columns"):  # Polars
        return list(frame.get_columns())
    return list(frame.columns)  # Arrow


def _as_seat(half: HandScorer, column: Any) -> HandBatch:
    try:
        return as_batch(half.deck, column)
    except CardError:
        # Nulls have changed the column's type. They are no fault where the seat is inactive.
        cells = column.to_pylist() if hasattr(column, "to_pylist") else list(column)
        return as_batch(half.deck, cells)
    except DealError as error:
        raise located(error, "each cell of a table must hold one player's hand") from None


def _active_seats(active: Any, count: int, seats: int) -> NDArray[np.bool_] | None:
    if not 1 <= seats <= MAX_PLAYERS_IN_ARRAY:
        raise DealError(f"a deal must have 1 to {MAX_PLAYERS_IN_ARRAY:,} players, not {seats:,}")
    return None if active is None else _flags(active, (count, seats))


def as_seats(half: HandScorer, hands: Any, active: Any) -> tuple[Numbers, NDArray[np.bool_] | None]:
    """Card numbers `(deals, players, cards)`, and which seats are active if not all are.

    An inactive seat may hold anything, a null too. If no seat is active, there may be no cards.
    """
    array = _as_array(hands)
    is_text = array.ndim == 2 and array.dtype.kind in "OUT" and array.size
    if array.ndim != 3 and not is_text:
        raise DealError(f"{_SHAPE}, not {array.shape}")
    count, seats = array.shape[:2]
    playing = _active_seats(active, count, seats)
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
    if array.dtype.kind != "O" or not array.size:
        return integer_array(array)
    for row, deal in enumerate(array.tolist()):
        with in_row(row, deal):
            for cards in deal:
                read_row(half.deck, cards)
    return integer_array(np.array(array.tolist()))


def _flags(active: Any, shape: tuple[int, int]) -> NDArray[np.bool_]:
    try:
        flags = np.asarray(active)
        if flags.dtype == object and flags.size:  # such as a column with a list for each row
            flags = np.array(flags.tolist())
        if flags.dtype != bool and flags.size and not np.isin(flags, (0, 1)).all():
            raise ValueError
        return np.ascontiguousarray(np.broadcast_to(flags, shape), bool)
    except (ValueError, TypeError):
        raise DealError(f"active must be booleans of the shape {shape}") from None
