"""The array calls of `Evaluator`. The kernel finds the first bad row; Python explains it."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, NoReturn

import numpy as np
from numpy.typing import NDArray

from handrank.cards.card import Card
from handrank.cards.deck import catalog
from handrank.cards.reading import cards_left, check_room, check_supply, read_cards
from handrank.engine import _native
from handrank.engine.compiled import checked_seed, thread_count
from handrank.engine.half import Half
from handrank.engine.rows import (
    CHUNK,
    ArrayRows,
    Chunk,
    Numbers,
    Rows,
    as_rows,
    integer_array,
    read_row,
)
from handrank.errors import (
    CardError,
    DealError,
    HandrankError,
    LimitError,
    counted,
    located,
    quoted,
    whole_number,
)
from handrank.rules.game import hole_sizes

MAX_SEATS = 1024


@contextmanager
def _in_row(row: int, *items: Any) -> Iterator[None]:
    try:
        yield
    except HandrankError as error:
        shown = " / ".join(quoted(item, 120) for item in items if item is not None)
        raise located(error, f"row {row} {shown}".rstrip()) from None


def _refuse(half: Half, hands: Rows, boards: Rows | None, row: int) -> NoReturn:
    own, board = hands.item(row), boards.item(row) if boards else None
    with _in_row(row, own, board):
        half.score(
            list(read_row(half.deck, own)), list(read_row(half.deck, board)) if boards else None
        )
        raise DealError("cannot be scored")


def _boards(half: Half, board: Any, count: int) -> Rows | None:
    """One board for every row, or one for each."""
    if board is None:
        return None
    if _is_one_board(half, board, count):
        try:
            numbers = read_cards(half.deck, board, numbers=True)
        except HandrankError as error:
            raise located(error, "the board") from None
        row = np.frombuffer(numbers, np.uint8)
        return ArrayRows(np.broadcast_to(row, (count, len(row)))) if numbers else None
    rows = as_rows(half.deck, board, "boards")
    if isinstance(rows, ArrayRows) and not rows.array.shape[1]:
        return None
    if len(rows) == 1 and count != 1:
        return _boards(half, list(read_row(half.deck, rows.item(0))), count)
    if len(rows) != count:
        raise DealError(f"there are {counted(count, 'row')} but {counted(len(rows), 'board')}")
    return rows


def _is_one_board(half: Half, board: Any, count: int) -> bool:
    if isinstance(board, str):
        return True
    if not isinstance(board, list | tuple | np.ndarray) or getattr(board, "ndim", 1) != 1:
        return False
    if len(board) > 13:
        return False
    if all(isinstance(card, int | float | np.number | Card) for card in board):
        return True
    # A list of single cards is one board, unless it fits as a one-card board for each row.
    spelling = catalog(half.deck).spelling
    singles = all(isinstance(card, str) and card.lower() in spelling.numbers for card in board)
    return singles and not (len(board) == count and half.scorer_if_any(hole_sizes(half.game)[0], 1))


def scores(half: Half, cards: Any, board: Any, threads: int | None) -> Numbers:
    hands = as_rows(half.deck, cards)
    boards = _boards(half, board, len(hands))
    out: Numbers = np.empty(len(hands), np.int16 if half.scale.top < 2**15 else np.int32)
    arrays = isinstance(hands, ArrayRows) and isinstance(boards, ArrayRows | None)
    step = max(1, len(hands)) if arrays else CHUNK
    readers = thread_count(threads, 20 * min(step, len(hands)))
    for start in range(0, len(hands), step):
        stop = min(start + step, len(hands))
        own, shared = (
            hands.chunk(start, stop, readers),
            boards and boards.chunk(start, stop, readers),
        )
        bad = _score_chunk(half, own, shared or None, out[start:stop], threads)
        if bad >= 0:
            _refuse(half, hands, boards, start + bad)
    return out


def _score_chunk(
    half: Half, own: Chunk, board: Chunk | None, out: Numbers, threads: int | None
) -> int:
    """Returns the first bad row, or -1."""
    cards, shared = own[0], board and board[0]
    if own[1] is None and (board is None or board[1] is None):
        scorer = half.scorer_if_any(cards.shape[1], 0 if shared is None else shared.shape[1])
        if scorer is None:
            return 0
        return scorer.score_array(cards, shared, out, thread_count(threads, scorer.cost * len(out)))
    sizes = _widths(own) * 256 + (_widths(board) if board else 0)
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


def _widths(chunk: Chunk) -> NDArray[np.int64]:
    cards, widths = chunk
    return np.full(len(cards), min(255, cards.shape[1])) if widths is None else widths.astype(int)


def winners(
    half: Half, hands: Any, board: Any, active: Any, threads: int | None
) -> NDArray[np.bool_]:
    deals = _deals(half, hands)
    count, seats, own = deals.shape
    if not 1 <= seats <= MAX_SEATS:
        raise DealError(f"a deal must have 1 to {MAX_SEATS:,} players, not {seats:,}")
    boards = _boards(half, board, count)
    if boards is not None and not isinstance(boards, ArrayRows):
        boards = ArrayRows(_encoded(half, boards)) if count else None
    shared = boards.array if boards is not None else None
    playing = None if active is None else _flags(active, (count, seats))
    out = np.empty((count, seats), bool)
    if not count:
        return out
    scorer = half.scorer(own, 0 if shared is None else shared.shape[1])
    one_deck, work = not half.game.separate_decks, scorer.cost * count * seats
    bad = scorer.winners_array(deals, shared, playing, one_deck, out, thread_count(threads, work))
    if bad < 0:
        return out
    its_board = None if shared is None else shared[bad].tolist()
    with _in_row(bad, deals[bad].tolist(), its_board):
        parts = [("the board", read_cards(half.deck, its_board, numbers=True))]
        for seat, cards in enumerate(deals[bad].tolist()):
            if playing is None or playing[bad, seat]:
                parts.append((f"seat {seat}", read_row(half.deck, cards)))
                check_supply(half.deck, parts if one_deck else [parts[0], parts[-1]])
        check_supply(half.deck, parts)
        raise DealError("cannot be scored")


def _deals(half: Half, hands: Any) -> Numbers:
    shape = "the hands must have the shape (deals, players, cards)"
    try:
        array = hands if isinstance(hands, np.ndarray) else np.asarray(hands)
    except (ValueError, OverflowError):
        raise DealError(f"{shape}, with as many in every deal") from None
    if array.ndim == 2 and array.dtype.kind in "OUT" and array.size:
        seats = [_encoded(half, as_rows(half.deck, column)) for column in array.T]
        if len({seat.shape[1] for seat in seats}) > 1:
            raise DealError("row 0: the hands differ in size")
        return np.stack(seats, axis=1)
    if array.ndim != 3:
        raise DealError(f"{shape}, not {array.shape}")
    for row, deal in enumerate(array.tolist() if array.dtype.kind == "O" else ()):
        with _in_row(row, deal):
            for cards in deal:
                read_row(half.deck, cards)
    return integer_array(np.array(array.tolist()) if array.dtype.kind == "O" else array)


def _flags(active: Any, shape: tuple[int, int]) -> NDArray[np.bool_]:
    try:
        flags = np.asarray(active)
        if flags.dtype != bool and flags.size and not np.isin(flags, (0, 1)).all():
            raise ValueError
        return np.ascontiguousarray(np.broadcast_to(flags, shape), bool)
    except (ValueError, TypeError):
        raise DealError(f"active must be booleans of the shape {shape}") from None


def encode(half: Half, texts: Any) -> NDArray[np.uint8]:
    if isinstance(texts, str):
        numbers = read_cards(half.deck, texts)
        check_supply(half.deck, [("the hand", numbers)])
        return np.array(list(numbers), np.uint8)
    return _encoded(half, as_rows(half.deck, texts))


def _encoded(half: Half, rows: Rows) -> NDArray[np.uint8]:
    out = np.empty((len(rows), 0), np.uint8)
    for start in range(0, len(rows), CHUNK):
        chunk = rows.chunk(start, min(start + CHUNK, len(rows)), 1)
        widths = _widths(chunk)
        if not start:
            out = np.empty((len(rows), widths[0]), np.uint8)
        cards, width = chunk[0][:, : out.shape[1]], out.shape[1]
        wrong = (widths != width) | (widths == 0) | (widths == 255) | _undealable(half, cards)
        if wrong.any():
            row = start + int(wrong.argmax())
            with _in_row(row, rows.item(row)):
                numbers = read_row(half.deck, rows.item(row))
                check_supply(half.deck, [("the hand", numbers)])
                wanted = f"row 0 has {width}" if row else "a row holds 1 to 254"
                raise DealError(f"has {counted(len(numbers), 'card')}, but {wanted}")
        out[start : start + CHUNK] = cards
    return out


def _undealable(half: Half, cards: Numbers) -> NDArray[np.bool_]:
    supply = np.zeros(256, np.uint8)
    supply[list(catalog(half.deck).supply)] = list(catalog(half.deck).supply.values())
    columns = np.where((cards < 0) | (cards > 254), 255, cards.astype(np.int16)).T.astype(
        np.uint8, order="C"
    )
    wrong = np.zeros(len(cards), bool)
    for place, column in enumerate(columns):
        earlier = (
            0 if catalog(half.deck).unlimited else (columns[:place] == column).sum(0, np.uint8)
        )
        wrong |= supply[column] <= earlier
    return wrong


def decode(half: Half, array: Any) -> str | list[str]:
    deck = half.deck
    is_sequence = isinstance(array, list | tuple | np.ndarray) and getattr(array, "ndim", 1) > 0
    if is_sequence and len(array) and np.isscalar(array[0]):
        row = array.tolist() if isinstance(array, np.ndarray) else array
        return catalog(deck).write(read_cards(deck, row, numbers=True))
    names = {number: str(card) for number, card in catalog(deck).card.items()}
    joint = "" if all(len(name) == 1 for name in names.values()) else " "
    cards = _encoded(half, as_rows(deck, array))
    return [joint.join([names[number] for number in row.tobytes()]) for row in cards]


def deal(half: Half, count: int, cards: int, dead: Any, seed: int | None) -> NDArray[np.uint8]:
    deck = half.deck
    count = whole_number(count, "count", 0, 2**40)
    cards = whole_number(cards, "cards", 1, 1000)
    gone = read_cards(deck, dead, numbers=True)
    check_supply(deck, [("the dead cards", gone)])
    check_room(deck, len(gone), cards)
    stock = b"".join(bytes([number]) * copies for number, copies in cards_left(deck, gone).items())
    try:
        rows = np.empty((count, cards), np.uint8)
    except MemoryError:
        raise LimitError(f"{count:,} rows of {cards} cards do not fit in memory") from None
    _native.deal_rows(stock, catalog(deck).unlimited, checked_seed(seed), cards, rows)
    return rows


def categories(half: Half, scores: Any, lowest: int) -> NDArray[np.int8]:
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
