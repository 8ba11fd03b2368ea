from collections.abc import Callable
from typing import Any

from ._types import Progress
from .equity import Hands
from .scoring import Scorer

# Bytes of hands, boards and dead cards, each padded with 255; the numbers of rows and of seats.
RowTable = tuple[Any, Any, Any, int, int]

class PairTables:
    @staticmethod
    def of(scorer: Scorer, /) -> PairTables: ...

class RowSolver:
    """For one thread's use. With `facing`, each row's one hand faces a hand of `range`, or any."""

    def __init__(
        self,
        high: Scorer,
        low: Scorer | None,
        facing: bool,
        range: Hands | None,
        power: float,
        bins: int,
        trials: int,
        seed: int,
    ) -> None: ...
    @property
    def work(self) -> float: ...
    @property
    def boards_swept(self) -> int: ...
    def survey(self, table: RowTable, planner: Callable[[list[bytes], bytes], object], /) -> int:
        """Adds to `work`. Returns the first row that cannot be dealt, or -1."""

    def solve(
        self, table: RowTable, first: int, out: Any, threads: int, progress: Progress | None
    ) -> None: ...
