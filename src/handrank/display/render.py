"""A `Report` in each format."""

import html
import json

from handrank.display.cells import csv_row, printable
from handrank.display.content import Report, Table


def as_text(report: Report) -> str:
    return "\n\n".join(
        printable(part) if isinstance(part, str) else _text_table(part) for part in report.parts
    )


def _text_table(table: Table) -> str:
    rows = [[column.name for column in table.columns], *table.shown_rows()]
    rows = [[printable(cell) for cell in row] for row in rows]
    widths = [max(map(len, cells)) for cells in zip(*rows, strict=True)]
    rule = ["-" * width for width in widths]
    if table.footer:
        rows.insert(-1, rule)
    rows.insert(1, rule)
    return "\n".join(
        "  ".join(
            cell.rjust(width) if column.right else cell.ljust(width)
            for column, width, cell in zip(table.columns, widths, row, strict=True)
        ).rstrip()
        for row in rows
    )


def as_html(report: Report) -> str:
    return "\n".join(
        "<p>" + html.escape(part).replace("\n", "<br>") + "</p>"
        if isinstance(part, str)
        else _html_table(part)
        for part in report.parts
    )


def _html_table(table: Table) -> str:
    def row(tag: str, cells: list[str]) -> str:
        sides = ["right" if column.right else "left" for column in table.columns]
        inside = "".join(
            f'<{tag} style="text-align:{side}">{html.escape(cell)}</{tag}>'
            for side, cell in zip(sides, cells, strict=True)
        )
        return f"<tr>{inside}</tr>"

    head = row("th", [column.name for column in table.columns])
    body = "\n".join(row("td", cells) for cells in table.shown_rows())
    return f"<table>\n<thead>{head}</thead>\n<tbody>\n{body}\n</tbody>\n</table>"


def as_csv(report: Report) -> str:
    table = report.sheet or next(part for part in report.parts if isinstance(part, Table))
    return "\n".join(map(csv_row, [[column.name for column in table.columns], *table.rows]))


def as_json(report: Report) -> str:
    """Exact amounts, such as `Decimal`s and `Fraction`s, become plain numbers."""
    return json.dumps(report.data, ensure_ascii=False, default=float)


RENDERERS = {"text": as_text, "json": as_json, "csv": as_csv}
