"""`payouts`, each row against `showdown`."""

from dataclasses import replace
from math import lcm

import numpy as np
import pytest

import handrank as hr
from tests.small_games import SMALL

# So many chips can be shared by any number of seats.
NONE_ODD = 2 * lcm(*range(1, 21))
GAMES = {
    "holdem": hr.game("holdem"),
    "stud-hi-lo": hr.game("stud-hi-lo"),
    "many ties": SMALL["plain"],
    "hi-lo": SMALL["hi-lo"],
    "high card": replace(SMALL["hi-lo"], odd_chip="high card"),
    "unlimited": SMALL["unlimited"],
}


def random_deals(game, count, seats):
    random, own = np.random.default_rng(seats), game.hole[0]
    cards = hr.Evaluator(game).deal(count, seats * own + game.board, seed=seats)
    active = random.random((count, seats)) < 0.75
    active[np.arange(count), random.integers(0, seats, count)] = True
    hands = cards[:, game.board :].reshape(count, seats, own)
    chips = random.choice([0, 1, 5, 5, 8, 13, 13, 101], (count, seats))
    return np.where(active[..., None], hands, 255), cards[:, : game.board], chips, active


def by_showdown(game, hands, board, chips, active):
    text = hr.Evaluator(game).decode
    shown = [text(hand) if live else None for hand, live in zip(hands, active, strict=True)]
    return hr.showdown(
        shown, text(board) if len(board) else None, contributions=chips.tolist(), game=game
    ).payouts


@pytest.mark.parametrize(
    ("name", "seats"), [*((n, s) for n in GAMES for s in (2, 5)), ("holdem", 1), ("holdem", 20)]
)
def test_each_row_is_paid_as_a_showdown_is(name, seats, kernel_path):
    game = GAMES[name]
    hands, boards, chips, active = deals = random_deals(game, 600, seats)
    evaluator = hr.Evaluator(game)
    paid = evaluator.payouts(hands, boards, contributions=chips, active=active)
    exact = evaluator.payouts(hands, boards, contributions=chips / 8, active=active)
    assert (paid.dtype, exact.dtype) == (np.int64, np.float64)
    assert (paid.sum(axis=1) == chips.sum(axis=1)).all()
    for row in range(kernel_path == "portable", 600, 4 * seats):
        assert tuple(paid[row]) == by_showdown(game, *(part[row] for part in deals))
    many = evaluator.payouts(hands, boards, contributions=chips * NONE_ODD, active=active)
    np.testing.assert_allclose(exact * 8 * NONE_ODD, many, rtol=1e-12)


@pytest.mark.parametrize("seats", [2, 16, 17])
@pytest.mark.parametrize("stake", [2**28 - 3, 2**28, 2**31, 2**32, 2**58])
def test_stakes_around_32_bits_are_paid_to_the_chip(stake, seats, kernel_path):
    """The quick path has 32 bits for the stakes of 16 seats, and takes 32 deals at a time."""
    game = GAMES["holdem"]
    hands, boards, chips, active = random_deals(game, 33, seats)
    chips = stake + chips % 3 - 1
    paid = hr.Evaluator(game).payouts(hands, boards, contributions=chips, active=active)
    assert (paid.sum(axis=1) == chips.sum(axis=1)).all()
    for row in (0, 1, 31, 32):
        assert tuple(paid[row]) == by_showdown(
            game, hands[row], boards[row], chips[row], active[row]
        )


@pytest.mark.parametrize("row", [0, 31, 32, 511, 512])
def test_a_row_with_nobody_in_is_named_before_a_later_bad_card(row, kernel_path):
    hands, boards, chips, active = random_deals(GAMES["holdem"], 514, 3)
    active[row], boards[row + 1] = False, 200
    with pytest.raises(hr.DealError, match=f"row {row}: no seat"):
        hr.Evaluator("holdem").payouts(hands, boards, contributions=chips, active=active)


def test_amounts_past_what_a_double_holds_are_paid_to_the_chip():
    paid = hr.Evaluator("holdem").payouts(
        [["AsAd", "KcKd"]], "2c7s9dJhQc", contributions=[2**60 + 1, 2**60 + 4]
    )
    assert paid.tolist() == [[2**61 + 2, 3]]


@pytest.mark.parametrize(
    ("changes", "words"),
    [
        ({"contributions": [[1, 2], [3, -4]]}, "row 1: seat 1 put in -4"),
        ({"contributions": [1.0, np.nan]}, "row 0: seat 1 put in nan"),
        ({"contributions": [2**63 - 1, 1]}, "row 0: seat 0"),
        ({"contributions": [1, 2, 3]}, r"shape \(2, 2\)"),
        ({"contributions": [1, None]}, "integers or floats"),
        ({"active": [[True, True], [False, False]]}, "row 1: no seat is active"),
        ({"hands": [["AsAd", "KcKd"], ["AsAd", "AsKd"]]}, "row 1 .*As"),
    ],
)
def test_bad_input_is_named(changes, words):
    given = {"hands": [["AsAd", "KcKd"]] * 2, "board": "2c7s9dJhQc", "contributions": [1, 2]}
    with pytest.raises(hr.HandrankError, match=words):
        hr.Evaluator("holdem").payouts(**given | changes)
