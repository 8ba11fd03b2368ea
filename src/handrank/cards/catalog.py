"""A deck by card number: what each card is, how many there are, and how it is spelled."""

from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property

from handrank.cards.card import JOKER, Card, write_cards
from handrank.cards.spelling import Spelling, suit_symbols
from handrank.errors import key_error, quoted, suggestion

RANKS = tuple("23456789TJQKA")
SUITS = tuple("cdhs")


class Catalog:
    """Private to the package, so that `Deck` need show only what users may rely on."""

    def __init__(
        self,
        ranks: Sequence[str],
        suits: Sequence[str],
        copies: int | str,
        jokers: int,
        wild: Sequence[str],
        counts: Mapping[str, int],
    ) -> None:
        """Takes a deck's fields, already checked."""
        self._ranks, self._suits = ranks, suits
        self.suit_count = len(suits) or 1
        self.unlimited = copies == "unlimited"
        #: Each rank's place among the usual thirteen, if the deck is drawn from the 52 cards.
        self.usual_ranks = _usual_ranks(ranks, suits)
        self._copies = copies if isinstance(copies, int) else 1
        self._counts = counts
        faces = self._faces()
        if jokers:
            joker = 52 if self.usual_ranks else len(ranks) * self.suit_count
            faces[joker] = (len(ranks), 0)
        supply = {
            number: jokers if face[0] == len(ranks) else self.copies_of(face)
            for number, face in faces.items()
        }
        #: Card number → copies, above 0. Where they are unlimited it is 1, and never runs out.
        self.supply = {number: copies for number, copies in supply.items() if copies}
        #: Card number → the indices of its rank and suit. A joker's rank is one past the last.
        self.face = {number: faces[number] for number in self.supply}
        self._absent = [self.card_of(faces[number]) for number in faces if not supply[number]]
        self.card = {number: self.card_of(face) for number, face in self.face.items()}
        self.number = {card: number for number, card in self.card.items()}
        #: The two kinds of name in `deck.wild`.
        self.wild_ranks = tuple(name for name in wild if name in ranks)
        self.wild_cards = tuple(name for name in wild if name not in ranks)
        self.wild_numbers = frozenset(
            number
            for number, card in self.card.items()
            if card is JOKER or card.rank in self.wild_ranks or str(card) in self.wild_cards
        )
        self.size = sum(self.supply.values())

    def _faces(self) -> dict[int, tuple[int, int]]:
        ranks, suits, usual = len(self._ranks), self.suit_count, self.usual_ranks
        faces = {
            usual[rank] * 4 + SUITS.index(self._suits[suit].lower())
            if usual
            else rank * suits + suit: (rank, suit)
            for rank in range(ranks)
            for suit in range(suits)
        }
        return dict(sorted(faces.items()))

    @cached_property
    def spelling(self) -> Spelling:
        return Spelling(self.card, self._absent)

    def copies_of(self, face: tuple[int, int]) -> int:
        """Of any rank and suit of the deck, even one that it lacks."""
        return self._counts.get(str(self.card_of(face)), self._copies)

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

    def suit_named(self, name: str, key: str) -> int:
        if not self._suits:
            raise key_error(key, "has no meaning where deck.suits is empty; remove one of them")
        lowered = [suit.lower() for suit in self._suits]
        if name.lower() in lowered:
            return lowered.index(name.lower())
        for index, suit in enumerate(self._suits):
            if name in suit_symbols(suit):
                return index
        hint = suggestion(name, self._suits)
        raise key_error(key, f"deck.suits has no suit {quoted(name)}; {hint}", name)


def _usual_ranks(ranks: Sequence[str], suits: Sequence[str]) -> list[int]:
    names = ["T" if rank == "10" else rank.upper() for rank in ranks]
    usual = set(names) <= set(RANKS) and len(set(names)) == len(names)
    if usual and suits and {suit.lower() for suit in suits} <= set(SUITS):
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
        raise key_error(key, f"the deck has no rank {quoted(name)}; {rank_hint(ranks, name)}", name)
    return rank


def rank_hint(ranks: Sequence[str], name: str) -> str:
    """Spells out a span such as `J+` or `2-4`, which a list of ranks does not take."""
    first, _, last = (name[:-1] + "-" + ranks[-1] if name.endswith("+") else name).partition("-")
    low, high = find_rank(ranks, first.strip()), find_rank(ranks, last.strip())
    if low is None or high is None or low > high:
        return suggestion(name, ranks)
    return "name each rank, as in [" + ", ".join(f'"{r}"' for r in ranks[low : high + 1]) + "]"
