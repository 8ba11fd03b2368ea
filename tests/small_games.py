"""Games with odd rules that are small enough for brute force over every deal."""

from collections import Counter
from dataclasses import replace
from functools import cache

import handrank as hr
from tests.support import Reference

_CATEGORIES = [
    hr.Category("flush", hr.Suited(3)),
    hr.Category("three", hr.Groups(3)),
    hr.Category("pair", hr.Groups(2)),
    hr.Category("high card"),
]
_RED = hr.Category("red", hr.InSuits("h", "d"))


def _game(deck, categories=_CATEGORIES, hole=2, board=2, **keys):
    return hr.Game(
        name="small",
        deck=deck,
        ranking=hr.Ranking(categories, size=3),
        hole=hole,
        board=board,
        **keys,
    )


_PLAIN = hr.Deck("JQKA", "dhs")
_LOW = replace(hr.game("omaha-hi-lo").low, size=3, categories=_CATEGORIES[1:], qualifier="Q")
SMALL = {
    "plain": _game(_PLAIN),
    "red": _game(hr.Deck("QKA"), [_RED, *_CATEGORIES]),
    "jokers": _game(hr.Deck("QKA", "dhs", jokers=2)),
    "wild": _game(hr.Deck("JQKA", "dhs", wild="J")),
    "copies": _game(hr.Deck("QKA", "hs", copies=2)),
    "uneven": _game(hr.Deck("QKA", "dhs", counts={"As": 3, "Qd": 0, "Qh": 0})),
    "unlimited": _game(hr.Deck("QKA", "hs", copies="unlimited")),
    "three own": _game(hr.Deck("QKA"), hole=3, use_hole=2),
    "hi-lo": _game(_PLAIN, low=_LOW),
}


@cache
def reference_of(name):
    reference = Reference(SMALL[name])
    reference.signature = cache(reference.signature)
    return reference


def hands_left(reference, gone, size):
    """Each different hand, with its cards rising, and its ways."""
    return Counter(bytes(sorted(hand)) for hand in reference.draws(gone, size))
