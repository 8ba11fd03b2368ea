"""What the page asks, checked; and errors that know their field."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from handrank.errors import HandrankError, InputError, LimitError, RuleError, quoted, suggestion
from handrank.rules.game import Game
from handrank.rules.game_reader import built_in_names
from handrank.rules.rule_file import game, game_from_text
from handrank.rules.rule_lines import line_of
from handrank.rules.toml import parse_toml, plain_lines

MAX_FIELD = 20_000

Answer = dict[str, Any]


class FieldError(HandrankError):
    """Its message belongs beside a field of the page, and perhaps at a line of that."""

    def __init__(self, message: str, field: str, line: int | None = None) -> None:
        super().__init__(message)
        self.field, self.line = field, line


@contextmanager
def blame(field: str) -> Iterator[None]:
    try:
        yield
    except FieldError:
        raise
    except HandrankError as error:
        raise FieldError(str(error), field) from None


@dataclass(frozen=True)
class Question:
    fields: dict[str, Any]
    upload: bytes = b""

    @staticmethod
    def read(text: bytes, upload: bytes = b"") -> "Question":
        try:
            fields = json.loads(text)
        except (ValueError, RecursionError):
            fields = None
        if not isinstance(fields, dict):
            raise InputError("the request must be a JSON object")
        return Question(fields, upload)

    def text(self, name: str) -> str:
        return _text(self.fields.get(name, ""), name)

    def texts(self, name: str, most: int) -> list[str]:
        values = self.fields.get(name, [])
        if not isinstance(values, list) or len(values) > most:
            raise InputError(f"{name}: must be a list of at most {most}")
        return [_text(value, f"{name}-{place}") for place, value in enumerate(values)]

    def parts(self, name: str, most: int) -> list["Question"]:
        values = self.fields.get(name, [])
        is_list = isinstance(values, list) and len(values) <= most
        if not is_list or not all(isinstance(value, dict) for value in values):
            raise InputError(f"{name}: must be a list of at most {most} objects")
        return list(map(Question, values))

    def named_texts(self, name: str) -> dict[str, str]:
        values = self.fields.get(name, {})
        if not isinstance(values, dict):
            raise InputError(f"{name}: must be an object")
        return {key: _text(value, f"{name}-{key}") for key, value in values.items()}

    @property
    def game(self) -> Game:
        """From a rule text or a built-in name. It is never a path."""
        rules = self.fields.get("rules")
        if isinstance(rules, str):
            return _game_of_text(rules)
        if (name := self.text("game")) not in built_in_names():
            hint = suggestion(name, built_in_names())
            raise FieldError(f"{quoted(name)} is not a built-in game; {hint}", "game")
        return game(name)


def _text(value: object, field: str) -> str:
    if not isinstance(value, str):
        raise FieldError(f"must be text, not {quoted(value)}", field)
    if len(value) > MAX_FIELD:
        raise FieldError(f"is longer than the limit of {MAX_FIELD:,} characters", field)
    return value


@lru_cache(maxsize=16)
def _game_of_text(text: str) -> Game:
    try:
        return game_from_text(text)
    except (RuleError, LimitError) as error:
        message, line = str(error), line_of(error, text)
        if line and "Unclosed array" in message and (unended := _lacks_comma(text, line)):
            message, line = "a comma is missing at the end of this line", unended
        raise FieldError(message, "game", line) from None


def _lacks_comma(text: str, stopped_at: int) -> int | None:
    """The parser stops at a list's next item. This finds the line before it that a comma mends."""
    lines = plain_lines(text).split("\n")
    mended = "\n".join([*lines[: stopped_at - 1], "," + lines[stopped_at - 1], *lines[stopped_at:]])
    try:
        parse_toml(mended, RuleError)
    except RuleError as error:
        if (error._line or 0) <= stopped_at:
            return None
    written = [at for at, line in enumerate(lines[: stopped_at - 1], 1) if _has_code(line)]
    return written[-1]


def _has_code(line: str) -> bool:
    return bool(line.partition("#")[0].strip())
