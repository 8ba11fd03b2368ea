"""Frozen dataclasses whose fields are worked out when they are first read."""

from dataclasses import MISSING, fields
from typing import Any, TypeVar

from handrank.display.report import Printable

Result = TypeVar("Result", bound="OnDemand")

_set = object.__setattr__


class OnDemand(Printable):
    """A base for results of which callers mostly read one cheap field.

    `Result._of(source)` makes one whose fields are the source's attributes of the same names. To
    its user it is the plain dataclass: `vars`, copies and pickles hold every field, and no more.
    """

    __slots__ = ("_source",)
    _source: Any

    @classmethod
    def _of(cls: type[Result], source: object) -> Result:
        result = object.__new__(cls)
        _set(result, "_source", source)
        return result

    @property
    def __dict__(self) -> dict[str, Any]:  # type: ignore[override]
        stored: dict[str, Any] = super().__dict__
        names = [field.name for field in fields(self)]  # type: ignore[arg-type]
        # Once whole and in the dataclass's order it is left alone, as someone may be reading it.
        if hasattr(self, "_source") and list(stored) != names:
            for name in names:
                value = getattr(self, name)
                stored.pop(name, None)
                stored[name] = value
        return stored

    def __getstate__(self) -> dict[str, Any]:
        return self.__dict__


class _FromSource:
    """Stands in for a field until the result has a value of its own for it."""

    def __init__(self, name: str) -> None:
        self._name = name

    def __get__(self, result: OnDemand | None, kind: type) -> Any:
        if result is None:
            raise AttributeError(f"type object {kind.__name__!r} has no attribute {self._name!r}")
        value = getattr(result._source, self._name)
        _set(result, self._name, value)
        return value


def fields_on_demand(kind: type[Result]) -> type[Result]:
    """Goes above `@dataclass`. Fields that have a default keep it."""
    for field in fields(kind):  # type: ignore[arg-type]
        if field.default is MISSING:
            setattr(kind, field.name, _FromSource(field.name))
    return kind
