"""TOML from files that may be damaged or hostile."""

import re
import tomllib
from collections.abc import Sequence
from typing import Any

from handrank.errors import HandrankError, RuleError, key_error, quoted

# The parser takes time and memory quadratic in the parts of a dotted key.
_LONG_KEY = (
    r"""(?m)(?:^|[{,])[ \t\[]{0,99}+(?:(?:[\w-]++|"[^"\n]*+"|'[^'\n]*+')[ \t]*+\.[ \t]*+){100}"""
)


def plain_lines(text: str) -> str:
    return text.lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n")


def parse_toml(text: str, error: type[HandrankError]) -> dict[str, Any]:
    try:
        if text.count(".") > 500 and re.search(_LONG_KEY, text):
            raise RecursionError
        return tomllib.loads(text)
    except RecursionError:
        raise error("is nested too deeply") from None
    except ValueError as problem:
        failure = error(f"is not valid TOML: {str(problem)[-200:]}")
        # Before Python 3.14 the parser tells the line only in its message, or says "at end".
        at = re.search(r"\(at line (\d+), column \d+\)$", str(problem))
        failure._line = int(at[1]) if at else text.rstrip().count("\n") + 1
        raise failure from None


def merged_lines(lines: Sequence[str]) -> dict[str, Any]:
    """Reads each by itself, so that several may add to one table however they write it."""
    merged: dict[str, Any] = {}
    for line in lines:
        try:
            table = parse_toml(plain_lines(line), RuleError)
        except RuleError as error:
            raise RuleError(
                f"{quoted(line)} {error}; write a key and its value, with text in quotes that "
                "the shell will keep, as in \"ranking.ties = 'groups'\""
            ) from None
        _merge(merged, table, "")
    return merged


def _merge(merged: dict[str, Any], table: dict[str, Any], prefix: str) -> None:
    for key, value in table.items():
        earlier = merged.setdefault(key, value)
        if earlier is value:
            continue
        if isinstance(earlier, dict) and isinstance(value, dict):
            _merge(earlier, value, f"{prefix}{key}.")
        elif repr(earlier) != repr(value):
            both = f"{quoted(earlier)} and {quoted(value)}"
            raise key_error(prefix + key, f"is given twice, as {both}; give it once")
