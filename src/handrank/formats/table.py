"""CSV and TSV with a header. Each row's card cells become a line for the scanner."""

import csv
import re
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from handrank.cards.spelling import CardErrorAt
from handrank.engine.kernel import pick_cells
from handrank.errors import InputError, LimitError, counted, listed, located, quoted
from handrank.formats.columns import choose_columns, find, read_cell
from handrank.formats.feed import Feed
from handrank.formats.lines import BOARD_MARK, SEAT_MARK, without_comment
from handrank.formats.session import Session
from handrank.formats.source import MAX_LINE, Source, text_of

DELIMITERS = "\t;,|"
MAX_COLUMNS = 2000
_SAMPLE_ROWS = 1000
_CONTROLS = re.compile(r"[\r\n\x1e\x1f]")


class Header(NamedTuple):
    line: int
    delimiter: str
    names: list[str]


def _reader(lines: Iterator[str] | list[str], delimiter: str) -> Iterator[list[str]]:
    csv.field_size_limit(max(csv.field_size_limit(), MAX_LINE))
    return csv.reader(lines, delimiter=delimiter, skipinitialspace=True)


def cells_of(text: str, delimiter: str) -> list[str]:
    """Without the empty ones at the end."""
    try:
        cells = [cell.strip() for cell in next(_reader([text], delimiter), [])]
    except csv.Error:
        return []
    while cells and not cells[-1]:
        cells.pop()
    return cells


def find_header(
    session: Session, titles: Sequence[tuple[int, str]], row: str, delimiters: str, is_deal: bool
) -> Header | None:
    """The header among the lines passed over, if `row` is a row of cards under it."""
    spelling, fewest = session.rules.deck._spelling, 1 if session.columns else 2
    found = []
    for delimiter in delimiters:
        cells = [read_cell(spelling, cell) for cell in cells_of(row, delimiter)[:MAX_COLUMNS]]
        # Beside a deal's cards any card counts; a title must show more than a word such as "as".
        cards = [
            i
            for i, cell in enumerate(cells)
            if cell.cards > 1 or (cell.nearly and (is_deal or len(cells) > 1))
        ]
        if not cards and not session.columns:
            continue
        for line, text in reversed(titles[-50:]):
            names = cells_of(text, delimiter)
            named = [name for name in names if name]
            if session.columns:
                fits = session.columns[0].strip().lower() in map(str.lower, named)
            else:
                numbers = sum(name.replace(".", "").isdigit() for name in named)
                fits = (
                    len(named) >= fewest
                    and len(names) > cards[-1]
                    and (not numbers or len(titles) == 1)
                )
            if fits:
                found.append((len(named), Header(line, delimiter, names)))
                break
    return max(found, key=lambda pair: pair[0], default=(0, None))[1]


class TableFeed(Feed):
    is_table = True

    def __init__(self, session: Session, source: Source, header: Header) -> None:
        super().__init__(session, source)
        self._header, self._width = header, len(header.names)
        if self._width > MAX_COLUMNS:
            raise LimitError(
                f"{source.name}:{header.line}:1: there are {self._width:,} columns; "
                f"the limit is {MAX_COLUMNS:,}"
            )
        lines = source.ready().split(b"\n", min(_SAMPLE_ROWS, 50_000 // self._width))[:-1]
        texts = [text for line in lines if not self._is_comment(text := text_of(line) + "\n")]
        try:
            rows = list(_reader(texts, header.delimiter))
        except csv.Error:
            rows = [cells_of(text, header.delimiter) for text in texts]
        try:
            self._columns = choose_columns(header.names, rows, self.rules, session.columns)
            self._kept = {name: find(header.names, name, "--keep") for name in session.keep}
        except InputError as error:
            raise located(error, f"{source.name}:{header.line}:1") from None
        self._blank = list(self._columns.blank)
        self._choices: list[tuple[int, str]] = []  # each cell of the line, and what follows it
        parts = [*self._columns.seats, *filter(None, [self._columns.board])]
        endings = [SEAT_MARK] * (len(self._columns.seats) - 1) + [BOARD_MARK] * bool(
            self._columns.board
        )
        for cells, ending in zip(parts, [*endings, "\n"], strict=True):
            self._choices += zip(cells, [" "] * (len(cells) - 1) + [ending], strict=True)
        self._first_line = 0
        self._raw: bytes | memoryview | list[str] = []

    @staticmethod
    def _is_comment(text: str) -> bool:
        return text.startswith("#") and not without_comment(text)

    def summary(self) -> str:
        names, columns = self._header.names, self._columns

        def spoken(groups: Sequence[Sequence[int]]) -> str:
            shown = ["+".join(quoted(names[index]) for index in group) for group in groups[:12]]
            return listed(shown + ["more"] * (len(groups) > 12), "and")

        board = (
            f", and the board from {spoken([[i] for i in columns.board])}" if columns.board else ""
        )
        return f"taking hands from {spoken(columns.seats)}{board}"

    def run(self) -> None:
        source, delimiter = self.source, self._header.delimiter
        while rows := source.lines():
            lines, size = pick_cells(rows, delimiter, self._width, self._choices, self._blank)
            self._first_line, self._raw = source.line, rows[:size]
            source.take(size)
            self.scan(lines)
            if size < len(rows):
                self._take_odd_row()
            self.session.advance(source.done())

    def _take_odd_row(self) -> None:
        """A row that is short or long, spans lines, or is quoted loosely."""
        source, number = self.source, self.source.line
        texts: list[str] = []

        def pull() -> Iterator[str]:
            size = 0
            while size <= MAX_LINE and (line := source.next_line()) is not None:
                size += len(line) + 1
                texts.append(text_of(line) + "\n")
                yield texts[-1] if len(texts) > 1 or not self._is_comment(texts[0]) else "\n"
            raise InputError(
                f"{source.name}:{number}:1: a quote opens in this row, and never closes"
            )

        try:
            cells = next(_reader(pull(), self._header.delimiter))
        except csv.Error as error:
            return self.session.fail(
                InputError(f"{source.name}:{number}:1: is not a row of a table: {error}")
            )
        after, source.line = source.line, number
        self._first_line, self._raw = number, ["".join(texts)]
        cells += [""] * (self._width - len(cells))
        if problem := self._problem_with(cells):
            self.session.fail(
                InputError(
                    f"{source.name}:{number}:{self._offset(number, problem[0]) + 1}: {problem[1]}"
                )
            )
        elif [cell.strip().lstrip("\ufeff") for cell in cells[: self._width]] != self._header.names:
            line = "".join(
                _CONTROLS.sub(" ", cells[index]) + ending for index, ending in self._choices
            )
            super().take_line(line[:-1].encode())
        source.line = after

    def take_line(self, data: bytes) -> None:
        names = self._header.names
        # Files joined end to end repeat their header.
        if (
            text_of(data).startswith(names[self._choices[0][0]] or "\n")
            and cells_of(self._raw_row(self.source.line).lstrip("\ufeff"), self._header.delimiter)
            == names
        ):
            self.source.line += 1
        else:
            super().take_line(data)

    def _problem_with(self, cells: list[str]) -> tuple[int, str] | None:
        extra = [index for index in range(self._width, len(cells)) if cells[index].strip()]
        if extra:
            return extra[
                0
            ], f"the row has {counted(extra[-1] + 1, 'cell')}, but the header has {self._width}"
        for index in [index for index in self._blank if cells[index]]:
            if read_cell(self.rules.deck._spelling, cells[index]).cards in self.rules.sizes(
                bool(self._columns.board)
            ):
                name = quoted(self._header.names[index])
                return (
                    index,
                    f"column {name} was empty at first, and now holds cards; name the "
                    f"hands with --columns",
                )
            self._blank.remove(index)
        return None

    def _raw_row(self, number: int) -> str:
        if not isinstance(self._raw, list):
            self._raw = [text_of(line) for line in bytes(self._raw).split(b"\n")]
        return self._raw[number - self._first_line]

    def _cells(self, number: int) -> list[str]:
        raw, delimiter = self._raw_row(number), self._header.delimiter
        cells = (
            next(_reader([raw], delimiter)) if '"' in raw else raw.rstrip("\r\n").split(delimiter)
        )
        return cells + [""] * (self._width - len(cells))

    def _offset(self, number: int, cell: int) -> int:
        """Where a cell's text starts in its row."""
        raw, delimiter, quoted_now = self._raw_row(number), self._header.delimiter, False
        for offset, character in enumerate(raw):
            if not cell:
                return offset + (character == '"')
            quoted_now ^= character == '"'
            cell -= character == delimiter and not quoted_now
        return len(raw.rstrip())

    def labels(self, number: int, seats: int) -> tuple[Sequence[str], Mapping[str, str]]:
        cells = self._cells(number) if self._kept else []
        kept = {name: cells[index].strip() for name, index in self._kept.items()}
        return self._columns.names if seats == len(self._columns.names) else (), kept

    def explain(self, number: int, text: str, error: CardErrorAt) -> str:
        cells, start = self._cells(number), 0
        for index, _ in self._choices:
            start = found if (found := text.find(cells[index], start)) >= 0 else start
            if error.offset <= start + len(cells[index]):
                break
            start += len(cells[index]) + 1
        raw_start = self._offset(number, index)
        raw_start = max(raw_start, self._raw_row(number).find(cells[index], raw_start))
        column = raw_start + max(0, error.offset - start) + 1
        return (
            f"{self.source.name}:{number}:{column}: {error} (column "
            f"{quoted(self._header.names[index])})"
        )
