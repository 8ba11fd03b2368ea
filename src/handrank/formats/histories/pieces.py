"""Cuts a log into pieces of whole hands, and reads a piece into records."""

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from handrank.cards.encoding import decode
from handrank.errors import LimitError
from handrank.formats.histories.habits import ANY_BRAND
from handrank.formats.histories.record import CUT_SHORT, MAX_HISTORY, Record, UnsettledError
from handrank.formats.histories.sites import HAND_START, KNOWN_START, site_at
from handrank.formats.source import Source

# A known site's hand may follow the last line of another file at once. Other brands start a line.
_START = re.compile(rf"{KNOWN_START}|\n(?=[^\n#:]*+#)[ \t>]*+({ANY_BRAND.start})")
_START_OF_LINE = rb"\n(?:\xef\xbb\xbf|[ \t>]){0,99}(?:%b)" % HAND_START.encode()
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
    for start in (max(searched, len(data) - _NEAR_THE_END), searched):
        if places := [
            found.start() + 1 for found in re.compile(_START_OF_LINE).finditer(data, start)
        ]:
            return places[-1]
    return 0


def _text_of(piece: Piece) -> tuple[str, int | None]:
    """The text, and the number of the first line that is none."""
    lines, first_bad = piece.data.split(b"\n"), None
    if b"\0" in piece.data or max(map(len, lines)) >= 500:
        for place in reversed(range(len(lines))):
            if found := _NOT_TEXT.search(lines[place]):
                lines[place], first_bad = lines[place][: found.start()], piece.line + place
    # By lines, because joined files may each have their own encoding.
    text = "\n".join(map(decode, lines))
    return text.replace("\r", "").replace("\ufeff", "").replace("\xa0", " "), first_bad


def _starts(text: str) -> Iterator[tuple[int, str]]:
    """Where each hand starts, and the marks before it if an e-mail quotes it."""
    for found in _START.finditer(text):
        at = found.start(found.lastindex or 0)
        before = text[max(0, at - 300) : at].rpartition("\n")[2]
        is_chat = ": " in before and not before.startswith(("Seat ", "#", "{"))
        if text[at] == "{" or not (is_chat or 'said, "' in before):
            yield at, "" if before.strip("> ") else before


def records_of(piece: Piece) -> tuple[list[Record], int | None]:
    """Also gives the first line, if any, that is not text."""
    text, first_bad = _text_of(piece)
    text = f"\n{text}"
    starts = [*_starts(text), (len(text), "")]
    records = list(_headless(piece.file, piece.line, text[1 : starts[0][0]], 0))
    line = piece.line + text.count("\n", 1, starts[0][0])
    for (start, marks), (end, _) in pairwise(starts):
        hand = text[start:end].replace(f"\n{marks}", "\n") if marks else text[start:end]
        site = site_at(hand)
        record = Record(
            site.name or re.split(" (?:Hand|Game) #", hand, maxsplit=1)[0], piece.file, line
        )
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
