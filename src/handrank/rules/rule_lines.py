"""Finds the line of a rule text that an error is about, by the key that the error carries."""

import re
from collections import deque
from collections.abc import Iterator
from typing import NamedTuple

from handrank.errors import HandrankError
from handrank.rules.toml import plain_lines

_TOKEN = re.compile(
    r'''#[^\n]*|"""(?:\\.|[^\\])*?"{3,5}|'{3}.*?'{3,5}|"(?:\\.|[^"\\\n])*"|'[^'\n]*\''''
    r"""|[\[\]{},=.]|[^\s\[\]{},=.#"']+""",
    re.DOTALL,
)
_KEY_PART = re.compile(r'"[^"]*"|[^.\[\]]+')

# Keys, and places in lists counted from 1, as errors give them.
Path = tuple[str, ...]


class Token(NamedTuple):
    text: str
    line: int


def line_of(error: HandrankError, text: str) -> int | None:
    """Counted from 1. None where the text does not hold the key, as when it is inherited."""
    if not error._key:
        return error._line
    places = list(_places(plain_lines(text)))
    path = tuple(part.strip('"') for part in _KEY_PART.findall(error._key))
    # The value at fault, or else the key, or else the nearest key above it.
    for depth in range(len(path), 0, -1):
        if tokens := [token for at, token in places if at[:depth] == path[:depth]]:
            named = [token for token in tokens if token.text.strip("\"'") == error._value]
            return (named[-1] if named and depth == len(path) else tokens[0]).line
    return None


def _places(text: str) -> Iterator[tuple[Path, Token]]:
    """Each key and value of a valid TOML text, with its path."""
    tokens, line, end = deque[Token](), 1, 0
    for match in _TOKEN.finditer(text):
        line, end = line + text.count("\n", end, match.start()), match.start()
        if not match[0].startswith("#"):
            tokens.append(Token(match[0], line))
    section: Path = ()
    lengths: dict[Path, int] = {}
    while tokens:
        if tokens[0].text != "[":
            yield from _assignment(tokens, section)
            continue
        start = tokens.popleft()
        in_list = tokens[0].text == "[" and tokens.popleft()
        section = _key(tokens)
        if in_list:
            tokens.popleft()
            lengths[section] = lengths.get(section, 0) + 1
            section += (str(lengths[section]),)
        yield section, start


def _key(tokens: deque[Token]) -> Path:
    """Takes a dotted key, and the mark that ends it."""
    parts = [tokens.popleft()]
    while tokens.popleft().text == ".":
        parts.append(tokens.popleft())
    return tuple(part.text.strip("\"'") for part in parts)


def _assignment(tokens: deque[Token], path: Path) -> Iterator[tuple[Path, Token]]:
    start = tokens[0]
    path += _key(tokens)
    yield path, start
    yield from _value(tokens, path)


def _value(tokens: deque[Token], path: Path) -> Iterator[tuple[Path, Token]]:
    start, count = tokens.popleft(), 0
    yield path, start
    if start.text not in ("[", "{"):
        while tokens and tokens[0].text == ".":  # a number's fraction
            tokens.popleft()
            tokens.popleft()
        return
    while tokens[0].text not in ("]", "}"):
        count += 1
        if start.text == "{":
            yield from _assignment(tokens, path)
        else:
            yield from _value(tokens, (*path, str(count)))
        if tokens[0].text == ",":
            tokens.popleft()
    tokens.popleft()
