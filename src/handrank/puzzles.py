"""Small extras that have nothing to do with cards."""

from collections.abc import Iterable
from numbers import Integral

from handrank.errors import HandrankError, quoted

__all__ = ["middle_index"]


def middle_index(numbers: Iterable[int]) -> int:
    """The leftmost index with equal sums on its two sides, or -1.

    >>> middle_index((2, 3, -1, 8, 4))
    3
    """
    if not isinstance(numbers, Iterable):
        raise HandrankError(f"give a sequence of whole numbers, not {quoted(numbers)}")
    values = []
    for index, number in enumerate(numbers):
        if not isinstance(number, int | Integral):
            raise HandrankError(f"item {index} is {quoted(number)}, not a whole number")
        values.append(int(number))
    left, total = 0, sum(values)
    for index, value in enumerate(values):
        if left == total - left - value:
            return index
        left += value
    return -1
