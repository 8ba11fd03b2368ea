from typing import Any

from .scoring import Scorer

def pay_chips(
    high: Scorer,
    low: Scorer | None,
    hands: Any,
    boards: Any,
    active: Any,
    one_deck: bool,
    put_in: Any,
    paid: Any,
    odd_chips: Any,
    threads: int,
) -> int:
    """The amounts are int64. Returns the first bad row, or -1."""

def pay_floats(
    high: Scorer,
    low: Scorer | None,
    hands: Any,
    boards: Any,
    active: Any,
    one_deck: bool,
    put_in: Any,
    paid: Any,
    odd_chips: Any,
    threads: int,
) -> int:
    """The amounts are doubles. Returns the first bad row, or -1."""
