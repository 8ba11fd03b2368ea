"""`combinations` and `standings`, against brute force."""

from functools import cache
from random import Random

import numpy as np
import pandas as pd
import pytest

import handrank as hr
from tests.small_games import SMALL, hands_left, reference_of

HOLDEM = hr.Evaluator("holdem")


@cache
def plain_standings(name, board, half):
    """For each result and pair of combinations: its chance, times the ways to deal the second."""
    reference, game = reference_of(name), SMALL[name]
    own, to_come = game.hole[0], game.board - len(board)
    row_of = {bytes(hand): row for row, hand in enumerate(hr.Evaluator(game).combinations)}
    counts, ways_of = np.zeros((3, len(row_of), len(row_of))), np.zeros((len(row_of),) * 2)
    for mine in hands_left(reference, board, own):
        for theirs, ways in hands_left(reference, board + mine, own).items():
            ways_of[row_of[mine], row_of[theirs]] = ways
        for rest, count in hands_left(reference, board + mine, to_come).items():
            a = reference.signature(mine, board + rest, half)
            for theirs, ways in hands_left(reference, board + mine + rest, own).items():
                b = reference.signature(theirs, board + rest, half)
                counts[(a <= b) + (a < b), row_of[mine], row_of[theirs]] += count * ways
    return counts / np.maximum(1, counts.sum(axis=0)) * ways_of


@pytest.mark.parametrize("shown", [0, 1, 2])
@pytest.mark.parametrize("name", SMALL)
def test_standings_match_brute_force_for_weights_of_any_size(name, shown, kernel_path):
    random, game = Random(f"{name} {shown}"), SMALL[name]
    half = int(name == "hi-lo")
    evaluator = hr.Evaluator(game).low if half else hr.Evaluator(game)
    hands, board = evaluator.combinations, reference_of(name).deal(random, shown)
    by_ranks = [1 / (1 + sum(hand // 4)) for hand in hands.astype(int)]
    spread = [random.choice([0, 10 ** random.uniform(-300, 300)]) for _ in hands]
    for weights in (np.array([by_ranks]), np.array([spread, np.zeros(len(hands)), by_ranks])):
        found = evaluator.standings(weights, list(board))
        # It adds only positive terms, so no weight is lost beside another.
        expected = np.einsum("kmt,st->skm", plain_standings(name, board, half), weights)
        np.testing.assert_allclose(found, expected, rtol=1e-11)


@pytest.mark.parametrize("board", ["QhKs", "Qh"])
@pytest.mark.parametrize("name", ["plain", "copies"])
def test_a_set_of_weights_does_not_depend_on_its_neighbours(name, board, kernel_path):
    """Sets go through the sweep in twos. An empty one takes no turn, and a spread one several."""
    evaluator, random = hr.Evaluator(SMALL[name]), np.random.default_rng(0)
    count = len(evaluator.combinations)
    sets = np.array([np.zeros(count), random.random(count), 10 ** random.uniform(-99, 99, count)])
    alone = np.array([evaluator.standings(weights, board) for weights in sets])
    order = [0, 0, *random.integers(0, 3, 29), 0, 0]
    np.testing.assert_allclose(evaluator.standings(sets[order], board), alone[order], rtol=1e-12)


def test_a_tiny_weight_is_not_lost_beside_one_that_is_blocked():
    weights = np.full(1326, 1e-300)
    weights[-1] = 1  # AsAh
    blocker = 51 * 50 // 2 + 47  # AsKs
    met = HOLDEM.standings(weights, "Kh7d2c9s9h").sum(axis=0)
    assert met[blocker] / 1e-300 == pytest.approx(990, rel=1e-12)


def test_standings_agree_with_equity_on_any_number_of_threads():
    hands = hr.Range("22+, AKs:0.3, 76s")
    by_hand = hr.equity(["any", hands], "Kh7h2h", exact=True).by_hand[0]
    for threads in (1, 3):
        beaten, tied, lost = HOLDEM.standings(hands.to_array(), "Kh7h2h", threads=threads)
        for row in np.flatnonzero(beaten + tied + lost)[::50]:
            share = (beaten[row] + tied[row] / 2) / (beaten + tied + lost)[row]
            assert share == pytest.approx(by_hand[HOLDEM.decode(HOLDEM.combinations[row])])


def test_omaha_hands_meet_all_that_share_no_card():
    omaha = hr.Evaluator("omaha")
    met = omaha.standings(np.ones(270_725), "Kh7d2c9s9h").sum(axis=0)
    assert dict(zip(*np.unique(met, return_counts=True), strict=True)) == {
        0: 92_360,
        123_410: 178_365,
    }


def test_combinations_are_in_colexicographic_order():
    low, high = HOLDEM.combinations.astype(int).T
    assert (high * (high - 1) // 2 + low).tolist() == list(range(1326))
    assert not HOLDEM.combinations.flags.writeable
    for name, game in SMALL.items():
        expected = sorted(hands_left(reference_of(name), b"", game.hole[0]), key=lambda h: h[::-1])
        assert list(map(bytes, hr.Evaluator(game).combinations)) == expected


def test_the_leading_dimensions_are_kept():
    assert HOLDEM.standings(np.ones((2, 0, 1326)), "Kh7d2c9s").shape == (2, 0, 3, 1326)
    many = HOLDEM.standings(np.ones((2, 5, 1326), bool), "Kh7d2c9s")
    assert (many == HOLDEM.standings([1] * 1326, pd.Series(["Kh", "7d", "2c", "9s"]))).all()


@pytest.mark.parametrize(
    ("weights", "board", "words"),
    [
        (np.ones(1325), "", r"must end in 1326"),
        (np.where(np.arange(1326) == 7, -1, 1), "Kh7d2c", r"weights\[7\] is -1"),
        (np.full((2, 1326), np.nan), "Kh7d2c", r"weights\[0, 0\] is nan"),
        (np.full(1326, np.inf), "Kh7d2c", r"weights\[0\] is inf"),
        (hr.Range("AA"), "Kh7d2c", "to_array"),
        (np.broadcast_to(1.0, (10**12, 1326)), "Kh7d2c9s9h", "GB of memory"),
        (np.broadcast_to(1.0, (10**12, 1326)), "Kh7d2c", "hours"),
        (np.ones(1326), "KhKh2c", "twice"),
        (np.ones(1326), "Kh7d2c3c4c5c", "board"),
    ],
)
def test_bad_input_is_named(weights, board, words):
    with pytest.raises(hr.HandrankError, match=words):
        HOLDEM.standings(weights, board)


def test_a_weight_whose_sums_overflow_is_named():
    evaluator = hr.Evaluator(SMALL["unlimited"])
    weights = np.ones(len(evaluator.combinations))
    weights[1] = 1e308  # two different cards, which come in two orders
    with pytest.raises(hr.RangeError, match=r"weights\[1\] is 1e\+308.* scale"):
        evaluator.standings(weights, "QhKs")


def test_what_is_too_large_is_refused_with_its_size():
    with pytest.raises(hr.LimitError, match="133,784,560"):
        hr.Evaluator("stud").combinations  # noqa: B018
    with pytest.raises(hr.LimitError, match="133,784,560"):
        hr.Evaluator("stud").standings([1])
    with pytest.raises(hr.LimitError, match="hours"):
        hr.Evaluator("omaha").standings(np.ones((4, 270_725)))


class Tensor:
    def __init__(self, items):
        self._items = items

    def __array__(self, dtype=None, copy=None):
        return np.array(self._items)


@pytest.mark.parametrize("vector", [pd.Series, Tensor])
@pytest.mark.parametrize("cards", [[20, 30, 40], ["7c", "9h", "Qc"]])
@pytest.mark.parametrize("rows", [2, 3])
def test_a_vector_of_any_library_is_one_board_for_all(vector, cards, rows):
    hands = HOLDEM.combinations[:rows]
    assert (HOLDEM.scores(hands, vector(cards)) == HOLDEM.scores(hands, "7c 9h Qc")).all()
