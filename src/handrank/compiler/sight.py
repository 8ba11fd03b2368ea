"""What rules can see of a hand. Hands that look alike to them are one class, with one key."""

from collections.abc import Iterable, Sequence
from functools import cache
from hashlib import blake2b
from typing import Literal, NamedTuple

from handrank.cards.deck import catalog
from handrank.kernel import native
from handrank.rules.matcher import Matcher
from handrank.rules.reference import Judge

# With more, every suit is told apart. `DealIndex` numbers depend on that, and users store them.
MAX_GROUPS = 8
EVERY_GROUP = 255

#: A rank, a suit, and whether it is a stray: what `wild_as` lets a wild card be only in a run or
#: a flush. None is a wild card.
SeenCard = tuple[int, int, bool] | None


class SuitGroup(NamedTuple):
    """It is seen, and with it the ranks that it holds, once `need` cards are in it or wild."""

    suits: frozenset[int]
    need: int


class Sight(NamedTuple):
    """The ranks, the number of wild cards, and these groups; or else every card as it is."""

    #: A label for each suit. It cannot tell those of one label apart.
    suit_classes: tuple[int, ...]
    groups: tuple[SuitGroup, ...] = ()
    every_card: bool = False
    ranks: bool = True
    strays: Literal["none", "any", "each"] = "none"

    def of_every_card(self) -> "Sight":
        labels = tuple(range(len(self.suit_classes)))
        return Sight(labels, every_card=True, strays=self.strays)


def groups_of(judge: Judge, matcher: Matcher) -> list[SuitGroup]:
    every = frozenset(range(len(judge.deck.suits)))
    named = every if matcher.suits is None else matcher.suits
    sizes = [*matcher.suited_sizes, *[2] * matcher.unlike]
    groups = [SuitGroup(frozenset([suit]), size) for suit in named for size in sizes]
    if named != every and matcher.span not in matcher.suited_sizes:
        groups.append(SuitGroup(named, matcher.span))
    return groups


def stock_sight(judge: Judge, matchers: Sequence[Matcher], dealing: bool = False) -> Sight:
    """What these categories see, apart from patterns written in Python and ties by suit.

    For `dealing` hands, suits also differ if the deck holds different cards of them.
    """
    needs: dict[frozenset[int], int] = {}
    for suits, need in (group for matcher in matchers for group in groups_of(judge, matcher)):
        needs[suits] = min(need, needs.get(suits, need))
    order = sorted(needs, key=lambda suits: (len(suits), sorted(suits)))
    groups = tuple(SuitGroup(suits, needs[suits]) for suits in order)
    sight = Sight(_suit_classes(judge, matchers, dealing), groups)
    if judge.deck.wild_as:
        in_part = any(m.takes_any_wild and m.span < judge.ranking.size for m in matchers)
        sight = sight._replace(strays="each" if in_part else "any")
    return sight.of_every_card() if len(groups) > MAX_GROUPS else sight


def whole_sight(judge: Judge) -> Sight:
    """Swapping suits of one of its labels changes neither the deck nor a score."""
    sight = stock_sight(judge, judge.matchers, dealing=True)
    return sight.of_every_card() if judge.card_patterns or judge.suit_value else sight


def _suit_classes(judge: Judge, matchers: Sequence[Matcher], dealing: bool) -> tuple[int, ...]:
    cards = catalog(judge.deck)
    traits: list[list[object]] = [
        [matcher.suits and suit in matcher.suits for matcher in matchers]
        for suit in range(cards.suit_count)
    ]
    if dealing or any(matcher.suited_sizes for matcher in matchers):  # supplies limit a flush
        for number, (rank, suit) in cards.face.items():
            if rank < len(judge.names):
                wild = dealing and number in cards.wild_numbers
                traits[suit].append((rank, cards.supply[number], wild))
    return tuple(map(traits.index, traits))


def group_mask(sight: Sight, suit: int) -> int:
    return sum(1 << place for place, group in enumerate(sight.groups) if suit in group.suits)


def group_label(group: SuitGroup, labels: Sequence[int]) -> tuple[int, ...]:
    return (group.need, *sorted(labels[suit] for suit in group.suits))


def groups_looked_at(sight: Sight, group: SuitGroup) -> int:
    """The groups to look at along with one: those that hold all its cards as well."""
    return sum(1 << place for place, other in enumerate(sight.groups) if group.suits <= other.suits)


@cache
def hashed(*parts: object) -> int:
    """A fixed random number for each thing that a key may hold."""
    return int.from_bytes(blake2b(repr(parts).encode(), digest_size=8).digest())


def classifier(sight: Sight, faces: Iterable[SeenCard]) -> native.Classifier:
    labels = sight.suit_classes
    masks = [group_mask(sight, suit) for suit in range(len(labels))]

    def described(face: SeenCard) -> tuple[int, int, int]:
        if face is None:
            return hashed("wild"), 0, EVERY_GROUP
        rank, suit, stray = face
        stray = stray and sight.strays == "each"
        key = hashed("card", rank, suit if sight.every_card else 0, stray)
        return key * sight.ranks, hashed("in group", rank, labels[suit], stray), masks[suit]

    groups = [(group.need, hashed(group_label(group, labels))) for group in sight.groups]
    return native.Classifier(list(map(described, faces)), groups)


def card_faces(judge: Judge) -> list[SeenCard]:
    """By card number. A number that is no card never reaches a table, and counts as wild."""
    cards = catalog(judge.deck)
    faces: list[SeenCard] = [None] * (max(cards.face) + 1)
    for number, (rank, suit) in cards.face.items():
        if number not in cards.wild_numbers:
            faces[number] = (rank, suit, False)
    return faces
