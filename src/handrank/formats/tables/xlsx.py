"""Looks over a workbook's XML for what python-calamine would hide, or fail on.

It gives an error, or a formula with no stored value, as an empty cell. It fails on a huge number
that is styled as a time. And it makes room for every cell up to the last.
"""

import io
import re
from typing import BinaryIO
from zipfile import ZIP_DEFLATED, ZipFile

from handrank.errors import LimitError
from handrank.formats.run import Run

MAX_CELLS = 10_000_000  # from A1 to the last row and column that are used
MAX_UNPACKED = 500_000_000
LOOKED_OVER = 0.25  # of all the work of reading a workbook
_SOME_ROWS = re.compile(rb"(?s).{1,2000000}+.*?(?:row>|\Z)")
_CELL = re.compile(rb"<(\w+:|)c(\s[^<>]*|)(?<!/)>((?:[^<]++|<(?!/?\1c[\s>]))*+)</\1c>")
_PLACE = re.compile(rb"""c\s[^<>]*?\br=["']([A-Z]{1,3})(\d{1,9})["'][^<>]*+(?<!/)>""")
_ROW = re.compile(rb"""<(?:\w+:)?row\b(?:[^<>]*\sr=["'](\d{1,9}))?""")
_ERROR = re.compile(rb"""t=["']e["']""")
_NO_VALUE = re.compile(rb"<(?:/(?:\w+:)?f|(?:\w+:)?f\b[^<>]*/)>(?!\s*<(?:\w+:)?(?:v>[^<]|is>))")
_EMPTY_TEXT = re.compile(rb"""(?s)t=["']str["'].*<(?:\w+:)?v\b""")  # a formula that gave ""
_HUGE = re.compile(rb"v>-?(?:\d{10}|(?i:inf)|[\d.]++[eE]\+?\d)")


def with_nothing_hidden(run: Run, name: str, file: BinaryIO) -> BinaryIO:
    """The workbook, or a copy in which each such cell is plain text or a plain number."""
    with ZipFile(file) as archive:
        members = archive.infolist()
        if (total := sum(member.file_size for member in members)) > MAX_UNPACKED:
            raise LimitError(f"{name}: unpacks to more than the limit, {MAX_UNPACKED:,} bytes")
        mended, cells, done = {}, 0, 0
        for member in members:
            xml, pieces, height, width = archive.read(member), [], 0, 0
            for found in _SOME_ROWS.finditer(xml if b"sheetData" in xml else b""):
                height, width = _extent(found[0], height, width)
                pieces.append(_with_plain_cells(found[0]))
                run.advance(LOOKED_OVER * (done + found.end()) / total)
            done += len(xml)
            if (cells := cells + height * width) > MAX_CELLS:
                raise LimitError(
                    f"{name}: its sheets span more than the limit, {MAX_CELLS:,} cells; "
                    "save the one that you need as CSV"
                )
            if pieces and (whole := b"".join(pieces)) != xml:
                mended[member] = whole
        if any(b"#NOVALUE!" in xml for xml in mended.values()):
            run.note(
                f"{name}: note: formulas with no stored value are read as #NOVALUE!; "
                "to store their values, open the workbook in a spreadsheet and save it"
            )
        if mended:
            with ZipFile(file := io.BytesIO(), "w", ZIP_DEFLATED, compresslevel=1) as copy:
                for member in members:
                    copy.writestr(member.filename, mended.get(member) or archive.read(member))
    file.seek(0)
    return file


def _extent(xml: bytes, height: int, width: int) -> tuple[int, int]:
    """The size of a sheet so far, with these rows added."""
    letters, numbers = zip((b"A", b"0"), *_PLACE.findall(xml), strict=True)
    height = max(height, *map(int, set(numbers)))
    width = max(width, *map(_column_number, set(letters)))
    if xml.count(b"c>") >= len(letters):  # a cell that states no place follows the one before it
        rows = _ROW.split(xml)
        height = max([height, *(int(number or 0) for number in rows[1::2])]) + len(rows) // 2
        width = max(width, *(len(_CELL.findall(row)) for row in rows[::2]))
    return height, width


def _with_plain_cells(xml: bytes) -> bytes:
    """Most rows have no odd cell, and a search is much quicker than a look at each."""
    signs = [_ERROR, _HUGE] + [_NO_VALUE] * (b"<f" in xml or b":f" in xml)
    return _CELL.sub(_plain_cell, xml) if any(sign.search(xml) for sign in signs) else xml


def _plain_cell(cell: re.Match[bytes]) -> bytes:
    prefix, attributes, body = cell.groups()
    if _NO_VALUE.search(body) and not _EMPTY_TEXT.search(cell[0]):
        body = b"<%bv>#NOVALUE!</%bv>" % (prefix, prefix)
    elif not _ERROR.search(attributes):
        return re.sub(rb"""\ss=["']\d+["']""", b"", cell[0]) if _HUGE.search(body) else cell[0]
    elif b"#" not in body:
        body = b"<%bv>#N/A</%bv>" % (prefix, prefix)
    attributes = re.sub(rb"""\st=["']\w+["']""", b"", attributes)
    return b'<%bc%b t="str">%b</%bc>' % (prefix, attributes, body, prefix)


def _column_number(letters: bytes) -> int:
    return sum(26**place * (letter - 64) for place, letter in enumerate(reversed(letters)))
