"""Proves, class by class, that groups of suits may be looked at one at a time."""

import numpy as np
from numpy.typing import NDArray

from handrank.compiler.hand_classes import HandClasses, Level, first_of_each
from handrank.compiler.sight import groups_looked_at

Values = NDArray[np.int32]


def partial_views(
    hands: HandClasses, dealt: Level, values: Values
) -> tuple[NDArray[np.uint64], Values] | None:
    """The keys and values of the classes, and of how each looks with no group or only one seen.

    Such a look is worth the least of the classes that have it. The answer is None unless every
    class is worth just the best of its looks: in lowball, a flush makes a hand worse.
    """
    sight = hands.sight
    if not sight.groups:
        return None
    keys, owners = [dealt.keys, hands.keys_of(dealt.rows, 0)], [np.arange(len(values))] * 2
    suited = np.flatnonzero(keys[0] != keys[1])
    rows, counts = dealt.rows[suited], [np.ones(len(values), bool)]
    for place, group in enumerate(sight.groups):
        keys.append(hands.keys_of(rows, groups_looked_at(sight, group)))
        owners.append(suited)
        counts.append(hands.keys_of(rows, 1 << place) != keys[1][suited])
    every_key, owner = np.concatenate(keys), np.concatenate(owners)
    first, which = first_of_each(every_key)
    least = values[owner[first]]
    np.minimum.at(least, which, values[owner])
    looks = len(values) + np.flatnonzero(np.concatenate(counts))
    best = np.zeros_like(values)
    np.maximum.at(best, owner[looks], least[which[looks]])
    if np.array_equal(best, values) and np.array_equal(least[which[: len(values)]], values):
        return every_key[first], least
    return None
