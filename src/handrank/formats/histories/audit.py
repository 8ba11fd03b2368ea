"""Finds the hands in which what was paid is not what was due."""

from collections.abc import Iterator, Sequence
from decimal import Decimal
from math import gcd
from typing import NamedTuple

from handrank.analysis.pots import share_of
from handrank.formats.histories.files import Input
from handrank.formats.histories.reading import Reading
from handrank.formats.histories.record import Record, as_decimal
from handrank.formats.histories.rows import written
from handrank.formats.histories.settle import Settlement, settle


class Difference(NamedTuple):
    player: str
    seat: int
    cards: str
    paid: Decimal
    due: Decimal
    why: str


class Finding(NamedTuple):
    id: str
    site: str
    file: str
    line: int
    seats: list[Difference]

    @property
    def reason(self) -> str:
        return "; ".join(
            f"{seat.player} was paid {seat.paid} but was due {seat.due} ({seat.why})"
            for seat in self.seats
        )


def findings(inputs: Sequence[Input], reading: Reading) -> Iterator[Finding]:
    return reading.each(inputs, _findings)


def _findings(records: list[Record]) -> list[Finding | None]:
    return [_finding(record, settle(record)) for record in records]


def _finding(record: Record, settled: Settlement | None) -> Finding | None:
    if settled is None or settled.paid is None or settled.paid == settled.due:
        return None
    seats = [
        Difference(
            record.name(seat),
            record.numbers[seat],
            written(record.cards[seat]),
            as_decimal(paid),
            as_decimal(due),
            _why(record, settled, seat),
        )
        for seat, (paid, due) in enumerate(zip(settled.paid, settled.due, strict=True))
        if paid != due and not _is_explained(record, settled, seat, paid)
    ]
    return Finding(record.id, record.site, record.file, record.line, seats) if seats else None


def _is_explained(record: Record, settled: Settlement, seat: int, paid: int) -> bool:
    """Whether odd chips, a cash-out, or the rake taken from some other pot or run can give this."""
    shares, gross, splits = [], 0.0, 0
    for pot in settled.pots:
        for high, low in pot.runs:
            share = float(share_of(seat, high, low))
            shares.append(share)
            gross += share * pot.gross / len(pot.runs)
            if share and (share < 1 or len(pot.runs) > 1):
                splits += (seat in high) + (seat in low)
    rounding = settled.chip if settled.rake and splits else 0
    slack = max(1, splits * _odd_chip(record, settled) + rounding)
    least = 0 if seat in record.forfeits else gross - settled.rake * max(shares)
    return least - slack < paid < gross - settled.rake * min(shares) + slack


def _odd_chip(record: Record, settled: Settlement) -> int:
    """A table's smallest chip may be larger than a cent, if every amount is a multiple of it."""
    common = gcd(*record.bets, *record.antes, *record.dead, *(settled.paid or ()), settled.rake)
    small_blind = record.big_blind // 2 if record.big_blind else max(record.antes)
    return max(settled.chip, min(common, small_blind))


def _why(record: Record, settled: Settlement, seat: int) -> str:
    if seat in record.folded:
        return "folded"
    if len(settled.live) == 1:
        return "the last player in the hand"
    shares = [share_of(seat, *run) for pot in settled.pots for run in pot.runs]
    cards = written(record.cards[seat]) or "a hand not shown"
    if not any(shares):
        return "mucked" if seat in record.mucked else f"{cards} wins no pot"
    return f"{cards} wins {'all' if min(shares) == 1 else 'a part'} of the pots"
