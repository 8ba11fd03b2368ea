"""The summary that ends a hand of PokerStars, GGPoker or Winamax: fees, and cards seen late."""

import re
from collections.abc import Callable
from functools import lru_cache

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
    for line in filter(None, lines):
        if line[:5] == "Seat ":
            if ("[" in line or is_unpaid) and (found := _seat(record, line)):
                seat, rest = found
                if "[" in rest:
                    reveal(seat, cards_in(rest))
                if "showed [" in rest:
                    record.shown.add(seat)
                if is_unpaid:
                    collected[seat] = sum(amounts(won)[0] for won in _WON.findall(rest))
        elif line.startswith("Total pot") and record.total is None:
            record.total, record.rake, pots = _total(line[:1000], record.rake)
            record.pots_after_rake += pots
        elif line.startswith("Board") and _may_lack_cards(record.boards, line):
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


def _may_lack_cards(boards: list[bytes], line: str) -> bool:
    return not boards or (len(boards) == 1 and 3 * len(boards[0]) < len(line) - len("Board ["))


@lru_cache(maxsize=4096)
def _total(line: str, rake: int | None) -> tuple[int, int | None, tuple[int, ...]]:
    """The total, the fees, and each pot after them."""
    total, *parts = line.split("|")
    if parts:
        fees = [part for part in parts if part.strip() and not part.strip().startswith(_NO_FEES)]
        rake = sum(amounts(fee)[0] for fee in fees)
    pots = _POT.findall(total) if "Side" in total else ()
    return amounts(total)[0], rake, tuple(amounts(pot)[0] for pot in pots)
