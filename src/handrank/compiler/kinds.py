"""Sorts a deck's cards into the kinds that one table must tell apart."""

from collections.abc import Callable

from handrank.cards.deck import catalog
from handrank.compiler.plan import NO_CARD, Kinds
from handrank.compiler.positions import Positions
from handrank.compiler.sight import Sight, group_mask
from handrank.rules.ranking import is_positional
from handrank.rules.reference import Judge
from handrank.rules.sizes import MAX_CARDS

#: What a table sees of a card. Kinds are numbered in this order.
Traits = tuple[int, ...]
PASSED_OVER: Traits = ()
_WILD: Traits = (NO_CARD,)


def _sorted_by(
    judge: Judge, traits_of: Callable[[int], Traits], *always: Traits
) -> tuple[Kinds, list[Traits]]:
    cards = catalog(judge.deck)
    members: dict[Traits, list[int]] = {traits: [] for traits in always}
    for card in cards.card:
        members.setdefault(traits_of(card), []).append(card)
    order = sorted(members)
    of, examples, supply = bytearray(256), bytearray(), bytearray()
    for kind, traits in enumerate(order):
        for card in members[traits]:
            of[card] = kind
        plenty = cards.unlimited or traits == PASSED_OVER
        examples.append(NO_CARD if traits == PASSED_OVER else members[traits][0])
        copies = sum(cards.supply[card] for card in members[traits])
        supply.append(MAX_CARDS if plenty else min(MAX_CARDS, copies))
    return Kinds(bytes(of), bytes(examples), bytes(supply)), order


def by_rank(judge: Judge) -> Kinds:
    cards = catalog(judge.deck)
    return _sorted_by(judge, lambda c: _WILD if c in cards.wild_numbers else cards.face[c][:1])[0]


def by_all_that_counts(judge: Judge, sight: Sight) -> Kinds:
    cards = catalog(judge.deck)
    positions = Positions(judge) if is_positional(judge.ranking) else None

    def traits_of(card: int) -> Traits:
        rank, suit = cards.face[card]
        in_ties = positions.digits(card) if positions else ()
        if card in cards.wild_numbers:
            return (*_WILD, *in_ties)
        return (rank, suit if sight.every_card or group_mask(sight, suit) else -1, *in_ties)

    return _sorted_by(judge, traits_of)[0]


def within_view(
    judge: Judge, sight: Sight, group: int, looked_at: int, alone: bool
) -> tuple[Kinds, list[Traits]]:
    """For a second look. With `alone`, the cards outside the group are passed over.

    The traits are equal for groups that can share a table.
    """
    cards, itself = catalog(judge.deck), 1 << group
    masks = [group_mask(sight, suit) & looked_at for suit in range(cards.suit_count)]

    def traits_of(card: int) -> Traits:
        rank, suit = cards.face[card]
        if card in cards.wild_numbers:
            return _WILD
        mask = masks[suit]
        if alone and not mask & itself:
            return PASSED_OVER
        return (rank, bool(mask & itself), mask & ~itself, sight.suit_classes[suit] if mask else 0)

    return _sorted_by(judge, traits_of, *[PASSED_OVER] * alone)
