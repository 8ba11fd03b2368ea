"""The kernel, for the layers above the engine: `native.Scanner`, `native.Deal` and the rest."""

from handrank.engine import _native as native
from handrank.engine._native import Contest, Deal, ReadError, Scanner, Shares, pick_cells

__all__ = ["Contest", "Deal", "ReadError", "Scanner", "Shares", "native", "pick_cells"]
