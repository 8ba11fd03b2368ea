"""The cards of a token, one by one: each is a card, a rank, or any card."""

import re
from functools import lru_cache
from typing import NamedTuple

from handrank.analysis.ranges.patterns import HandPattern, numbering
from handrank.cards.card import JOKER
from handrank.cards.deck import Deck, catalog
from handrank.cards.spelling import suit_symbols
from handrank.errors import CardError

_LONGEST_HAND = 300  # characters


class Slot(NamedTuple):
    """With neither a card nor a rank, it is any card."""

    card: int | None = None
    rank: int | None = None


ANY = Slot()


class SlotNames:
    """Reads and writes the slots of one deck."""

    def __init__(self, deck: Deck) -> None:
        self.numbering = numbering(deck)
        # The cards that a smaller deck lacks can be read, and then fit no hand.
        whole = Deck(jokers=min(deck.jokers, 1)) if self.numbering.usual else deck
        self._catalog = catalog(whole)
        self._joker = self._catalog.number.get(JOKER) if deck.jokers else None
        self._slots = dict.fromkeys("x*?", ANY) | self._named_slots(whole)
        names = "|".join(map(re.escape, sorted(self._slots, key=len, reverse=True)))
        joker = "(?-i:Xx)|" if deck.jokers else ""
        self._finder = re.compile(rf"\s*({joker}{names})\s*", re.IGNORECASE)
        letters = [name.lower() for name in (*self.numbering.rank_names, *whole.suits)]
        apart = len(set(letters)) == len("".join(letters))
        self._gap = "" if apart else " "
        self._x_is_free = "x" not in letters and not deck.jokers

    def _named_slots(self, deck: Deck) -> dict[str, Slot]:
        slots = {}
        for rank, name in enumerate(self.numbering.rank_names):
            for spelled in ("t", "10") if self.numbering.usual and name == "T" else [name.lower()]:
                slots[spelled] = Slot(rank=rank)
                for suit, suit_name in enumerate(deck.suits):
                    for ending in (suit_name.lower(), *suit_symbols(suit_name)):
                        slots[spelled + ending] = Slot(rank * self.numbering.suits + suit)
        if self._joker is not None:
            slots |= dict.fromkeys(("joker", "🃏"), Slot(self._joker))
        return slots

    def cards(self, text: str) -> list[int] | None:
        """If the text is just cards, in any spelling. Of the x's, only `Xx` is the joker."""
        if len(text) > _LONGEST_HAND:
            return None
        try:
            tokens = self._catalog.spelling.tokens(text)
        except CardError:
            return None
        for start, end, card in tokens:
            if card == self._joker and text[start] in "xX" and text[start:end] != "Xx":
                return None
        return [card for _, _, card in tokens] or None

    def read(self, text: str, most: int) -> list[Slot] | None:
        """`??` is one card beside cards such as `Ah`, or where `most` cards leave no other way."""
        names, at = [], 0
        while at < len(text):
            found = self._finder.match(text, at)
            if not found or at > _LONGEST_HAND:
                return None
            names.append(found[1])
            at = found.end()
        jokers = {"Xx": Slot(self._joker)} if self._joker is not None else {}
        slots = [jokers.get(name) or self._slots.get(name.lower()) for name in names]
        marks = names.count("?")
        paired = marks == 2 * text.count("??")
        if paired and (len(slots) > most or any(slot and slot.card is not None for slot in slots)):
            for _ in range(marks // 2):
                slots.remove(ANY)
        known = [slot for slot in slots if slot is not None]
        return known if known and len(known) == len(slots) else None

    def write(self, pattern: HandPattern, size: int) -> str:
        ranks = [*self.numbering.rank_names, str(JOKER)]
        names = [str(self._catalog.card[card]) for card in pattern.cards]
        names += [ranks[rank] for rank in pattern.ranks]
        names += ["x" if self._x_is_free and not pattern.cards else "*"] * (size - len(names))
        return self._gap.join(names) + ("$" if self._gap and pattern.shape else "") + pattern.shape


@lru_cache(maxsize=24)
def slot_names(deck: Deck) -> SlotNames:
    return SlotNames(deck)
