"""The public calls."""

from contextlib import suppress
from math import inf
from numbers import Real
from typing import Any

import numpy as np
from numpy.typing import NDArray

from handrank.analysis.equity.methods import RowQuestion
from handrank.analysis.ranges.draft import Draft, read_draft
from handrank.analysis.ranges.range import Range, as_range, dealt_range, game_of, hands_of
from handrank.analysis.rows.solving import solve
from handrank.analysis.rows.table import table_of_deals, table_of_hands
from handrank.engine.budget import checked_seed
from handrank.engine.hand_scorer import HandScorer
from handrank.errors import DealError, HandrankError, located, quoted, whole_number
from handrank.kernel import native
from handrank.rules.game import Game
from handrank.rules.rule_file import GameLike, choose_game

MAX_BINS = 100_000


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
    question = RowQuestion(chosen, 0, trials=_checked_trials(trials), seed=checked_seed(seed))
    table = table_of_deals(HandScorer(chosen, low=False), hands, board, active)
    return solve(table, question, threads)


def strengths(
    cards: Any,
    board: Any = None,
    *,
    against: Any = "random",
    power: float = 1,
    trials: int | None = None,
    seed: int | None = None,
    threads: int | None = None,
    game: GameLike | None = None,
) -> NDArray[np.float64]:
    """Each hand's equity, to the last card, against one hand from a range.

    `cards` is an array `(hands, cards)`, or a list or column of text. `board` is one board for all,
    or one for each hand. A row that blocks the whole range gets `nan`. It is exact unless `trials`,
    for each hand, is given. With another `power` than 1, it is the mean, over the ways to finish
    the board, of that power of the strength on the finished board.

    >>> strengths(["AhKh", "7c2d"], "Qh Jh 2c").round(3).tolist()
    [0.763, 0.516]
    """
    question = RowQuestion(
        _game_for(against, game),
        0,
        power=_checked_power(power),
        trials=_checked_trials(trials),
        seed=checked_seed(seed),
    )
    return _solve_facing(question, cards, board, against, threads).reshape(-1)


def histograms(
    cards: Any,
    board: Any = None,
    *,
    bins: int = 50,
    against: Any = "random",
    threads: int | None = None,
    game: GameLike | None = None,
) -> NDArray[np.float32]:
    """How each hand's strength is spread over the ways to finish the board, as `(hands, bins)`.

    A finished board with the strength `s` counts in the bin `floor(s * bins)`, and 1 in the last.
    The rest is as in `strengths`.

    >>> histograms(["AhKh", "7c2d"], "Qh Jh 2c", bins=4).astype(float).round(2).tolist()
    [[0.0, 0.23, 0.14, 0.62], [0.07, 0.48, 0.28, 0.17]]
    """
    question = RowQuestion(
        _game_for(against, game), 0, bins=whole_number(bins, "bins", 1, MAX_BINS)
    )
    return _solve_facing(question, cards, board, against, threads)


def _game_for(against: Any, game: GameLike | None) -> Game:
    if game is None and isinstance(against, Range):
        return game_of(against)
    return choose_game(game, with_board=True)


def _solve_facing(
    question: RowQuestion, cards: Any, board: Any, against: Any, threads: int | None
) -> NDArray[Any]:
    game = question.game
    opponent = _read_opponent(against, game)
    table = table_of_hands(HandScorer(game, low=False), cards, board)
    question = question._replace(facing=True, own=_size_of(opponent))
    return solve(table, question, threads, lambda own: _hands_against(opponent, game, own))


def _checked_power(power: object) -> float:
    with suppress(OverflowError):
        if isinstance(power, Real) and not isinstance(power, bool) and 0 < float(power) < inf:
            return float(power)
    raise DealError(f"power: must be a finite number above 0, not {quoted(power)}")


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
        return hands_of(dealt_range(opponent, game, own))
    except HandrankError as error:
        raise located(error, "against") from None
