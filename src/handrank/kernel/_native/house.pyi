from collections.abc import Sequence

from ._types import Progress
from .scoring import Scorer

class HouseStage:
    def __init__(
        self,
        board: int,
        seen: int,
        stored: bool,
        positions: Sequence[Sequence[tuple[int, int]]],
        exits: int,
        so_far: Scorer | None,
    ) -> None: ...

class HouseGame:
    def __init__(
        self,
        player: Scorer,
        dealer: Scorer | None,
        qualifier: int,
        bands: Sequence[int],
        nets: Sequence[int],
        stages: Sequence[HouseStage],
        suits_swapped: int,
        wide: bool,
    ) -> None: ...
    def solve(
        self,
        own: bytes,
        board: bytes,
        seen: bytes,
        dead: bytes,
        listed: int,
        tallying: bool,
        threads: int,
        progress: Progress,
    ) -> tuple[list[int], list[int], list[tuple[bytes, bytes, bytes, bytes]]]: ...

def already_makes(scorer: Scorer, own: bytes, board: bytes, need: int, /) -> bool: ...
