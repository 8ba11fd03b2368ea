"""A class of hands, such as `AKs` or `AAKKds`, as the key of a mapping."""

import re

from handrank.analysis.ranges.patterns import numbering
from handrank.analysis.ranges.terms import TermReader
from handrank.errors import HandrankError
from handrank.kernel import native
from handrank.rules.game import Game

_SEVERAL_CLASSES = re.compile(r"[-–+%,;:!]")


def hands_of_class(key: object, game: Game, size: int) -> native.Hands | None:
    """None unless the key is one token of range text that spells out every card of a hand."""
    if not isinstance(key, str) or _SEVERAL_CLASSES.search(key):
        return None
    try:
        term = TermReader(game).read(key.strip())
        if term.written != size or term.only_size not in (0, size):
            return None
        return numbering(game.deck).hands(size, term.patterns) or None
    except HandrankError:
        return None
