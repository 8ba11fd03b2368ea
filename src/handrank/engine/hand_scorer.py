"""One ranking of a game, scoring one hand at a time, with every error explained."""

from handrank.cards.reading import Cards, check_supply, read_cards
from handrank.engine.engines import engine_for
from handrank.errors import DealError
from handrank.kernel import native
from handrank.rules.game import Game
from handrank.rules.sizes import check_scorable


class HandScorer:
    """Scores by the game's ranking, or by its low half."""

    def __init__(self, game: Game, low: bool) -> None:
        engine = engine_for(game)
        self.game, self.deck = game, game.deck
        self.scale = engine.low if low and engine.low else engine.high

    def scorer(self, own: int, board: int) -> native.Scorer:
        check_scorable(self.game, own, board)
        return self.scale.scorer(own, board, self.game.use_hole)

    def scorer_if_any(self, own: int, board: int) -> native.Scorer | None:
        try:
            return self.scorer(own, board)
        except DealError:
            return None

    def score(self, cards: Cards, board: Cards | None = None) -> int:
        own = read_cards(self.deck, cards, numbers=True)
        shared = read_cards(self.deck, board, numbers=True)
        scorer = self.scorer(len(own), len(shared))
        check_supply(self.deck, [("the hand", own), ("the board", shared)])
        return scorer.score(own + shared)
