"""A game's compiled rankings: a scale for each half."""

from collections.abc import Sequence

from handrank.engine.scale import Scale, scale_for
from handrank.errors import LimitError, RuleError, located
from handrank.kernel import native
from handrank.rules.game import Game, cache_by_game, source_of, stamp_of
from handrank.rules.ranking import Ranking, written_in_python


class Engine:
    """All that the kernel needs to play one game."""

    def __init__(self, game: Game) -> None:
        self.game, self.deck = game, game.deck
        try:
            self.high = _scale(game, game.ranking, "ranking")
            self.low = _scale(game, game.low, "low") if game.low else None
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


def _scale(game: Game, ranking: Ranking, section: str) -> Scale:
    stamp = stamp_of(game) if written_in_python(ranking) else b""
    return scale_for(game.deck, ranking, section, stamp)


def leaders(scores: Sequence[int]) -> list[int]:
    """The seats with the best score. A score of 0 is no hand, and cannot lead."""
    best = max(scores, default=0)
    return [seat for seat, score in enumerate(scores) if score == best] if best else []


@cache_by_game
def engine_for(game: Game) -> Engine:
    return Engine(game)
