"""A deck by card number: what each card is, how many there are, and how it is spelled."""

from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import TYPE_CHECKING

from handrank.cards.card import JOKER, Card, write_cards
from handrank.cards.spelling import Spelling
from handrank.errors import RuleError, quoted, suggestion

if TYPE_CHECKING:
    from handrank.cards.deck import Deck

RANKS = tuple("23456789TJQKA")
SUITS = tuple("cdhs")


class Catalog:
    """Private to the package, so that `Deck` need show only what users may rely on."""

    def __init__(self, deck: "Deck") -> None:
        self._ranks, self._suits = deck.ranks, deck.suits
        self.suit_count = len(deck.suits) or 1
        self.unlimited = deck.copies == "unlimited"
        #: Each rank's place among the usual thirteen, if the deck is drawn from the 52 cards.
        self.usual_ranks = _usual_ranks(deck)
        #: Card number → the indices of its rank and suit. A joker's rank is one past the last.
        self.face = self._faces(deck)
        self.card = {number: self.card_of(face) for number, face in self.face.items()}
        self.number = {card: number for number, card in self.card.items()}
        copies = deck.copies if isinstance(deck.copies, int) else 1
        #: Card number → copies. Where they are unlimited it is 1, and never runs out.
        self.supply = {n: deck.jokers if card is JOKER else copies for n, card in self.card.items()}
        self.wild_numbers = frozenset(
            number for number, card in self.card.items() if card is JOKER or card.rank in deck.wild
        )
        self.size = sum(self.supply.values())

    def _faces(self, deck: "Deck") -> dict[int, tuple[int, int]]:
        ranks, suits, usual = len(deck.ranks), self.suit_count, self.usual_ranks
        faces = {
            usual[rank] * 4 + SUITS.index(deck.suits[suit].lower())
            if usual
            else rank * suits + suit: (rank, suit)
            for rank in range(ranks)
            for suit in range(suits)
        }
        if deck.jokers:
            faces[52 if usual else ranks * suits] = (ranks, 0)
        return dict(sorted(faces.items()))

    @cached_property
    def spelling(self) -> Spelling:
        return Spelling(self.card)

    def card_of(self, face: tuple[int, int]) -> Card:
        if face[0] == len(self._ranks):
            return JOKER
        return Card(self._ranks[face[0]], self._suits[face[1]] if self._suits else "")

    def write(self, numbers: Iterable[int]) -> str:
        return write_cards(self.card[number] for number in numbers)

    def find_rank(self, name: str) -> int | None:
        return find_rank(self._ranks, name)

    def rank_named(self, name: str, key: str) -> int:
        return rank_named(self._ranks, name, key)


def _usual_ranks(deck: "Deck") -> list[int]:
    names = ["T" if rank == "10" else rank.upper() for rank in deck.ranks]
    usual = set(names) <= set(RANKS) and len(set(names)) == len(names)
    if usual and deck.suits and {suit.lower() for suit in deck.suits} <= set(SUITS):
        return [RANKS.index(name) for name in names]
    return []


def find_rank(ranks: Sequence[str], name: str) -> int | None:
    lowered = [rank.lower() for rank in ranks]
    for spelled in (name.lower(), {"10": "t", "t": "10"}.get(name.lower())):
        if spelled in lowered:
            return lowered.index(spelled)
    return None


def rank_named(ranks: Sequence[str], name: str, key: str) -> int:
    rank = find_rank(ranks, name)
    if rank is None:
        raise RuleError(f"{key}: the deck has no rank {quoted(name)}; {suggestion(name, ranks)}")
    return rank
