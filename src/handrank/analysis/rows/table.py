"""The rows of a call, however they are held, as the padded card numbers that the kernel takes."""

from collections.abc import Sequence
from typing import Any, NamedTuple, NoReturn

import numpy as np
from numpy.typing import NDArray

from handrank.analysis.players import MAX_PLAYERS
from handrank.cards.reading import check_room, check_supply
from handrank.engine.batches.boards import as_boards
from handrank.engine.batches.hands import (
    CHUNK,
    ArrayBatch,
    HandBatch,
    as_batch,
    in_row,
    is_null,
    read_row,
)
from handrank.engine.batches.seats import as_columns
from handrank.engine.hand_scorer import HandScorer
from handrank.errors import CardError, DealError, HandrankError, located
from handrank.rules.sizes import check_board_fits, completed_size, hole_sizes

NO_CARD = 255
Bytes = NDArray[np.uint8]
Flags = NDArray[np.bool_]


class Part(NamedTuple):
    """Some rows. An inactive seat has no cards."""

    hands: Bytes  # (rows, seats, cards)
    boards: Bytes
    sound: int  # how many rows come before the first that cannot be read


class Table(NamedTuple):
    half: HandScorer
    seats: Sequence[HandBatch]
    active: Flags | None
    boards: HandBatch | None

    @property
    def one_board(self) -> bool:
        """Such a board is card numbers by now, however it was given."""
        return isinstance(self.boards, ArrayBatch) and not self.boards.array.strides[0]

    @property
    def rows(self) -> int:
        return len(self.seats[0])

    def part(self, start: int, stop: int) -> Part:
        """A batch gives only a chunk at a time, so a larger part is joined from several."""
        chunks = []
        for first in range(start, stop, CHUNK):
            chunks.append(chunk := self._chunk(first, min(first + CHUNK, stop)))
            if chunk.sound < len(chunk.hands):
                break
        if len(chunks) == 1:
            return chunks[0]
        hands, boards, sound = zip(*chunks, strict=True)
        return Part(_joined(hands), _joined(boards), sum(sound))

    def _chunk(self, start: int, stop: int) -> Part:
        game, sound, columns = self.half.game, stop - start, []
        for seat, batch in enumerate(self.seats):
            wanted = None if self.active is None else self.active[start:stop, seat]
            cards, faults = self._padded(batch, start, stop, wanted, max(hole_sizes(game)))
            empty = cards[:, 0] == NO_CARD
            sound = min(sound, _first(faults | (empty if wanted is None else empty & wanted)))
            columns.append(cards)
        width = max(cards.shape[1] for cards in columns)
        hands = np.full((stop - start, len(columns), width), NO_CARD, np.uint8)
        for seat, cards in enumerate(columns):
            _copy(cards, hands[:, seat])
        if self.boards is None:
            return Part(hands, np.empty((stop - start, 0), np.uint8), sound)
        boards, faults = self._padded(self.boards, start, stop, None, game.board)
        return Part(hands, boards, min(sound, _first(faults)))

    def _padded(
        self, batch: HandBatch, start: int, stop: int, wanted: Flags | None, most: int
    ) -> tuple[Bytes, Flags]:
        """Also which of the wanted rows have too many cards, or something that is no card."""
        numbers, widths = batch.chunk(start, stop, 1)
        width = min(numbers.shape[1], most) if widths is None else most
        cards = np.full((stop - start, max(1, width)), NO_CARD, np.uint8)
        _copy(numbers[:, :width], cards)
        if widths is None:
            faults = np.full(stop - start, numbers.shape[1] > most)
            if numbers.dtype != np.uint8 or cards.max() == NO_CARD:
                for column in numbers.T[:width]:
                    faults |= (column < 0) | (column >= NO_CARD)
        else:
            for place in range(width):
                cards[widths <= place, place] = NO_CARD
            faults = widths > most
            unread = widths == 0 if wanted is None else (widths == 0) & wanted
            self._read_singly(batch, start, np.flatnonzero(unread).tolist(), cards, faults)
        if wanted is not None:
            cards[~wanted] = NO_CARD
            faults &= wanted
        return cards, faults

    def _read_singly(
        self, batch: HandBatch, start: int, rows: list[int], cards: Bytes, faults: Flags
    ) -> None:
        """A batch gives no cards for a blank row, a bad one, and some that follow a bad one."""
        for row in rows:
            item = batch.item(start + row)
            if isinstance(item, str) and not item:
                continue
            try:
                numbers = read_row(self.half.deck, item)
            except HandrankError:
                numbers = None
            if numbers is None or len(numbers) > cards.shape[1]:
                faults[row] = True
                return
            cards[row, : len(numbers)] = list(numbers)

    def refuse(self, row: int, unknown_seats: int, least_own: int) -> NoReturn:
        """Says what is wrong with a row."""
        game = self.half.game
        hands = {
            "the hand" if unknown_seats else f"seat {seat}": batch.item(row)
            for seat, batch in enumerate(self.seats)
            if self.active is None or self.active[row, seat]
        }
        board = self.boards.item(row) if self.boards else None
        shown = None if self.one_board else board
        with in_row(row, *list(hands.values())[:MAX_PLAYERS], shown):
            if len(hands) > MAX_PLAYERS:
                raise DealError(f"equity takes up to {MAX_PLAYERS} players, not {len(hands):,}")
            advice = "" if unknown_seats else "; a seat that is out must be false in active"
            parts = [(name, self._read_hand(name, item, advice)) for name, item in hands.items()]
            own = max([least_own, *(completed_size(game, len(cards)) for _, cards in parts)])
            shared = self._read_board(board) if self.boards else b""
            parts.append(("the board", shared))
            check_supply(game.deck, parts)
            known = sum(len(cards) for _, cards in parts)
            check_room(game.deck, known, own * (len(hands) + unknown_seats) + game.board - known)
            raise DealError("cannot be dealt")

    def _read_hand(self, name: str, item: Any, advice_if_absent: str) -> bytes:
        game = self.half.game
        try:
            if is_null(item):
                raise CardError(f"is null{advice_if_absent}")
            cards = read_row(game.deck, item)
            if not cards:
                raise DealError(f"has no cards{advice_if_absent}")
        except HandrankError as error:
            raise located(error, name) from None
        if len(cards) > max(hole_sizes(game)) and game.board and not self.boards:
            try:
                completed_size(game, len(cards))
            except DealError as error:
                raise DealError(f"{error}; give the board apart, or name the game") from None
        return cards

    def _read_board(self, item: Any) -> bytes:
        try:
            if is_null(item):
                raise CardError('is null; give "" for a board yet to be dealt')
            cards = read_row(self.half.deck, item)
        except HandrankError as error:
            raise located(error, "the board") from None
        check_board_fits(self.half.game, len(cards))
        return cards


def table_of_hands(half: HandScorer, cards: Any, board: Any) -> Table:
    hands = as_batch(half.deck, cards)
    return Table(half, [hands], None, as_boards(half, board, len(hands)))


def table_of_deals(half: HandScorer, hands: Any, board: Any, active: Any) -> Table:
    seats, playing = as_columns(half, hands, active)
    return Table(half, seats, playing, as_boards(half, board, len(seats[0])))


def _joined(chunks: Sequence[Bytes]) -> Bytes:
    """Each is padded to the widest."""
    width = max(cards.shape[-1] for cards in chunks)
    joined = np.full((sum(map(len, chunks)), *chunks[0].shape[1:-1], width), NO_CARD, np.uint8)
    for at, cards in enumerate(chunks):
        joined[at * CHUNK :][: len(cards), ..., : cards.shape[-1]] = cards
    return joined


def _copy(numbers: NDArray[Any], to: Bytes) -> None:
    """A column at a time, because NumPy is slow over many short rows."""
    for place, column in enumerate(numbers.T):
        to[:, place] = column


def _first(marks: Flags) -> int:
    return int(marks.argmax()) if marks.any() else len(marks)
