"""A deck: its cards, their numbers, and how many there are of each."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

from handrank.cards.card import JOKER, Card, write_cards
from handrank.cards.spelling import Spelling, is_mark
from handrank.cards.values import Value, names_of
from handrank.errors import RuleError, quoted, suggestion, whole_number

RANKS = tuple("23456789TJQKA")
SUITS = tuple("cdhs")
MAX_RANKS, MAX_SUITS, MAX_FACES, MAX_COPIES, MAX_NAME = 32, 8, 240, 100, 16


@dataclass(frozen=True)
class Deck(Value):
    """Ranks from low to high, suits, and how many of each card. The default is the usual 52.

    >>> len(Deck(ranks="6789TJQKA", jokers=1).cards)
    37
    """

    ranks: Sequence[str] = RANKS
    suits: Sequence[str] = SUITS
    copies: int | Literal["unlimited"] = 1
    jokers: int = 0
    wild: Sequence[str] = ()

    def __post_init__(self) -> None:
        self._set(
            ranks=_checked_names(self.ranks, "deck.ranks", 1, MAX_RANKS),
            suits=_checked_names(self.suits, "deck.suits", 0, MAX_SUITS),
            jokers=whole_number(self.jokers, "deck.jokers", 0, MAX_COPIES, RuleError),
        )
        if self.copies != "unlimited":
            try:
                self._set(copies=whole_number(self.copies, "deck.copies", 1, MAX_COPIES, RuleError))
            except RuleError as error:
                raise RuleError(f'{error}; or write "unlimited"') from None
        elif self.jokers > 1:
            raise RuleError("deck.jokers: with unlimited copies the joker is one face; write 1")
        faces = len(self.ranks) * self._suit_count
        if faces > MAX_FACES:
            raise RuleError(f"deck: has {faces} different cards; the limit is {MAX_FACES}")
        wild = {self._rank_named(name, "deck.wild") for name in names_of(self.wild, "deck.wild")}
        self._set(wild=tuple(self.ranks[rank] for rank in sorted(wild)))
        by_name: dict[str, Card] = {}
        for card in self.cards:
            if by_name.setdefault(str(card).lower(), card) is not card:
                raise RuleError(f"deck: two cards are spelled {card}; rename a rank or a suit")

    @cached_property
    def cards(self) -> tuple[Card, ...]:
        """Each different card once, in the order of their numbers."""
        return tuple(self._card.values())

    @property
    def _suit_count(self) -> int:
        return len(self.suits) or 1

    @property
    def _unlimited(self) -> bool:
        return self.copies == "unlimited"

    @cached_property
    def _usual_ranks(self) -> list[int]:
        """Each rank's place among the usual thirteen, if the deck is drawn from the 52 cards."""
        names = ["T" if rank == "10" else rank.upper() for rank in self.ranks]
        usual = set(names) <= set(RANKS) and len(set(names)) == len(names)
        if usual and self.suits and {suit.lower() for suit in self.suits} <= set(SUITS):
            return [RANKS.index(name) for name in names]
        return []

    @cached_property
    def _face(self) -> dict[int, tuple[int, int]]:
        """Card number → the indices of its rank and suit. A joker's rank is one past the last."""
        ranks, suits, usual = len(self.ranks), self._suit_count, self._usual_ranks
        faces = {
            usual[rank] * 4 + SUITS.index(self.suits[suit].lower())
            if usual
            else rank * suits + suit: (rank, suit)
            for rank in range(ranks)
            for suit in range(suits)
        }
        if self.jokers:
            faces[52 if usual else ranks * suits] = (ranks, 0)
        return dict(sorted(faces.items()))

    @cached_property
    def _card(self) -> dict[int, Card]:
        return {number: self._card_of(face) for number, face in self._face.items()}

    @cached_property
    def _number(self) -> dict[Card, int]:
        return {card: number for number, card in self._card.items()}

    @cached_property
    def _supply(self) -> dict[int, int]:
        """Card number → copies. Where they are unlimited it is 1, and never runs out."""
        copies = self.copies if isinstance(self.copies, int) else 1
        return {n: self.jokers if card is JOKER else copies for n, card in self._card.items()}

    @cached_property
    def _wild_numbers(self) -> frozenset[int]:
        cards = self._card.items()
        return frozenset(n for n, card in cards if card is JOKER or card.rank in self.wild)

    @cached_property
    def _size(self) -> int:
        return sum(self._supply.values())

    @cached_property
    def _spelling(self) -> Spelling:
        return Spelling(self._card)

    def _card_of(self, face: tuple[int, int]) -> Card:
        if face[0] == len(self.ranks):
            return JOKER
        return Card(self.ranks[face[0]], self.suits[face[1]] if self.suits else "")

    def _write(self, numbers: Iterable[int]) -> str:
        return write_cards(self._card[number] for number in numbers)

    def _find_rank(self, name: str) -> int | None:
        lowered = [rank.lower() for rank in self.ranks]
        for spelled in (name.lower(), {"10": "t", "t": "10"}.get(name.lower())):
            if spelled in lowered:
                return lowered.index(spelled)
        return None

    def _rank_named(self, name: str, key: str) -> int:
        rank = self._find_rank(name)
        if rank is None:
            hint = suggestion(name, self.ranks)
            raise RuleError(f"{key}: the deck has no rank {quoted(name)}; {hint}")
        return rank


def _checked_names(values: object, key: str, least: int, most: int) -> tuple[str, ...]:
    names = names_of(values, key)
    if not least <= len(names) <= most:
        raise RuleError(f"{key}: has {len(names):,} names; it must have {least} to {most}")
    seen = set()
    for name in names:
        plain = name.isprintable() and not any(is_mark(c) or c == "#" for c in name)
        if not plain or not 1 <= len(name) <= MAX_NAME:
            raise RuleError(
                f"{key}: {quoted(name)} cannot be a name; use 1 to {MAX_NAME} letters, digits or "
                "symbols, with no spaces or separators"
            )
        if name.lower() in seen:
            raise RuleError(f"{key}: {quoted(name)} is there twice; letter case does not count")
        seen.add(name.lower())
    return names
