"""A deck: its cards, their numbers, and how many there are of each."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal

from handrank.cards.card import JOKER, Card
from handrank.cards.catalog import RANKS, SUITS, Catalog, find_rank, rank_hint, rank_named
from handrank.cards.frozen import FrozenDict
from handrank.cards.spelling import is_mark
from handrank.cards.values import Value, names_of
from handrank.errors import RuleError, key_error, quoted, reworded, whole_number

MAX_RANKS, MAX_SUITS, MAX_FACES, MAX_COPIES, MAX_NAME = 32, 8, 240, 100, 16


@dataclass(frozen=True)
class Deck(Value):
    """Ranks from low to high, suits, and how many of each card. The default is the usual 52.

    `wild` names ranks or single cards. With `wild_as`, a wild card must be of those ranks unless
    it helps to make a run or a flush. `counts` gives single cards their own number of copies.

    >>> len(Deck(ranks="6789TJQKA", jokers=1).cards)
    37
    """

    ranks: Sequence[str] = RANKS
    suits: Sequence[str] = SUITS
    copies: int | Literal["unlimited"] = 1
    jokers: int = 0
    wild: Sequence[str] = ()
    wild_as: Sequence[str] = ()
    counts: Mapping[str, int] = field(default_factory=dict)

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
                raise reworded(error, f'{error}; or write "unlimited"') from None
        elif self.jokers > 1:
            raise key_error("deck.jokers", "with unlimited copies the joker is one face; write 1")
        faces = len(self.ranks) * (len(self.suits) or 1)
        if faces > MAX_FACES:
            raise key_error("deck", f"has {faces} different cards; the limit is {MAX_FACES}")
        self._set(counts=FrozenDict(self._checked_counts()))
        self._set(wild=self._checked_wild(), wild_as=self._checked_wild_as())
        if not self.cards:
            raise key_error("deck.counts", "leaves the deck with no cards")
        if self.wild_as and not self._catalog.wild_numbers:
            raise key_error(
                "deck.wild_as", "has no meaning with no wild card; set deck.jokers or deck.wild"
            )
        by_name: dict[str, Card] = {}
        for card in self.cards:
            if by_name.setdefault(str(card).lower(), card) is not card:
                raise key_error("deck", f"two cards are spelled {card}; rename a rank or a suit")

    def _checked_counts(self) -> dict[str, int]:
        if not isinstance(self.counts, Mapping):
            raise key_error(
                "deck.counts",
                'must give cards their copies, as in { As = 3, "2c" = 0 }, '
                f"not {quoted(self.counts)}",
            )
        counts: dict[Card, int] = {}
        for name, copies in zip(
            _card_names(list(self.counts), "deck.counts"), self.counts.values(), strict=True
        ):
            card = self._card_named(name, "deck.counts")
            if card is None:
                raise key_error(
                    "deck.counts",
                    f"the deck has no card {quoted(name)}; "
                    f"name single cards, such as {self._whole.cards[-1]}",
                    name,
                )
            if card in counts:
                raise key_error("deck.counts", f"{card} is there twice", name)
            counts[card] = whole_number(copies, f"deck.counts.{name}", 0, MAX_COPIES, RuleError)
            if counts[card] and self.copies == "unlimited":
                raise key_error(
                    "deck.counts",
                    f"{card} cannot have a number of copies where deck.copies is "
                    '"unlimited"; only 0, which takes it out',
                    name,
                )
        return {str(c): counts[c] for c in self._whole.cards if c in counts} if counts else {}

    def _checked_wild(self) -> tuple[str, ...]:
        """The wild ranks, and then the wild cards of other ranks."""
        ranks, cards = set(), set()
        for name in _card_names(self.wild, "deck.wild"):
            if (rank := find_rank(self.ranks, name)) is not None:
                ranks.add(self.ranks[rank])
            elif (card := self._card_named(name, "deck.wild")) is None:
                hint = rank_hint(self.ranks, name)
                if isinstance(self.wild, str):
                    hint = 'each letter of a text is a rank, so give a list, as in ["Jh", "Js"]'
                raise key_error(
                    "deck.wild",
                    f"the deck has no rank {quoted(name)}, and no such card; {hint}",
                    name,
                )
            elif self.counts.get(str(card)) == 0:
                raise key_error(
                    "deck.wild", f"{card} cannot be wild, as deck.counts takes it out", name
                )
            else:
                cards.add(card)
        singles = [c for c in self._whole.cards if c in cards] if cards else []
        return (
            *(rank for rank in self.ranks if rank in ranks),
            *(str(card) for card in singles if card.rank not in ranks),
        )

    def _checked_wild_as(self) -> tuple[str, ...]:
        names = names_of(self.wild_as, "deck.wild_as")
        ranks = {rank_named(self.ranks, name, "deck.wild_as") for name in names}
        return tuple(self.ranks[rank] for rank in sorted(ranks))

    def _card_named(self, name: str, key: str) -> Card | None:
        whole = catalog(self._whole)
        number = whole.spelling.number_of(name)
        if number is None and name.lower() in (str(JOKER).lower(), "joker"):
            raise key_error(key, "jokers are always wild, and deck.jokers says how many", name)
        return None if number is None else whole.card[number]

    @cached_property
    def _whole(self) -> "Deck":
        """One card of every rank and suit."""
        return Deck(self.ranks, self.suits)

    @cached_property
    def cards(self) -> tuple[Card, ...]:
        """Each different card once, in the order of their numbers."""
        return tuple(self._catalog.card.values())

    @cached_property
    def _catalog(self) -> Catalog:
        return Catalog(self.ranks, self.suits, self.copies, self.jokers, self.wild, self.counts)


def catalog(deck: Deck) -> Catalog:
    """The deck as the rest of the package needs it: by card number."""
    return deck._catalog


def _card_names(values: object, key: str) -> tuple[str, ...]:
    if isinstance(values, list | tuple):
        values = [str(value) if isinstance(value, Card) else value for value in values]
    return names_of(values, key)


def _checked_names(values: object, key: str, least: int, most: int) -> tuple[str, ...]:
    names = names_of(values, key)
    if not least <= len(names) <= most:
        raise key_error(key, f"has {len(names):,} names; it must have {least} to {most}")
    seen = set()
    for name in names:
        plain = name.isprintable() and not any(is_mark(c) or c == "#" for c in name)
        if not plain or not 1 <= len(name) <= MAX_NAME:
            raise key_error(
                key,
                f"{quoted(name)} cannot be a name; use 1 to {MAX_NAME} letters, digits or "
                "symbols, with no spaces or separators",
                name,
            )
        if name.lower() in seen:
            raise key_error(key, f"{quoted(name)} is there twice; letter case does not count", name)
        seen.add(name.lower())
    return names
