"""Cuts a log into pieces of whole hands, and reads a piece into records."""

import re
from codecs import BOM_UTF8
from collections.abc import Iterator
from typing import NamedTuple

from handrank.cards.encoding import decode
from handrank.errors import LimitError
from handrank.formats.histories.record import CUT_SHORT, MAX_HISTORY, Record, UnsettledError
from handrank.formats.histories.sites import hand_starts
from handrank.formats.source import Source

# UTF-16 read as UTF-8 is full of zeros, and the reverse is one long line with nothing in ASCII.
_NOT_TEXT = re.compile(rb"\0|[\x80-\xff]{500}")
_PIECE = 200_000  # bytes: few enough that processes finish together
_NEAR_THE_END = 5_000
_SMALL_FILE = 20_000
_FIRST_SEAT = re.compile(
    r"\n(?!Seat )[^\n]*\nSeat \d\d?: [^\n]* in chips"
    r"|\n(?:Table:? |Total number of players|[^\n]* \d\d?-max)[^\n]*\nSeat \d\d?: "
)


class Piece(NamedTuple):
    file: str
    line: int
    data: bytes


def pieces_of(source: Source) -> Iterator[Piece]:
    data, line = b"", source.line
    while lines := source.lines()[:_PIECE]:
        searched = max(0, len(data) - 1000)
        data += lines
        source.take(len(lines))
        if len(data) < _SMALL_FILE and source.size:
            continue  # a small file is one piece
        if cut := _last_start(data, searched):
            yield Piece(source.name, line, data[:cut])
            source.line = line = line + data.count(b"\n", 0, cut)
            data = data[cut:]
        if len(data) > MAX_HISTORY and b"\0" in data:
            yield Piece(source.name, line, data)
            source.line = line = line + data.count(b"\n")
            data = b""
        elif len(data) > MAX_HISTORY:
            raise _too_large(source.name, line)
    if data:
        yield Piece(source.name, line, data)


def _too_large(file: str, line: int) -> LimitError:
    return LimitError(
        f"{file}:{line}:1: one hand history is larger than the limit, {MAX_HISTORY:,} bytes"
    )


def _last_start(data: bytes, searched: int) -> int:
    """The place of the last line that starts a hand, or 0."""
    for near in (max(searched, len(data) - _NEAR_THE_END), searched):
        top = data.find(b"\n", near) + 1
        # A character for each byte, so that places in the text are places in the data.
        text = data[top:].replace(BOM_UTF8, b"   ").decode("latin-1")
        starts = [at - len(indent) for _, at, indent in hand_starts(text) if indent is not None]
        if starts:
            return top + starts[-1]
    return 0


def _text_of(piece: Piece) -> tuple[str, int | None]:
    """The text, and the number of the first line that is none."""
    lines, first_bad = piece.data.split(b"\n"), None
    if b"\0" in piece.data or (not piece.data.isascii() and max(map(len, lines)) >= 500):
        for place in reversed(range(len(lines))):
            if found := _NOT_TEXT.search(lines[place]):
                lines[place], first_bad = lines[place][: found.start()], piece.line + place
    # By lines, because joined files may each have their own encoding.
    text = "\n".join(map(decode, lines))
    return text.replace("\r", "").replace("\ufeff", "").replace("\xa0", " "), first_bad


def records_of(piece: Piece) -> tuple[list[Record], int | None]:
    """Also gives the first line, if any, that is not text."""
    text, first_bad = _text_of(piece)
    starts = list(hand_starts(text))
    ends = [*(start.at for start in starts), len(text)]
    records = list(_headless(piece.file, piece.line, text[: ends[0]], 0))
    line = piece.line + text.count("\n", 0, ends[0])
    for (site, start, indent), end in zip(starts, ends[1:], strict=True):
        hand = text[start:end]
        if indent and ">" in indent:  # quoted in an e-mail
            hand = hand.replace(f"\n{indent.rstrip()}", "\n")
        brand = site.name or re.split(" (?:Hand|Game) #", hand, maxsplit=1)[0]
        record = Record(brand, piece.file, line)
        try:
            site.read(record, hand, site)
        except UnsettledError as error:
            record.fail(error)
        records.append(record)
        if hand.count("\n*** SUMMARY") > 1:
            records += _headless(piece.file, line, hand, hand.index("\n*** SUMMARY"))
        line += hand.count("\n")
    return records, first_bad


def _headless(file: str, line: int, text: str, start: int) -> Iterator[Record]:
    """Hands that have lost their first line are still counted."""
    counted = 0
    for found in _FIRST_SEAT.finditer(f"\n{text}", start):
        line += text.count("\n", counted, found.start())
        counted = found.start()
        record = Record("", file, line)
        record.fail(UnsettledError(CUT_SHORT, "its first line is missing"))
        yield record
