"""How large a table would be, worked out before any of it is made."""

from collections.abc import Iterable
from itertools import accumulate


def multiset_counts(supplies: Iterable[int], most: int) -> list[int]:
    """By size, up to `most`: the multisets of kinds, with no more of each than its supply."""
    counts = [1] + [0] * most
    for supply in supplies:
        sums = list(accumulate(counts))
        counts = [sums[n] - (sums[n - supply - 1] if n > supply else 0) for n in range(most + 1)]
    return counts


def count_in_group(inside: Iterable[int], outside: Iterable[int], need: int, size: int) -> int:
    """The multisets of `size` that take at least `need` from the first supplies."""
    within, without = multiset_counts(inside, size), multiset_counts(outside, size)
    return sum(within[count] * without[size - count] for count in range(need, size + 1))
