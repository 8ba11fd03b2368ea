"""A deck: its cards, their numbers, and how many there are of each."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

from handrank.cards.card import Card
from handrank.cards.catalog import RANKS, SUITS, Catalog, rank_named
from handrank.cards.spelling import is_mark
from handrank.cards.values import Value, names_of
from handrank.errors import RuleError, quoted, whole_number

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
        faces = len(self.ranks) * (len(self.suits) or 1)
        if faces > MAX_FACES:
            raise RuleError(f"deck: has {faces} different cards; the limit is {MAX_FACES}")
        names = names_of(self.wild, "deck.wild")
        wild = {rank_named(self.ranks, name, "deck.wild") for name in names}
        self._set(wild=tuple(self.ranks[rank] for rank in sorted(wild)))
        by_name: dict[str, Card] = {}
        for card in self.cards:
            if by_name.setdefault(str(card).lower(), card) is not card:
                raise RuleError(f"deck: two cards are spelled {card}; rename a rank or a suit")

    @cached_property
    def cards(self) -> tuple[Card, ...]:
        """Each different card once, in the order of their numbers."""
        return tuple(self._catalog.card.values())

    @cached_property
    def _catalog(self) -> Catalog:
        return Catalog(self)


def catalog(deck: Deck) -> Catalog:
    """The deck as the rest of the package needs it: by card number."""
    return deck._catalog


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
