"""One card."""

from collections.abc import Iterable
from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Card:
    """A rank and a suit, by name. In a deck with no suits, the suit is empty.

    >>> str(Card("A", "h"))
    'Ah'
    """

    rank: str
    suit: str = ""

    def __str__(self) -> str:
        return self.rank + self.suit

    def __repr__(self) -> str:
        return f"Card({self.rank!r}, {self.suit!r})" if self.suit else f"Card({self.rank!r})"


JOKER = Card("X", "x")


def write_cards(cards: Iterable[Card]) -> str:
    """`Ah Td`, or `99321` where every card is one character."""
    names = [str(card) for card in cards]
    return ("" if all(len(name) == 1 for name in names) else " ").join(names)
