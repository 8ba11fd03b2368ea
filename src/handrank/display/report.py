"""All that a result needs to report itself: what to build, and a base class that prints it."""

from handrank.display.content import Column, Report, Table, count_column, percent_column

__all__ = ["Column", "Printable", "Report", "Table", "count_column", "percent_column"]


class Printable:
    """A result that prints as a table, in a terminal and in a notebook."""

    def _report(self) -> Report:
        raise NotImplementedError

    def __repr__(self) -> str:
        from handrank.display.render import as_text

        return as_text(self._report())

    def _repr_html_(self) -> str:
        from handrank.display.render import as_html

        return as_html(self._report())
