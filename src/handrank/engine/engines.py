"""A game's compiled rankings: a scale for each half."""

from collections.abc import Callable, Sequence
from functools import cached_property

from handrank.cards.reading import has_numbers_for_faces
from handrank.engine.scale import Scale, scale_for
from handrank.engine.spelling import native_spelling
from handrank.errors import DealError, LimitError, RuleError, located
from handrank.kernel import native
from handrank.rules.game import Game, cache_by_game, source_of, stamp_of
from handrank.rules.game_reader import built_in_names
from handrank.rules.ranking import Ranking, written_in_python
from handrank.rules.rule_file import GameLike, choose_game
from handrank.rules.sizes import check_deal_size, check_scorable


class Engine:
    """All that the kernel needs to play one game."""

    def __init__(self, game: Game) -> None:
        self.game, self.deck = game, game.deck
        try:
            self.high = _scale(game, game.ranking, "ranking")
            self.low = _scale(game, game.low, "low") if game.low else None
        except (RuleError, LimitError) as error:
            raise located(error, source_of(game)) from None

    @cached_property
    def hand_reader(self) -> native.HandReader:
        """For a hand on its own."""
        return self._reader(check_scorable)

    @cached_property
    def deal_reader(self) -> native.HandReader:
        """For hands that face each other."""
        return self._reader(check_deal_size)

    def _reader(self, check_size: Callable[[Game, int, int], None]) -> native.HandReader:
        game, scale = self.game, self.high  # not `self`: the kernel's hold on it would never end

        def scorer_if_any(own: int, board: int) -> native.Scorer | None:
            try:
                check_size(game, own, board)
            except DealError:
                return None
            return scale.scorer(own, board, game.use_hole)

        takes_numbers = not has_numbers_for_faces(game.deck)
        return native.HandReader(native_spelling(game.deck), scorer_if_any, takes_numbers)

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


# By what the caller gave: a name, or the identity of a `Game`, which is kept so that it stays so.
_recent: dict[object, tuple[GameLike | None, Engine]] = {}
_MOST_RECENT = 24


def find_engine(given: GameLike | None, with_board: bool = False) -> Engine:
    """For calls about one hand, where even comparing two games would cost more than the work."""
    key = with_board if given is None else given if type(given) is str else id(given)
    if found := _recent.get(key):
        return found[1]
    engine = engine_for(choose_game(given, with_board))
    # A rule file is read each time, since it may have changed.
    if given is None or isinstance(given, Game) or given in built_in_names():
        if len(_recent) >= _MOST_RECENT:
            _recent.clear()
        _recent[key] = given, engine
    return engine
