"""The kernel's walker and scanner, for the layers above the engine."""

from handrank.engine._native import Contest, Deal, ReadError, Scanner, Shares, pick_cells

__all__ = ["Contest", "Deal", "ReadError", "Scanner", "Shares", "pick_cells"]
