"""Finds few patterns for a set of hands whose origin is not known."""

from collections import Counter
from collections.abc import Callable, Iterable
from functools import cache
from math import prod

from handrank.analysis.ranges.patterns import (
    SHAPES,
    HandPattern,
    Numbering,
    by_card,
    each_hand,
    falling,
)
from handrank.cards.deck import catalog
from handrank.kernel import native

Ranks = tuple[int, ...]

_NO_HANDS = -1.0  # in place of a weight, where the deck has no hand to disagree
_MOST_CARDS_FOR_SHAPES = 64  # all their hands of four are listed


def cover(deck: Numbering, hands: native.Hands, most: int) -> list[HandPattern]:
    """The widest patterns of ranks that are held whole, then suit shapes, then single hands.

    Cards that no hand holds may be taken out at the end, so that a board breaks up no class.
    Gives none if it would take more than `most`.
    """
    cards = hands.cards(0, len(hands))
    absent = [card for card in catalog(deck.deck).supply if card not in cards]
    patterns = _cover_without(deck, hands, absent, most)
    if not absent:
        return patterns
    return _cover_without(deck, hands, [], len(patterns) or most) or patterns


def _cover_without(
    deck: Numbering, hands: native.Hands, absent: list[int], most: int
) -> list[HandPattern]:
    copies = {
        card: hands.size if deck.unlimited else count
        for card, count in catalog(deck.deck).supply.items()
        if card not in absent
    }
    patterns, rest = _by_ranks(deck, hands, copies)
    if hands.size == 4 and deck.deck.suits and len(rest) and len(copies) <= _MOST_CARDS_FOR_SHAPES:
        shaped, rest = _by_shapes(deck, hands, rest, copies)
        patterns += shaped
    out = [HandPattern((card,), weight=0) for card in reversed(absent)] if patterns else []
    if len(patterns) + len(rest) + len(out) > most:
        return []
    return patterns + [HandPattern(tuple(hand), weight=w) for hand, w in each_hand(rest)] + out


def _by_ranks(
    deck: Numbering, hands: native.Hands, copies: dict[int, int]
) -> tuple[list[HandPattern], native.Hands]:
    """Patterns such as `AAxx`, and the hands that they leave."""
    size, held = hands.size, hands.classes(deck.faces, False)
    # For each rank, the different ways to hold no card of it, one, two and so on.
    ways: dict[int, list[int]] = {}
    for card, count in copies.items():
        before = ways.get(deck.rank_of(card), [1] + [0] * size)
        ways[deck.rank_of(card)] = [sum(before[max(0, n - count) : n + 1]) for n in range(size + 1)]

    def class_weight(ranks: Ranks) -> float:
        total = prod(ways[rank][count] for rank, count in Counter(ranks).items())
        return _whole_weight(held.get(bytes(ranks)), total)

    broken = {key for key in held if not class_weight(tuple(key))}
    whole = [tuple(key) for key in held if key not in broken]
    patterns = _widest(whole, class_weight, list(ways), "")
    return patterns, hands.of_classes(deck.faces, False, list(broken))


def _by_shapes(
    deck: Numbering, hands: native.Hands, rest: native.Hands, copies: dict[int, int]
) -> tuple[list[HandPattern], native.Hands]:
    """Patterns such as `AAxxds` for the `rest` of the hands, and those still left."""
    every = deck.hands(4, [HandPattern()]).dealable(by_card(copies), deck.unlimited)
    totals, held = every.classes(deck.faces, True), hands.classes(deck.faces, True)
    broken, patterns = set(rest.classes(deck.faces, True)), []
    all_ranks = list({deck.rank_of(card) for card in copies})
    for name in (name for name, shape in SHAPES.items() if shape.cards == 4):
        split = bytes((SHAPES[name].suits, SHAPES[name].longest))

        def class_weight(ranks: Ranks, split: bytes = split) -> float:
            key = bytes(ranks) + split
            return _whole_weight(held.get(key), totals[key][0] if key in totals else 0)

        whole = {key for key in broken if key[4:] == split and class_weight(tuple(key[:4]))}
        patterns += _widest([tuple(key[:4]) for key in whole], class_weight, all_ranks, name)
        broken -= whole
    return patterns, rest.of_classes(deck.faces, True, list(broken))


def _whole_weight(held: tuple[int, float] | None, total: int) -> float:
    """Of a class that has `total` hands: 0 unless they are all held, with one weight."""
    if not total:
        return _NO_HANDS
    return held[1] if held and held[0] == total else 0.0


def _widest(
    whole: list[Ranks], class_weight: Callable[[Ranks], float], all_ranks: Iterable[int], shape: str
) -> list[HandPattern]:
    """Drops ranks from whole classes, for as long as the hands that this lets in weigh the same."""

    @cache
    def weight_of(ranks: Ranks) -> float:
        if len(ranks) == len(whole[0]):
            return class_weight(ranks)
        common = _NO_HANDS
        for rank in all_ranks:
            weight = weight_of(falling((*ranks, rank)))
            if weight != _NO_HANDS:
                if not weight or common not in (_NO_HANDS, weight):
                    return 0.0
                common = weight
        return common

    level, patterns = set(whole), []
    while level:
        wider = set()
        for ranks in level:
            parents = (ranks[:at] + ranks[at + 1 :] for at in range(len(ranks)))
            if held_whole := [parent for parent in parents if weight_of(parent) > 0]:
                wider.update(held_whole)
            else:
                patterns.append(HandPattern((), ranks, shape, weight_of(ranks)))
        level = wider
    return sorted(patterns, reverse=True)
