"""Exact counts of the hands in every category."""

from handrank.analysis.census.result import Census
from handrank.analysis.census.taker import census

__all__ = ["Census", "census"]
