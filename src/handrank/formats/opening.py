"""Reads the top of a text, past its titles, to tell lines from a table, and then reads on."""

import re
from typing import TYPE_CHECKING

from handrank.cards.deck import catalog
from handrank.errors import InputError, quoted
from handrank.formats.line_reader import LineReader
from handrank.formats.lines.words import is_comment, is_title, without_comment, words_of
from handrank.formats.run import Run
from handrank.formats.source import Source, text_of

if TYPE_CHECKING:
    from handrank.formats.tables.header import Header

MAX_TITLE_LINES = 1000
_MAX_TITLE_BYTES = 4_000_000
_COMMENTS_KEPT = 50  # above the first title, in case one of them is the header
_COMMENTS_TRIED = 5  # as a first row, where the header and every id start with "# "
_MOST_NOTES = 5
_DELIMITERS = "\t;,|"
_JSON_OBJECT = r'\s*\{\s*"(?:[^"\\]|\\.)*"\s*:'
_JSON_DOCUMENT = r'\s*(\[\s*\{\s*)?"(?:[^"\\]|\\.)*"\s*:\s*["\[{\d]'
_XML = r"""\s*<(\?xml|[\w:.-]+\s+[\w:.-]+\s*=\s*["']|([\w:.-]+)>.*</\2>|/[\w:.-]+>)"""


class _Opening:
    """The lines passed over so far."""

    def __init__(self, run: Run, source: Source) -> None:
        self.run, self.source = run, source
        self.lines: list[bytes] = []  # the last ones read, whatever they hold
        self.above: list[tuple[int, str]] = []  # titles and comments, with their numbers
        self.titles: list[tuple[int, str]] = []
        self.delimiters = "," if source.is_converted else _DELIMITERS
        self._size = 0

    def add(self, data: bytes) -> bool:
        """False once there is too much text above the first deal."""
        self.lines.append(data)
        self._size += len(data) + 20
        while not self.titles and self.lines[1:] and self._is_crowded():
            self._size -= len(self.lines.pop(0)) + 20
            self.above = [line for line in self.above if line[0] >= self.first_line]
        return len(self.titles) <= MAX_TITLE_LINES and self._size <= _MAX_TITLE_BYTES

    def _is_crowded(self) -> bool:
        return len(self.lines) > _COMMENTS_KEPT or self._size > _MAX_TITLE_BYTES // 2

    @property
    def first_line(self) -> int:
        return self.source.line - len(self.lines)

    def go_back_to(self, number: int) -> None:
        self.source.put_back(self.lines[number - self.first_line :])

    def note_titles(self, before: int) -> None:
        name, titles = self.source.name, [title for title in self.titles if title[0] < before]
        for number, text in titles[:_MOST_NOTES]:
            self.run.note(
                f"{name}:{number}: note: passed over as a title or header: {quoted(text, 60)}"
            )
        if len(titles) > _MOST_NOTES:
            self.run.note(f"{name}: note: and so were {len(titles) - _MOST_NOTES:,} more lines")

    def header_for(self, row: str, is_deal: bool) -> "Header | None":
        if not self.run.options.named_columns and self._is_plainly_no_table(row):
            return None
        from handrank.formats.tables.header import find_header, is_asked_for, missing_header

        run, source = self.run, self.source
        if self.above:
            header = find_header(run, source, self.above, row, self.delimiters, is_deal)
            if header or is_comment(row):
                return header
        if is_comment(row) or is_asked_for(run, row, self.delimiters):
            return None
        return missing_header(run, source, self.above, row, self.delimiters)

    def _is_plainly_no_table(self, row: str) -> bool:
        """Plain deals are most input, and must start without the modules for tables."""
        if any(mark in text for _, text in self.above for mark in self.delimiters):
            return False
        if not any(mark in row for mark in self.delimiters):
            return True
        return row[0] not in ",;\t" and self.run.rules.is_a_deal(row)

    def is_a_log(self) -> bool:
        from handrank.formats.histories.sites import recognise

        return bool(recognise("\n".join(text_of(line[:1000]) for line in self.lines[-3:])))

    def is_named(self, text: str) -> bool:
        """Whether the options make this the header, though its names may spell cards."""
        if not self.run.options.named_columns:
            return False
        from handrank.formats.tables.header import is_asked_for

        return is_asked_for(self.run, text, self.delimiters)


def read_text(run: Run, source: Source) -> bool:
    """Passes over titles until it meets a deal, or a row of cards under a header.

    False if it meets a log of hands, and then it leaves the source as it was.
    """
    spelling, top = catalog(run.rules.deck).spelling, _Opening(run, source)
    while (data := source.next_line()) is not None and top.add(data):
        whole, number = text_of(data), source.line - 1
        text = without_comment(whole)
        if not top.titles and "sep=" in text and re.fullmatch(r'"?sep=[ !#-~\t]"?[,;\t]*', text):
            top.delimiters = text.lstrip('"')[4]
            continue
        is_blank = not words_of(text[:1000]) and len(text) <= 1000
        if is_blank and not is_comment(whole):
            continue
        is_deal = not is_blank and not is_title(spelling, text) and not top.is_named(text)
        if not is_blank and not source.is_converted:
            if not is_deal and top.is_a_log():
                top.go_back_to(top.first_line)
                return False
            if "{" in text[:100] and re.match(_JSON_OBJECT, text):
                from handrank.formats.tables.json_lines import read_json_lines

                top.note_titles(number)
                top.go_back_to(number)
                read_json_lines(run, source)
                return True
            _refuse_documents(source, number, text[:1000])
        may_be_a_row = top.titles or not is_blank or 0 < len(top.above) <= _COMMENTS_TRIED
        if may_be_a_row and (header := top.header_for(whole, is_deal)):
            _read_table(top, header)
            return True
        if is_deal:
            if run.options.named_columns:
                raise _no_header(run, source)
            top.note_titles(number)
            top.go_back_to(number)
            LineReader(run, source).read()
            return True
        top.above.append((number, whole))
        if not is_blank:
            top.titles.append((number, whole))
    if top.titles:
        raise _no_header(run, source) if run.options.columns else _no_deal(top, data is not None)
    return True


def _read_table(top: _Opening, header: "Header") -> None:
    from handrank.formats.tables.reader import TableReader

    top.go_back_to(header.last_line + 1)
    top.note_titles(header.line)
    TableReader(top.run, top.source, header, top.source.ready()).read()


def _refuse_documents(source: Source, number: int, text: str) -> None:
    if "<" in text and re.match(_XML, text):
        raise InputError(
            f"{source.name}:{number}:1: this is XML, as some poker sites write their logs, and it "
            "is not read; export the log as text or PHH, or a sheet as CSV"
        )
    if ":" in text and re.match(_JSON_DOCUMENT, text):
        raise InputError(
            f"{source.name}:{number}:1: this is one JSON document; write an object to a line, "
            "as `jq -c '.[]'` does"
        )


def _no_header(run: Run, source: Source) -> InputError:
    asked = run.options
    options = {"--columns": asked.columns, "--board-columns": asked.board_columns}
    option, names = next(pair for pair in [*options.items(), ("--keep", asked.keep)] if pair[1])
    return InputError(
        f"{source.name}: {option}: found no header with a column {quoted(names[0])} above the "
        "cards; where there is none, give the columns' numbers"
    )


def _no_deal(top: _Opening, stopped_early: bool) -> InputError:
    (number, text), source = top.titles[0], top.source
    where = f" in the first {source.line - 1:,} lines" if stopped_early else ""
    return InputError(
        f"{source.name}:{number}:1: found text, but no deal of {top.run.rules.game(False).name}"
        f"{where}; {quoted(text)} is not cards (for another game, give -g)"
    )
