"""Makes rows of a table's lines. A quoted cell may span lines, but may never swallow a deal."""

import csv
import re
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from handrank.formats.lines.words import is_comment
from handrank.formats.source import MAX_LINE, text_of
from handrank.formats.tables.cells import cells_of, rows_of
from handrank.formats.tables.header import Header

SAMPLE_ROWS = 1000
_QUOTED_TEXT = r'(?:[^"]|"")*+'


class Row(NamedTuple):
    line: int
    text: str
    cells: list[str] | None  # None where a stray quote spoils it


def first_rows(header: Header, sample: bytes) -> list[list[str]]:
    """The rows by which the columns are chosen. Their faults are reported in their turn."""
    delimiter, names = header.delimiter, header.names
    width = max((end for end, name in enumerate(names, 1) if name), default=len(names))
    lines = map(text_of, sample.split(b"\n", min(SAMPLE_ROWS, 50_000 // width))[:-1])
    texts = [
        text + "\n"
        for text in lines
        if not is_comment(text) or len(cells_of(text, delimiter, width)) >= width
    ]
    try:
        rows = list(rows_of(texts, delimiter))
    except csv.Error:
        rows = []
    if len(rows) < len(texts):  # a stray quote may have swallowed some
        odd = [text.replace('"', "") if text.count('"') % 2 else text for text in texts]
        rows += [
            row
            for text in odd
            if width <= len(row := cells_of(text, delimiter, width)) <= len(names)
        ]
    return [row for row in rows if any(row) and [cell.strip() for cell in row] != names]


class RowJoiner:
    def __init__(self, delimiter: str, width: int, is_a_deal: Callable[[Sequence[str]], bool]):
        self._delimiter, self._width, self._is_a_deal = delimiter, width, is_a_deal
        mark = re.escape(delimiter)
        cell = f'(?: *+"{_QUOTED_TEXT}"|(?! *+"))[^{mark}]*+'
        self._is_whole = re.compile(f"{cell}(?:{mark}{cell})*+").fullmatch
        self.open: list[tuple[int, str]] = []  # the lines of a row whose quote is still open
        self._open_size = 0

    def add(self, number: int, text: str) -> Iterator[Row]:
        if self.open:
            rest = re.sub(_QUOTED_TEXT, "", text, count=1)  # from the closing quote, if any
            cells = text.removesuffix(rest).split(self._delimiter)
            is_a_deal = self._is_a_deal(cells) and (len(cells) > 1 or not rest)
            closes_loosely = rest[1:].lstrip(" ")[:1] not in ("", self._delimiter)
            self._open_size += len(text) + 1
            if not (is_a_deal or closes_loosely or self._open_size > MAX_LINE):
                self.open.append((number, text))
                if rest and self._is_whole(rest[1:]):
                    lines, self.open = self.open, []
                    whole = "\n".join(line for _, line in lines)
                    yield Row(lines[0][0], whole, self._cells(whole))
                return
            yield from self.close()
        if '"' not in text or self._is_whole(text) or self._swallows_a_deal(self._cells(text)):
            yield self._alone(number, text)
        else:
            self.open, self._open_size = [(number, text)], len(text)

    def close(self) -> Iterator[Row]:
        """Gives up an open row. Its first line is at fault, and the others stand alone."""
        lines, self.open = self.open, []
        return (self._alone(number, text) for number, text in lines)

    def _cells(self, text: str) -> list[str]:
        return next(rows_of([text], self._delimiter), [])

    def _alone(self, number: int, text: str) -> Row:
        cells = self._cells(text)
        is_spoiled = '"' in text and (not self._is_whole(text) or self._swallows_a_deal(cells))
        return Row(number, text, None if is_spoiled else cells)

    def _swallows_a_deal(self, cells: list[str]) -> bool:
        """Whether a short row's last cell is all the rest, quoted from before the cards."""
        rest = [""] * (len(cells) - 1) + cells[-1].split(self._delimiter)
        return len(cells) < self._width and self._is_a_deal(rest) and not self._is_a_deal(cells)
