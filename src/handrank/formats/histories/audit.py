"""Finds the hands in which what was paid is not what was due."""

from collections.abc import Iterator, Sequence
from decimal import Decimal
from math import gcd
from typing import NamedTuple

from handrank.engine.pots import share_of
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
    paid, due = settled.paid, settled.due
    wrong = [
        seat
        for seat in range(len(paid))
        if paid[seat] != due[seat] and not _is_explained(record, settled, seat, paid[seat])
    ]
    if all(_is_split_in_blinds(record, settled, seat, paid[seat]) for seat in wrong):
        return None
    seats = [
        Difference(
            record.name(seat),
            record.numbers[seat],
            written(record.cards[seat]),
            as_decimal(paid[seat]),
            as_decimal(due[seat]),
            _why(record, settled, seat),
        )
        for seat in wrong
    ]
    return Finding(record.id, record.site, record.file, record.line, seats)


class _Claim(NamedTuple):
    """What a seat has won, whichever pot or run the rake came from."""

    least: float
    most: float
    parts: int  # of pots, in all
    splits: int  # how many of those parts came from dividing a pot


def _claim(settled: Settlement, seat: int) -> _Claim:
    shares, gross, parts, splits = [], 0.0, 0, 0
    for pot in settled.pots:
        for high, low in pot.runs:
            share = float(share_of(seat, high, low))
            shares.append(share)
            gross += share * pot.gross / len(pot.runs)
            parts += (seat in high) + (seat in low)
            if share < 1 or len(pot.runs) > 1:
                splits += (seat in high) + (seat in low)
    rake = settled.rake
    return _Claim(gross - rake * max(shares), gross - rake * min(shares), parts, splits)


def _is_split_in_blinds(record: Record, settled: Settlement, seat: int, paid: int) -> bool:
    """Whether the site's habit gives this: shares are rounded down, and one takes what is left.

    A short payment must be just the share, rounded down to whole big blinds. So 3.20 and 3.28 may
    be halves of 6.48 at a big blind of 0.05, but neither 3.21 nor 3.15 may.
    """
    blind, claim = record.big_blind, _claim(settled, seat)
    if not (record.splits_in_blinds and blind and claim.splits):
        return False
    if paid > claim.most:
        others = sum(_claim(settled, other).splits for other in settled.live if other != seat)
        return paid < claim.most + others * blind
    is_rounded = paid % blind == 0 or claim.parts > 1
    return is_rounded and paid > claim.least - claim.splits * blind


def _is_explained(record: Record, settled: Settlement, seat: int, paid: int) -> bool:
    """Whether odd chips, a cash-out, or the rake taken from some other pot or run can give this."""
    claim = _claim(settled, seat)
    rounding = settled.chip if settled.rake and claim.splits else 0
    slack = max(1, claim.splits * _odd_chip(record, settled) + rounding)
    least = 0 if seat in record.forfeits else claim.least
    return least - slack < paid < claim.most + slack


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
