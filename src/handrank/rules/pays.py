"""Pay tables: what each category hands back for a unit staked."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

from handrank.errors import key_error, quoted, suggestion

if TYPE_CHECKING:
    from fractions import Fraction

    from handrank.rules.ranking import Ranking

MAX_PAY = 10**12
_MAX_DIGITS = 40


def checked_pays(ranking: "Ranking", pays: object) -> dict[str, "Fraction"]:
    """The entries of `pays` as exact numbers, in the order of the ranking's categories."""
    if not isinstance(pays, Mapping):
        raise key_error(
            "pays", f'must give categories their pays, as in {{"flush": 6}}, not {quoted(pays)}'
        )
    names = [category.name for category in ranking.categories]
    for name in pays:
        if name not in names:
            raise key_error(
                "pays", f"there is no category {quoted(name)}; {suggestion(name, names)}", name
            )
    return {name: exact_pay(pays[name], f'pays."{name}"') for name in names if name in pays}


def exact_number(value: object) -> "Fraction | None":
    """A float counts as it is written, so 0.1 is one tenth. Text may be `1.5` or `3/2`."""
    try:
        return _fraction(value)
    except (ArithmeticError, TypeError, ValueError):
        return None


def exact_pay(value: object, key: str) -> "Fraction":
    pay = exact_number(value)
    if pay is None or not 0 <= pay <= MAX_PAY:
        raise key_error(
            key,
            f'must be a number from 0 to {MAX_PAY:,}, such as 9, 1.5 or "4/3", not {quoted(value)}',
        )
    return pay


def _fraction(value: Any) -> "Fraction | None":
    # Imported here, because most games have no pays and a command must start quickly.
    from decimal import Decimal
    from fractions import Fraction
    from numbers import Rational, Real

    if isinstance(value, bool) or not isinstance(value, str | Real | Decimal):
        return None
    if isinstance(value, Rational):
        return Fraction(int(value.numerator), int(value.denominator))
    text = str(value)
    # A long exponent would take hours to write out.
    if len(text) > 2 * _MAX_DIGITS or (
        "/" not in text and abs(Decimal(text).adjusted()) > _MAX_DIGITS
    ):
        return None
    return Fraction(text)


def written_pay(pay: "Fraction") -> int | float | str:
    """The plainest value that reads back as this pay."""
    if pay.denominator == 1:
        return pay.numerator
    return float(pay) if _fraction(float(pay)) == pay else str(pay)
