"""Scores and winners. The kernel finds the first bad row; Python explains it."""

from typing import Any, NoReturn

import numpy as np
from numpy.typing import NDArray

from handrank.engine.batches.boards import as_boards
from handrank.engine.batches.hands import (
    CHUNK,
    ArrayBatch,
    Chunk,
    HandBatch,
    Numbers,
    as_batch,
    in_row,
    read_row,
    widths_of,
)
from handrank.engine.batches.seats import as_deals
from handrank.engine.budget import thread_count
from handrank.engine.hand_scorer import HandScorer
from handrank.errors import CardError, DealError, quoted


def scores(
    half: HandScorer, cards: Any, board: Any, threads: int | None, out: Any = None
) -> Numbers:
    hands = as_batch(half.deck, cards)
    boards = as_boards(half, board, len(hands))
    dtype = np.dtype(np.int16 if half.scale.top < 2**15 else np.int32)
    if out is not None:
        _check_out(out, dtype, len(hands))
    direct = out is not None and _can_write_directly(out, hands, boards)
    result: Numbers = out if direct else np.empty(len(hands), dtype)
    arrays = isinstance(hands, ArrayBatch) and isinstance(boards, ArrayBatch | None)
    step = max(1, len(hands)) if arrays else CHUNK
    readers = thread_count(threads, 20 * min(step, len(hands)))
    for start in range(0, len(hands), step):
        stop = min(start + step, len(hands))
        own, shared = (
            hands.chunk(start, stop, readers),
            boards and boards.chunk(start, stop, readers),
        )
        bad = _score_chunk(half, own, shared or None, result[start:stop], threads)
        if bad >= 0:
            _refuse(half, hands, boards, start + bad)
    if out is None or direct:
        return result
    out[:] = result
    return out  # type: ignore[no-any-return]


def _check_out(out: Any, dtype: np.dtype[Any], count: int) -> None:
    wanted = f"out must be a NumPy array of {dtype} with the shape ({count},)"
    if not isinstance(out, np.ndarray):
        raise DealError(f"{wanted}, not {quoted(out)}")
    if out.dtype != dtype or out.shape != (count,):
        raise DealError(f"{wanted}, not of {out.dtype} with the shape {out.shape}")
    if not out.flags.writeable:
        raise DealError("out is read-only")
    if count > 1 and abs(out.strides[0]) < dtype.itemsize:
        raise DealError("the items of out overlap each other")


def _can_write_directly(out: Numbers, *inputs: HandBatch | None) -> bool:
    """The kernel needs one aligned block, and must not write over cards that it has yet to read."""
    arrays = (batch.array for batch in inputs if isinstance(batch, ArrayBatch))
    overlaps = any(np.may_share_memory(out, array) for array in arrays)
    return out.flags.c_contiguous and out.flags.aligned and not overlaps


def _score_chunk(
    half: HandScorer, own: Chunk, board: Chunk | None, out: Numbers, threads: int | None
) -> int:
    """Returns the first bad row, or -1."""
    cards, shared = own[0], board and board[0]
    if own[1] is None and (board is None or board[1] is None):
        scorer = half.scorer_if_any(cards.shape[1], 0 if shared is None else shared.shape[1])
        if scorer is None:
            return 0
        return scorer.score_array(cards, shared, out, thread_count(threads, scorer.cost * len(out)))
    sizes = widths_of(own) * 256 + (widths_of(board) if board else 0)
    bad = []
    for size in np.unique(sizes).tolist():
        rows, (width, board_width) = np.flatnonzero(sizes == size), divmod(size, 256)
        part, at = np.empty(len(rows), out.dtype), 0
        if width and (board is None or board_width):
            its_board = board and (board[0][rows, :board_width], None)
            at = _score_chunk(half, (cards[rows, :width], None), its_board, part, threads)
        out[rows] = part
        bad += [int(rows[at])] if at >= 0 else []
    return min(bad, default=-1)


def _refuse(half: HandScorer, hands: HandBatch, boards: HandBatch | None, row: int) -> NoReturn:
    own, board = hands.item(row), boards.item(row) if boards else None
    with in_row(row, own, board):
        half.score(
            list(read_row(half.deck, own)), list(read_row(half.deck, board)) if boards else None
        )
        raise DealError("cannot be scored")


def winners(
    half: HandScorer, hands: Any, board: Any, active: Any, threads: int | None
) -> NDArray[np.bool_]:
    deals = as_deals(half, hands, board, active)
    count, seats, own = deals.hands.shape
    if not count or (deals.active is not None and not own and not deals.active.any()):
        return np.zeros((count, seats), bool)
    out = np.empty((count, seats), bool)
    scorer = half.scorer(own, 0 if deals.boards is None else deals.boards.shape[1])
    workers = thread_count(threads, scorer.cost * count * seats)
    bad = scorer.winners_array(*deals, not half.game.separate_decks, out, workers)
    if bad >= 0:
        deals.refuse(half, bad)
    return out


def categories(half: HandScorer, scores: Any, lowest: int) -> NDArray[np.int8]:
    try:
        values, top = np.asarray(scores), half.scale.top
    except (ValueError, TypeError):
        raise DealError(f"scores must be an array of integers, not {quoted(scores)}") from None
    if not values.size:
        return np.empty(values.shape, np.int8)
    if values.dtype.kind not in "iu":
        raise CardError(f"scores must be integers, not {values.dtype}")
    if int(values.min()) < lowest or int(values.max()) > top:
        place = int(((values < lowest) | (values > top)).argmax())
        score = values.flat[place]
        raise DealError(f"row {place}: {score} is not a score of this game ({lowest} to {top:,})")
    sizes = np.diff([0, *half.scale.bands, top + 1])
    by_score = np.repeat(np.arange(len(sizes), dtype=np.int8) - np.int8(lowest), sizes)
    return by_score[values]  # type: ignore[no-any-return]
