"""The summary that ends a hand of PokerStars, GGPoker or Winamax: fees, and cards seen late."""

import re
from collections.abc import Callable

from handrank.formats.histories.record import CUT_SHORT, Record, UnsettledError
from handrank.formats.histories.words import NUMBER, amounts, cards_in

_POT = re.compile(rf"(?:Main|Side) pot(?:-\d+)? \D{{0,3}}({NUMBER})")
_SEAT = re.compile(r"Seat (\d\d?): ")
_WON = re.compile(rf"(?:won|collected) \(?\D{{0,3}}({NUMBER})")
_NO_FEES = ("Main pot", "Side pot", "STP", "No rake", "Cash Drop")


def read_summary(record: Record, lines: list[str], reveal: Callable[[int, bytes], None]) -> None:
    """Where no line above paid anyone, the winnings are read from here."""
    is_unpaid = record.collected is None and not record.forfeits
    collected = record.collected or [0] * len(record.names)
    for line in lines:
        if line.startswith("Seat "):
            if ("[" in line or is_unpaid) and (found := _seat(record, line)):
                seat, rest = found
                if "[" in rest:
                    reveal(seat, cards_in(rest))
                if "showed [" in rest:
                    record.shown.add(seat)
                if is_unpaid:
                    collected[seat] = sum(amounts(won)[0] for won in _WON.findall(rest))
        elif line.startswith("Total pot") and record.total is None:
            _read_total(record, line)
        elif line.startswith("Board") and len(record.boards) <= 1:
            board = cards_in(line)
            if len(board) > len(b"".join(record.boards)):
                record.boards = [board]
    if record.total is None:
        raise UnsettledError(CUT_SHORT, "it ends before its total pot")
    record.collected = collected


def _seat(record: Record, line: str) -> tuple[int, str] | None:
    found = _SEAT.match(line)
    if not found or int(found[1]) not in record.numbers:
        return None
    seat, rest = record.numbers.index(int(found[1])), line[found.end() :]
    return (seat, rest[len(record.names[seat]) :]) if rest.startswith(record.names[seat]) else None


def _read_total(record: Record, line: str) -> None:
    total, *parts = line.split("|")
    record.total = amounts(total)[0]
    if parts:
        fees = [part for part in parts if part.strip() and not part.strip().startswith(_NO_FEES)]
        record.rake = sum(amounts(fee)[0] for fee in fees)
    if "Side" in total:
        record.pots_after_rake = [amounts(pot)[0] for pot in _POT.findall(total)]
