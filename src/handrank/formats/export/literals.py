"""Values as source text. It is all ASCII, and no name from a rule file can break out of it."""

import json
import re
from collections.abc import Iterable
from typing import Any

import numpy as np
from numpy.typing import NDArray

# These could close a comment or a script element, or make a trigraph or a compiler's directive.
_RISKY = re.compile(r"[*<?@]")


def json_text(value: Any, indent: str = "") -> str:
    """With a line for each field, each item of a list of objects, and each row of an array."""
    inner = indent + "  "
    if isinstance(value, np.ndarray):
        return f"[\n{number_rows(value)}\n{indent}]"
    if isinstance(value, dict):
        lines = [f'{inner}"{key}": {json_text(item, inner)}' for key, item in value.items()]
        return "{\n" + ",\n".join(lines) + f"\n{indent}}}"
    if isinstance(value, list) and value and isinstance(value[0], dict):
        has_table = any(isinstance(field, np.ndarray) for field in value[0].values())
        lines = [inner + (json_text(item, inner) if has_table else one_line(item)) for item in value]
        return "[\n" + ",\n".join(lines) + f"\n{indent}]"
    return one_line(value)


def one_line(value: Any) -> str:
    """JSON that is also safe in a comment, and as a literal of JavaScript."""
    return _RISKY.sub(lambda match: f"\\u{ord(match[0]):04x}", json.dumps(value))


def number_rows(table: NDArray[np.integer[Any]]) -> str:
    return ",\n".join(",".join(map(str, row.tolist())) for row in table)


def javascript_string(text: str) -> str:
    """Of ASCII text. Its lines stay lines in the source, and run together in the string."""
    return "'" + text.replace("\\", "\\\\").replace("'", "\\'").replace("\n", "\\\n") + "'"


def c_string(text: str) -> str:
    """In UTF-8. An octal escape has three digits, so it cannot swallow the character after it."""
    escaped = re.sub(rb"[^\w ,.+'()-]", lambda match: b"\\%03o" % ord(match[0]), text.encode())
    return f'"{escaped.decode()}"'


def c_items(items: Iterable[object], in_a_line: int) -> str:
    """What stands between the braces of an array."""
    texts = list(map(str, items))
    starts = range(0, len(texts), in_a_line)
    return ",\n".join("    " + ", ".join(texts[start : start + in_a_line]) for start in starts)
