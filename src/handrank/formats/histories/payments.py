"""What a log says was paid, put in one form whatever the site does with uncalled bets."""

from math import gcd
from operator import sub

from handrank.formats.histories.habits import PHH
from handrank.formats.histories.record import (
    BAD_MONEY,
    CENT,
    CHIPS,
    PLAY_MONEY,
    UNIT,
    Record,
    UnsettledError,
    as_decimal,
)

# Where the rake is only what is missing, more than this share is a payment that was lost.
_MOST_RAKE = 0.3


def read_payments(
    record: Record, put_in: list[int], uncalled: list[int]
) -> tuple[list[int] | None, int]:
    """What each seat took from the pots, if the log says, and the rake."""
    pot, spare, rake = sum(put_in) + record.added, sum(uncalled), record.rake
    if min(record.bets) < 0:
        raise UnsettledError(BAD_MONEY, "a raise is to less than was bet already")
    if record.collected is None:
        return None, 0
    paid = list(record.collected)
    for seat, amount in record.returned.items():
        paid[seat] += amount
    if spare and _includes_uncalled(record, paid, uncalled, pot):
        paid = list(map(sub, paid, uncalled))
    missing = pot - sum(paid)
    if rake is None:
        is_whole = record.currency == CHIPS and record.site != PHH.name
        rake = missing if 0 <= missing <= (0 if is_whole else _MOST_RAKE * pot) else 0
    if missing < rake or (missing > rake and not record.forfeits):
        raise UnsettledError(
            BAD_MONEY,
            f"{as_decimal(pot)} went into the pots, but {as_decimal(sum(paid))} was paid "
            f"and {as_decimal(rake)} is stated as rake",
        )
    if record.total is not None and record.total != pot:
        _check_total(record, record.total - pot, spare, rake)
    return paid, rake


def _includes_uncalled(record: Record, paid: list[int], uncalled: list[int], pot: int) -> bool:
    if record.returned:
        return True
    if record.rake is not None and not record.forfeits:
        return sum(paid) + record.rake > pot
    could = all(taken >= back for taken, back in zip(paid, uncalled, strict=True))
    return sum(paid) > pot or (record.collects_uncalled and could)


def _check_total(record: Record, excess: int, spare: int, rake: int) -> None:
    """Sites differ on whether the total holds the uncalled bet, the rake and the house's money."""
    for uncalled in (0, spare, spare - sum(record.returned.values())):
        for left_out in (0, rake, record.added, rake + record.added):
            if abs(uncalled - excess - left_out) <= record.total_rounding:
                return
    raise UnsettledError(BAD_MONEY, "the stated total is not the sum of the bets")


def chip_of(record: Record, amounts: list[int], is_divided: bool) -> int:
    """The smallest amount that a pot is split into."""
    if not is_divided:
        return 1
    common = gcd(*amounts, *record.bets, *record.antes, *record.dead)
    chip = UNIT if record.currency in (CHIPS, PLAY_MONEY) and common % UNIT == 0 else CENT
    while common % chip:
        chip //= 10
    return chip
