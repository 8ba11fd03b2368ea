"""What one hand is, and which of several wins."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import total_ordering
from typing import Any, TypeVar

from handrank.analysis.on_demand import OnDemand, fields_on_demand
from handrank.cards.card import Card, write_cards
from handrank.cards.deck import catalog
from handrank.cards.reading import Cards, as_list, check_supply, read_cards, read_part
from handrank.display.report import Column, Report, Table
from handrank.engine.engines import Engine, find_engine
from handrank.engine.scale import Scale
from handrank.errors import DealError, counted
from handrank.rules.game import Game
from handrank.rules.ranking import Category, Ranking, is_positional
from handrank.rules.reference import Reading, Signature
from handrank.rules.rule_file import GameLike
from handrank.rules.sizes import check_deal_size, check_scorable, hole_sizes
from handrank.rules.words import category_of, describe

Given = TypeVar("Given", bound=Cards)


@fields_on_demand
@total_ordering
@dataclass(frozen=True, eq=False, repr=False)
class Hand(OnDemand):
    """An evaluated hand. Hands of one ranking compare by strength, so tied hands are equal."""

    category: Category
    description: str
    #: The category, counted from 1 at the weakest, and then what breaks ties.
    signature: tuple[int, ...]
    #: The hand's place among all that differ, from 1; None if it has fewer cards than play.
    score: int | None
    #: The cards that play, most telling first, and those among them outside the category.
    cards: tuple[Card, ...]
    kickers: tuple[Card, ...]
    #: The player's own cards, as dealt.
    hole: tuple[Card, ...]
    _shown: str = field(kw_only=True)
    _order: tuple[Ranking, Sequence[str]] = field(kw_only=True)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Hand) or self._order != other._order:
            return NotImplemented
        return self.signature == other.signature

    def __lt__(self, other: "Hand") -> bool:
        if not isinstance(other, Hand):
            return NotImplemented
        if self._order != other._order:
            raise TypeError("hands of different rankings cannot be compared")
        return self.signature < other.signature

    def __hash__(self) -> int:
        return hash(self.signature)

    def __str__(self) -> str:
        return f"{self._shown} ({self.description})"

    def __repr__(self) -> str:
        return f"<Hand {self}>"

    def _data(self) -> dict[str, Any]:
        parts = {"hole": self.hole, "cards": self.cards, "kickers": self.kickers}
        return {name: list(map(str, cards)) for name, cards in parts.items()} | {
            "category": self.category.name,
            "description": self.description,
            "signature": self.signature,
            "score": self.score,
        }

    def _report(self) -> Report:
        columns = [Column(name) for name in ("hole", "cards", "category", "description", "score")]
        row = [
            write_cards(self.hole),
            self._shown,
            self.category.name,
            self.description,
            self.score,
        ]
        table = Table(columns, [row])
        return Report([table], self._data(), table)


class _Scored:
    """Cards and their score, from which each field of a `Hand` follows."""

    __slots__ = ("_board", "_own", "_read", "_scale", "_use_hole", "score")

    def __init__(
        self, scale: Scale, use_hole: int | None, own: bytes, board: bytes, score: Any
    ) -> None:
        self._scale, self._use_hole = scale, use_hole
        self._own, self._board, self.score = own, board, score
        self._read: Reading | None = None

    @property
    def _reading(self) -> Reading:
        if self._read is None:
            _, self._read = self._scale.read(self._own, self._board, self._use_hole)
        assert self._read is not None
        return self._read

    @property
    def category(self) -> Category:
        return self._scale.category(self.score)

    @property
    def description(self) -> str:
        return self._scale.description(self.score)

    @property
    def signature(self) -> Signature:
        return self._scale.signature(self.score)

    @property
    def cards(self) -> tuple[Card, ...]:
        return self._cards_at(self._reading.places)

    @property
    def kickers(self) -> tuple[Card, ...]:
        return self._cards_at(self._reading.places[self._reading.made :])

    @property
    def hole(self) -> tuple[Card, ...]:
        return self._cards_at(range(len(self._own)))

    @property
    def _shown(self) -> str:
        places = self._reading.places
        # Where the order dealt breaks ties, any other order would show a different hand.
        return write_cards(
            self._cards_at(sorted(places) if is_positional(self._scale.ranking) else places)
        )

    @property
    def _order(self) -> tuple[Ranking, Sequence[str]]:
        return self._scale.ranking, self._scale.judge.deck.ranks

    def _cards_at(self, places: Iterable[int]) -> tuple[Card, ...]:
        card_of, numbers = self._scale.cards, self._own + self._board
        return tuple([card_of[numbers[place]] for place in places])


def scored_hand(game: Game, scale: Scale, own: bytes, board: bytes) -> Hand | None:
    """None for a low that does not qualify."""
    score = scale.scorer(len(own), len(board), game.use_hole).score(own + board)
    return Hand._of(_Scored(scale, game.use_hole, own, board, score)) if score else None


def _short_hand(engine: Engine, own: bytes) -> Hand:
    """Fewer cards than play have no score, so the reference reads them."""
    game, judge = engine.game, engine.high.judge
    reading = judge.best(own, b"", game.use_hole)
    if reading is None:
        raise DealError(f"{catalog(game.deck).write(own)} makes no category of {game.name} yet")
    source = _Scored(engine.high, game.use_hole, own, b"", None)
    source._read = reading
    return Hand(
        category_of(judge, reading.signature),
        describe(judge, reading.signature),
        reading.signature,
        None,
        source.cards,
        source.kickers,
        source.hole,
        _shown=source._shown,
        _order=source._order,
    )


def hand_of(engine: Engine, own: bytes, board: bytes) -> Hand:
    game = engine.game
    is_short = not board and min(len(own), game.use_hole or len(own)) < game.ranking.size
    if not is_short or (game.use_hole is not None and len(own) > max(hole_sizes(game))):
        check_scorable(game, len(own), len(board))
    if is_short:
        return _short_hand(engine, own)
    hand = scored_hand(game, engine.high, own, board)
    assert hand is not None
    return hand


def evaluate(cards: Cards, board: Cards | None = None, *, game: GameLike | None = None) -> Hand:
    """The best hand in these cards. Given fewer than play, it names what they already make.

    >>> print(evaluate("KH 5D KC 5S KS"))
    Kh Kc Ks 5d 5s (full house, kings over fives)
    """
    engine = find_engine(game, board is not None and has_cards(board))
    if found := engine.hand_reader.hand(cards, board):
        own, shared, score = found
        return Hand._of(_Scored(engine.high, engine.game.use_hole, own, shared, score))
    deck = engine.deck
    own, shared = read_cards(deck, cards), read_part(deck, board, "the board")
    if not own:
        raise DealError("the hand has no cards")
    check_supply(deck, [("the hand", own), ("the board", shared)])
    return hand_of(engine, own, shared)


def has_cards(board: Any) -> bool:
    if isinstance(board, str):
        return bool(board.strip())
    return board is not None and not (hasattr(board, "__len__") and not len(board))


def read_deal(
    hands: list[Any], board: Cards | None, game: GameLike | None, strict: bool = False
) -> tuple[Engine, dict[int, bytes], bytes, list[int]]:
    """Checks a whole deal, in which a hand of None has folded.

    Gives the card numbers of each seat in play and of the board, and those seats' high scores.
    """
    engine = find_engine(game, has_cards(board))
    one_deck = strict or not engine.game.separate_decks
    if found := engine.deal_reader.deal(hands, board, one_deck):
        return engine, *found
    numbers, shared = _read_in_python(engine.game, hands, board, one_deck)
    return engine, numbers, shared, engine.scores(list(numbers.values()), shared)[0]


def _read_in_python(
    game: Game, hands: list[Any], board: Cards | None, one_deck: bool
) -> tuple[dict[int, bytes], bytes]:
    """Takes cards in every form, and says what is wrong with them."""
    deck = game.deck
    shared = ("the board", read_part(deck, board, "the board"))
    seats = [seat for seat, hand in enumerate(hands) if hand is not None]
    parts = [
        (f"hand {seat + 1}", read_part(deck, hands[seat], f"hand {seat + 1}")) for seat in seats
    ]
    if not parts:
        raise DealError("there are no hands to compare")
    first, size = parts[0][0], len(parts[0][1])
    for name, cards in parts:
        if len(cards) != size:
            raise DealError(f"{name} has {counted(len(cards), 'card')}, but {first} has {size}")
    check_deal_size(game, size, len(shared[1]))
    for group in [parts] if one_deck else ([part] for part in parts):
        check_supply(deck, [*group, shared])
    return {seat: cards for seat, (_, cards) in zip(seats, parts, strict=True)}, shared[1]


def winners(
    hands: Iterable[Given],
    board: Cards | None = None,
    *,
    strict: bool = False,
    game: GameLike | None = None,
) -> list[Given]:
    """The best of the hands given, in order: all of them on a tie. In a hi-lo game, the best high.

    >>> winners(["AhKh", "QsQc"], "Qh Jh Th 2c 2d")
    ['AhKh']
    """
    given = as_list(hands, "hands")
    _, numbers, _, scores = read_deal(given, board, game, strict)
    best = max(scores)
    return [given[seat] for seat, score in zip(numbers, scores, strict=True) if score == best]
