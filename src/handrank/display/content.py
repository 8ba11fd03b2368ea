"""One value that every result builds, and every format renders."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any


@dataclass(frozen=True)
class Column:
    """`show` gives a value's text for people. CSV takes the value itself."""

    name: str
    show: Callable[[Any], str] = str
    right: bool = False


@dataclass(frozen=True)
class Table:
    """A value of None is an empty cell. The footer is left out of CSV."""

    columns: Sequence[Column]
    rows: Sequence[Sequence[Any]]
    footer: Sequence[Any] = ()

    def shown_rows(self) -> list[list[str]]:
        rows = [*self.rows, self.footer] if self.footer else self.rows
        return [
            [
                "" if value is None else column.show(value)
                for column, value in zip(self.columns, row, strict=True)
            ]
            for row in rows
        ]


@dataclass(frozen=True)
class Report:
    """Paragraphs and tables for people, `data` for JSON, and for CSV `sheet` or the first table."""

    parts: Sequence[str | Table]
    data: Any
    sheet: Table | None = None


def count_column(name: str) -> Column:
    return Column(name, "{:,}".format, right=True)


def percent_column(name: str, places: int = 2) -> Column:
    return Column(name, lambda share: f"{share:.{places}%}", right=True)
