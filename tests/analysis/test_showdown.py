import pickle
from fractions import Fraction
from random import Random

import pytest

import handrank as hr
from tests.support import cases


@pytest.mark.parametrize("case", cases("showdowns.jsonl"), ids=lambda case: case["id"])
def test_deals_that_others_get_wrong(case):
    result = hr.showdown(case["hands"], case["board"], game=case["game"])
    assert (list(result.winners), list(result.low_winners)) == (
        case["winners"],
        case.get("low_winners", []),
    )
    names = [hand.category.name for hand in result.hands]
    assert names == case.get("categories", names)
    assert hr.winners(case["hands"], case["board"], game=case["game"]) == [
        case["hands"][s] for s in case["winners"]
    ]


@pytest.mark.parametrize(
    ("game", "hands", "board", "explanation"),
    [
        (
            "holdem",
            ["AsKd", "AcQd"],
            "Ah9c9d4s2h",
            "both have two pair, aces and nines; the king kicker beats the queen",
        ),
        ("holdem", ["KsKd", "QcQd"], "Ah9c7d4s2h", "both have one pair; kings beat queens"),
        ("holdem", ["Kh3h", "QcQd"], "Ah9c7d4h2h", "flush, ace high, beats one pair, queens"),
        (
            "holdem",
            ["2c3d", "2d3c"],
            "AhKcQdJsTh",
            "both have straight, ace high, and no card that plays breaks the tie",
        ),
        (
            "digits",
            ["99321", "11234"],
            "",
            "both have one pair; the first card from the right decides: the four beats the one",
        ),
        (
            "deuce-to-seven",
            ["7h5c4d3s2h", "7c6d4s3h2c"],
            "",
            "seven-five low beats seven-six low; the five is lower than the six",
        ),
    ],
)
def test_the_explanation_says_what_decided(game, hands, board, explanation):
    assert hr.showdown(hands, board, game=game).explanation == explanation


def test_side_pots_take_folded_chips_and_an_uncalled_bet_goes_back():
    result = hr.showdown(
        ["AsAd", "KcKd", None, "8h8d"], "2c7s9dJhQc", contributions=[50, 200, 30, 120]
    )
    pots = [(pot.amount, pot.eligible, pot.winners) for pot in result.pots]
    assert pots == [(180, (0, 1, 3), (0,)), (140, (1, 3), (1,))]
    assert (result.payouts, result.shares, result.hands[2]) == (
        (180, 220, 0, 0),
        (1, 0, 0, 0),
        None,
    )
    assert pickle.loads(pickle.dumps(result)) == result


def test_odd_chips_go_to_the_high_half_and_then_from_the_first_seat():
    hands = ["Ah2cKhKc", "Ad2s9c9d", "4h6sJcTd"]
    result = hr.showdown(hands, "3c5d8hKdQs", contributions=[5, 5, 5], game="omaha-hi-lo")
    assert result.shares == (Fraction(3, 4), Fraction(1, 4), 0)
    assert result.payouts == (8 + 4, 3, 0)


@pytest.mark.parametrize("name", ["holdem", "omaha-hi-lo", "stud-hi-lo", "dice"])
def test_chips_are_conserved_and_nobody_wins_more_than_they_matched(name):
    random, evaluator = Random(name), hr.Evaluator(name)
    own, shared = evaluator.game.hole[0], evaluator.game.board
    for deal in evaluator.deal(150, 6 * own + shared, seed=1).tolist():
        hands = [
            deal[s * own : (s + 1) * own] if s == 3 or random.random() < 0.6 else None
            for s in range(6)
        ]
        chips = [random.choice([0, 1, 7, 7, 20, 33, 100]) for _ in hands]
        chips[3] = max(chips)
        result = hr.showdown(hands, deal[6 * own :], contributions=chips, game=name)
        assert (sum(result.payouts), sum(result.shares)) == (sum(chips), 1)
        for hand, put_in, payout in zip(hands, chips, result.payouts, strict=True):
            assert 0 <= payout <= (sum(min(put_in, other) for other in chips) if hand else 0)


@pytest.mark.parametrize("chips", [[1], [1, -1], [1, "x"], [1, True], [1, float("nan")], "11"])
def test_contributions_are_amounts_for_every_seat(chips):
    with pytest.raises(hr.DealError, match="contribution"):
        hr.showdown(["AsAd", "KcKd"], "2c7s9d", contributions=chips)
