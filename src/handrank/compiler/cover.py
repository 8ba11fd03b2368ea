"""Few narrow rows that hold, between them, every subset of a wide one."""

from functools import cache
from itertools import combinations


@cache
def cover(width: int, narrow: int, size: int) -> list[tuple[int, ...]]:
    """Choices of `narrow` places, with every choice of `size` in one of them. It is greedy."""
    if narrow == size:
        return list(combinations(range(width), size))
    bit_of = {places: 1 << n for n, places in enumerate(combinations(range(width), size))}
    holds = {
        places: sum(map(bit_of.__getitem__, combinations(places, size)))
        for places in combinations(range(width), narrow)
    }
    chosen, missing = [], (1 << len(bit_of)) - 1
    while missing:
        gains = {places: (held & missing).bit_count() for places, held in holds.items()}
        chosen.append(max(gains, key=gains.__getitem__))
        missing &= ~holds[chosen[-1]]
    return chosen
