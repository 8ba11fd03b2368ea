"""What a range holds on a board."""

from handrank.analysis.breakdown.result import Breakdown, breakdown

__all__ = ["Breakdown", "breakdown"]
