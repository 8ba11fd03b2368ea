"""A game's compiled rankings: a scale for each half."""

from collections.abc import Sequence
from functools import lru_cache

from handrank.engine.scale import scale_for
from handrank.errors import LimitError, RuleError, located
from handrank.kernel import native
from handrank.rules.game import Game, source_of


class Engine:
    """All that the kernel needs to play one game."""

    def __init__(self, game: Game) -> None:
        self.game, self.deck = game, game.deck
        try:
            self.high = scale_for(game.deck, game.ranking, "ranking")
            self.low = scale_for(game.deck, game.low, "low") if game.low else None
        except (RuleError, LimitError) as error:
            raise located(error, source_of(game)) from None

    def scorers(self, own: int, board: int) -> tuple[native.Scorer, native.Scorer | None]:
        use_hole = self.game.use_hole
        low = self.low.scorer(own, board, use_hole) if self.low else None
        return self.high.scorer(own, board, use_hole), low

    def scores(self, hands: list[bytes], board: bytes) -> tuple[list[int], list[int]]:
        """High and low scores of checked hands of one size. With no low half, those are all 0."""
        high, low = self.scorers(len(hands[0]), len(board))
        rows = [hand + board for hand in hands]
        return list(map(high.score, rows)), list(map(low.score, rows)) if low else [0] * len(rows)


def leaders(scores: Sequence[int]) -> list[int]:
    """The seats with the best score. A score of 0 is no hand, and cannot lead."""
    best = max(scores, default=0)
    return [seat for seat, score in enumerate(scores) if score == best] if best else []


@lru_cache(maxsize=24)
def engine_for(game: Game) -> Engine:
    return Engine(game)
