"""Turns values from workbooks, Parquet and JSON into rows of CSV, for the one table reader."""

import csv
import io
from collections.abc import Iterable
from datetime import datetime, time
from importlib import import_module
from types import ModuleType

from handrank.cards.deck import Deck, catalog
from handrank.errors import InputError
from handrank.formats.source import LINE_BREAK


def library(module: str, file: str, kind: str) -> ModuleType:
    try:
        return import_module(module)
    except ImportError:
        raise InputError(
            f"{file}: to read {kind}, install the extra handrank[tables], or: "
            "pip install python-calamine pyarrow (or save it as CSV)"
        ) from None


def cell_text(deck: Deck, value: object) -> str:
    """A list of cards is a hand, and a list of hands is a line of them."""
    if isinstance(value, str):
        return value.replace("\r\n", "\n").replace("\r", "\n").replace("\n", LINE_BREAK)
    if value is None or value != value:  # pandas writes NaN for a missing value
        return ""
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, float) and value.is_integer() and abs(value) < 1e16:
        return str(int(value))
    if isinstance(value, datetime) and value.time() == time() and not value.tzinfo:
        return str(value.date())
    if isinstance(value, bytes):
        return cell_text(deck, value.decode("utf-8", "replace"))
    if not isinstance(value, list):
        return cell_text(deck, str(value))
    items = [cell_text(deck, item) for item in value]
    within = catalog(deck).spelling.cards_within
    if any(within(item[:100])[0] > 1 for item in items):
        return f"|{'|'.join(items)}|"
    return " ".join(items)


def csv_lines(rows: Iterable[Iterable[str]]) -> bytes:
    """A line for each row, whatever its cells hold."""
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows(rows)
    return text.getvalue().encode("utf-8", "backslashreplace")
