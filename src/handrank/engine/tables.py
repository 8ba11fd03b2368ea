"""What the compiler makes of a ranking, and how the kernel is shown a deck."""

from typing import NamedTuple

from handrank.cards.deck import Deck, catalog
from handrank.engine import _native
from handrank.rules.patterns import MAX_SIZE
from handrank.rules.reference import Judge, Signature

_DIGIT_BITS = 6
_DIGIT_MASK = (1 << _DIGIT_BITS) - 1
STRENGTH_SHIFT = _DIGIT_BITS * MAX_SIZE


class Tables(NamedTuple):
    """Arrays, as bytes in this machine's order."""

    keys: bytes  # u64: each class of hands
    values: bytes  # i32: its score or, where ties go by position, its category's strength
    codes: bytes  # i64: each score's signature; empty where ties go by position
    reachable: bytes  # a bit for each strength and sequence of faces; else empty
    bands: bytes  # i32: each category's lowest score, weakest first, and one past the top
    suits_only_help: bytes  # one byte


def encode_signature(judge: Judge, signature: Signature) -> int:
    """One integer, in the same order as the signatures."""
    code = signature[0]
    for value in signature[1:]:
        digit = judge.sign * value - judge.lowest + 1
        code = code << _DIGIT_BITS | (digit if judge.sign > 0 else _DIGIT_MASK - digit)
    return code << _DIGIT_BITS * (MAX_SIZE + 1 - len(signature))


def decode_signature(judge: Judge, code: int) -> Signature:
    shifts = range(STRENGTH_SHIFT - _DIGIT_BITS, -1, -_DIGIT_BITS)
    digits = [digit for shift in shifts if (digit := code >> shift & _DIGIT_MASK)]
    if judge.sign < 0:
        digits = [_DIGIT_MASK - digit for digit in digits]
    return (code >> STRENGTH_SHIFT, *(judge.sign * (d - 1 + judge.lowest) for d in digits))


def face_levels(judge: Judge) -> list[int]:
    """The levels of the deck's own faces, worst first: the digits of a positional tie."""
    levels = range(-1 if judge.deck.jokers else 0, len(judge.names))
    return list(levels)[:: judge.sign]


def native_deck(deck: Deck) -> _native.Deck:
    cards = [
        (number, rank, suit, catalog(deck).supply[number], number in catalog(deck).wild_numbers)
        for number, (rank, suit) in catalog(deck).face.items()
    ]
    return _native.Deck(len(deck.ranks), catalog(deck).suit_count, catalog(deck).unlimited, cards)


def face_deck(deck: Deck) -> _native.Deck:
    """Every face that a wild card may stand for, numbered rank * suits + suit, then one wild."""
    ranks, suits = len(deck.ranks), catalog(deck).suit_count
    cards = [(n, n // suits, n % suits, 1, n == ranks * suits) for n in range(ranks * suits + 1)]
    return _native.Deck(ranks, suits, True, cards)


def classifier(judge: Judge, deck: _native.Deck) -> _native.Classifier:
    named = bool(judge.card_patterns)
    return _native.Classifier(deck, 0 if named else judge.suits_seen_at, named)
