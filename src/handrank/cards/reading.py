"""Turns what callers give as cards into card numbers, and checks them against the deck."""

import operator
import re
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, SupportsIndex

from handrank.cards.card import Card
from handrank.cards.deck import Deck, catalog
from handrank.errors import CardError, DealError, HandrankError, located, quoted

Cards = str | Iterable[str | Card | SupportsIndex]

# `22+`, `15%`, `AKs`, `QQ`, `AAxx` or `random`, as a word of its own.
_RANGE_WORD = (
    r"(?<![^\s,;])(?:\S*[0-9TJQKAso]\+|[0-9.]+%|[2-9TJQKA]{2}(?:[so]|x+)?|random)(?![^\s,;:@!-])"
)
_NO_RANGES = "; this argument takes no ranges, only cards"


def read_cards(deck: Deck, cards: Cards | None, *, numbers: bool = False) -> bytes:
    """`numbers` says that a number is a card's number even where it could be read as a face."""
    if cards is None:
        return b""
    if isinstance(cards, str):
        try:
            return bytes([token[2] for token in catalog(deck).spelling.tokens(cards)])
        except CardError as error:
            is_range = deck.suits and re.search(_RANGE_WORD, cards[:200])
            raise CardError(f"{error}{_NO_RANGES if is_range else ''}") from None
    items: Any = [cards] if isinstance(cards, Card) else cards
    try:
        if isinstance(items, bytes | bytearray | Mapping):
            raise TypeError
        items = iter(items)
    except TypeError:
        advice = _NO_RANGES if isinstance(cards, Mapping) else ""
        raise CardError(
            f"cards are text or a sequence of cards, not {quoted(cards)}{advice}"
        ) from None
    known = catalog(deck).card if numbers else ()
    found = bytearray()
    for item in items:
        if type(item) is int and item in known:
            found.append(item)
        else:
            found += _read_item(deck, item, numbers)
    return bytes(found)


def _read_item(deck: Deck, item: Any, numbers: bool) -> bytes:
    if isinstance(item, Card) and item in catalog(deck).number:
        return bytes([catalog(deck).number[item]])
    if isinstance(item, str | Card):
        if found := read_cards(deck, str(item)):
            return found
        raise CardError(f"{quoted(item)} is not a card")
    try:
        if isinstance(item, bool):
            raise TypeError
        number = operator.index(item)
    except TypeError:
        raise CardError(f"{quoted(item)} is not a card or a card number") from None
    if not numbers and has_numbers_for_faces(deck):
        raise CardError(f"{quoted(number)} could be a face or a card number here; give it as text")
    if number not in catalog(deck).card:
        span = f"{min(catalog(deck).card)} to {max(catalog(deck).card)}"
        raise CardError(f"{quoted(number)} is not a card number of this deck ({span})")
    return bytes([number])


def has_numbers_for_faces(deck: Deck) -> bool:
    return not deck.suits and any(str(number) in deck.ranks for number in catalog(deck).card)


def read_part(deck: Deck, cards: Cards | None, name: str) -> bytes:
    """Like `read_cards`, with the part of the deal named in any error."""
    try:
        return read_cards(deck, cards)
    except HandrankError as error:
        raise located(error, name) from None


def as_list(items: Any, what: str) -> list[Any]:
    if type(items) is not list and (
        isinstance(items, str | bytes | Mapping) or not isinstance(items, Iterable)
    ):
        raise DealError(f"give the {what} as a list, not as {quoted(items)}")
    return list(items)


def first_overdrawn(deck: Deck, numbers: Sequence[int]) -> int | None:
    """The place of the first card that one deck cannot supply."""
    if catalog(deck).unlimited or len(set(numbers)) == len(numbers):
        return None
    left = dict(catalog(deck).supply)
    for place, number in enumerate(numbers):
        left[number] -= 1
        if left[number] < 0:
            return place
    return None


def overdrawn_message(deck: Deck, number: int) -> str:
    card, supply = catalog(deck).card[number], catalog(deck).supply[number]
    if supply == 1:
        return f"{card} appears twice"
    return f"{card} appears {supply + 1} times, but the deck has {supply}"


def check_supply(deck: Deck, parts: Sequence[tuple[str, bytes]]) -> None:
    """Checks that one deck can deal all the named parts."""
    numbers = b"".join([cards for _, cards in parts])
    place = first_overdrawn(deck, numbers)
    if place is not None:
        holders = " and ".join(name for name, cards in parts if numbers[place] in cards)
        raise CardError(f"{overdrawn_message(deck, numbers[place])}: in {holders}")


def cards_left(deck: Deck, gone: bytes) -> dict[int, int]:
    """Card number → copies still in the deck."""
    left = dict(catalog(deck).supply)
    if not catalog(deck).unlimited:
        for number in gone:
            left[number] -= 1
    return {number: copies for number, copies in left.items() if copies > 0}


def check_room(deck: Deck, gone: int, wanted: int) -> None:
    if not catalog(deck).unlimited and catalog(deck).size - gone < wanted:
        raise DealError(
            f"{wanted} more cards are needed, but the deck has {catalog(deck).size - gone} left"
        )
