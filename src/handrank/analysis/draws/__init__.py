"""Which cards to keep in a draw, and what a pay table returns."""

from handrank.analysis.draws.advice import best_holds, hold_values, holds
from handrank.analysis.draws.hold import Hold
from handrank.analysis.draws.returns import Payback, payback

__all__ = ["Hold", "Payback", "best_holds", "hold_values", "holds", "payback"]
