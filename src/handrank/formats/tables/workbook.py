"""Excel workbooks, read by python-calamine. Each sheet that holds cards is read as its CSV."""

import io
import re
import zlib
from collections.abc import Iterator
from typing import Any, BinaryIO
from xml.etree import ElementTree
from zipfile import BadZipFile, ZipFile

from handrank.errors import InputError, LimitError, listed, quoted
from handrank.formats.run import Run
from handrank.formats.source import Source
from handrank.formats.tables.cells import look_at
from handrank.formats.tables.conversion import cell_text, csv_lines, library

MAX_CELLS = 10_000_000  # from A1 to the last row and column that are used
MAX_UNPACKED = 500_000_000
_BOOK = "xl/workbook.xml"
_OTHER_DOCUMENTS = {"[Content_Types].xml", "content.xml", "Index/Document.iwa"}
_LOOK_AHEAD = 20_000  # cells
# A cell that has content: its attributes, and among them its column and row.
_CELL = re.compile(rb"""<(?:\w+:)?c\s([^<>]*?\br=["']([A-Z]{1,3})(\d{1,9})["'][^<>]*)(?<!/)>""")
_IS_ERROR = re.compile(rb"""\bt=["']e["']""")


def is_workbook(name: str, file: BinaryIO) -> bool:
    """Any other zip file that can be opened is an archive."""
    try:
        with ZipFile(file) as archive:
            members = set(archive.namelist())
    except (BadZipFile, OSError, ValueError, NotImplementedError):
        raise InputError(
            f"{name}: is a damaged zip archive or workbook; pack it again, or save the sheet as CSV"
        ) from None
    file.seek(0)
    if _BOOK not in members and members & _OTHER_DOCUMENTS:
        raise InputError(f"{name}: is a document that is not read; save the sheet as CSV or .xlsx")
    return _BOOK in members


def sheets_of(run: Run, name: str, file: BinaryIO) -> Iterator[Source]:
    sheets = _load(run, name, file)
    with_cards = [title for title, rows in sheets.items() if _holds_cards(run, rows)]
    chosen = with_cards or list(sheets)[:1]
    if not chosen:
        raise InputError(f"{name}: the workbook has no sheet with anything in it")
    if others := [quoted(title) for title in sheets if title not in chosen]:
        run.note(
            f"{name}: note: passed over {listed(others[:10], 'and')}, with no cards at the top"
        )
    if len(chosen) > 1:
        run.writer.expect_files()
    deck = run.rules.deck
    for title in chosen:
        lines = csv_lines([cell_text(deck, value) for value in row] for row in sheets.pop(title))
        label = name if len(chosen) == 1 else f"{name}[{title}]"
        source = Source(label, io.BytesIO(lines), run.sink.flush)
        source.is_converted = True
        yield source


def _holds_cards(run: Run, rows: list[list[Any]]) -> bool:
    """Whether one of its first rows has enough for a deal, or for a hand of the game."""
    deck, least = run.rules.deck, min(4, run.rules.game(False).ranking.size)
    for row in rows[: max(50, _LOOK_AHEAD // len(rows[0]))]:
        cards = [look_at(deck, cell_text(deck, value)).cards for value in row if value != ""]
        if sum(cards) >= least and (deck.suits or max(cards) >= least or min(cards)):
            return True
    return False


def _load(run: Run, name: str, file: BinaryIO) -> dict[str, list[list[Any]]]:
    """The rows of each sheet that is shown and not empty."""
    calamine = library("python_calamine", name, "a workbook")
    sheets = {}
    try:
        errors = _survey(name, file)
        file.seek(0)
        book = calamine.CalamineWorkbook.from_filelike(file)
        for sheet in book.sheets_metadata:
            if sheet.visible != calamine.SheetVisibleEnum.Visible:
                run.note(f"{name}: note: passed over the hidden sheet {quoted(sheet.name)}")
            elif sheet.typ == calamine.SheetTypeEnum.WorkSheet:
                rows = book.get_sheet_by_name(sheet.name).to_python(skip_empty_area=False)
                for row, column in errors.get(sheet.name, ()):
                    if 0 <= row < len(rows) and column < len(rows[row]):
                        rows[row][column] = "#ERROR"
                sheets[sheet.name] = rows
    except (InputError, LimitError):
        raise
    except (
        calamine.CalamineError,
        BadZipFile,
        ElementTree.ParseError,
        zlib.error,
        EOFError,
        KeyError,
        OSError,
        RuntimeError,
        ValueError,
    ) as error:
        raise InputError(f"{name}: cannot be read as a workbook: {str(error)[:200]}") from None
    return {title: rows for title, rows in sheets.items() if rows and rows[0]}


def _survey(name: str, file: BinaryIO) -> dict[str, list[tuple[int, int]]]:
    """Refuses what is too large to hold, and finds each sheet's cells of errors such as `#REF!`.

    The library makes room for every cell up to the last, and gives an error as an empty cell.
    """
    with ZipFile(file) as archive:
        if sum(member.file_size for member in archive.infolist()) > MAX_UNPACKED:
            raise LimitError(f"{name}: unpacks to more than the limit, {MAX_UNPACKED:,} bytes")
        links = ElementTree.fromstring(archive.read("xl/_rels/workbook.xml.rels"))
        paths = {link.get("Id"): link.get("Target", "") for link in links}
        errors, cells = {}, 0
        for sheet in ElementTree.fromstring(archive.read(_BOOK)).iterfind(".//{*}sheet"):
            path = paths[next((v for key, v in sheet.items() if key.endswith("}id")), None)]
            text = archive.read(path[1:] if path.startswith("/") else f"xl/{path}")
            area, errors[sheet.get("name", "")] = _area_and_errors(text)
            if (cells := cells + area) > MAX_CELLS:
                raise LimitError(
                    f"{name}: its sheets span more than the limit, {MAX_CELLS:,} cells; "
                    "save the one that you need as CSV"
                )
        return errors


def _area_and_errors(sheet: bytes) -> tuple[int, list[tuple[int, int]]]:
    letters, last_row, errors = set(), 0, []
    has_errors = bool(_IS_ERROR.search(sheet))
    for cell in _CELL.finditer(sheet):
        letters.add(cell[2])
        last_row = max(last_row, int(cell[3]))
        if has_errors and _IS_ERROR.search(cell[1]):
            errors.append((int(cell[3]) - 1, _column_number(cell[2]) - 1))
    return last_row * max(map(_column_number, letters), default=0), errors


def _column_number(letters: bytes) -> int:
    return sum(26**place * (letter - 64) for place, letter in enumerate(reversed(letters)))
