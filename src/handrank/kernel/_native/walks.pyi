from collections.abc import Sequence

from ._types import Progress
from .scoring import Scorer

class Deal:
    def __init__(
        self, high: Scorer, low: Scorer | None, hands: Sequence[bytes], board: bytes, dead: bytes
    ) -> None: ...
    def work(self, ordered: bool, /) -> float: ...
    def count_by_classes(
        self, bands: Sequence[int], ordered: bool, threads: int, progress: Progress
    ) -> tuple[list[int], int]: ...
    def count_by_dealing(
        self, bands: Sequence[int], threads: int, progress: Progress
    ) -> tuple[list[int], int]: ...
    def extreme(
        self, highest: bool, order_from: int, order_to: int, progress: Progress
    ) -> tuple[int, bytes]: ...
