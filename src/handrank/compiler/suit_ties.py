"""The last stage under `suit_order`: the suits that break a tie, for every hand at once."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from handrank.compiler.hand_classes import FaceRows
from handrank.compiler.tables import SUIT_BITS, suit_digits
from handrank.rules.patterns import MAX_SIZE
from handrank.rules.reference import NO_LOW, Judge, Reading

#: The `suit_places` of each alternative that ties in all but suits. Mostly there is one.
SuitChoices = tuple[tuple[int, ...], ...]


def suit_places(
    judge: Judge, reading: Reading, faces: Sequence[tuple[int, int]]
) -> tuple[int, ...]:
    """Whose suits the reference counts, as places in the hand sorted by rank and highest suit.

    They are the same for every hand of the class.
    """
    if reading.signature == NO_LOW:
        return ()
    ordered = sorted(faces, key=lambda face: (face[0], -judge.suit_height[face[1]]))
    unused: list[tuple[int, int] | None] = [(rank, judge.suit_value[s]) for rank, s in ordered]
    places = []
    for place, value in zip(reading.places, judge.suits_of(reading, faces), strict=True):
        places.append(unused.index((faces[place][0], value)))
        unused[places[-1]] = None
    return tuple(places)


def suit_codes(
    judge: Judge, rows: FaceRows, choices: list[SuitChoices], numbers: NDArray[np.int32]
) -> NDArray[np.int64]:
    """Each row's suits as digits, by the best of `choices[numbers[row]]`."""
    suits, size = len(judge.suit_height), rows.shape[1]
    falling = [suits - 1 - height for height in judge.suit_height]
    sort_key = [rank * suits + step for rank in range(len(judge.names)) for step in falling]
    digit_of = np.array(suit_digits(judge), np.uint8)[np.argsort(falling)]
    digits = np.zeros((len(rows), size + 1), np.uint8)  # the last is for places past the end
    digits[:, :size] = digit_of[np.sort(np.array(2 * sort_key, np.uint8)[rows], axis=1) % suits]
    choices = [*choices, ((),)]  # for the rows that have no category
    counts = np.array(list(map(len, choices)), np.uint8)
    pick = np.minimum if judge.ranking.wins == "low" else np.maximum  # as the reference does
    codes = _codes(digits, [each[0] for each in choices], numbers)
    for turn in range(1, counts.max()):
        more = np.flatnonzero(counts[numbers] > turn)
        places = [each[turn % len(each)] for each in choices]
        codes[more] = pick(codes[more], _codes(digits[more], places, numbers[more]))
    return codes


def _codes(
    digits: NDArray[np.uint8], places: list[tuple[int, ...]], numbers: NDArray[np.int32]
) -> NDArray[np.int64]:
    size = digits.shape[1] - 1
    padded = np.array([[*each, *[size] * (size - len(each))] for each in places], np.uint8)
    codes, every = np.zeros(len(digits), np.int64), np.arange(len(digits))
    for place in range(size):
        codes <<= SUIT_BITS
        codes |= digits[every, padded[numbers, place]]
    codes <<= SUIT_BITS * (MAX_SIZE - size)
    return codes
