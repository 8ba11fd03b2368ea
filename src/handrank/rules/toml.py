"""TOML from files that may be damaged or hostile."""

import re
import tomllib
from typing import Any

from handrank.errors import HandrankError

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
        raise error(f"is not valid TOML: {str(problem)[-200:]}") from None
