"""Cuts a log into pieces of whole hands, and reads a piece into records."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from handrank.cards.encoding import decode
from handrank.errors import LimitError
from handrank.formats.histories.record import CUT_SHORT, MAX_HISTORY, Record, UnsettledError
from handrank.formats.histories.sites import HAND_START, OHH, site_of
from handrank.formats.source import Source

_START = re.compile(HAND_START)
_START_OF_LINE = re.compile(rb"\n(?:\xef\xbb\xbf|[ \t]){0,99}(?:GG)?(?:%b)" % HAND_START.encode())
_PIECE = 200_000  # bytes: few enough that processes finish together
_NEAR_THE_END = 5_000
_SMALL_FILE = 20_000
_FIRST_SEAT = re.compile(
    r"\n(?!Seat )[^\n]*\nSeat \d\d?: [^\n]* in chips"
    r"|\n(?:Table:? |Total number of players)[^\n]*\nSeat \d\d?: "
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
        if len(data) > MAX_HISTORY:
            raise _too_large(source.name, line)
    if data:
        yield Piece(source.name, line, data)


def _too_large(file: str, line: int) -> LimitError:
    return LimitError(
        f"{file}:{line}:1: one hand history is larger than the limit, {MAX_HISTORY:,} bytes"
    )


def _last_start(data: bytes, searched: int) -> int:
    for start in (max(searched, len(data) - _NEAR_THE_END), searched):
        if places := [found.start() + 1 for found in _START_OF_LINE.finditer(data, start)]:
            return places[-1]
    return 0


def _text_of(data: bytes) -> str:
    # By lines, because joined files may each have their own encoding.
    text = "\n".join(map(decode, data.split(b"\n")))
    return text.replace("\r", "").replace("\ufeff", "").replace("\xa0", " ")


def _is_quoted(text: str, at: int) -> bool:
    """Whether a hand's first words stand in a line of chat, and not after a file's last line."""
    if text[at - 1 : at] == "\n":
        return False
    before = text[max(0, at - 300) : at].rpartition("\n")[2]
    return 'said, "' in before or (": " in before and not before.startswith(("Seat ", "#", "{")))


def records_of(piece: Piece) -> Iterator[Record]:
    from handrank.formats.histories.ohh import read_ohh_hand
    from handrank.formats.histories.text_log import read_text_hand

    text = _text_of(piece.data)
    starts = [
        found.start()
        for found in _START.finditer(text)
        if found[0][0] == "{" or not _is_quoted(text, found.start())
    ]
    ends = [*starts, len(text)]
    yield from _headless(piece.file, piece.line, text[: ends[0]], 0)
    line = piece.line + text.count("\n", 0, ends[0])
    for start, end in zip(starts, ends[1:], strict=True):
        hand = text[start:end]
        record = Record(site_of(hand[:60].partition("#")[0]), piece.file, line)
        try:
            (read_ohh_hand if record.site == OHH else read_text_hand)(record, hand)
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
