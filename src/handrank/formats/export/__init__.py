"""Writes a game as an evaluator that needs nothing else: for JavaScript, for C, or as JSON."""

from handrank.formats.export.files import export

__all__ = ["export"]
