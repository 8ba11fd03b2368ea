"""What one hand is, and which of several wins."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import total_ordering
from typing import Any, TypeVar

from handrank.cards.card import Card, write_cards
from handrank.cards.deck import catalog
from handrank.cards.reading import Cards, as_list, check_supply, read_cards, read_part
from handrank.display.report import Column, Printable, Report, Table
from handrank.engine.engines import Engine, engine_for, leaders
from handrank.engine.scale import Scale
from handrank.errors import DealError, counted
from handrank.rules.game import Game, hole_sizes
from handrank.rules.ranking import Category, Ranking, is_positional
from handrank.rules.reference import Reading
from handrank.rules.rule_file import GameLike, choose_game
from handrank.rules.sizes import check_deal_size, check_scorable
from handrank.rules.words import category_of, describe

Given = TypeVar("Given", bound=Cards)


@total_ordering
@dataclass(frozen=True, eq=False, repr=False)
class Hand(Printable):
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


def _hand(scale: Scale, own: bytes, board: bytes, score: int | None, reading: Reading) -> Hand:
    judge, numbers = scale.judge, own + board
    card_of = catalog(judge.deck).card
    cards = tuple(card_of[numbers[place]] for place in reading.places)
    # Where the order dealt breaks ties, any other order would show a different hand.
    shown = sorted(reading.places) if is_positional(scale.ranking) else reading.places
    return Hand(
        category_of(judge, reading.signature),
        describe(judge, reading.signature),
        reading.signature,
        score,
        cards,
        cards[reading.made :],
        tuple(card_of[number] for number in own),
        _shown=catalog(judge.deck).write(numbers[place] for place in shown),
        _order=(scale.ranking, judge.deck.ranks),
    )


def scored_hand(game: Game, scale: Scale, own: bytes, board: bytes) -> Hand | None:
    """None for a low that does not qualify."""
    score, reading = scale.read(own, board, game.use_hole)
    return reading and _hand(scale, own, board, score, reading)


def hand_of(engine: Engine, own: bytes, board: bytes) -> Hand:
    game, scale = engine.game, engine.high
    if game.use_hole is not None and len(own) > max(hole_sizes(game)):
        check_scorable(game, len(own), len(board))
    if board or min(len(own), game.use_hole or len(own)) >= game.ranking.size:
        check_scorable(game, len(own), len(board))
        hand = scored_hand(game, scale, own, board)
        assert hand is not None
        return hand
    reading = scale.judge.best(own, b"", game.use_hole)
    if reading is None:
        raise DealError(f"{catalog(game.deck).write(own)} makes no category of {game.name} yet")
    return _hand(scale, own, board, None, reading)


def evaluate(cards: Cards, board: Cards | None = None, *, game: GameLike | None = None) -> Hand:
    """The best hand in these cards. Given fewer than play, it names what they already make.

    >>> print(evaluate("KH 5D KC 5S KS"))
    Kh Kc Ks 5d 5s (full house, kings over fives)
    """
    chosen = choose_game(game, has_cards(board))
    own, shared = read_cards(chosen.deck, cards), read_part(chosen.deck, board, "the board")
    if not own:
        raise DealError("the hand has no cards")
    check_supply(chosen.deck, [("the hand", own), ("the board", shared)])
    return hand_of(engine_for(chosen), own, shared)


def has_cards(board: Any) -> bool:
    if isinstance(board, str):
        return bool(board.strip())
    return board is not None and not (hasattr(board, "__len__") and not len(board))


def read_deal(
    hands: Sequence[Cards | None], board: Cards | None, game: GameLike | None, strict: bool = False
) -> tuple[Engine, dict[int, bytes], bytes]:
    """Checks a whole deal. Gives the card numbers of each seat in play, and of the board."""
    chosen = choose_game(game, has_cards(board))
    deck = chosen.deck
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
    check_deal_size(chosen, size, len(shared[1]))
    separate = chosen.separate_decks and not strict
    for group in ([part] for part in parts) if separate else [parts]:
        check_supply(deck, [*group, shared])
    numbers = {seat: cards for seat, (_, cards) in zip(seats, parts, strict=True)}
    return engine_for(chosen), numbers, shared[1]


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
    engine, numbers, shared = read_deal(given, board, game, strict)
    scores, _ = engine.scores(list(numbers.values()), shared)
    seats = list(numbers)
    return [given[seats[index]] for index in leaders(scores)]
