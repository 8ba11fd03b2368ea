from collections.abc import Sequence

from ._types import Buffer, Progress
from .draws import DrawTotals, PartRows

def hold_values(
    worth: DrawTotals,
    parts: PartRows,
    width: int,
    divisors: Sequence[float],
    cards: Buffer,
    values: Buffer,
    threads: int,
    progress: Progress,
    /,
) -> None: ...
