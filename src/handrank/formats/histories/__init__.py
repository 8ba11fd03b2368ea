"""Poker sites' logs and hand histories: each is read into one record, and settled by one rule."""

from importlib import import_module
from typing import TYPE_CHECKING

__all__ = ["History", "histories", "results"]

if TYPE_CHECKING:
    from handrank.formats.histories.history import History, histories
    from handrank.formats.histories.rows import results
else:
    # `winners` asks `sites` about every ordinary file, and must not pay for the readers.
    def __getattr__(name: str) -> object:
        if name not in __all__:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        home = "rows" if name == "results" else "history"
        return getattr(import_module(f"{__name__}.{home}"), name)
