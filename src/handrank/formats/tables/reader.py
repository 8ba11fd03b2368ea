"""Reads the rows under a header. Each row's card cells are judged as one line."""

import csv
import re
from collections.abc import Iterable, Mapping, Sequence
from functools import partial

from handrank.cards.spelling import BRACKETS, DASHES, QUOTES, CardErrorAt
from handrank.engine.engines import Engine
from handrank.errors import InputError, LimitError, counted, located, quoted
from handrank.formats.lines.reader import LineReader
from handrank.formats.lines.rules import BOARD_MARK, SEAT_MARK, Line, fault
from handrank.formats.lines.words import is_comment
from handrank.formats.run import Run
from handrank.formats.source import LINE_BREAK, Source, text_of
from handrank.formats.tables.cells import cells_of, look_at, rows_of, says_nothing
from handrank.formats.tables.columns import choose_columns, may_be_a_seat
from handrank.formats.tables.header import MAX_COLUMNS, Header, header_names
from handrank.formats.tables.names import find, label
from handrank.formats.tables.rows import Row, RowJoiner

SAMPLE_ROWS = 1000
_STREET_MARK = "\x1d"  # between the board's cells; the line rules take it for a space
_CONTROLS = re.compile(r"[\r\n\x1d-\x1f]")
_MARKS = [*" ,;|/\t\xa0", *DASHES, *BRACKETS, *QUOTES]  # the usual ones, for the scanner


class TableReader(LineReader):
    """It chooses the columns by the header and `sample`, which is the first lines under it."""

    def __init__(self, run: Run, source: Source, header: Header, sample: bytes) -> None:
        super().__init__(run, source)
        self._header, self._width = header, len(header.names)
        self._place = f"{source.name}:{header.line}"
        if self._width > MAX_COLUMNS:
            raise LimitError(
                f"{self._place}:1: there are {self._width:,} columns; the limit is {MAX_COLUMNS:,}"
            )
        options, rows = run.options, self._sample_rows(sample)
        try:
            columns = choose_columns(
                header.names, rows, self.rules, options.columns, options.board_columns
            )
            self._kept = {name: find(header.names, name, "--keep") for name in options.keep}
        except InputError as error:
            raise located(error, f"{self._place}:1") from None
        self._columns, self._endings = columns, _endings(columns.seats, columns.board)
        self._look_at = partial(look_at, self.rules.deck)
        least = self.rules.game(bool(columns.board)).ranking.size
        self._joiner = RowJoiner(
            header.delimiter, self._width, list(self._endings), least, self._look_at
        )
        self._row = Row(0, "", None)
        self._cells: list[str] = []
        self._has_cards, self._errors_before = False, run.errors
        # The scanner splits at no spaces, and its records hold no kept cells.
        self._teaches = header.delimiter != " " and not (self._kept and self.gives_records)
        self.set_names(columns.names)
        self._describe_columns()
        run.most_hands = max(run.most_hands, 2 * (len(columns.seats) > 1))

    def _sample_rows(self, sample: bytes) -> list[list[str]]:
        lines = sample.split(b"\n", min(SAMPLE_ROWS, 50_000 // self._width))[:-1]
        delimiter, width = self._header.delimiter, self._width
        texts = [
            text + "\n"
            for text in map(text_of, lines)
            if not is_comment(text) or len(cells_of(text, delimiter, width)) == width
        ]
        try:
            rows = list(rows_of(texts, delimiter))
        except csv.Error:
            rows = []
        if len(rows) < len(texts):  # a stray quote may have swallowed some
            alone = [cells_of(text.replace('"', ""), delimiter, width) for text in texts]
            rows += [row for row in alone if len(row) == width]
        return [row for row in rows if [cell.strip() for cell in row] != self._header.names]

    def _describe_columns(self) -> None:
        columns, labels = self._columns, self.run.writer.kept_labels(list(self._kept), self.game)
        self.scanner.set_table(
            self._header.delimiter,
            self._width,
            columns.seats,
            list(zip(columns.board, columns.board_sizes, strict=True)),
            list(zip(self._kept.values(), labels, strict=False)),
            columns.blank,
            columns.watched,
            _MARKS,
        )
        self.lessons += 1

    def announce(self) -> None:
        summary = self._columns.summary(self._header.names)
        opening = "" if any(self._header.names) else "found no header; "
        self.run.note(f"{self._place}: note: {opening}{summary}")
        if self._columns.folds:
            name = label(self._header.names, self._columns.folds[0])
            self.run.note(
                f"{self._place}: note: {name} is not read; every seat that holds cards is in play"
            )

    def read(self) -> None:
        super().read()
        self.finish()

    def finish(self) -> None:
        self.before_taken_lines()
        if line := self._joiner.first_commented:
            self.run.note(
                f"{self.source.name}:{line}: note: this row holds cards, but was passed over as "
                "a comment, as were any others like it"
            )
        if not self._has_cards and self.run.errors == self._errors_before:
            raise InputError(f"{self._place}:1: found a header, but no deal")

    def before_taken_lines(self) -> None:
        if self._joiner.is_open:
            self._take_rows(self._joiner.close())

    def take_text(self, number: int, text: str, data: bytes) -> None:
        self._take_rows(self._joiner.add(number, text))

    def _take_rows(self, rows: Iterable[Row]) -> None:
        for row in rows:
            if row.cells is None:
                self._fail(row, 0, "a quote opens in this row, and does not close in its cell")
            elif len(self._columns.seats) == 1 or "".join(row.cells).strip():
                self._take_row(row, row.cells + [""] * (self._width - len(row.cells)))

    def _take_row(self, row: Row, cells: list[str]) -> None:
        names = self._header.names
        # Files joined end to end repeat their header.
        is_like = cells[-1].strip() in (names[-1], "") and any(names)
        if is_like and header_names(row.text, self._header.delimiter, self._width) == names:
            return
        if problem := self._problem_with(cells):
            return self._fail(row, self._offset(row.text, problem[0]), problem[1])
        self._row, self._cells = row, cells
        line = "".join(_CONTROLS.sub(" ", cells[i]) + end for i, end in self._endings.items())
        self.judge(row.line, line[:-1])

    def _fail(self, row: Row, offset: int, problem: str) -> None:
        self.run.fail(InputError(f"{self.source.place(row.line, offset)}: {problem}"))

    def _problem_with(self, cells: list[str]) -> tuple[int, str] | None:
        """The cell at fault, and why."""
        names, columns = self._header.names, self._columns
        if extra := [index for index in range(self._width, len(cells)) if cells[index].strip()]:
            above = "the header has" if any(names) else "the first rows have"
            count = counted(extra[-1] + 1, "cell")
            return extra[0], f"the row has {count}, but {above} {self._width}"
        sizes = set(self.rules.sizes(bool(columns.board))) - {1}
        ask = "name the hands with --columns"
        ask += ", and the board with --board-columns" * bool(self.game.board)
        for index in [index for index in columns.blank if not says_nothing(cells[index])]:
            look, is_open = self._look_at(cells[index]), may_be_a_seat(names[index], self.rules)
            is_a_try = is_open and (look.cards or look.attempted in sizes)
            if (look.nearly and look.length > 3) or is_a_try:
                name = "column " * bool(names[index]) + label(names, index)
                return index, f"{name} was empty at first, and now holds cards; {ask}"
            columns.blank.remove(index)
            columns.watched.extend([index] * is_open)
            self._describe_columns()
        for index in columns.watched:
            if self._look_at(cells[index]).cards in sizes:
                name = "column " * bool(names[index]) + label(names, index)
                return index, f"{name} held other text at first, and now holds a hand; {ask}"
        return None

    def split(self, text: str) -> Line:
        line = self.rules.split(text, is_row=True)
        self._has_cards |= bool(line.tokens)
        start, empty = text.find(BOARD_MARK) + 1, None
        cells = text[start:].split(_STREET_MARK)
        for cell, due in zip(cells, self._columns.board_sizes, strict=False):
            cards = sum(start <= token[0] < start + len(cell) for token in line.tokens)
            if cards and empty is not None:
                raise fault("the board has a gap before its later cards", empty)
            if cards and due and cards != due:
                raise fault(f"the cell has {counted(cards, 'card')}, but needs {due}", start)
            if not cards and empty is None:
                empty = start
            start += len(cell) + 1
        return line

    def teach(self, line: Line, engine: Engine | None) -> None:
        """Where each seat has its own cells, the scanner finds the shape of a row by itself."""
        if self._teaches and engine:
            self.teach_size(line, engine)
        if self._teaches and len(self._columns.seats) == 1:
            self.teach_shape(line)

    def labels(self, seats: int) -> tuple[Sequence[str], Mapping[str, str]]:
        kept = {name: self._cells[index].strip() for name, index in self._kept.items()}
        if self.source.is_converted:
            kept = {name: cell.replace(LINE_BREAK, "\n") for name, cell in kept.items()}
        return self._columns.names if seats == len(self._columns.names) else (), kept

    def _offset(self, text: str, cell: int) -> int:
        """Where a cell's text starts in its row."""
        in_quotes = False
        for offset, character in enumerate(text):
            if not cell:
                return offset + (character == '"')
            in_quotes ^= character == '"'
            cell -= character == self._header.delimiter and not in_quotes
        return len(text.rstrip())

    def explain(self, number: int, error: CardErrorAt) -> str:
        cells, text, start = self._cells, self._row.text, 0
        for index in self._endings:
            if error.offset <= start + len(cells[index]):
                break
            start += len(cells[index]) + 1
        cell_start = self._offset(text, index)
        cell_start = max(cell_start, text.find(cells[index], cell_start))
        place = self.source.place(number, cell_start + max(0, error.offset - start))
        return f"{place}: {error} (column {quoted(self._header.names[index] or index + 1)})"


def _endings(seats: Sequence[Sequence[int]], board: Sequence[int]) -> dict[int, str]:
    """The cells of a row's line, in order, and what follows each."""
    endings = {index: " " for seat in seats for index in seat}
    endings |= {seat[-1]: SEAT_MARK for seat in seats} | {seats[-1][-1]: BOARD_MARK}
    return endings | dict.fromkeys(board, _STREET_MARK)
