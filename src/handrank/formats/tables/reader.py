"""CSV and TSV with a header. Each row's card cells become a line for the scanner."""

import csv
import re
from collections.abc import Iterator, Mapping, Sequence

from handrank.cards.spelling import CardErrorAt
from handrank.engine.kernel import pick_cells
from handrank.errors import InputError, LimitError, counted, listed, located, quoted
from handrank.formats.lines.reader import LineReader
from handrank.formats.lines.rules import BOARD_MARK, SEAT_MARK, Line, fault, without_comment
from handrank.formats.run import Run
from handrank.formats.source import MAX_LINE, Source, text_of
from handrank.formats.tables.columns import choose_columns, find, read_cell, says_nothing
from handrank.formats.tables.header import MAX_COLUMNS, Header, cells_of, rows_of

_SAMPLE_ROWS = 1000
_STREET_MARK = "\x1d"  # between the board's cells; the line rules take it for a space
_CONTROLS = re.compile(r"[\r\n\x1d-\x1f]")


class TableReader(LineReader):
    def __init__(self, run: Run, source: Source, header: Header) -> None:
        super().__init__(run, source)
        self._header, self._width = header, len(header.names)
        if self._width > MAX_COLUMNS:
            raise LimitError(
                f"{source.name}:{header.line}:1: there are {self._width:,} columns; "
                f"the limit is {MAX_COLUMNS:,}"
            )
        lines = source.ready().split(b"\n", min(_SAMPLE_ROWS, 50_000 // self._width))[:-1]
        texts = [text for line in lines if not self._is_comment(text := text_of(line) + "\n")]
        try:
            rows = list(rows_of(texts, header.delimiter))
        except csv.Error:
            rows = [cells_of(text, header.delimiter) for text in texts]
        try:
            self._columns = choose_columns(header.names, rows, self.rules, run.options.columns)
            self._kept = {name: find(header.names, name, "--keep") for name in run.options.keep}
        except InputError as error:
            raise located(error, f"{source.name}:{header.line}:1") from None
        self._blank = list(self._columns.blank)
        self._choices = self._cells_of_a_line()
        self._first_line, self._has_cards = 0, False
        self._raw: bytes | memoryview | list[str] = []

    def _cells_of_a_line(self) -> list[tuple[int, str]]:
        """Each cell, and what follows it."""
        seats, board = self._columns.seats, self._columns.board
        endings = {index: " " for seat in seats for index in seat}
        endings |= {seat[-1]: SEAT_MARK for seat in seats} | {seats[-1][-1]: BOARD_MARK}
        endings |= dict.fromkeys(board, _STREET_MARK) | {(board or seats[-1])[-1]: "\n"}
        return list(endings.items())

    @staticmethod
    def _is_comment(text: str) -> bool:
        return text.startswith("#") and not without_comment(text)

    def summary(self) -> str:
        names, columns = self._header.names, self._columns

        def label(index: int) -> str:
            return quoted(names[index]) if names[index] else f"column {index + 1}"

        def group(cells: Sequence[int]) -> str:
            if len(cells) > 2 and cells[-1] - cells[0] == len(cells) - 1:
                return f"{label(cells[0])} to {label(cells[-1])}"
            return "+".join(map(label, cells))

        seats = [*map(group, columns.seats[:12]), *["more"] * (len(columns.seats) > 12)]
        summary = f"taking hands from {listed(seats, 'and')}"
        if columns.board:
            summary += f", and the board from {listed(map(label, columns.board[:12]), 'and')}"
        return summary

    def read(self) -> None:
        source, delimiter = self.source, self._header.delimiter
        errors_before = self.run.errors
        while rows := source.lines():
            lines, size = pick_cells(rows, delimiter, self._width, self._choices, self._blank)
            self._first_line, self._raw = source.line, rows[:size]
            source.take(size)
            self.scan(lines)
            if size < len(rows):
                self._take_odd_row()
            self.run.advance(source.done())
        if not self._has_cards and self.run.errors == errors_before:
            raise InputError(f"{source.name}:{self._header.line}:1: found a header, but no deal")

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
            cells = next(rows_of(pull(), self._header.delimiter))
        except csv.Error as error:
            return self.run.fail(
                InputError(f"{source.name}:{number}:1: is not a row of a table: {error}")
            )
        after, source.line = source.line, number
        self._first_line, self._raw = number, ["".join(texts)]
        cells += [""] * (self._width - len(cells))
        if problem := self._problem_with(cells):
            self.run.fail(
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

    def split(self, text: str) -> Line:
        line = self.rules.split(text, is_row=True)
        self._has_cards |= bool(line.tokens)
        start, empty = text.find(BOARD_MARK) + 1, None
        for cell, due in zip(
            text[start:].split(_STREET_MARK), self._columns.board_sizes, strict=False
        ):
            cards = sum(start <= token[0] < start + len(cell) for token in line.tokens)
            if cards and empty is not None:
                raise fault("the board has a gap before its later cards", empty)
            if cards and due and cards != due:
                raise fault(f"the cell has {counted(cards, 'card')}, but needs {due}", start)
            if not cards and empty is None:
                empty = start
            start += len(cell) + 1
        return line

    def _problem_with(self, cells: list[str]) -> tuple[int, str] | None:
        """The cell at fault, and why."""
        if extra := [index for index in range(self._width, len(cells)) if cells[index].strip()]:
            count = counted(extra[-1] + 1, "cell")
            return extra[0], f"the row has {count}, but the header has {self._width}"
        for index in [index for index in self._blank if not says_nothing(cells[index])]:
            cell = read_cell(self.rules.deck, cells[index])
            if cell.nearly and cell.length > 3:
                name = quoted(self._header.names[index])
                problem = f"column {name} was empty at first, and now holds cards"
                return index, f"{problem}; name the hands with --columns"
            self._blank.remove(index)
        return None

    def _raw_row(self, number: int) -> str:
        if not isinstance(self._raw, list):
            self._raw = [text_of(line) for line in bytes(self._raw).split(b"\n")]
        return self._raw[number - self._first_line]

    def _cells(self, number: int) -> list[str]:
        raw, delimiter = self._raw_row(number), self._header.delimiter
        cells = (
            next(rows_of([raw], delimiter)) if '"' in raw else raw.rstrip("\r\n").split(delimiter)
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
        name = quoted(self._header.names[index] or index + 1)
        return f"{self.source.name}:{number}:{column}: {error} (column {name})"
