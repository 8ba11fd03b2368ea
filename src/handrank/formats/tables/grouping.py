"""Makes hands of columns that hold a card each."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from handrank.errors import InputError, listed, quoted
from handrank.formats.tables.names import CARD, PLAYER, name_words
from handrank.formats.tables.sheet import Column

_ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh")
_SIDES = ("left", "right", "high", "low")
_NO_OWNERS = {"down", "up", "kicker"}  # `up_1` and `up_2` are two players' cards
# A number, an ordinal, or a letter that stands alone after the start of the name.
_INDEX = re.compile(
    r"\d+(?:(?:st|nd|rd|th)(?![a-z]))?"
    rf"|(?:(?<![A-Za-z])|(?<=[a-z])(?=[A-Z]))(?i:{'|'.join(_ORDINALS + _SIDES)})(?![a-z])"
    r"|(?:(?<=[\d\W_])[A-Za-z]|(?<=[a-z])[A-Z]|(?<=[Cc]ard)[a-z])(?![A-Za-z\d])"
)
_ASK = "list them hand by hand with --columns"

Hands = dict[str, list[int]]  # each owner's columns


class _Reading(NamedTuple):
    """A name with one of its indexes taken for the card's."""

    owner: str
    counts: str  # "card" or "player", where a word beside the index says so


def group_cards(
    columns: Sequence[Column], sizes: Sequence[int], in_order: bool, any_size: bool
) -> tuple[list[list[int]], list[str]]:
    """By their names where those leave no doubt. `in_order` lets their order settle the rest."""
    cards, groupings = [column.place for column in columns], _by_names(columns)
    fitting = [g for g in groupings if {*map(len, g.values())} in ({size} for size in sizes)]
    if len(fitting) == 1 and _NO_OWNERS.isdisjoint(map(str.lower, fitting[0])):
        return list(fitting[0].values()), list(fitting[0])
    size = sizes[0] if len(cards) % sizes[0] == 0 or len(cards) not in sizes else len(cards)
    if len(cards) % size or (groupings and not fitting and not any_size):
        counts = [f"{len(hand)} for {quoted(name)}" for g in groupings for name, hand in g.items()]
        detail = f" ({listed(counts[:5], 'and')})" if counts else ""
        raise InputError(
            f"{len(cards)} card columns make no equal hands of this game{detail}; "
            f"{_ASK} and --hand-size, and name a board with --board-columns"
        )
    if not (in_order or size in (1, len(cards)) or _is_one_series(columns, size)):
        raise InputError(f"the names do not say which card columns make a hand; {_ASK}")
    seats = [cards[start : start + size] for start in range(0, len(cards), size)]
    return seats, [str(seat) for seat in range(1, len(seats) + 1)]


def _is_one_series(columns: Sequence[Column], size: int) -> bool:
    """Such as `c1` to `c10`, `A` to `J`, or no names at all."""
    names = [column.name.text for column in columns]
    if all(len(name) <= 1 for name in names) or len(set(names)) == 1:
        return True
    if len(set(names[:size])) < size:  # `card1, card1, card2, card2` goes round the table
        return False
    series = {column.name.series for column in columns}
    return len(series) == 1 and series.pop().count("#") == 1


def _readings(name: str) -> list[_Reading]:
    found = []
    for index in _INDEX.finditer(name):
        before, after = name[: index.start()], name[index.end() :]
        # An ordinal counts the word after it, and a number the word before.
        is_ordinal = len(index[0]) > 1 and not index[0].isdigit()
        word = "".join(name_words(after)[:1] if is_ordinal else name_words(before)[-1:])
        counts = "card" if word in CARD else "player" if word in PLAYER else ""
        if counts == "card" and not is_ordinal:
            before = re.sub(rf"(?i){word}[\W_]*$", "", before)
        found.append(_Reading((before + after).strip(" _-.:#"), counts))
    return found


def _by_names(columns: Sequence[Column]) -> list[Hands]:
    """Every grouping that the names allow. Each drops from a name the index of the card."""
    names, choices = [column.name.text for column in columns], []
    for name in names:
        readings = _readings(name)
        # The number in `hero1` can only be the card's, but that in `erste_p1` is the player's.
        if len(readings) > 1 or re.search(r"(?i)[\W_](p|player|seat)[\W_]*\d", name):
            readings = [reading for reading in readings if reading.counts != "player"]
        marked = [reading for reading in readings if reading.counts == "card"]
        # In `card1_2`, either number may be the player's.
        is_plain = bool(marked) and (not marked[0].owner.isdigit() or "." in name)
        choices.append((marked[:1] if is_plain else readings) or [_Reading(name, "")])
    groupings: list[Hands] = []
    # Names that are only indexes, such as `1a`, put the hand's first.
    is_bare = all(re.fullmatch(r"\d+[\W_]*\w", name) for name in names)
    for place in (-1,) if is_bare else (-1, 0):
        hands: Hands = {}
        for column, readings in zip(columns, choices, strict=True):
            hands.setdefault(readings[place].owner, []).append(column.place)
        is_new = all(list(hands.values()) != list(other.values()) for other in groupings)
        if 1 < len(hands) < len(columns) and is_new:
            groupings.append(hands)
    return groupings
