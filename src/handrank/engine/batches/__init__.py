"""The array calls of `Evaluator`."""

from handrank.engine.batches.dealing import deal
from handrank.engine.batches.payouts import payouts
from handrank.engine.batches.scoring import categories, scores, winners
from handrank.engine.batches.standings import combinations, standings
from handrank.engine.batches.text import decode, encode

__all__ = [
    "categories", "combinations", "deal", "decode", "encode", "payouts", "scores", "standings",
    "winners",
]  # fmt: skip
