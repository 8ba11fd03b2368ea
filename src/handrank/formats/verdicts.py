"""Who won one deal."""

from collections.abc import Mapping, Sequence
from types import MappingProxyType
from typing import NamedTuple

from handrank.engine.engines import Engine


class Verdict(NamedTuple):
    """A seat that is empty has no hand, and scores 0. So does a hand with no low, for low."""

    file: str
    line: int
    engine: Engine
    hands: Sequence[str | None]
    scores: Sequence[int]
    lows: Sequence[int]
    names: Sequence[str] = ()  # of the seats
    kept: Mapping[str, str] = MappingProxyType({})
    history: str | None = None  # how to find it, if it comes from a hand history
    numbers: Sequence[int] = ()  # by which people know the seats, if not 1, 2, ...
    extra: Mapping[str, object] = MappingProxyType({})  # more fields for JSON
    remark: str = ""  # more words for text

    def number(self, seat: int) -> int:
        return self.numbers[seat] if self.numbers else seat + 1

    def category(self, seat: int) -> str | None:
        known = self.hands[seat] is not None
        return self.engine.high.category_name(self.scores[seat]) if known else None
