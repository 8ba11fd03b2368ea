"""What the compiler makes of a ranking."""

from typing import NamedTuple

from handrank.rules.patterns import MAX_SIZE
from handrank.rules.reference import Judge

SUIT_BITS = 4
SUITS_SHIFT = SUIT_BITS * MAX_SIZE


class Tables(NamedTuple):
    """Arrays, as bytes in this machine's order. Those that a ranking has no use for are empty."""

    keys: bytes  # u64: each class of hands
    values: bytes  # i32: its score or, where ties go by position, its category's strength
    bands: bytes  # i32: each category's lowest score, weakest first, and one past the top
    signatures: bytes  # i64: one after another, from the weakest, with no suits
    signature_ends: bytes  # i64: 0, and then where each ends
    suit_codes: bytes  # i64, for each score: its signature's number from 1, and its `suit_digits`
    reachable: bytes  # a bit for each strength and position
    wild_keys: bytes  # u64, rising: the classes that hold wild cards
    stand_ins: bytes  # for each of those, `size` faces, of which the wild cards' come first
    groups_only_help: bytes  # one byte: the proof that `groups_only_help` describes in a plan


def suit_digits(judge: Judge) -> list[int]:
    """By suit: from 1 for the worst to have."""
    return [value - min(judge.suit_value) + 1 for value in judge.suit_value]
