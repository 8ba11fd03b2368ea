"""Reads games from rule files, which are data and never run code."""

from __future__ import annotations

import os
from collections.abc import Mapping
from functools import cache
from typing import TYPE_CHECKING, Any

from handrank.cards.encoding import decode, wide_encoding
from handrank.errors import (
    HandrankError,
    LimitError,
    RuleError,
    key_error,
    located,
    quoted,
    reworded,
    suggestion,
)
from handrank.rules.keys import TOP_KEYS, check_keys
from handrank.rules.sections import MAX_DEPTH, Finder, game_arguments, other_game
from handrank.rules.toml import parse_toml, plain_lines

if TYPE_CHECKING:
    from handrank.rules.game import Game

MAX_BYTES = 100_000
_GAMES = os.path.join(os.path.dirname(os.path.dirname(__file__)), "games")


@cache
def built_in_names() -> tuple[str, ...]:
    return tuple(sorted(name[:-5] for name in os.listdir(_GAMES) if name.endswith(".toml")))


class GameReader:
    """It is handed the class `Game`, whose own methods need a reader."""

    def __init__(self, make: type[Game]) -> None:
        self._make = make
        self.built_in = cache(lambda name: self._read(os.path.join(_GAMES, name + ".toml"), ()))

    def find(
        self, reference: str | os.PathLike[str], folder: str = "", chain: tuple[str, ...] = ()
    ) -> Game:
        """By a name or a path. `chain` has the files that lead here, each extending the next."""
        if reference in built_in_names():
            return self.built_in(str(reference))
        name = os.fsdecode(reference)
        path = os.path.join(folder, name)
        is_path = name.endswith(".toml") or os.sep in name or (name and os.path.exists(path))
        if not is_path:
            raise RuleError(f"unknown game {quoted(name)}; {suggestion(name, built_in_names())}")
        found = self._read(path, chain)
        return found if chain else _covered(found)

    def from_text(self, text: str, name: str) -> Game:
        _check_size(len(text.encode(errors="replace")))
        return _covered(self._build(_parse(text), name, "", self._only_built_in))

    def changed(self, base: Game, sections: Mapping[str, Any]) -> Game:
        """The game that a rule file with these sections would state, if it extended `base`."""
        if "extends" in sections:
            raise key_error("extends", f"has no meaning here, as these rules extend {base.name}")
        data = _as_toml_gives(sections)
        check_keys(data, TOP_KEYS, "")
        return _covered(self._make(**game_arguments(base, data, base.name, self.find)))

    def _only_built_in(self, name: str) -> Game:
        if name not in built_in_names():
            hint = suggestion(name, built_in_names())
            raise RuleError(f"{quoted(name)} is not a built-in game; {hint}")
        return self.built_in(name)

    def _read(self, path: str, chain: tuple[str, ...]) -> Game:
        text = ""
        try:
            text = _load_text(path)
            data = _parse(text)
            real = os.path.realpath(path)
            if real in chain:
                names = [os.path.basename(link) for link in (*chain[chain.index(real) :], real)]
                raise RuleError(
                    f"a cycle of extends: {' → '.join(names)}; end it at a built-in game"
                )
            if len(chain) == MAX_DEPTH:
                raise LimitError(f"{path}: extends: goes past the limit of {MAX_DEPTH} files deep")
            folder, name = os.path.split(path)
            return self._build(
                data,
                os.path.splitext(name)[0][:100],
                "" if folder == _GAMES else path,
                lambda other: self.find(other, folder, (*chain, real)),
            )
        except RuleError as error:
            raise located(_with_line(error, text), path) from None

    def _build(self, data: dict[str, Any], name: str, source: str, find: Finder) -> Game:
        check_keys(data, TOP_KEYS, "")
        base = other_game(data["extends"], "extends", find) if "extends" in data else None
        return self._make(**game_arguments(base, data, name, find), _source=source)


def _covered(found: Game) -> Game:
    # Imported here, because a built-in game needs no check and a command must start quickly.
    from handrank.rules.coverage import check_coverage

    check_coverage(found)
    return found


def _as_toml_gives(value: Any) -> Any:
    """With any kind of mapping as a dict, and tuples and ranges as lists."""
    if isinstance(value, Mapping):
        return {key: _as_toml_gives(item) for key, item in value.items()}
    if isinstance(value, list | tuple | range):
        return [_as_toml_gives(item) for item in value]
    return value


def _with_line(error: HandrankError, text: str) -> HandrankError:
    """An error in a file that this one names has told its own line."""
    from handrank.rules.rule_lines import line_of

    line = error._key not in ("", "extends", "low.like") and line_of(error, text)
    return reworded(error, f"{error} (line {line})") if line else error


def _load_text(path: str) -> str:
    try:
        with open(path, "rb") as file:
            data = file.read(MAX_BYTES + 1)
    except (OSError, ValueError) as error:
        raise RuleError(str(getattr(error, "strerror", None) or error).lower()) from None
    _check_size(len(data))
    codec = wide_encoding(data)
    return data.decode(codec, "replace") if codec else decode(data)


def _check_size(size: int) -> None:
    if size > MAX_BYTES:
        raise RuleError(f"is larger than the limit for a rule file, {MAX_BYTES:,} bytes")


def _parse(text: str) -> dict[str, Any]:
    return parse_toml(plain_lines(text), RuleError)
