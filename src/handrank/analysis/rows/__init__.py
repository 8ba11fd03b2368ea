"""Equity for each of many rows. Only `calls` needs NumPy, so it is imported on first use."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from handrank.analysis.rows.calls import equities, histograms, strengths
else:

    def __getattr__(name: str) -> object:
        if name not in __all__:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        from handrank.analysis.rows import calls

        return getattr(calls, name)


__all__ = ["equities", "histograms", "strengths"]
