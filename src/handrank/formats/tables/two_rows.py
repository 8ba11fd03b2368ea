"""Makes one row of names of a header that has two."""

from collections import Counter
from collections.abc import Sequence
from itertools import pairwise

from handrank.cards.deck import Deck
from handrank.formats.tables.cells import look_at
from handrank.formats.tables.names import Name


def stacked(deck: Deck, upper: list[str], lower: list[str], cards: Sequence[int]) -> list[str]:
    """Empty if the upper row is a title, or the lower one data. `cards` are the places of those.

    A lower name counts only where no other column has it. So `Ann` holds over `card 1` and
    `card 2`, which stand under `Bob` too, but `Players` gives way to `Ann` and `Bob`.
    """
    width = max(len(upper), len(lower), cards[-1] + 1)
    upper, lower = (row + [""] * (width - len(row)) for row in (upper, lower))
    spans = list(pairwise([*(place for place, name in enumerate(upper) if name), width]))
    if len(spans) < 2 or all(upper[cards[0] : cards[-1] + 1]):
        return []
    looks = [look_at(deck, lower[place]) for place in cards if lower[place]]
    if not looks or any(look.unknown or (look.attempted and look.length > 1) for look in looks):
        return []
    # A title neither names the board, nor has the same words under two of its cells.
    groups = [tuple(filter(None, lower[start:end])) for start, end in spans if end - start > 1]
    firsts = [group[0] for group in groups if group]
    if len(set(firsts)) == len(firsts) and not any(Name(name).streets for name in upper):
        return []
    counts = Counter(lower)
    own = [name if counts[name] == 1 and not name.isdigit() else "" for name in lower]
    names = [above or below for above, below in zip(upper, own, strict=True)]
    for start, end in spans:
        if own[start] and any(own[start + 1 : end]):
            names[start] = own[start]
    return names
