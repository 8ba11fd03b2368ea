"""Finds a table's header among the lines above its first row of cards, or sees that it has none."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from handrank.cards.deck import catalog
from handrank.formats.lines.words import (
    is_cards,
    is_comment,
    numbers_its_columns,
    without_comment,
    words_of,
)
from handrank.formats.run import Run
from handrank.formats.source import LINE_BREAK, Source, text_of
from handrank.formats.tables.cells import cells_of, look_at
from handrank.formats.tables.names import Name, plain_name
from handrank.formats.tables.two_rows import stacked

MAX_COLUMNS = 2000
_LOOK_BACK, _LOOK_AHEAD = 50, 200  # lines
_LEAST_CARDS = 4  # in the first row of a sheet with no header

Title = tuple[int, str]


class Header(NamedTuple):
    """Where the table has none, its names are empty and `last_line` is before `line`."""

    line: int
    last_line: int  # a name may be wrapped, or have a second row
    delimiter: str
    names: list[str]


class _Line(NamedTuple):
    """A title, which quotes may spread over several lines."""

    first: int
    last: int
    text: str


def header_names(text: str, delimiter: str) -> list[str]:
    names = cells_of(text.lstrip("\ufeff").replace(LINE_BREAK, " "), delimiter)
    if names and is_comment(names[0]):  # as NumPy writes a header
        names[0] = names[0][1:].strip(' "') or "#"
    return names


def _asked_among(run: Run, names: Sequence[str]) -> set[str]:
    return set(map(plain_name, run.options.named_columns)).intersection(map(plain_name, names))


def is_asked_for(run: Run, text: str, delimiters: str) -> bool:
    """Whether the options name one of its cells. A number may be an id beside a hand, though."""
    for delimiter in delimiters if run.options.named_columns else "":
        cells = header_names(text, delimiter)[:MAX_COLUMNS]
        found = _asked_among(run, cells)
        if found and not (all(map(str.isdecimal, found)) and _whole_hands(run, cells)):
            return True
    return False


def _whole_hands(run: Run, cells: Sequence[str]) -> int:
    sizes = {*run.rules.sizes(True), *run.rules.sizes(False)} - {1}
    return sum(look_at(run.rules.deck, cell).cards in sizes for cell in cells)


def _unwrapped(titles: Sequence[Title]) -> Iterator[_Line]:
    odd = [text.count('"') % 2 and not is_comment(text) for _, text in titles]
    at = 0
    while at < len(titles):
        end = next((i for i in range(at + 1, len(titles)) if odd[i]), at) if odd[at] else at
        text = " ".join(text for _, text in titles[at : end + 1])
        yield _Line(titles[at][0], titles[end][0], text)
        at = end + 1


def _only_cards(run: Run, text: str) -> bool:
    spelling = catalog(run.rules.deck).spelling
    return all(is_cards(spelling, word) for word in words_of(without_comment(text[:1000])))


class _FirstRow:
    """A row of cards, cut at one delimiter, for which a header is sought."""

    def __init__(self, run: Run, source: Source, text: str, delimiter: str, is_deal: bool) -> None:
        self._run, self._source, self._text, self._delimiter = run, source, text, delimiter
        self._cells = cells_of(text, delimiter)
        self._is_a_comment = is_comment(text)
        self.is_only_cards = not self._is_a_comment and _only_cards(run, text)
        looks = [look_at(run.rules.deck, cell) for cell in self._cells[:MAX_COLUMNS]]
        # Beside a deal's cards any card counts; a title must show more than a word such as "as".
        slips_count = not self._is_a_comment and (is_deal or len(looks) > 1)
        self.cards = [p for p, x in enumerate(looks) if x.cards > 1 or (x.nearly and slips_count)]

    def under(self, title: _Line) -> tuple[tuple[int, ...], Header] | None:
        """The title as this row's header, with its merit, if it can be that."""
        delimiter, last = self._delimiter, self.cards[-1]
        names = header_names(title.text, delimiter)
        written = len(cells_of(title.text, delimiter, MAX_COLUMNS))
        named = [name for name in names if name]
        # Blank cells alone prove little over plain deals, since a title has them too.
        has_blanks = written > last and not (self.is_only_cards and self._run.rules.deck.suits)
        if has_blanks or _last_name_spans(names, self.cards):
            names += [""] * (last + 1 - len(names))
        is_asked = is_asked_for(self._run, title.text, delimiter)
        if not is_asked and (len(named) < 2 or len(names) <= last):
            return None
        if self._is_spoiled_by_a_comment(title.text, names):
            return None
        # A row that has no cards yet may stand between the header and this one.
        over_cards = {names[place] for place in self.cards if place < len(names)} - {""}
        has_numbers = any(n.replace(".", "").isdigit() for n in named if n not in over_cards)
        is_plain_text = not is_comment(title.text) and len(names) >= len(self._cells)
        merit = (is_asked, is_plain_text, len(over_cards), not has_numbers, title.first, len(named))
        names += [""] * (written - len(names))
        return merit, Header(title.first, title.last, delimiter, names)

    def _is_spoiled_by_a_comment(self, title: str, names: Sequence[str]) -> bool:
        """A line that starts like a comment counts only if it has the table's number of cells."""
        if not (is_comment(title) or self._is_a_comment):
            return False
        written = len(cells_of(self._text, self._delimiter, MAX_COLUMNS))
        if not len(self._cells) <= len(names) <= written:
            return True
        if not is_comment(title):
            return False
        if _whole_hands(self._run, names):
            return True
        return self._is_a_comment and not _has_hash_ids(self._run, self._source, self._cells)


def find_header(
    run: Run, source: Source, titles: Sequence[Title], row: str, delimiters: str, is_deal: bool
) -> Header | None:
    """The header among the titles and comments passed over, if `row` is a row of cards under it."""
    cuts = {mark: _FirstRow(run, source, row, mark, is_deal) for mark in delimiters}
    if not (cuts := {mark: cut for mark, cut in cuts.items() if cut.cards}):
        return None
    lines = list(_unwrapped(titles[-_LOOK_BACK:]))
    found = [choice for cut in cuts.values() for line in lines if (choice := cut.under(line))]
    if not found:
        return None
    _, header = max(found)
    cut = cuts[header.delimiter]
    is_plain = is_deal and cut.is_only_cards and not run.options.named_columns
    if is_plain and _is_mere_title(run, source, header, row):
        return None
    return _with_second_row(run, source, header, lines, cut.cards)


def _with_second_row(
    run: Run, source: Source, header: Header, lines: Sequence[_Line], cards: Sequence[int]
) -> Header:
    for upper, lower in pairwise(lines):
        if header.line in (upper.first, lower.first) and upper.last + 1 == lower.first:
            above, below = (header_names(line.text, header.delimiter) for line in (upper, lower))
            if names := stacked(run.rules.deck, above, below, cards):
                run.note(f"{source.name}:{lower.first}: note: read as a second row of the header")
                if _asked_among(run, header.names) - _asked_among(run, names):
                    names = header.names  # the options name its columns
                names += [""] * (len(header.names) - len(names))
                return Header(upper.first, lower.last, header.delimiter, names)
    return header


def _last_name_spans(names: Sequence[str], cards: Sequence[int]) -> bool:
    """Whether the cards past the last name are its own: it is the board, or spans repeat."""
    starts = [place for place, name in enumerate(names) if name]
    widths = [end - start for start, end in pairwise([*starts, cards[-1] + 1])]
    spans = [width for width in widths if width > 1]
    return len(set(spans)) < len(spans) or (len(starts) > 1 and bool(Name(names[-1]).streets))


def _following(source: Source) -> list[str]:
    return [text_of(line) for line in source.ready().split(b"\n", _LOOK_AHEAD)[:-1]]


def _has_hash_ids(run: Run, source: Source, cells: Sequence[str]) -> bool:
    """Whether rows such as `# 1,…` are all that a sheet has, and so are no comments."""
    is_a_sheet = source.name.lower().removesuffix(".gz").endswith((".csv", ".tsv"))
    if not is_a_sheet or not _is_an_id(run, cells[0].lstrip("# ")):
        return False
    return all(is_comment(line) for line in _following(source) if line.strip())


def _is_mere_title(run: Run, source: Source, header: Header, row: str) -> bool:
    """Whether it only happens to hold a comma, above plain deals that do not fit under it."""
    is_telling = (n.streets or n.is_out_of_play or "id" in n.words for n in map(Name, header.names))
    if "/" not in row and any(is_telling):
        return False
    lines = [without_comment(line) for line in (row, *_following(source))]
    lines = [line for line in lines if words_of(line[:1000])]
    misfit = any(
        "/" in line
        or header.delimiter not in line
        or len(cells_of(line, header.delimiter)) > len(header.names)
        for line in lines
    )
    return misfit and all(_only_cards(run, line) for line in lines)


def missing_header(
    run: Run, source: Source, above: Sequence[Title], row: str, delimiters: str
) -> Header | None:
    """One with no names, if `row` is an id and then cards, or the options number its columns."""
    deck, asked = run.rules.deck, run.options.named_columns
    if not all(map(str.isdecimal, asked)) or numbers_its_columns(catalog(deck).spelling, row):
        return None
    rows = [row, *(text for text in _following(source) if not is_comment(text))]
    is_a_line = run.rules.is_a_deal(row)
    for delimiter in delimiters:
        cells = cells_of(row, delimiter)[: MAX_COLUMNS + 1]
        first, *rest = [cell for cell in cells if cell] or [""]
        if is_a_line:  # unless it only lacks its id
            below = (cell for text in rows for cell in cells_of(text, delimiter)[:1] if cell)
            first = next(below, "") if row.startswith(delimiter) else ""
        if not rest or not (asked or (first and _is_an_id(run, first))):
            continue
        cards = sum(look_at(deck, cell).cards for cell in cells)
        if cards < _LEAST_CARDS or not (deck.suits or _whole_hands(run, cells) > 1):
            continue
        width = max(len(cells_of(text, delimiter, MAX_COLUMNS)) for text in rows)
        line = source.line - 1
        for number, text in reversed(above):  # ids such as "# 1" look like comments
            if number == line - 1 and _whole_hands(run, cells_of(text, delimiter)[1:]):
                line -= is_comment(text) and len(cells_of(text, delimiter, width)) == width
        return Header(line, line - 1, delimiter, [""] * width)
    return None


def _is_an_id(run: Run, cell: str) -> bool:
    look = look_at(run.rules.deck, cell)
    if run.rules.deck.suits:
        return not look.nearly and not look.attempted
    return not look.nearly or look.length + 1 < min(run.rules.sizes(False))
