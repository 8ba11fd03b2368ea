"""Finds a table's header among the lines above its first row of cards."""

import csv
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from handrank.cards.deck import catalog
from handrank.formats.lines.rules import is_cards, without_comment, words_of
from handrank.formats.run import Run
from handrank.formats.source import MAX_LINE, Source, text_of
from handrank.formats.tables.columns import is_no_seat, plain_name, read_cell

DELIMITERS = "\t;,|"
MAX_COLUMNS = 2000
_LOOK_BACK, _LOOK_AHEAD = 50, 200  # lines

Title = tuple[int, str]


class Header(NamedTuple):
    line: int
    last_line: int  # a name may be wrapped
    delimiter: str
    names: list[str]


def rows_of(lines: Iterable[str], delimiter: str) -> Iterator[list[str]]:
    csv.field_size_limit(max(csv.field_size_limit(), MAX_LINE))
    return csv.reader(lines, delimiter=delimiter, skipinitialspace=True)


def cells_of(text: str, delimiter: str, least: int = 0) -> list[str]:
    """Without the empty ones at the end, past the first `least`."""
    try:
        cells = [cell.strip() for cell in next(rows_of([text], delimiter), [])]
    except csv.Error:
        return []
    while len(cells) > least and not cells[-1]:
        cells.pop()
    return cells


def names_a_column(text: str, names: Sequence[str], delimiters: str) -> bool:
    wanted = set(map(plain_name, names))
    return any(plain_name(cell) in wanted for d in delimiters for cell in cells_of(text, d))


def _unwrapped(titles: Sequence[Title]) -> Iterator[tuple[int, int, str]]:
    """The first and last line, and the text, of each title. Quotes may join several lines."""
    at = 0
    while at < len(titles):
        end = at
        if titles[at][1].count('"') % 2:
            end = next((i for i in range(at + 1, len(titles)) if titles[i][1].count('"') % 2), at)
        yield titles[at][0], titles[end][0], " ".join(text for _, text in titles[at : end + 1])
        at = end + 1


def _only_cards(run: Run, text: str) -> bool:
    spelling = catalog(run.rules.deck).spelling
    return all(is_cards(spelling, word) for word in words_of(without_comment(text[:1000])))


def find_header(
    run: Run,
    source: Source,
    titles: Sequence[Title],
    row: str,
    delimiters: str,
    is_deal: bool,
) -> Header | None:
    """The header among the lines passed over, if `row` is a row of cards under it."""
    deck, asked = run.rules.deck, [*run.options.columns, *run.options.keep]
    is_plain = is_deal and not asked and _only_cards(run, row)
    found = []
    for delimiter in delimiters:
        cells = [read_cell(deck, cell) for cell in cells_of(row, delimiter)[:MAX_COLUMNS]]
        # Beside a deal's cards any card counts; a title must show more than a word such as "as".
        cards = [
            index
            for index, cell in enumerate(cells)
            if cell.cards > 1 or (cell.nearly and (is_deal or len(cells) > 1))
        ]
        if not cards:
            continue
        # Merged cells leave the last card columns with no names.
        least = 0 if _only_cards(run, row) and deck.suits else cards[-1] + 1
        for line, last_line, text in _unwrapped(titles[-_LOOK_BACK:]):
            names = cells_of(text, delimiter, least)
            named = [name for name in names if name]
            is_asked = bool(asked) and names_a_column(text, asked, delimiter)
            if is_asked or (len(named) > 1 and len(names) > cards[-1]):
                # A row that has no cards yet may stand between the header and this one.
                over_cards = {names[index] for index in cards if index < len(names)} - {""}
                beside = [name for name in named if name not in over_cards]
                has_numbers = any(name.replace(".", "").isdigit() for name in beside)
                merit = (is_asked, len(over_cards), not has_numbers, line, len(named))
                found.append((merit, Header(line, last_line, delimiter, names)))
    header = max(found, default=(0, None))[1]
    if header and is_plain and _is_mere_title(run, source, header, row):
        return None
    return header


def _is_mere_title(run: Run, source: Source, header: Header, row: str) -> bool:
    """Whether it only happens to hold a comma, above plain deals that do not fit under it."""
    if any(map(is_no_seat, header.names)):
        return False
    lines = [row, *map(text_of, source.ready().split(b"\n", _LOOK_AHEAD)[:-1])]
    lines = [text for line in lines if words_of((text := without_comment(line))[:1000])]
    misfit = any(
        "/" in line
        or header.delimiter not in line
        or len(cells_of(line, header.delimiter)) > len(header.names)
        for line in lines
    )
    return misfit and all(_only_cards(run, line) for line in lines)
