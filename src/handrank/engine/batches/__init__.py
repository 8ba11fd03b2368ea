"""The array calls of `Evaluator`."""

from handrank.engine.batches.dealing import deal
from handrank.engine.batches.scoring import categories, scores, winners
from handrank.engine.batches.text import decode, encode

__all__ = ["categories", "deal", "decode", "encode", "scores", "winners"]
