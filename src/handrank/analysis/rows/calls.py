"""The public calls."""

from functools import lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from handrank.analysis.ranges.draft import Draft, read_draft
from handrank.analysis.ranges.range import Range, as_range, game_of, hands_of
from handrank.analysis.rows.solving import Question, solve
from handrank.analysis.rows.table import table_of_deals, table_of_hands
from handrank.engine.budget import checked_seed
from handrank.engine.engines import engine_for
from handrank.engine.hand_scorer import HandScorer
from handrank.errors import HandrankError, located, whole_number
from handrank.kernel import native
from handrank.rules.game import Game
from handrank.rules.rule_file import GameLike, choose_game


def equities(
    hands: Any,
    board: Any = None,
    *,
    active: Any = None,
    trials: int | None = None,
    seed: int | None = None,
    threads: int | None = None,
    game: GameLike | None = None,
) -> NDArray[np.float64]:
    """Each known hand's share of the pot in each deal, as floats `(deals, players)`.

    `hands` is an array `(deals, players, cards)`, or a table of text with a column for each player.
    `board` is one board for all, or one for each deal. Seats that are false in `active` get 0, and
    their cards are not looked at. It is exact unless `trials`, for each deal, is given.

    >>> equities([["AhKh", "QsQc"], ["AhKh", "QsQc"]], ["", "Qh Jh 2c"]).round(3).tolist()
    [[0.462, 0.538], [0.338, 0.662]]
    """
    chosen = choose_game(game, with_board=True)
    samples, checked = _checked_trials(trials), checked_seed(seed)

    def solver_for(own: int) -> native.RowSolver:
        scorers = engine_for(chosen).scorers(own, chosen.board)
        return native.RowSolver(*scorers, trials=samples, seed=checked)

    table = table_of_deals(HandScorer(chosen, low=False), hands, board, active)
    return solve(table, Question(solver_for, samples), threads)


def strengths(
    cards: Any,
    board: Any = None,
    *,
    against: Any = "random",
    trials: int | None = None,
    seed: int | None = None,
    threads: int | None = None,
    game: GameLike | None = None,
) -> NDArray[np.float64]:
    """Each hand's equity, to the last card, against one hand from a range.

    `cards` is an array `(hands, cards)`, or a list or column of text. `board` is one board for all,
    or one for each hand. A row that blocks the whole range gets `nan`. It is exact unless `trials`,
    for each hand, is given.

    >>> strengths(["AhKh", "7c2d"], "Qh Jh 2c").round(3).tolist()
    [0.763, 0.516]
    """
    if game is None and isinstance(against, Range):
        game = game_of(against)
    chosen = choose_game(game, with_board=True)
    samples, checked = _checked_trials(trials), checked_seed(seed)
    opponent = _read_opponent(against, chosen)

    def solver_for(own: int) -> native.RowSolver:
        high, low = engine_for(chosen).scorers(own, chosen.board)
        hands = _hands_against(opponent, chosen, own)
        pairs = _pair_tables(high) if hands is None and not low and not samples else None
        return native.RowSolver(high, low, True, hands, pairs, samples, checked)

    table = table_of_hands(HandScorer(chosen, low=False), cards, board)
    question = Question(solver_for, samples, unknown_seats=1, least_own=_size_of(opponent))
    return solve(table, question, threads).reshape(-1)


def _checked_trials(trials: int | None) -> int:
    return 0 if trials is None else whole_number(trials, "trials", 1, 10**15)


def _read_opponent(against: Any, game: Game) -> Range | Draft | None:
    if isinstance(against, str) and against.strip().lower() == "random":
        return None
    try:
        return as_range(against, game) if isinstance(against, Range) else read_draft(against, game)
    except HandrankError as error:
        raise located(error, "against") from None


def _size_of(opponent: Range | Draft | None) -> int:
    if isinstance(opponent, Range):
        return hands_of(opponent).size
    return 0 if opponent is None else opponent.size


def _hands_against(opponent: Range | Draft | None, game: Game, own: int) -> native.Hands | None:
    """None stands for any hand, which needs no list."""
    if opponent is None or (isinstance(opponent, Draft) and opponent.is_any_hand):
        return None
    try:
        return hands_of(as_range(opponent, game, own))
    except HandrankError as error:
        raise located(error, "against") from None


@lru_cache(maxsize=4)
def _pair_tables(scorer: native.Scorer) -> native.PairTables | None:
    return native.PairTables.of(scorer)
