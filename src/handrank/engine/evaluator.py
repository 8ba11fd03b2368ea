"""Scoring in volume."""

from typing import TYPE_CHECKING, Any

from handrank.cards.reading import Cards
from handrank.engine.hand_scorer import HandScorer
from handrank.engine.spelling import native_spelling
from handrank.errors import whole_number
from handrank.kernel import native
from handrank.rules.game import Game
from handrank.rules.ranking import weakest_first
from handrank.rules.rule_file import GameLike, choose_game
from handrank.rules.sizes import hole_sizes

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray


class Evaluator:
    """Scores hands of one game, one at a time or by the million. A higher score is a better hand.

    It can be shared by threads, and pickles as its rules.

    >>> ev = Evaluator("holdem")
    >>> ev.describe(ev.score("AhKh", "Qh Jh Th 2c 2d"))
    'royal flush'
    """

    game: Game
    #: What `categories` indexes: weakest first, after "no low" in a low half.
    category_names: tuple[str, ...]
    #: The evaluator of a hi-lo game's low half, where 0 is no qualifying low; else None.
    low: "Evaluator | None"
    _half: HandScorer
    _lowest_score: int

    def __init__(self, game: GameLike | None = None) -> None:
        self._set_up(choose_game(game), low=False)

    def _set_up(self, game: Game, low: bool) -> "Evaluator":
        half = HandScorer(game, low)
        names = tuple(category.name for category in weakest_first(half.scale.ranking))
        attributes = {
            "game": game,
            "category_names": ("no low", *names) if low else names,
            "low": object.__new__(Evaluator)._set_up(game, True) if game.low and not low else None,
            "_half": half,
            "_lowest_score": 0 if low else 1,
            # Hides the method below, because a Python call would cost as much as the work.
            "score": native.score_call(native_spelling(game.deck), half.scorer_if_any, half.score),
        }
        for name, value in attributes.items():
            object.__setattr__(self, name, value)
        return self

    def score(self, cards: Cards, board: Cards | None = None) -> int:
        """The score of one hand. The board may be among `cards`, except in games like Omaha."""
        return self._half.score(cards, board)

    def scores(
        self,
        cards: Any,
        board: Any = None,
        *,
        threads: int | None = None,
        out: "NDArray[np.integer[Any]] | None" = None,
    ) -> "NDArray[np.integer[Any]]":
        """The score of each row of an integer array, or of each string of a list or column.

        `board` is one board for all, or one for each row. `out` is an array of the result's dtype
        and length, which is filled and returned in place of a new one.
        """
        from handrank.engine import batches

        return batches.scores(self._half, cards, board, threads, out)

    def winners(
        self, hands: Any, board: Any = None, *, active: Any = None, threads: int | None = None
    ) -> "NDArray[np.bool_]":
        """Who wins each deal of an array `(deals, players, cards)`.

        Seats that are false in `active` cannot win, and their cards are not looked at.
        """
        from handrank.engine import batches

        return batches.winners(self._half, hands, board, active, threads)

    def payouts(
        self,
        hands: Any,
        board: Any = None,
        *,
        contributions: Any,
        active: Any = None,
        threads: int | None = None,
    ) -> "NDArray[Any]":
        """What `showdown` pays each seat of each deal, side pots and both halves included.

        `contributions` is `(deals, players)`, or one row for all. Integers are whole chips, and
        give `int64`. Floats are shared evenly, with no odd chips. The rest is as in `winners`.
        """
        from handrank.engine import batches

        return batches.payouts(self._half, hands, board, contributions, active, threads)

    @property
    def combinations(self) -> "NDArray[np.uint8]":
        """Every hand of the usual size, as rising card numbers, in colexicographic order."""
        from handrank.engine import batches

        return batches.combinations(self.game.deck, hole_sizes(self.game)[0])

    def standings(
        self, weights: Any, board: Any = None, *, threads: int | None = None
    ) -> "NDArray[np.float64]":
        """The opposing weight that each of `combinations` beats, ties and loses to.

        `weights` is `(…, combinations)`, and the result `(…, 3, combinations)`. Hands that share a
        card never meet. With cards to come, each pair of hands counts by its chances.
        """
        from handrank.engine import batches

        return batches.standings(self._half, weights, board, threads)

    def deal(
        self, count: int, cards: int, *, dead: Cards | None = None, seed: int | None = None
    ) -> "NDArray[np.uint8]":
        """`count` rows of `cards` card numbers, each from a fresh shuffle."""
        from handrank.engine import batches

        return batches.deal(self._half, count, cards, dead, seed)

    def categories(self, scores: Any) -> "NDArray[np.int8]":
        """Each score's place in `category_names`."""
        from handrank.engine import batches

        return batches.categories(self._half, scores, self._lowest_score)

    def describe(self, score: int) -> str:
        """A score in words."""
        scale = self._half.scale
        score = whole_number(score, "score", self._lowest_score, scale.top)
        return scale.description(score)

    def encode(self, texts: Any) -> "NDArray[np.uint8]":
        """Card numbers: a row for each string of a list or column, or one row for one string."""
        from handrank.engine import batches

        return batches.encode(self._half, texts)

    def decode(self, array: Any) -> str | list[str]:
        """Text: a string for each row of an array, or one string for one row."""
        from handrank.engine import batches

        return batches.decode(self._half, array)

    def table(self) -> "NDArray[np.int32]":
        """An array `(states, card numbers)` that scores the cards that play, and checks nothing.

        From state 0, `state = table[state, card]` for each card ends at the score.
        """
        from handrank.engine.automaton import card_table

        return card_table(self._half)

    def __setattr__(self, name: str, value: object) -> None:
        raise AttributeError("an Evaluator is immutable")

    def __delattr__(self, name: str) -> None:
        raise AttributeError("an Evaluator is immutable")

    def __reduce__(self) -> tuple[Any, ...]:
        if self._lowest_score:
            return Evaluator, (self.game,)
        return getattr, (Evaluator(self.game), "low")

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Evaluator):
            return NotImplemented
        return (self.game, self._lowest_score) == (other.game, other._lowest_score)

    def __hash__(self) -> int:
        return hash(self.game)

    def __repr__(self) -> str:
        return f"Evaluator({self.game.name!r}){'' if self._lowest_score else '.low'}"
