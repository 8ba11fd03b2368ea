"""Which method of equity each question gets."""

from math import inf

import numpy as np
import pytest

import handrank as hr
from handrank.analysis.equity.methods import RowQuestion, plan_exact
from handrank.analysis.players import read_open_deal
from handrank.analysis.ranges import hands_of
from handrank.cards.reading import read_cards
from handrank.engine.budget import MAX_WORK

HOLDEM = hr.Evaluator("holdem")


@pytest.mark.parametrize(
    ("game", "players", "board", "method"),
    [
        ("holdem", ["AhKh", "QsQc"], "", "walk"),
        ("holdem", ["AhKh", "QsQc", "7d6d"], "", "walk"),
        ("holdem", ["AhKh", "random"], "", "walk"),
        ("holdem", ["TT+,AQs+", "22+,A2s+,KTs+,ATo+"], "", "matchups"),
        ("holdem", ["TT+", "AK", "22+"], "Kh7d2c", "matchups"),
        ("holdem", ["random", "random"], "Kh7d2c", "sweep"),
        ("holdem", ["30%", "50%"], "", "sweep"),
        ("omaha", ["AAxx", "KKxx"], "Qh7d2c9s", "sweep"),
        ("omaha", ["AsAhKsKh", "QQxx"], "Qh7d2c9s", "matchups"),
        ("omaha-hi-lo", ["AAxx", "KKxx"], "Qh7d2c9s", "matchups"),
        ("stud", ["AhKh9h", "QsQc2d"], "", "sweep"),
        ("razz", ["Ah2h3c", "4s5c6d"], "", "walk"),
    ],
)
def test_one_deal_gets_the_quickest_method(game, players, board, method):
    assert plan_exact(read_open_deal(players, board, None, game), MAX_WORK).method == method


@pytest.mark.parametrize(
    ("game", "hands", "board", "asked", "method", "may_sweep"),
    [
        ("holdem", ["AhKh", "QsQc"], "Qh7d2c", {"facing": False}, "walk", False),
        ("holdem", ["AhKh", "QsQc"], "Qh7d2c", {"facing": False, "trials": 9}, "sample", False),
        ("holdem", ["AhKh", ""], "Qh7d2c9s9h", {}, "pairs", False),
        ("holdem", ["AhKh", ""], "Qh7d2c", {}, "pairs", True),
        ("holdem", ["AhKh", ""], "Qh7d2c", {"bins": 50}, "pairs", True),
        ("holdem", ["Ah", ""], "Qh7d2c", {}, "walk", False),
        ("holdem", ["AhKh", ""], "Qh7d2c9s", {"range": "22+"}, "scan", True),
        ("holdem", ["AhKh", ""], "Qh7d2c", {"range": "22+"}, "matchups", True),
        ("holdem", ["AhKh", ""], "Qh7d2c", {"range": "22+", "power": 2}, "scan", True),
        ("short-deck", ["AhKh", ""], "Qh7d6c", {}, "pairs", True),
        ("omaha", ["AhKhAsKs", ""], "Qh7d2c", {}, "walk", True),
        ("omaha-hi-lo", ["AhKhAsKs", ""], "Qh7d2c", {}, "walk", False),
    ],
)
def test_rows_get_the_quickest_method(game, hands, board, asked, method, may_sweep):
    game, asked = hr.game(game), {"facing": True} | asked
    if "range" in asked:
        asked["range"] = hands_of(hr.Range(asked["range"]))
    *known, shared = (read_cards(game.deck, cards) for cards in (*hands, board))
    plan = RowQuestion(game, game.hole[0], **asked).plan(known, shared)
    assert (plan.method, plan.sweep_work < inf) == (method, may_sweep)


@pytest.mark.parametrize(("rows", "swept"), [(20, 0), (1176, 1)])
def test_a_board_is_swept_once_its_rows_would_cost_more(rows, swept):
    board = HOLDEM.encode("Qh7d2c")
    hands = HOLDEM.combinations[~np.isin(HOLDEM.combinations, board).any(axis=1)][:rows]
    question = RowQuestion(HOLDEM.game, 2, facing=True)
    solver = question.solver()
    assert solver.survey((hands, np.tile(board, rows), b"", rows, 1), question.plan) == -1
    assert solver.boards_swept == swept


def test_a_seeded_call_that_was_sampled_stays_sampled():
    question = {"players": ["AAxx", "KKxx"], "board": "Qh7d2c9s", "game": "omaha"}
    exact, sampled = hr.equity(**question), hr.equity(**question, seed=1)
    assert (exact.exact, sampled.exact) == (True, False)
    assert sampled.equity == pytest.approx(exact.equity, abs=5 * sampled.stderr[0])
