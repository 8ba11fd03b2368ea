"""PokerNow's log: a CSV file with an entry to a row, newest first."""

import csv
import re
from collections import Counter
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from handrank.errors import InputError, LimitError
from handrank.formats.histories.habits import POKERNOW
from handrank.formats.histories.record import CUT_SHORT, NO_HERO, Record, UnsettledError
from handrank.formats.histories.text_log import read_text_hand
from handrank.formats.histories.words import cards_in
from handrank.formats.source import Source, text_of

MAX_LOG = 20_000_000  # bytes. It is held whole, since it runs backwards.
_HEADER = re.compile(r'(?i)(?:^|[,;\t])[" ]*+entry[" ]*+[,;\t\n]')
_PLAYER = r'"(.{1,100}? @ ([\w-]+))"'  # the whole name, and the id in it
_START = re.compile(
    r'-- starting hand #(\d+)(?: \(id: (\w+)\))?(.*?)(?:\(dealer: ".* @ (.*)"\).*)?$'
)
_SEAT = re.compile(rf"#(\d+) {_PLAYER} (\([^()]*\))")
_NAME = re.compile(rf"(^|returned to ){_PLAYER}")
_NEW_ID = re.compile(r'The player ".*" changed the ID from ([\w-]+) to ([\w-]+)')
_SHOWS = re.compile(r" shows a ([^@]*)\.$")
_STARTING, _STACKS, _OWN_CARDS = "-- starting hand #", "Player stacks: ", "Your hand is "


class _Entry(NamedTuple):
    line: int
    text: str
    time: str


def pokernow_records(source: Source) -> Iterator[Record]:
    entries = _entries(source)
    marks = (entry.text for entry in entries if entry.text.startswith((_STARTING, _STACKS)))
    if next(marks, _STACKS).startswith(_STACKS):  # newest first, unless someone has sorted it
        entries.reverse()
    starts = [at for at, entry in enumerate(entries) if entry.text.startswith(_STARTING)]
    starts.append(len(entries))
    for entry in entries[: starts[0]]:
        if entry.text.startswith(POKERNOW.closing):
            record = Record(POKERNOW.name, source.name, entry.line)
            record.fail(UnsettledError(CUT_SHORT, "its first line is missing"))
            yield record
    names = _last_names(entries)
    hands = [_read(source.name, entries[start:end], names) for start, end in pairwise(starts)]
    for (before, _), (record, _) in pairwise(hands):
        seat = record.big_blind_seat  # a bomb pot has no blinds, and a short stack posts less
        if seat is None or record.antes[seat] + (record.big_blind or 0) >= record.stacks[seat]:
            record.big_blind = before.big_blind or record.big_blind
    _give_own_cards(hands)
    yield from (record for record, _ in hands)


def _lines(source: Source) -> list[str]:
    lines, size = [], 0
    while (line := source.next_line()) is not None:
        lines.append(text_of(line).lstrip("\ufeff").replace("\xa0", " ") + "\n")
        if (size := size + len(line) + 1) > MAX_LOG:
            raise LimitError(
                f"{source.name}: a PokerNow log is larger than the limit, {MAX_LOG:,} bytes"
            )
    return lines


def _entries(source: Source) -> list[_Entry]:
    lines = _lines(source)
    header = next((line for line in lines[:20] if _HEADER.search(line)), "entry,at,order")
    delimiter = max(",;\t", key=header.count)
    columns = [name.strip('" \n').lower() for name in header.split(delimiter)]
    text_at, time_at = (columns.index(name) if name in columns else 0 for name in ("entry", "at"))
    rows = csv.reader(lines, delimiter=delimiter, skipinitialspace=True)
    try:
        return [_Entry(rows.line_num, _cell(row, text_at), _cell(row, time_at)) for row in rows]
    except csv.Error as error:
        raise InputError(f"{source.name}:{rows.line_num}: is not valid CSV: {error}") from None


def _cell(row: list[str], place: int) -> str:
    return " ".join(row[place].strip().splitlines()) if place < len(row) else ""


def _last_names(entries: list[_Entry]) -> dict[str, str]:
    """By id. A player may come back under another name, or log in and get a new id."""
    last_ids: dict[str, str] = {}
    names: dict[str, str] = {}
    for _, text, _ in reversed(entries):
        if change := _NEW_ID.match(text[:500]):
            old, new = change.groups()
            last_ids[old] = last_ids.get(new, new)
        elif text.startswith(_STACKS):
            for _, name, code, _ in _SEAT.findall(text):
                names.setdefault(last_ids.get(code, code), name)
    return names | {old: names[new] for old, new in last_ids.items() if new in names}


def _read(file: str, entries: list[_Entry], names: dict[str, str]) -> tuple[Record, bytes]:
    """Lays a hand out as other sites do. Also returns the hero's cards, which bear no name."""
    first = entries[0]
    record, own = Record(POKERNOW.name, file, first.line), b""
    try:
        start = _START.match(first.text[:500])
        if start is None:
            raise UnsettledError(CUT_SHORT, "its first line has no number")
        number, code, game, dealer = start.groups()
        seats, play = [], []
        for _, text, _ in entries[1:]:
            if text.startswith(_STACKS):
                for seat, name, player, chips in _SEAT.findall(text):
                    seats.append(f"Seat {seat}: {names.get(player, name)} {chips}")
            elif text.startswith(_OWN_CARDS):
                own = cards_in(f"[{text.removeprefix(_OWN_CARDS)}]")
            else:
                line = _NAME.sub(lambda m: m[1] + names.get(m[3], m[2]), text[:500], count=1)
                play.append(_SHOWS.sub(r" shows [\1]", line))
        title = f"Hand #{code or number} {game} {first.time}"
        record.fingerprint = code or f"{number} {first.time}"  # each game counts from 1
        read_text_hand(record, "\n".join([title, *seats, *play]), POKERNOW)
        dealer = names.get(dealer)
        record.place_button(record.names.index(dealer) if dealer in record.names else None)
    except UnsettledError as error:
        record.fail(error)
    return record, own


def _give_own_cards(hands: list[tuple[Record, bytes]]) -> None:
    """The hero is whoever shows one of those cards, in this hand or else in others."""
    holders = [
        [name for name, cards in zip(record.names, record.cards, strict=True) if {*cards} & {*own}]
        for record, own in hands
    ]
    heroes = [name for name, _ in Counter(n for names in holders for n in names).most_common(20)]
    for (record, own), holder in zip(hands, holders, strict=True):
        record.hero = next((name for name in holder + heroes if name in record.names), None)
        seat = record.names.index(record.hero) if record.hero else None
        if seat is not None and {*record.cards[seat]} <= {*own}:
            record.cards[seat] = own
        elif own:
            record.hero = None
            record.doubt(NO_HERO, "the log does not say whose they are")
