"""The plain TOML that programs write for PHH, read several times faster than `tomllib` reads it."""

import re
from typing import Any

_CHARACTER = r"[^\x00-\x1f\x7f%s]"
_STRING = "'{}*+'|\"{}*+\"".format(_CHARACTER % "'", _CHARACTER % r'"\\')
_NUMBER = r"-?(?:0|[1-9][0-9]{0,17})(?:\.[0-9]{1,18})?"
_COMMENT = r"#[^\x00-\x08\x0a-\x1f\x7f]*+"
_GAP = rf"(?:[ \t\n]++|{_COMMENT})*+"
_SCALAR = rf"(?:{_STRING}|{_NUMBER}|true|false)"
_LIST = rf"\[{_GAP}(?:{_SCALAR}{_GAP}(?:,{_GAP}|(?=\])))*+\]"
_END = rf" *+(?:{_COMMENT})?(?:\n{_GAP}|\Z)"
_HEADING = re.compile(rf"{_GAP}(?:\[([A-Za-z0-9_-]++)\]{_END})?")
_PAIR = re.compile(rf"([A-Za-z0-9_-]++) *+= *+({_SCALAR}|{_LIST}){_END}")
_ITEM = re.compile(rf"({_SCALAR})|{_COMMENT}")


def plain_toml(text: str) -> dict[str, Any] | None:
    """One table of strings, numbers and flat lists. None for anything else, valid or not."""
    heading = _HEADING.match(text)
    assert heading is not None
    table: dict[str, Any] = {}
    at = heading.end()
    while at < len(text):
        pair = _PAIR.match(text, at)
        if pair is None or pair[1] in table:
            return None
        key, value = pair.groups()
        if value[0] == "[":
            table[key] = [_scalar(item) for item in _ITEM.findall(value) if item]
        else:
            table[key] = _scalar(value)
        at = pair.end()
    return {heading[1]: table} if heading[1] else table


def _scalar(text: str) -> Any:
    if text[0] in "'\"":
        return text[1:-1]
    if text[0] in "tf":
        return text == "true"
    return float(text) if "." in text else int(text)
