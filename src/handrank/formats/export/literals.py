"""Values as source text. It is all ASCII, and no name from a rule file can break out of it."""

import json
import re
from collections.abc import Iterable
from typing import Any

import numpy as np
from numpy.typing import NDArray

# These could close a comment or a script element, or make a trigraph or a compiler's directive.
_RISKY = re.compile(r"[*<?@]")
_CHUNK = 1 << 18


class Source(str):
    """Text that is written as it is."""


def json_text(value: Any, indent: str = "") -> str:
    """With a line for each field, and for each item of a list of objects."""
    inner = indent + "  "
    if isinstance(value, Source):
        return value
    if isinstance(value, dict):
        lines = [f'{inner}"{key}": {json_text(item, inner)}' for key, item in value.items()]
        return "{\n" + ",\n".join(lines) + f"\n{indent}}}"
    if isinstance(value, list) and value and isinstance(value[0], dict):
        has_table = any(isinstance(field, Source) for field in value[0].values())
        lines = [
            inner + (json_text(item, inner) if has_table else one_line(item)) for item in value
        ]
        return "[\n" + ",\n".join(lines) + f"\n{indent}]"
    return one_line(value)


def one_line(value: Any) -> str:
    """JSON that is also safe in a comment, and as a literal of JavaScript."""
    return _RISKY.sub(lambda match: f"\\u{ord(match[0]):04x}", json.dumps(value))


def number_rows(table: NDArray[np.integer[Any]]) -> str:
    return ",\n".join(",".join(map(str, row.tolist())) for row in table)


def base_32(table: NDArray[np.int32]) -> str:
    """Most numbers in one character, as `unpack` in the module's template reads them."""
    shifts, parts = np.arange(30, -1, -5, dtype=np.int32), []
    for rows in np.array_split(table, 1 + table.size // _CHUNK):
        counts = np.where(rows < 0, -2 * rows - 1, 2 * rows).reshape(-1, 1)
        characters = (counts >> shifts) % 32 + np.where(shifts, ord(";"), ord("_"))
        needed = (counts >> shifts > 0) | (shifts == 0)
        parts.append(characters[needed].astype(np.uint8).tobytes().decode())
    return "".join(parts)


def c_string(text: str) -> str:
    """In UTF-8. An octal escape has three digits, so it cannot swallow the character after it."""
    escaped = re.sub(rb"[^\w ,.+'()-]", lambda match: b"\\%03o" % ord(match[0]), text.encode())
    return f'"{escaped.decode()}"'


def c_items(items: Iterable[object], in_a_line: int) -> str:
    """What stands between the braces of an array."""
    texts = list(map(str, items))
    starts = range(0, len(texts), in_a_line)
    return ",\n".join("    " + ", ".join(texts[start : start + in_a_line]) for start in starts)
