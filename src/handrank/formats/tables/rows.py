"""Makes rows of a table's lines. A quoted cell may span lines, but may never swallow a deal."""

import re
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from handrank.formats.lines.words import is_comment
from handrank.formats.source import MAX_LINE
from handrank.formats.tables.cells import Look, rows_of

_QUOTED_TEXT = r'(?:[^"]|"")*+'


class Row(NamedTuple):
    line: int
    text: str
    cells: list[str] | None  # None where a stray quote spoils it


class RowJoiner:
    """`least_cards` in the `card_columns` make a line a deal of its own."""

    def __init__(
        self,
        delimiter: str,
        width: int,
        card_columns: Sequence[int],
        least_cards: int,
        look_at: Callable[[str], Look],
    ) -> None:
        self._delimiter, self._width, self._card_columns = delimiter, width, card_columns
        self._least_cards, self._look_at = least_cards, look_at
        mark = re.escape(delimiter)
        cell = f'(?: *+"{_QUOTED_TEXT}"|(?! *+"))[^{mark}]*+'
        self._is_whole = re.compile(f"{cell}(?:{mark}{cell})*+").fullmatch
        self._open: list[tuple[int, str]] = []  # the lines of a row whose quote is still open
        self._open_size = 0
        self.first_commented = 0  # the line of the first comment that holds a deal, if any

    @property
    def is_open(self) -> bool:
        return bool(self._open)

    def add(self, number: int, text: str) -> Iterator[Row]:
        return self._take(deque([(number, text)]))

    def close(self) -> Iterator[Row]:
        """Call it where the row in hand can go no further."""
        while self._open:
            waiting: deque[tuple[int, str]] = deque()
            yield self._give_up(waiting)
            yield from self._take(waiting)

    def _take(self, waiting: deque[tuple[int, str]]) -> Iterator[Row]:
        while waiting:
            number, text = waiting.popleft()
            row = self._go_on(number, text, waiting) if self._open else self._start(number, text)
            if row:
                yield row

    def _cells(self, text: str) -> list[str]:
        return next(rows_of([text], self._delimiter), [])

    def _looks(self, cells: Sequence[str]) -> list[Look]:
        return [self._look_at(cells[index]) for index in self._card_columns if index < len(cells)]

    def _is_a_deal(self, cells: Sequence[str]) -> bool:
        return sum(look.cards for look in self._looks(cells)) >= self._least_cards

    def _swallows_a_deal(self, cells: Sequence[str]) -> bool:
        """Whether its last cell is the rest of a row, from a column before the cards."""
        *before, last = cells
        if len(cells) >= self._width or self._look_at(last).cards:
            return False
        return self._is_a_deal([""] * len(before) + last.split(self._delimiter))

    def _start(self, number: int, text: str) -> Row | None:
        cells = self._cells(text)
        if is_comment(text):
            fits = len(cells) >= self._width and not "".join(cells[self._width :]).strip()
            looks = self._looks(cells)
            is_like_a_deal = any(look.nearly or look.attempted > 1 for look in looks)
            # Before a hand, the mark cannot be part of an id: the deal is commented out.
            if not (fits and is_like_a_deal) or 0 in self._card_columns:
                if is_like_a_deal and len(cells) > 1:
                    self.first_commented = self.first_commented or number
                return None
        if '"' not in text:
            return Row(number, text, cells)
        if self._swallows_a_deal(cells):
            return Row(number, text, None)
        if self._is_whole(text):
            return Row(number, text, cells)
        self._open, self._open_size = [(number, text)], len(text)
        return None

    def _go_on(self, number: int, text: str, waiting: deque[tuple[int, str]]) -> Row | None:
        self._open.append((number, text))
        self._open_size += len(text) + 1
        found = re.match(_QUOTED_TEXT, text)
        assert found is not None
        inside, after = found[0], text[found.end() + 1 :]
        cells, closes = inside.split(self._delimiter), inside != text
        is_a_deal = self._is_a_deal(cells) and (len(cells) > 1 or not closes)
        closes_loosely = after.lstrip(" ")[:1] not in ("", self._delimiter)
        if is_a_deal or closes_loosely or self._open_size > MAX_LINE:
            return self._give_up(waiting)
        if not closes or not self._is_whole(after):
            return None
        first, whole = self._open[0][0], "\n".join(line for _, line in self._open)
        self._open = []
        return Row(first, whole, self._cells(whole))

    def _give_up(self, waiting: deque[tuple[int, str]]) -> Row:
        """The first line is at fault, and those after it are read again."""
        (number, text), *later = self._open
        self._open = []
        waiting.extendleft(reversed(later))
        return Row(number, text, None)
