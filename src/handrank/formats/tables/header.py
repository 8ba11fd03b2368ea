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

MAX_COLUMNS = 2000
_LOOK_BACK, _LOOK_AHEAD = 50, 200  # lines
_LEAST_CARDS = 4  # in the first row of a sheet with no header

Title = tuple[int, str]


class Header(NamedTuple):
    """Where the table has none, its names are empty and `last_line` is before `line`."""

    line: int
    last_line: int  # a name may be wrapped
    delimiter: str
    names: list[str]


def header_names(text: str, delimiter: str) -> list[str]:
    names = cells_of(text.lstrip("\ufeff").replace(LINE_BREAK, " "), delimiter)
    if names and is_comment(names[0]):  # as NumPy writes a header
        names[0] = names[0][1:].strip(' "') or "#"
    return names


def is_asked_for(run: Run, text: str, delimiters: str) -> bool:
    """Whether the options name one of its cells. A number may be an id beside a hand, though."""
    wanted = {plain_name(name) for name in run.options.named_columns}
    for delimiter in delimiters if wanted else "":
        cells = header_names(text, delimiter)[:MAX_COLUMNS]
        found = wanted.intersection(map(plain_name, cells))
        if found and not (all(map(str.isdecimal, found)) and _whole_hands(run, cells)):
            return True
    return False


def _whole_hands(run: Run, cells: Sequence[str]) -> int:
    sizes = {*run.rules.sizes(True), *run.rules.sizes(False)} - {1}
    return sum(look_at(run.rules.deck, cell).cards in sizes for cell in cells)


def _unwrapped(titles: Sequence[Title]) -> Iterator[tuple[int, int, str]]:
    """The first and last line, and the text, of each title. Quotes may join several lines."""
    odd = [text.count('"') % 2 and not is_comment(text) for _, text in titles]
    at = 0
    while at < len(titles):
        end = next((i for i in range(at + 1, len(titles)) if odd[i]), at) if odd[at] else at
        yield titles[at][0], titles[end][0], " ".join(text for _, text in titles[at : end + 1])
        at = end + 1


def _only_cards(run: Run, text: str) -> bool:
    spelling = catalog(run.rules.deck).spelling
    return all(is_cards(spelling, word) for word in words_of(without_comment(text[:1000])))


def find_header(
    run: Run, source: Source, titles: Sequence[Title], row: str, delimiters: str, is_deal: bool
) -> Header | None:
    """The header among the titles and comments passed over, if `row` is a row of cards under it."""
    deck = run.rules.deck
    only_cards = _only_cards(run, row) and not is_comment(row)
    found = []
    for delimiter in delimiters:
        cells = cells_of(row, delimiter)
        looks = [look_at(deck, cell) for cell in cells[:MAX_COLUMNS]]
        # Beside a deal's cards any card counts; a title must show more than a word such as "as".
        cards = [
            index
            for index, look in enumerate(looks)
            if look.cards > 1
            or (look.nearly and not is_comment(row) and (is_deal or len(looks) > 1))
        ]
        if not cards:
            continue
        for line, last_line, text in _unwrapped(titles[-_LOOK_BACK:]):
            names, written = header_names(text, delimiter), cells_of(text, delimiter, MAX_COLUMNS)
            named = [name for name in names if name]
            # Blank cells alone prove little over plain deals, since a title has them too.
            has_blanks = len(written) > cards[-1] and not (only_cards and deck.suits)
            if has_blanks or _last_name_spans(names, cards):
                names += [""] * (cards[-1] + 1 - len(names))
            is_asked = is_asked_for(run, text, delimiter)
            if not is_asked and (len(named) < 2 or len(names) <= cards[-1]):
                continue
            # A line that starts like a comment counts only if it has the table's number of cells.
            same_width = len(cells) <= len(names) <= len(cells_of(row, delimiter, MAX_COLUMNS))
            if (is_comment(text) or is_comment(row)) and not same_width:
                continue
            if is_comment(text) and _whole_hands(run, names):
                continue
            if is_comment(text) and is_comment(row) and not _has_hash_ids(run, source, cells):
                continue
            # A row that has no cards yet may stand between the header and this one.
            over_cards = {names[index] for index in cards if index < len(names)} - {""}
            beside = [name for name in named if name not in over_cards]
            has_numbers = any(name.replace(".", "").isdigit() for name in beside)
            is_plain_text = not is_comment(text) and len(names) >= len(cells)
            merit = (is_asked, is_plain_text, len(over_cards), not has_numbers, line, len(named))
            names += [""] * (len(written) - len(names))
            found.append((merit, Header(line, last_line, delimiter, names)))
    header = max(found, default=(0, None))[1]
    is_plain = is_deal and only_cards and not run.options.named_columns
    return None if header and is_plain and _is_mere_title(run, source, header, row) else header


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
