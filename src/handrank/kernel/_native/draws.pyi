from collections.abc import Callable, Sequence
from typing import TypeAlias

from ._types import Buffer
from .scoring import Scorer

_Watcher: TypeAlias = Callable[[float], None]

DRAW_WIDTHS: list[int]

class DrawSpace:
    def __init__(
        self, numbers: bytes, supplies: bytes, size: int, unlimited: bool, ordered: bool, /
    ) -> None: ...
    def outcomes(
        self, scorer: Scorer, of_score: Buffer, threads: int, progress: _Watcher, /
    ) -> HandOutcomes: ...
    def part_rows(
        self,
        ranks: Sequence[int],
        suits: Sequence[int],
        labels: Sequence[int],
        threads: int,
        progress: _Watcher,
        /,
    ) -> PartRows: ...

class HandOutcomes:
    def ways(self, progress: _Watcher, /) -> list[int]: ...

class PartRows:
    def distinct_deals(self, threads: int, progress: _Watcher, /) -> DistinctDeals: ...
    def totals(
        self,
        outcomes: HandOutcomes,
        rows: bytes,
        columns: int,
        width: int,
        threads: int,
        progress: _Watcher,
        /,
    ) -> DrawTotals: ...

class DistinctDeals: ...

class DrawTotals:
    def each_hold(self, cards: bytes, dead: bytes, /) -> tuple[list[int], bytes]: ...
    def best_holds(
        self, cards: Buffer, kept: Buffer, threads: int, progress: _Watcher, /
    ) -> None: ...
    def one_draw_earlier(
        self, worth: DrawTotals, threads: int, progress: _Watcher, /
    ) -> DrawTotals: ...
    def over_deals(
        self, deals: DistinctDeals, worth: DrawTotals, threads: int, progress: _Watcher, /
    ) -> bytes: ...
