"""A game: a deck, a ranking and a deal."""

import os
from collections.abc import Callable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field, fields, replace
from functools import lru_cache, wraps
from typing import Any, Literal, TypeVar

from handrank.cards.deck import Deck, catalog
from handrank.cards.frozen import FrozenDict
from handrank.cards.values import Value, check_choice, check_flag, check_label
from handrank.errors import RuleError, counted, key_error, quoted, suggestion, whole_number
from handrank.rules.game_reader import GameReader, built_in_names
from handrank.rules.patterns import InSuits, Wilds
from handrank.rules.pays import checked_pays
from handrank.rules.ranking import Category, Ranking, check_ranks_named, written_in_python
from handrank.rules.sizes import MAX_CARDS, hole_sizes, rankings_of

MAX_DRAWS = 20
ODD_CHIPS = ("seat", "high card")

Made = TypeVar("Made")


class _First(int):
    """A value of `first` that remembers the `hole` that it was given for.

    `dataclasses.replace` hands on every field. This tells one handed on from one given anew.
    """

    hole: Sequence[int]

    def __reduce__(self) -> tuple[Any, ...]:
        return int, (int(self),)


@dataclass(frozen=True)
class Game(Value):
    """`hole` is the number of own cards, or the numbers allowed with the usual one first.

    `first` of them are dealt before the rest, as in stud, and are what a range describes.
    `board` is the size of a full board. With `use_hole`, exactly that many own cards play.
    `low` is the ranking that takes half the pot in a hi-lo game. `odd_chip` says who takes
    what is left of a split pot. `draws` is how often cards may be replaced. `pays` gives categories
    what they hand back for a unit staked, and is kept as `Fraction`s.
    `dealer`, `wagers` and `rounds` make it a game against the house, as in a rule file.
    """

    name: str
    deck: Deck
    ranking: Ranking
    _: KW_ONLY
    hole: int | Sequence[int] = 5
    board: int = 0
    use_hole: int | None = None
    separate_decks: bool = False
    low: Ranking | None = None
    odd_chip: Literal["seat", "high card"] = "seat"
    draws: int | None = None
    first: int | None = None
    pays: Mapping[str, Any] = field(default_factory=dict)
    dealer: Mapping[str, Any] | None = None
    wagers: Mapping[str, Mapping[str, Any]] = field(default_factory=dict)
    rounds: Sequence[Mapping[str, Any]] = ()
    # The rule file, for messages.
    _source: str = field(default="", compare=False, repr=False)

    def __post_init__(self) -> None:
        check_label(self.name, "name")
        for key, kind in (("deck", Deck), ("ranking", Ranking), ("low", Ranking)):
            value = getattr(self, key)
            if not isinstance(value, kind) and not (key == "low" and value is None):
                raise key_error(key, f"must be a {kind.__name__}, not {quoted(value)}")
        holes = (
            self.hole if isinstance(self.hole, list | tuple | range) and self.hole else [self.hole]
        )
        sizes = [whole_number(size, "deal.hole", 1, MAX_CARDS, RuleError) for size in holes]
        board = whole_number(self.board, "deal.board", 0, MAX_CARDS - 1, RuleError)
        self._set(hole=tuple(dict.fromkeys(sizes)), board=board)
        if self.use_hole is not None:
            most = min(*sizes, *(ranking.size for ranking in rankings_of(self)))
            self._set(use_hole=whole_number(self.use_hole, "deal.use_hole", 1, most, RuleError))
        check_flag(self.separate_decks, "deal.separate_decks")
        check_choice(self.odd_chip, ODD_CHIPS, "deal.odd_chip")
        self._check_deal()
        self._check_first()
        self._check_draws()
        pays = checked_pays(self.ranking, {} if self.pays is None else self.pays)
        self._set(pays=FrozenDict(pays))
        if self.ranking.qualifier is not None:
            raise key_error("ranking.qualifier", "only a low half may have one; move it to [low]")
        if self.low and self.low.qualifier is not None:
            catalog(self.deck).rank_named(self.low.qualifier, "low.qualifier")
        for section, ranking in zip(("ranking", "low"), rankings_of(self), strict=False):
            _check_against_deck(self.deck, ranking, section)
        self._check_house()
        is_written = any(map(written_in_python, rankings_of(self)))
        self._set(_stamp=os.urandom(16) if is_written else b"")

    def _check_deal(self) -> None:
        if max(hole_sizes(self)) + self.board > MAX_CARDS:
            raise key_error(
                "deal",
                f"hole and board make {max(hole_sizes(self)) + self.board} cards; "
                f"the limit is {MAX_CARDS}",
            )
        usable = (self.use_hole or min(hole_sizes(self))) + self.board
        for key, ranking in zip(("ranking", "low"), rankings_of(self), strict=False):
            if ranking.size > usable:
                raise key_error(
                    f"{key}.size",
                    f"{ranking.size} cards must play, but the deal gives a player "
                    f"{usable} to use; lower size, or raise deal.hole or deal.board",
                )
        if (
            not catalog(self.deck).unlimited
            and catalog(self.deck).size < min(hole_sizes(self)) + self.board
        ):
            cards = counted(catalog(self.deck).size, "card")
            raise key_error("deck", f"{cards} cannot deal one hand; add ranks, suits or copies")

    def _check_first(self) -> None:
        if isinstance(self.first, _First) and self.first.hole != self.hole:
            self._set(first=None)
        if self.first is not None:
            most = min(hole_sizes(self))
            first = _First(whole_number(self.first, "deal.first", 1, most, RuleError))
            first.hole = hole_sizes(self)
            self._set(first=first)

    def _check_draws(self) -> None:
        if self.draws is None:
            return
        draws = whole_number(self.draws, "deal.draws", 0, MAX_DRAWS, RuleError)
        if draws > 1 and not catalog(self.deck).unlimited:
            raise key_error(
                "deal.draws",
                f'{draws} draws need deck.copies = "unlimited", as with dice; '
                "from a deck that runs out there is at most 1",
            )
        self._set(draws=draws)

    def _check_house(self) -> None:
        if self.dealer is None and self.wagers in (None, {}) and self.rounds in (None, ()):
            self._set(wagers=FrozenDict(), rounds=())
            return
        # Imported here, because most games have none of these and a command must start quickly.
        from handrank.rules import house

        self._set(dealer=house.checked_dealer(self), wagers=house.checked_wagers(self))
        self._set(rounds=house.checked_rounds(self))

    def __hash__(self) -> int:
        return hash(self.name)  # quick, because every call looks up its game's tables

    def __reduce__(self) -> tuple[Any, ...]:
        # A copy keeps the stamp, so that a worker that is sent one for each task compiles once.
        stamp = stamp_of(self)
        return (*super().__reduce__(), {"_stamp": stamp} if stamp else None)

    @classmethod
    def _unpickled(cls, arguments: dict[str, Any]) -> "Game":
        """A built-in game of an earlier release gains the keys that were added to it since."""
        loaded = cls(**arguments)
        if len(arguments) < len(fields(cls)) and loaded.name in built_in_names():
            built_in = READER.built_in(loaded.name)
            if all(getattr(loaded, key) == getattr(built_in, key) for key in arguments):
                return built_in
        return loaded

    def with_category(
        self, category: Category, *, above: str | None = None, below: str | None = None
    ) -> "Game":
        """A new game with one more category, just above or below the one named."""
        if not isinstance(category, Category):
            raise RuleError(f"{quoted(category)} is not a Category")
        if (above is None) == (below is None):
            raise RuleError(f"say where {category.name!r} goes, with either above= or below=")
        categories = list(self.ranking.categories)
        names = [other.name for other in categories]
        beside = below if above is None else above
        if beside not in names:
            hint = suggestion(beside, names)
            raise RuleError(f"{self.name} has no category {quoted(beside)}; {hint}")
        check_ranks_named(self.deck, category._parts)
        categories.insert(names.index(beside) + (above is None), category)
        return replace(self, ranking=replace(self.ranking, categories=categories), _source="")

    def with_rules(self, **sections: Any) -> "Game":
        """A new game, as if a rule file with these sections extended this one. It keeps its name.

        >>> from handrank import game
        >>> len(game("holdem").with_rules(deck={"jokers": 1}).deck.cards)
        53
        """
        return READER.changed(self, sections)

    def to_toml(self) -> str:
        """The text of a rule file that states this game in full, as `handrank games` prints it."""
        from handrank.rules.rule_text import rule_text

        return rule_text(self) + "\n"


READER = GameReader(Game)


def stamp_of(game: Game) -> bytes:
    """Empty, unless the game has a pattern written in Python; then no other game has the same.

    Such a pattern may read an attribute or a global that has changed since an equal game was made.
    """
    return game._stamp  # type: ignore[attr-defined,no-any-return]


def cache_by_game(make: Callable[[Game], Made]) -> Callable[[Game], Made]:
    """In place of `lru_cache`, for whatever depends on how a game scores. See `stamp_of`."""

    @lru_cache(maxsize=24)
    def kept(stamp: bytes, game: Game) -> Made:
        return make(game)

    @wraps(make)
    def find(game: Any) -> Made:
        return kept(game._stamp, game)

    find.cache_clear = kept.cache_clear  # type: ignore[attr-defined]
    return find


def source_of(game: Game) -> str:
    """What a message calls the game: its rule file, or else its name."""
    return game._source or game.name


def _check_against_deck(deck: Deck, ranking: Ranking, section: str) -> None:
    key = f"{section}.suit_order"
    order = sorted(catalog(deck).suit_named(name, key) for name in ranking.suit_order)
    if order and order != list(range(len(deck.suits))):
        raise key_error(key, f"must name each of deck.suits once: {', '.join(deck.suits)}")
    for category in ranking.categories:
        try:
            _check_parts(deck, category)
        except RuleError as error:
            reason = f"in {category.name!r}, {error}"
            raise key_error(f"{section}.categories", reason, category.name) from None


def _check_parts(deck: Deck, category: Category) -> None:
    for part in category._parts:
        for name in part._arguments if isinstance(part, InSuits) else ():
            catalog(deck).suit_named(name, "suits")
        if isinstance(part, Wilds) and min(part._arguments) and not catalog(deck).wild_numbers:
            raise RuleError("wilds has no meaning with no wild card; set deck.jokers or deck.wild")
