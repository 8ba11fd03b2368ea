"""Games against the house: the edge under best play, and what each choice is worth."""

from handrank.analysis.house.choice import Choice, choices
from handrank.analysis.house.result import Edge, edge

__all__ = ["Choice", "Edge", "choices", "edge"]
