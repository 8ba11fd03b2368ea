"""Each player's chances: exact where that is quick, and otherwise sampled."""

from handrank.analysis.equity.call import equity
from handrank.analysis.equity.result import Equity

__all__ = ["Equity", "equity"]
