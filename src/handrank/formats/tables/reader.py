"""Reads the rows under a header. Each row's card cells are judged as one line."""

import re
from collections.abc import Iterable, Mapping, Sequence

from handrank.cards.spelling import BRACKETS, DASHES, QUOTES, CardErrorAt
from handrank.engine.engines import Engine
from handrank.errors import InputError, LimitError, counted, listed, located, quoted
from handrank.formats.line_reader import LineReader
from handrank.formats.lines.rules import BOARD_MARK, SEAT_MARK, Line, fault
from handrank.formats.lines.words import is_comment
from handrank.formats.run import Run
from handrank.formats.source import LINE_BREAK, Source
from handrank.formats.tables.cells import MERGED, cells_of, says_nothing
from handrank.formats.tables.doubts import Doubts
from handrank.formats.tables.header import MAX_COLUMNS, Header, header_names
from handrank.formats.tables.names import FOLDING, TOTALS, Name
from handrank.formats.tables.roles import Roles
from handrank.formats.tables.rows import SAMPLE_ROWS, Row, RowJoiner, first_rows
from handrank.formats.tables.sheet import Column, Sheet

_STREET_MARK = "\x1d"  # between the board's cells; the line rules take it for a space
_CONTROLS = re.compile(r"[\r\n\x1d-\x1f]")
_MARKS = [*" ,;|/\t\xa0", *DASHES, *BRACKETS, *QUOTES]  # the usual ones, for the scanner


class TableReader(LineReader):
    """It chooses the columns by the header and `sample`, which is the first lines under it."""

    def __init__(self, run: Run, source: Source, header: Header, sample: bytes) -> None:
        super().__init__(run, source)
        self._delimiter, self._place = header.delimiter, f"{source.name}:{header.line}"
        options = run.options
        try:
            if (width := len(header.names)) > MAX_COLUMNS:
                raise LimitError(f"there are {width:,} columns; the limit is {MAX_COLUMNS:,}")
            self._sheet = sheet = Sheet(header.names, first_rows(header, sample), self.rules)
            self._roles = roles = Roles(sheet, options.columns, options.board_columns)
            Doubts(sheet, roles).stop()
            self._seats, self._seat_names = roles.seats()
            self._kept = {name: sheet.find(name, "--keep") for name in options.keep}
        except (InputError, LimitError) as error:
            raise located(error, f"{self._place}:1") from None
        self._width, self._endings = len(sheet.header), _endings(self._seats, roles.board)
        self._hand_sizes = set(self.rules.sizes(bool(roles.board))) - {1}
        open_columns = roles.open_columns()
        # Columns that were passed over only because no cards were seen in them.
        self._blank = [column for column in open_columns if not column.cells]
        self._watched = [c for c in open_columns if c.cells and self._may_be_a_seat(c)]
        self._look_at = sheet.look_at
        self._joiner = RowJoiner(header.delimiter, self._width, self._is_a_deal)
        self._row = Row(0, "", None)
        self._cells: list[str] = []
        # Rows of mere text are errors within the table, and remarks under it.
        self._waiting: list[tuple[int, InputError]] = []
        self._noted: set[str] = set()
        self._has_cards, self._errors_before = False, run.errors
        # The scanner splits at no spaces, and its records hold no kept cells.
        self._teaches = header.delimiter != " " and not (self._kept and self.gives_records)
        self.set_names(self._seat_names)
        self._describe_columns()
        self._announce()
        run.most_hands = max(run.most_hands, 2 * (len(self._seats) > 1))

    def _may_be_a_seat(self, column: Column) -> bool:
        return bool(self.rules.deck.suits) and not column.name.is_data

    def _describe_columns(self) -> None:
        labels = self.run.writer.kept_labels(list(self._kept), self.game)
        self.scanner.set_table(
            self._delimiter,
            self._width,
            self._seats,
            list(self._roles.board.items()),
            list(zip(self._kept.values(), labels, strict=False)),
            [column.place for column in self._blank],
            [column.place for column in self._watched],
            _MARKS,
        )
        self.lessons += 1

    def _announce(self) -> None:
        sheet, roles = self._sheet, self._roles

        def label(places: Sequence[int]) -> str:
            columns = sheet.joined(places) if places[1:] else [sheet.singles[places[0]]]
            labels = [column.label for column in columns]
            is_a_run = len(labels) > 2 and places[-1] - places[0] == len(places) - 1
            return f"{labels[0]} to {labels[-1]}" if is_a_run else "+".join(labels)

        opening = "" if sheet.has_header else "found no header; "
        seats = [*map(label, self._seats[:12]), *["more"] * (len(self._seats) > 12)]
        board = [column.label for column in sheet.joined(list(roles.board))[:12]]
        ending = f", and the board from {listed(board, 'and')}" if board else ""
        notes = [f"{opening}taking hands from {listed(seats, 'and')}{ending}"]
        for column in roles.others:
            if column.name.says(FOLDING) and column.cells and not column.is_cards:
                notes.append(f"{column.label} is not read; every seat that holds cards is in play")
            elif column.is_unknown and column in self._watched:
                notes.append(f"{column.label} is not read; it holds errors or formulas, not cards")
        for note in notes[:5]:
            self.run.note(f"{self._place}: note: {note}")

    def _note_once(self, line: int, message: str) -> None:
        if message not in self._noted:
            self._noted.add(message)
            self.run.note(f"{self.source.name}:{line}: note: {message}")

    def read(self) -> None:
        super().read()
        self.finish()

    def finish(self) -> None:
        self._take_rows(self._joiner.close())
        if self._waiting:
            self._note_once(self._waiting[0][0], "text under the table is taken for a remark")
        if not self._has_cards and self.run.errors == self._errors_before:
            raise InputError(f"{self._place}:1: found a header, but no deal")

    def before_taken_lines(self) -> None:
        self._take_rows(self._joiner.close())
        self._fail_waiting()

    def take_text(self, number: int, text: str, data: bytes) -> None:
        if self._joiner.open or not (is_comment(text) and self._is_a_comment(number, text)):
            self._take_rows(self._joiner.add(number, text))

    def _is_a_comment(self, number: int, text: str) -> bool:
        """A row that starts like one is data if it fits the table, and `#` is part of its id."""
        cells = cells_of(text, self._delimiter, self._width)
        if len(cells) < 2 or not self._is_like_a_deal(cells):
            return True
        if len(cells) == self._width and 0 not in self._endings:
            return False
        self._note_once(number, "this row holds cards, but it and any like it are comments")
        return True

    def _card_cells(self, cells: Sequence[str]) -> list[str]:
        return [cells[place] for place in self._endings if place < len(cells)]

    def _is_a_deal(self, cells: Sequence[str]) -> bool:
        least = self.rules.game(bool(self._roles.board)).ranking.size
        return sum(self._look_at(cell).cards for cell in self._card_cells(cells)) >= least

    def _is_like_a_deal(self, cells: Sequence[str]) -> bool:
        looks = [self._look_at(cell) for cell in self._card_cells(cells)]
        if any(look.nearly or look.attempted > 1 for look in looks):
            return True
        # A formula with no value may stand for cards, but not in a row of totals.
        label = next((cell for cell in cells if cell.strip()), "")
        return any(look.unknown for look in looks) and not Name(label).says(TOTALS)

    def _take_rows(self, rows: Iterable[Row]) -> None:
        for row in rows:
            if row.cells is None:
                self._fail(row, 0, "a quote opens in this row, and does not close in its cell")
            elif len(self._seats) == 1 or "".join(row.cells).strip():
                self._take_row(row, row.cells + [""] * (self._width - len(row.cells)))

    def _take_row(self, row: Row, cells: list[str]) -> None:
        # Files joined end to end repeat their header.
        header = self._sheet.header
        if self._sheet.has_header and cells[-1].strip() in (header[-1], ""):
            names = header_names(row.text, self._delimiter)
            if names + [""] * (self._width - len(names)) == header:
                return
        if problem := self._problem_with(row, cells):
            return self._fail(row, self._offset(row.text, problem[0]), problem[1])
        self._row, self._cells = row, cells
        line = "".join(_CONTROLS.sub(" ", cells[i]) + end for i, end in self._endings.items())
        self.judge(row.line, line[:-1])

    def _fail(self, row: Row, offset: int, problem: str, is_mere_text: bool = False) -> None:
        error = InputError(f"{self.source.place(row.line, offset)}: {problem}")
        self._waiting.append((row.line, error))
        if not is_mere_text or len(self._waiting) > SAMPLE_ROWS:
            self._fail_waiting()

    def _fail_waiting(self) -> None:
        while self._waiting:
            self.run.fail(self._waiting.pop(0)[1])

    def _problem_with(self, row: Row, cells: list[str]) -> tuple[int, str] | None:
        """The cell at fault, and why: there are cards, or may be, where none would be read."""
        sizes, ask = self._hand_sizes, self._roles.ask
        for seat in self._seats if MERGED in row.text else ():
            if cells[seat[0]] == MERGED:
                label = self._sheet.singles[seat[0]].label
                return seat[0], f"the cell under {label} is merged with cards to its left"
        for place in range(self._width, len(cells)):
            look = self._look_at(cells[place])
            if look.attempted in sizes or (look.cards and self.rules.deck.suits):
                return place, f"column {place + 1} is outside the table, but holds cards"
            if not says_nothing(cells[place]):
                self._note_once(row.line, "text beside the table is taken for remarks")
        for column in [c for c in self._blank if not says_nothing(cells[c.place])]:
            look, is_open = self._look_at(cells[column.place]), self._may_be_a_seat(column)
            is_a_try = look.cards or look.attempted in sizes or look.unknown
            if (look.nearly and look.length > 3) or (is_open and is_a_try):
                return column.place, f"{_named(column)} was empty at first, but not here; {ask}"
            self._blank.remove(column)
            self._watched += [column] * is_open
            self._describe_columns()
        for column in self._watched:
            if self._look_at(cells[column.place]).cards in sizes:
                return column.place, f"{_named(column)} held other text at first; {ask}"
        return None

    def split(self, text: str) -> Line:
        line = self.rules.split(text, is_row=True)
        if line.tokens:
            self._has_cards = True
            self._fail_waiting()
        start, empty = text.find(BOARD_MARK) + 1, None
        cells = text[start:].split(_STREET_MARK)
        for cell, due in zip(cells, self._roles.board.values(), strict=False):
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
        if self._teaches and len(self._seats) == 1:
            self.teach_shape(line)

    def labels(self, seats: int) -> tuple[Sequence[str], Mapping[str, str]]:
        kept = {name: self._cells[index].strip() for name, index in self._kept.items()}
        if self.source.is_converted:
            kept = {name: cell.replace(LINE_BREAK, "\n") for name, cell in kept.items()}
        return self._seat_names if seats == len(self._seat_names) else (), kept

    def _offset(self, text: str, cell: int) -> int:
        """Where a cell's text starts in its row."""
        in_quotes = False
        for offset, character in enumerate(text):
            if not cell:
                return offset + (character == '"')
            in_quotes ^= character == '"'
            cell -= character == self._delimiter and not in_quotes
        return len(text.rstrip())

    def refuse(self, number: int, error: CardErrorAt) -> None:
        cells, text, start = self._cells, self._row.text, 0
        for index in self._endings:
            if error.offset <= start + len(cells[index]):
                break
            start += len(cells[index]) + 1
        cell_start = self._offset(text, index)
        cell_start = max(cell_start, text.find(cells[index], cell_start))
        is_unknown = self._look_at(cells[index]).unknown
        cause = f"the cell holds {cells[index]}, so its value is unknown" if is_unknown else error
        problem = f"{cause} ({_named(self._sheet.joined([index])[0])})"
        is_mere_text = not self._is_like_a_deal(cells)
        offset = cell_start + max(0, error.offset - start)
        self._fail(self._row, offset, problem, is_mere_text and self._has_cards)


def _named(column: Column) -> str:
    return f"column {quoted(column.name.text or column.place + 1)}"


def _endings(seats: Sequence[Sequence[int]], board: Iterable[int]) -> dict[int, str]:
    """The cells of a row's line, in order, and what follows each."""
    endings = {index: " " for seat in seats for index in seat}
    endings |= {seat[-1]: SEAT_MARK for seat in seats} | {seats[-1][-1]: BOARD_MARK}
    return endings | dict.fromkeys(board, _STREET_MARK)
