import pickle
from dataclasses import replace
from decimal import Decimal, localcontext
from fractions import Fraction
from random import Random

import numpy as np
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


def test_a_pickle_from_before_there_were_several_boards_still_works():
    result = hr.showdown(["AsAd", "KcKd"], "2c7s9dJhQc", contributions=[50, 200])
    old = pickle.loads(b"chandrank.analysis.showdown\nShowdown\n)\x81.")
    vars(old).update({name: value for name, value in vars(result).items() if name != "_boards"})
    assert (old, old.runs, str(old)) == (result, (result,), str(result))
    assert pickle.loads(b"chandrank.analysis.showdown\nPot\n.") is hr.Pot


RUNS = ["Jh7h2c3d9h", "2c7hJh4s8d", "Jh7h2c3dAs"]


def test_each_board_takes_an_equal_part_of_each_pot_and_the_first_an_odd_chip():
    hands = ["AhKh", "QsQc", None, "TsTc"]
    result = hr.showdown(hands, boards=RUNS[:2], contributions=[10, 30, 1, 20])
    assert [[pot.amount for pot in run.pots] for run in result.runs] == [[16, 10], [15, 10]]
    assert [run.winners for run in result.runs] == [(0,), (1,)]
    assert [run.payouts for run in result.runs] == [(16, 20, 0, 0), (0, 25, 0, 0)]
    assert (result.payouts, result.shares) == ((16, 45, 0, 0), (0.5, 0.5, 0, 0))
    assert [(pot.amount, pot.winners) for pot in result.pots] == [(31, (0, 1)), (20, (1,))]
    assert pickle.loads(pickle.dumps(result)) == result


def test_boards_may_share_their_first_cards_in_any_order():
    result = hr.showdown(["AhKh", "QsQc"], boards=RUNS)
    assert (result.shares, result.payouts) == ((Fraction(2, 3), Fraction(1, 3)), None)
    assert result.runs == tuple(hr.showdown(["AhKh", "QsQc"], board) for board in RUNS)
    assert hr.showdown(["AhKh", "QsQc"], boards=RUNS[:1]) == result.runs[0]


@pytest.mark.parametrize(
    ("keys", "why"),
    [
        ({"boards": [RUNS[0], "Jh7h2c4s9h"]}, "9h appears twice: in board 1 and board 2"),
        ({"boards": [RUNS[0], "Jh7h2c4sQs"]}, "Qs appears twice: in hand 2 and board 2"),
        ({"boards": [RUNS[0], "4s8d"]}, "board 2 has 2 cards, but board 1 has 5"),
        ({"boards": [RUNS[0], "Jh7h2c4sZz"]}, "board 2: .*'Zz'"),
        ({"boards": RUNS, "board": RUNS[0]}, "not both"),
        ({"boards": RUNS[0]}, "as a list"),
        ({"boards": []}, "is empty"),
    ],
)
def test_boards_that_cannot_be_dealt_are_refused(keys, why):
    with pytest.raises(hr.HandrankError, match=why):
        hr.showdown(["AhKh", "QsQc"], **keys)


@pytest.mark.parametrize(
    ("contributions", "payouts"),
    [
        ([8.95, "8.95", Decimal("0.05")], "8.98 8.97 0.00"),
        ([0.1 + 0.2, 100 - 99.7, np.float32(0.1)], "0.35 0.35 0.00"),
        ([1, 1, 0.5], "1.25 1.25 0.00"),
        (["1", "1", "0.001"], "1.001 1.000 0.000"),
        (["5.00", "5.00", "1.00"], "6 5 0"),
        (["5.5", "5.5", "1.000"], "6.000 6.000 0.000"),
        ([5.0, "5", Decimal(1)], "6 5 0"),
        ([np.int64(5), np.float64(5), "1.0"], "6 5 0"),
        ([10**29, 10**29, "0.03"], f"{10**29}.02 {10**29}.01 0.00"),
    ],
)
def test_money_is_paid_in_cents_or_finer_and_whole_numbers_in_chips(contributions, payouts):
    with localcontext(prec=3):
        result = hr.showdown(["AsKd", "AcKh", None], "2c7s9dJh3c", contributions=contributions)
    assert " ".join(map(str, result.payouts)) == payouts
    amounts = [*result.payouts, result.pots[0].amount]
    assert set(map(type, amounts)) == {Decimal if "." in payouts else int}


def test_a_pot_is_split_once_where_the_same_players_win_both_halves():
    hands = ["Ah2hKcQc", "As2dKdJd", None]
    for chips, payouts in (([25, 25, 0], (25, 25, 0)), ([25, 25, 1], (26, 25, 0))):
        result = hr.showdown(hands, "3c4d5sTh9h", contributions=chips, game="omaha-hi-lo")
        assert result.payouts == payouts


@pytest.mark.parametrize(
    ("game", "taker", "other"),
    [
        ("stud", "AsKc9d7c5d3c2d", "AhKd9c7d5c3d2h"),
        # The ace of spades does not play.
        ("stud", "9h8c7d6c5d2c2d", "9d8d7c6d5cAs2h"),
        # The ace is low, so the sevens decide.
        ("razz", "7s5c4d3cAcKdKc", "7h5d4c3dAsKsKh"),
    ],
)
def test_in_stud_the_odd_chip_goes_to_the_highest_card_that_plays(game, taker, other):
    for hands in ([taker, other], [other, taker]):
        result = hr.showdown([*hands, None], contributions=[10, 10, 1], game=game)
        assert (result.payouts[hands.index(taker)], result.winners) == (11, (0, 1))
    by_seat = replace(hr.game(game), odd_chip="seat")
    assert (
        hr.showdown([other, taker, None], contributions=[10, 10, 1], game=by_seat).payouts[0] == 11
    )


def test_where_the_highest_card_is_shared_the_next_takes_the_odd_chip():
    game = replace(hr.game("holdem"), odd_chip="high card")
    result = hr.showdown(["Kd3c", "Kh3d", None], "As9c7d5h2c", contributions=[5, 5, 1], game=game)
    assert result.payouts == (5, 6, 0)


@pytest.mark.parametrize("name", ["holdem", "omaha-hi-lo"])
def test_money_is_conserved_over_several_boards(name):
    random, evaluator = Random(name), hr.Evaluator(name)
    own = evaluator.game.hole[0]
    for deal in evaluator.deal(60, 4 * own + 15, seed=2).tolist():
        hands, rest = [deal[s * own : (s + 1) * own] for s in range(4)], deal[4 * own :]
        shared = random.choice([0, 3, 4])
        boards = [rest[:shared] + rest[at + shared : at + 5] for at in (0, 5, 10)]
        money = [Decimal(random.randrange(1, 500)).scaleb(-2) for _ in hands]
        result = hr.showdown(hands, boards=boards, contributions=money, game=name)
        assert (sum(result.payouts), sum(result.shares)) == (sum(money), 1)
        for parts in zip(*(run.pots for run in result.runs), strict=True):
            assert 0 <= parts[0].amount - parts[-1].amount <= Decimal("0.01")
