"""Warns of a pattern written in Python that cannot be doing what its author meant."""

from contextlib import suppress

import numpy as np
from numpy.typing import NDArray

from handrank.cards.deck import catalog
from handrank.compiler.hand_classes import FaceRows
from handrank.display.notes import warn
from handrank.rules.ranking import is_positional
from handrank.rules.reference import Judge
from handrank.rules.written import Asker

_SORTED = "cards come sorted from low to high, so it cannot see the order dealt"


def warn_of_slips(judge: Judge, rows: FaceRows, strengths: NDArray[np.int64]) -> None:
    """`rows` are the classes of hand that can be dealt, and `strengths` their categories."""
    strength_of = {
        asker: matcher.strength for matcher in judge.matchers for asker in matcher.askers
    }
    for asker, strength in strength_of.items():
        taken = rows[strengths == strength]
        # A low that does not qualify has no strength, whatever its category.
        is_empty = not len(taken) and not judge.ranking.qualifier
        if is_empty or not asker.has_matched:
            warn(_no_match(judge, asker))
        elif len(taken) and _all_of_one_rank(judge, taken) and _looks_for_order(judge, asker):
            warn(
                f"the pattern of the category {asker.category!r} matches only hands that are "
                f"all of one rank: {_SORTED}"
            )


def _no_match(judge: Judge, asker: Asker) -> str:
    if asker.has_matched:
        return (
            f"the pattern of the category {asker.category!r} matches no hand that the rest of the "
            f"rules leave to it; the categories above it may take them all, or note that {_SORTED}"
        )
    return (
        f"the pattern of the category {asker.category!r} matches no hand. Likely causes: ranks are "
        f"strings, such as {judge.names[0]!r}, in a tuple, which equals no list; {_SORTED}; "
        "`return` is missing; or the categories above it take all its hands"
    )


def _all_of_one_rank(judge: Judge, rows: FaceRows) -> bool:
    """Whether that holds for every row, leaving wild cards aside."""
    ranks = rows // catalog(judge.deck).suit_count
    is_wild = ranks >= len(judge.names)
    return bool(((ranks == ranks[:, :1]) | is_wild).all())


def _looks_for_order(judge: Judge, asker: Asker) -> bool:
    """Whether, in a game where order counts, it would take a hand like 1 2 2 2 1 if shown one."""
    size = judge.ranking.size
    if not is_positional(judge.ranking) or size < 3 or len(judge.names) < 2:
        return False
    [outer] = asker.shown([(0, 0)])
    [inner] = asker.shown([(1, 0)])
    with suppress(Exception):  # it may rightly rely on sorted cards
        return asker.matches((outer, *[inner] * (size - 2), outer))
    return False
