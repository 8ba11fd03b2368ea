"""Excel workbooks, read by python-calamine. Each sheet that holds cards is read as its CSV."""

import io
import time
import zlib
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor, wait
from typing import Any, BinaryIO
from zipfile import BadZipFile, ZipFile

from handrank.cards.deck import Deck
from handrank.errors import HandrankError, InputError, listed, quoted
from handrank.formats.run import Run
from handrank.formats.source import Source
from handrank.formats.tables.cells import MERGED, look_at
from handrank.formats.tables.conversion import cell_text, csv_lines, library
from handrank.formats.tables.xlsx import LOOKED_OVER, with_nothing_hidden

_OTHER_DOCUMENTS = {"[content_types].xml", "content.xml", "index/document.iwa"}
_DAMAGE = (BadZipFile, zlib.error, EOFError, OSError, RuntimeError, ValueError, OverflowError)
_BATCH = 20_000  # cells
_TICK = 0.1  # seconds
_LOADED = 0.5  # of the work is done before the rows are turned to text


def is_workbook(name: str, file: BinaryIO) -> bool:
    """Any other zip file that can be opened is an archive."""
    try:
        with ZipFile(file) as archive:
            members = {member.lower().replace("\\", "/") for member in archive.namelist()}
    except _DAMAGE:
        raise InputError(
            f"{name}: is a damaged zip archive or workbook; pack it again, or save the sheet as CSV"
        ) from None
    file.seek(0)
    if "xl/workbook.xml" not in members and members & _OTHER_DOCUMENTS:
        raise InputError(f"{name}: is a document that is not read; save the sheet as CSV or .xlsx")
    return "xl/workbook.xml" in members


def sheets_of(run: Run, name: str, file: BinaryIO) -> Iterator[Source]:
    deck, sheets = run.rules.deck, _load(run, name, file)
    least = min(4, run.rules.game(False).ranking.size)
    chosen = [title for title, rows in sheets.items() if _has_a_deal(deck, rows, least)]
    if not (chosen := chosen or list(sheets)[:1]):
        raise InputError(f"{name}: the workbook has no sheet with anything in it")
    if others := [quoted(title) for title in sheets if title not in chosen][:10]:
        run.note(f"{name}: note: passed over {listed(others, 'and')}, with no cards at the top")
    if len(chosen) > 1:
        run.writer.expect_files()
    total, done = sum(len(sheets[title]) for title in chosen), 0
    for title in chosen:
        rows, lines = sheets.pop(title), []
        step = max(1, _BATCH // len(rows[0]))
        for batch in (rows[start : start + step] for start in range(0, len(rows), step)):
            lines.append(csv_lines([cell_text(deck, value) for value in row] for row in batch))
            done += len(batch)
            run.advance(_LOADED + (1 - _LOADED) * done / total)
        label = name if len(chosen) == 1 else f"{name}[{title}]"
        source = Source(label, io.BytesIO(b"".join(lines)), run.sink.flush)
        source.is_converted = True
        yield source


def _cards_in(deck: Deck, row: list[Any]) -> Iterator[int]:
    return (look_at(deck, cell_text(deck, value)).cards for value in row if value != "")


def _has_a_deal(deck: Deck, rows: list[list[Any]], least: int) -> bool:
    """Whether one of its first rows has enough for a deal, or for a hand of the game."""
    top = (list(_cards_in(deck, row)) for row in rows[: max(50, _BATCH // len(rows[0]))])
    return any(sum(row) >= least and (deck.suits or max(row) >= least or min(row)) for row in top)


def _load(run: Run, name: str, file: BinaryIO) -> dict[str, list[list[Any]]]:
    """The rows of each sheet that is shown and not empty."""
    calamine, sheets = library("python_calamine", name, "a workbook"), {}
    try:
        loader = _Loader(run)
        file = with_nothing_hidden(run, name, file)
        book = loader.wait_for(calamine.CalamineWorkbook.from_filelike, file)
        for about in book.sheets_metadata:
            if about.visible != calamine.SheetVisibleEnum.Visible:
                run.note(f"{name}: note: passed over the hidden sheet {quoted(about.name)}")
            elif about.typ == calamine.SheetTypeEnum.WorkSheet:
                sheet = loader.wait_for(book.get_sheet_by_name, about.name)
                sheets[about.name] = rows = sheet.to_python(skip_empty_area=False)
                for first, last in sheet.merged_cell_ranges or ():
                    _unmerge(run.rules.deck, rows[first[0] : last[0] + 1], first[1], last[1])
    except HandrankError:
        raise
    except (calamine.CalamineError, *_DAMAGE) as error:
        raise InputError(f"{name}: cannot be read as a workbook: {str(error)[:200]}") from None
    return {title: rows for title, rows in sheets.items() if rows and rows[0]}


class _Loader:
    """The library tells no progress, so that is judged by how long the work before it took."""

    def __init__(self, run: Run) -> None:
        self._run, self._started = run, time.monotonic()
        self._spent_before = 0.0

    def wait_for(self, load: Callable[[Any], Any], what: object) -> Any:
        self._spent_before = self._spent_before or time.monotonic() - self._started
        with ThreadPoolExecutor(1) as pool:
            loading = pool.submit(load, what)
            while wait([loading], _TICK).not_done:
                share = 1 - self._spent_before / (time.monotonic() - self._started)
                self._run.advance(LOOKED_OVER + (_LOADED - LOOKED_OVER) * share)
            return loading.result()


def _unmerge(deck: Deck, rows: list[list[Any]], left: int, right: int) -> None:
    """A merged cell stands in each of its rows that has cards. Cards cover the cells beside."""
    if not rows or not (value := rows[0][left : left + 1]):
        return
    cover = MERGED if any(_cards_in(deck, value)) else ""
    for row in [rows[0], *(row for row in rows[1:] if any(_cards_in(deck, row)))]:
        row[left : right + 1] = value + [cover] * len(row[left + 1 : right + 1])
