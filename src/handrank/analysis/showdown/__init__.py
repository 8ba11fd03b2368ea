"""Who wins a showdown, with which cards, why, and how much."""

from handrank.analysis.showdown.result import Pot, Showdown
from handrank.analysis.showdown.settle import showdown

__all__ = ["Pot", "Showdown", "showdown"]
