"""The boards that go with a batch of hands."""

from typing import Any

import numpy as np

from handrank.cards.card import Card
from handrank.cards.deck import catalog
from handrank.cards.reading import read_cards
from handrank.engine.batches.hands import (
    ArrayBatch,
    HandBatch,
    as_batch,
    is_null,
    read_row,
)
from handrank.engine.hand_scorer import HandScorer
from handrank.errors import CardError, DealError, HandrankError, counted, located
from handrank.rules.sizes import MAX_CARDS, hole_sizes


def as_boards(half: HandScorer, board: Any, count: int) -> HandBatch | None:
    """One board for every row, or one for each."""
    if board is None:
        return None
    cards = as_list_if_vector(board)
    # A column of nulls, which NumPy makes floats, is a board for each row.
    has_nulls = cards is not board and (not cards or any(map(is_null, cards)))
    if not has_nulls and _is_one_board(half, cards, count):
        try:
            numbers = read_cards(half.deck, cards, numbers=True)
        except HandrankError as error:
            raise located(error, "the board") from None
        row = np.frombuffer(numbers, np.uint8)
        return ArrayBatch(np.broadcast_to(row, (count, len(row)))) if numbers else None
    try:
        rows = as_batch(half.deck, board, "boards")
    except CardError as error:
        raise located(error, "the boards") from None
    if isinstance(rows, ArrayBatch) and not rows.array.shape[1]:
        return None
    if len(rows) == 1 and count != 1:
        try:
            numbers = read_row(half.deck, rows.item(0))
        except HandrankError as error:
            raise located(error, "the board") from None
        return as_boards(half, list(numbers), count)
    if len(rows) != count:
        raise DealError(f"there are {counted(count, 'row')} but {counted(len(rows), 'board')}")
    return rows


def as_list_if_vector(board: Any) -> Any:
    """A short vector of any library, such as a pandas Series or a PyTorch tensor, as a list."""
    if isinstance(board, np.ndarray) or not hasattr(board, "__array__"):
        return board
    shape = getattr(board, "shape", None)
    if shape is None:
        shape = (len(board),) if hasattr(board, "__len__") else np.shape(board)
    if len(shape) != 1 or shape[0] > MAX_CARDS:
        return board
    if hasattr(board, "to_pylist"):  # NumPy cannot take every Arrow column
        try:
            return board.to_pylist()
        except UnicodeDecodeError:
            return board  # the reader of columns will name the row
    vector = np.asarray(board)
    return vector.tolist() if vector.ndim == 1 else board


def _is_one_board(half: HandScorer, board: Any, count: int) -> bool:
    if isinstance(board, str):
        return True
    if not isinstance(board, list | tuple | np.ndarray) or getattr(board, "ndim", 1) != 1:
        return False
    if len(board) > MAX_CARDS:
        return False
    if all(isinstance(card, int | float | np.number | Card) for card in board):
        return True
    # A list of single cards is one board, unless it fits as a one-card board for each row.
    spelling = catalog(half.deck).spelling
    singles = all(isinstance(card, str) and card.lower() in spelling.numbers for card in board)
    return singles and not (len(board) == count and half.scorer_if_any(hole_sizes(half.game)[0], 1))
