"""The pots are in `engine/pots.py`, where `Evaluator.payouts` can reach them."""

from handrank.engine.pots import (
    ScoredBoard,
    Seats,
    Stake,
    build_pots,
    equal_parts,
    pay_pot,
    share_of,
    split_chips,
)

__all__ = [
    "ScoredBoard", "Seats", "Stake", "build_pots", "equal_parts", "pay_pot", "share_of",
    "split_chips",
]  # fmt: skip
