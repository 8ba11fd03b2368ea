"""Warnings about input that is read, but may not mean what its author thought."""

import sys
import warnings


def warn(message: str) -> None:
    """Blames the caller's line, however deep in the package the warning arises."""
    frame, level = sys._getframe(), 1
    while frame.f_back and frame.f_globals.get("__name__", "").startswith("handrank."):
        frame, level = frame.f_back, level + 1
    warnings.warn(message, stacklevel=level)
