"""Reads `.phh` and `.phhs` files, one hand at a time."""

import re
from collections.abc import Iterator
from typing import Any

import rtoml

from handrank.errors import HandrankError, InputError, LimitError
from handrank.formats.histories.habits import PHH
from handrank.formats.histories.phh import read_phh_hand
from handrank.formats.histories.record import MAX_HISTORY, UNREADABLE, Record, UnsettledError
from handrank.formats.source import Source, text_of
from handrank.rules.toml import parse_toml

_HEADING = re.compile(rb"""\s*\[\s*(\d+|"[^"]*"|'[^']*'|[\w-]+)\s*\]\s*(#.*)?""")
_MOST_FALSE_HEADINGS = 8


def phh_records(source: Source) -> Iterator[Record]:
    for line, name, data in _tables(source):
        label = source.name if name is None else f"{source.name}[{name}]"
        record = Record(PHH.name, source.name, line, id=name or "", label=label)
        try:
            if isinstance(data, HandrankError):
                raise data
            read_phh_hand(record, data)
        except UnsettledError as error:
            record.fail(error)
        except HandrankError as error:
            record.error = _placed(source.name, line, str(error))
            record.cause, record.problem = UNREADABLE, str(record.error)
        yield record


def _parsed(text: str) -> dict[str, Any]:
    """The compiled parser is quick, and the other words an error as it is for rule files."""
    try:
        return rtoml.loads(text)
    except ValueError:
        return parse_toml(text, InputError)


def _placed(file: str, first_line: int, message: str) -> InputError:
    at = re.search(r" \(at line (\d+), column (\d+)\)", message)
    line, column = (first_line + int(at[1]) - 1, at[2]) if at else (first_line, "1")
    return InputError(f"{file}:{line}:{column}: {message.replace(at[0], '') if at else message}")


def _tables(source: Source) -> Iterator[tuple[int, str | None, Any]]:
    """Each hand's first line, its name in a file of many, and its data or an error."""
    while source.lines():
        first, data = source.line, _next_document(source)
        if isinstance(data, dict) and all(isinstance(table, dict) for table in data.values()):
            yield from ((first, name, table) for name, table in data.items())
        else:
            yield first, None, data


def _next_document(source: Source) -> dict[str, Any] | InputError:
    """Reads up to the next hand's heading, or to the end of a file of one hand."""
    lines: list[bytes] = []
    failures: list[tuple[int, InputError]] = []
    first, size, is_one = source.line, 0, False
    while True:
        line = source.next_line()
        unread = [] if line is None else [line]
        if line is None or (
            lines and not is_one and b"[" in line[:20] and _HEADING.fullmatch(line)
        ):
            try:
                text = "\n".join(map(text_of, lines)).lstrip("\ufeff")
                data = _parsed(text)
            except InputError as error:
                failures.append((len(lines), error))
                # What looked like a heading may be inside an array or a string that is still open.
                is_open = line is not None and "end of document" in str(error)
                if not is_open or len(failures) > _MOST_FALSE_HEADINGS:
                    end, first_error = failures[0]
                    source.put_back(lines[end:] + unread)
                    return first_error
            else:
                is_one, failures = "variant" in data or "actions" in data, []
                if line is None or not is_one:
                    source.put_back(unread)
                    return data
        assert line is not None
        lines.append(line)
        if (size := size + len(line) + 1) > MAX_HISTORY:
            raise LimitError(
                f"{source.name}:{first}:1: one hand history is larger than the limit, "
                f"{MAX_HISTORY:,} bytes"
            )
