"""What the frozen dataclasses of the rules share: checked fields, and small pickles."""

from collections.abc import Iterable, Sequence
from dataclasses import fields
from typing import Any

from handrank.errors import key_error, quoted, suggestion


class Value:
    """Pickles as its arguments, without anything that it has cached."""

    def __reduce__(self) -> tuple[Any, ...]:
        arguments = {field.name: getattr(self, field.name) for field in fields(self)}  # type: ignore[arg-type]
        return rebuild, (type(self), arguments)

    @classmethod
    def _unpickled(cls, arguments: dict[str, Any]) -> "Value":
        """An earlier release's pickle lacks the fields that were added since."""
        return cls(**arguments)

    def _set(self, **values: object) -> None:
        for name, value in values.items():
            object.__setattr__(self, name, value)


def rebuild(kind: type[Value], arguments: dict[str, Any]) -> Value:
    return kind._unpickled(arguments)


def check_choice(value: object, choices: Sequence[str], key: str) -> None:
    if not isinstance(value, str) or value not in choices:
        raise key_error(key, f"cannot be {quoted(value)}; {suggestion(value, choices)}")


def check_flag(value: object, key: str) -> None:
    if not isinstance(value, bool):
        raise key_error(key, f"must be true or false, not {quoted(value)}")


def check_label(value: object, key: str) -> None:
    if not isinstance(value, str) or not value.strip() or len(value) > 100:
        raise key_error(key, f"must be text of 1 to 100 characters, not {quoted(value)}")
    if not value.isprintable():
        raise key_error(key, f"must be one line of plain text, not {quoted(value)}")


def names_of(values: object, key: str) -> tuple[str, ...]:
    """Names of ranks or suits. A whole number stands for its digits."""
    if not isinstance(values, Iterable) or isinstance(values, dict | set | frozenset):
        raise key_error(key, f'must be a list such as ["J", "Q"], not {quoted(values)}')
    names = tuple(str(v) if type(v) is int and abs(v) < 10**12 else v for v in values)
    for name in names:
        if not isinstance(name, str):
            raise key_error(key, f'must hold names such as "J", not {quoted(name)}')
    return names
