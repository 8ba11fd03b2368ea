"""Cuts a log into pieces of whole hands, and reads a piece into records."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from handrank.cards.encoding import decode
from handrank.errors import LimitError
from handrank.formats.histories.record import CUT_SHORT, MAX_HISTORY, Record, UnsettledError
from handrank.formats.histories.sites import hand_starts
from handrank.formats.source import Source

# UTF-16 read as UTF-8 is full of zeros, and the reverse is one long line with nothing in ASCII.
_NOT_TEXT = re.compile(rb"[\x80-\xff][\x80-\xff]{499}|\0")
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
        cut = _last_start(data, searched)
        if not cut and len(data) > MAX_HISTORY and b"\0" in data:
            cut = len(data)  # it is no hand, and `not_text` will say so
        if cut:
            yield Piece(source.name, line, data[:cut])
            source.line = line = line + data.count(b"\n", 0, cut)
            data = data[cut:]
        if len(data) > MAX_HISTORY:
            raise LimitError(
                f"{source.name}:{line}:1: one hand history is larger than the limit, "
                f"{MAX_HISTORY:,} bytes"
            )
    if data:
        yield Piece(source.name, line, data)


def _last_start(data: bytes, searched: int) -> int:
    """The place of the last line that starts a hand, or 0."""
    for near in (max(searched, len(data) - _NEAR_THE_END), searched):
        text = _text_of(data[near:].partition(b"\n")[2])
        if starts := [start.at for start in hand_starts(text) if start.begins_line]:
            lines_below = text.count("\n", starts[-1])
            return len(data.rsplit(b"\n", lines_below + 1)[0]) + 1
    return 0


def _text_of(data: bytes) -> str:
    # By lines, because joined files may each have their own encoding.
    text = "\n".join(map(decode, data.split(b"\n")))
    return text.replace("\r", "").replace("\ufeff", "").replace("\xa0", " ")


def not_text(piece: Piece) -> str | None:
    """A note, if part of the piece is not text."""
    data = piece.data
    if (b"\0" in data or not data.isascii()) and (found := _NOT_TEXT.search(data)):
        line = piece.line + data.count(b"\n", 0, found.start())
        return (
            f"{piece.file}:{line}: part of the file is not text, as when two encodings are joined"
        )
    return None


def records_of(piece: Piece) -> Iterator[Record]:
    text = _text_of(piece.data)
    starts = list(hand_starts(text))
    ends = [*(start.at for start in starts), len(text)]
    yield from _headless(piece.file, piece.line, text[: ends[0]], 0)
    line = piece.line + text.count("\n", 0, ends[0])
    for (site, start, _), end in zip(starts, ends[1:], strict=True):
        hand = text[start:end]
        brand = site.name or re.split(" (?:Hand|Game) #", hand, maxsplit=1)[0]
        record = Record(brand, piece.file, line)
        try:
            site.read(record, hand, site)
        except UnsettledError as error:
            record.fail(error)
        yield record
        if hand.count("\n*** SUMMARY") > 1:
            yield from _headless(piece.file, line, hand, hand.index("\n*** SUMMARY"))
        line += hand.count("\n")


def _headless(file: str, line: int, text: str, start: int) -> Iterator[Record]:
    """Hands that have lost their first line are still counted."""
    counted = 0
    for found in _FIRST_SEAT.finditer(f"\n{text}", start):
        line += text.count("\n", counted, found.start())
        counted = found.start()
        record = Record("", file, line)
        record.fail(UnsettledError(CUT_SHORT, "its first line is missing"))
        yield record
