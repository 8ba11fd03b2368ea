"""Amounts as people give them, turned into whole chips and back."""

import re
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from decimal import Context, Decimal
from numbers import Rational, Real

from handrank.errors import DealError, quoted, whole_number

Amount = int | Decimal

MAX_AMOUNT, MAX_PLACES = 10**30, 18
_CENTS = 2
_WRITTEN = re.compile(r"(\d{1,40}\.?\d{0,40}|\.\d{1,40})([eE][+-]?\d{1,2})?")
# Wide enough for any sum of amounts, whatever precision the caller has set.
_EXACT = Context(prec=80)


def read_amount(value: object, name: str) -> Decimal:
    """With its decimal places as written."""
    amount = _as_decimal(value)
    if amount is None or not amount.is_finite() or not 0 <= amount <= MAX_AMOUNT:
        raise DealError(
            f"{name}: {quoted(value)} is not a whole number of chips, "
            "or money such as 8.95, from 0 to 10^30"
        )
    if _places(amount) > MAX_PLACES:
        raise DealError(f"{name}: {quoted(value)} has more than {MAX_PLACES} decimal places")
    return amount


def _as_decimal(value: object) -> Decimal | None:
    if isinstance(value, Decimal):
        return value
    if isinstance(value, str):
        return Decimal(value.strip()) if _WRITTEN.fullmatch(value.strip()) else None
    if isinstance(value, Real) and not isinstance(value, Rational):
        amount = Decimal(str(value))
        # A float's last digits are the noise of sums, as in 0.1 + 0.2, and no finer chip.
        noisy = amount.is_finite() and _places(amount) > 6
        return amount.normalize(Context(prec=max(12, amount.adjusted() + 7))) if noisy else amount
    with suppress(DealError):
        return Decimal(whole_number(value, "", 0, MAX_AMOUNT))
    return None


def _places(amount: Decimal) -> int:
    return -int(amount.as_tuple().exponent)


@dataclass(frozen=True)
class Chip:
    """The least that can be paid: 1, or money of so many decimal places."""

    places: int = 0

    @classmethod
    def for_stakes(cls, amounts: Sequence[Decimal]) -> "Chip":
        """Whole numbers are chips, however they are written."""
        return cls.for_amounts(amounts) if any(a != int(a) for a in amounts) else cls()

    @classmethod
    def for_amounts(cls, amounts: Iterable[Amount]) -> "Chip":
        money = (amount for amount in amounts if isinstance(amount, Decimal))
        return cls(max((max(_CENTS, _places(amount)) for amount in money), default=0))

    def count(self, amount: Amount) -> int:
        return int(_EXACT.scaleb(amount, self.places))

    def amount(self, chips: int) -> Amount:
        return _EXACT.scaleb(chips, -self.places) if self.places else chips


def total(amounts: Iterable[Amount]) -> Amount:
    listed = list(amounts)
    chip = Chip.for_amounts(listed)
    return chip.amount(sum(map(chip.count, listed)))


def difference(larger: Amount, smaller: Amount) -> Amount:
    chip = Chip.for_amounts([larger, smaller])
    return chip.amount(chip.count(larger) - chip.count(smaller))


def write_amount(amount: Amount) -> str:
    return f"{amount:,}" if isinstance(amount, int) else f"{amount:,f}"
