"""The patterns of a range made from two others, where they follow simply. They keep `str()` short.

In a recipe the last pattern that a hand fits gives its weight. None is a recipe that is not known.
"""

from collections.abc import Sequence

from handrank.analysis.ranges.patterns import HandPattern, Numbering

Recipe = Sequence[HandPattern] | None

_LONGEST = 2_000


def worth_keeping(recipe: Recipe) -> Recipe:
    return recipe if recipe is not None and len(recipe) <= _LONGEST else None


def _outweighs(heavy: Sequence[HandPattern], other: Sequence[HandPattern]) -> bool:
    """Whether all its hands have one weight, which none of the other's passes."""
    weights = {pattern.weight for pattern in heavy}
    return len(weights) == 1 and all(p.weight <= heavy[0].weight for p in other)


def higher(deck: Numbering, first: Recipe, second: Recipe) -> Recipe:
    if first is None or second is None:
        return None
    for light, heavy in ((first, second), (second, first)):
        if _outweighs(heavy, light):
            return [*light, *heavy]
    return None


def lower(deck: Numbering, first: Recipe, second: Recipe) -> Recipe:
    if first is None or second is None or len(first) * len(second) > _LONGEST:
        return None
    for light, heavy in ((first, second), (second, first)):
        if _outweighs(heavy, light):
            return [both for a in light for b in heavy if (both := deck.both(a, b))]
    return None


def without(deck: Numbering, first: Recipe, second: Recipe) -> Recipe:
    if first is None or second is None or not all(pattern.weight for pattern in second):
        return None
    return [*first, *(pattern.weighing(0) for pattern in second)]
