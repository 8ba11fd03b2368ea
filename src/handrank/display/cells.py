"""Keeps users' text harmless in a spreadsheet and on a terminal."""

import re
import sys
from collections.abc import Iterable
from contextlib import suppress

_NUMBER = re.compile(r" *[+-]?(\d+([.,]\d+)*\.?|[.,]\d+)([eE][+-]?\d+)?%? *", re.ASCII)
_NEEDS_QUOTES = re.compile(r'[",;\t\r\n]')


def csv_cell(value: object) -> str:
    if not isinstance(value, str):
        return "" if value is None else str(value)
    # A spreadsheet would run this as a formula; the apostrophe marks it as text.
    formula = value.lstrip().startswith(("=", "+", "-", "@")) or value.startswith(("\t", "\r"))
    if formula and not _NUMBER.fullmatch(value):
        value = "'" + value
    return '"' + value.replace('"', '""') + '"' if _NEEDS_QUOTES.search(value) else value


def csv_row(values: Iterable[object]) -> str:
    return ",".join(map(csv_cell, values))


def printable(text: str) -> str:
    """Spells out control characters, which a terminal would obey."""
    if text.isprintable():
        return text
    return "".join(c if c.isprintable() or c == "\n" else ascii(c)[1:-1] for c in text)


def tell(message: str) -> None:
    """Writes a note or an error to standard error."""
    write_aside(printable(message) + "\n")


def write_aside(text: str) -> None:
    """Standard error may be full or closed, and that must not cost the results."""
    if sys.stderr is not None:
        with suppress(OSError):
            sys.stderr.write(text)
            sys.stderr.flush()
