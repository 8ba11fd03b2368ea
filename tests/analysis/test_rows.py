"""Each row must equal the single `equity` call."""

from random import Random

import numpy as np
import pytest

import handrank as hr
from handrank.analysis.rows.listed import ListedDeal, listed_equities
from handrank.cards.deck import catalog
from handrank.rules.game_reader import built_in_names
from tests.random_rules import random_game, varied_game

HOLDEM = hr.Evaluator("holdem")


def dealt(game, count, seats, held, shown, seed=1):
    cards = hr.Evaluator(game).deal(count, seats * held + shown, seed=seed)
    return cards[:, : seats * held].reshape(count, seats, held), cards[:, seats * held :]


def text(game, cards):
    return catalog(hr.game(game).deck).write(bytes(cards))


def check_equities(game, hands, boards):
    expected = [
        hr.equity(
            [text(game, hand) for hand in deal], text(game, board), game=game, exact=True
        ).equity
        for deal, board in zip(hands.tolist(), boards.tolist(), strict=True)
    ]
    np.testing.assert_allclose(hr.equities(hands, boards, game=game), expected, atol=1e-12)


def single_strength(game, hand, board, against):
    try:
        return hr.equity(
            [text(game, hand), against], text(game, board), game=game, exact=True
        ).equity[0]
    except hr.RangeError:
        return np.nan


def check_strengths(game, hands, boards, against="random"):
    expected = [
        single_strength(game, hand, board, against)
        for hand, board in zip(hands[:, 0].tolist(), boards.tolist(), strict=True)
    ]
    found = hr.strengths(hands[:, 0], boards, against=against, game=game)
    np.testing.assert_allclose(found, expected, atol=1e-11)


def some_range(game, random):
    hands = hr.Evaluator(game).deal(12, game.hole[0], seed=random.randrange(99))
    return {text(game, sorted(hand)): random.choice([1, 0.3]) for hand in hands.tolist()}


@pytest.mark.parametrize("name", built_in_names())
def test_rows_equal_the_single_call_in_every_built_in_game(name):
    game = hr.game(name)
    own, board = game.hole[0], game.board
    check_equities(game, *dealt(game, 4, 3, own, board))
    check_equities(game, *dealt(game, 4, 2, own - (not board), max(0, board - 2)))
    hands, boards = dealt(game, 2, 1, own, board)
    if own < 7:
        check_strengths(game, hands, boards)
    sampled = hr.strengths(hands[:1, 0], boards[:1], trials=4000, seed=1, game=game)
    players = [text(game, hands[0, 0]), "random"]
    single = hr.equity(players, text(game, boards[0]), trials=4000, seed=1, game=game)
    assert sampled[0] == pytest.approx(single.equity[0], abs=0.05)


@pytest.mark.parametrize("seed", range(30))
def test_rows_equal_the_single_call_under_random_rules(seed):
    random = Random(seed)
    game = (varied_game if seed % 2 else random_game)(random)
    own, cards = game.hole[0], catalog(game.deck)
    if not cards.unlimited and cards.size < 2 * own + game.board:
        with pytest.raises(hr.DealError, match=r"row 0 .* more cards are needed"):
            hr.strengths(dealt(game, 1, 1, 1, 0)[0][:, 0], game=game)
        return
    for shown in range(max(0, game.board - 2), game.board + 1):
        check_equities(game, *dealt(game, 6, 2, random.randint(max(1, own - 1), own), shown))
        check_strengths(game, *dealt(game, 3, 1, own, shown))
        check_strengths(game, *dealt(game, 4, 1, own, shown), some_range(game, random))


@pytest.mark.parametrize("pattern", [hr.Suited(4), hr.Run(4)])
def test_strengths_follow_house_rules_of_holdem(pattern):
    game = hr.game("holdem").with_category(hr.Category("house", pattern), above="one pair")
    for shown in (4, 5):
        check_strengths(game, *dealt(game, 8, 1, 2, shown))


@pytest.mark.parametrize("game", ["holdem", "short-deck"])
@pytest.mark.parametrize(("shown", "count"), [(5, 200), (4, 60), (3, 20), (2, 2)])
def test_strengths_count_flushes_on_every_street(game, shown, count, kernel_path):
    check_strengths(game, *dealt(game, count, 1, 2, shown))
    two_suits = [card for card in catalog(hr.game(game).deck).supply if card % 4 < 2]
    rows = np.array([Random(row).sample(two_suits, 2 + shown) for row in range(count)])
    check_strengths(game, rows[:, None, :2], rows[:, 2:])


@pytest.mark.parametrize(("game", "own"), [("holdem", 2), ("omaha-hi-lo", 4), ("omaha", 5)])
@pytest.mark.parametrize("seats", [2, 3, 7])
def test_equities_on_every_street(game, own, seats, kernel_path):
    for shown in (3, 4, 5):
        check_equities(game, *dealt(game, 12, seats, own, shown))


def test_rows_before_the_flop_have_their_known_values():
    found = hr.strengths(["AhAd", "AsAc", "7c2d", "2h7s"])
    assert found.round(5).tolist() == [0.85204, 0.85204, 0.34584, 0.34584]
    check_equities("holdem", *dealt("holdem", 20, 2, 2, 0))


def test_rows_are_shared_only_where_suits_and_seats_may_be_swapped():
    deals = [["AhKh", "QsQc"], ["QdQh", "AsKs"], ["AhKh", "QhQc"], ["QsQc", "AsKs"]]
    expected = [hr.equity(deal).equity for deal in deals]
    np.testing.assert_allclose(hr.equities(deals), expected, atol=1e-12)
    hands, against = ["QhJh", "QsJs", "QdJd"], "AhKh, TT"
    expected = [hr.equity([hand, against]).equity[0] for hand in hands]
    np.testing.assert_allclose(hr.strengths(hands, against=against), expected, atol=1e-12)


@pytest.mark.parametrize("against", ["TT+, AQs+, AKo:0.3", "AhKh, 7c7d:0.5", "any", "60%"])
def test_strengths_against_a_range(against, kernel_path):
    for shown in (3, 4, 5):
        check_strengths("holdem", *dealt("holdem", 8, 1, 2, shown), against)


@pytest.mark.parametrize("game", ["omaha", "omaha-hi-lo"])
def test_strengths_against_a_range_of_four_cards(game):
    for shown in (4, 5):
        check_strengths(game, *dealt(game, 3, 1, 4, shown), hr.Range("AA2x", game=game))


@pytest.mark.slow
def test_many_rows_before_the_flop_against_a_range():
    hands = HOLDEM.deal(3000, 2, seed=1)
    expected = [single_strength("holdem", hand, [], "70%") for hand in hands[:4].tolist()]
    np.testing.assert_allclose(hr.strengths(hands, against="70%")[:4], expected, atol=1e-10)


@pytest.mark.parametrize("trials", [None, 100])
@pytest.mark.parametrize("board", ["", "2c 3c 4d", "2c 3c 4d 9s", "2c 3c 4d 9s 9d"])
def test_a_row_that_blocks_the_whole_range_has_no_strength(board, trials):
    found = hr.strengths(["AhQd", "QsQd"], board, against="AhKh", trials=trials)
    assert np.isnan(found).tolist() == [True, False]


def test_listed_deals_have_their_own_dead_cards():
    hands, rest = dealt("holdem", 12, 3, 2, 7)
    deals = [
        ListedDeal([bytes(hand) for hand in deal[: 2 + i % 2]], bytes(row[: i % 5]), bytes(dead))
        for i, (deal, row) in enumerate(zip(hands.tolist(), rest.tolist(), strict=True))
        for dead in (row[5:], [])
    ]
    for deal, found in zip(deals, listed_equities(HOLDEM.game, deals), strict=True):
        single = hr.equity(map(list, deal.hands), list(deal.board), dead=list(deal.dead))
        assert found == pytest.approx(single.equity, abs=1e-12)


def test_a_seed_gives_the_same_samples_on_any_number_of_threads():
    hands, boards = dealt("holdem", 200, 3, 2, 3)
    one, three = (hr.equities(hands, boards, trials=2000, seed=5, threads=n) for n in (1, 3))
    assert np.array_equal(one, three)
    assert not np.array_equal(one, hr.equities(hands, boards, trials=2000, seed=6))
    assert np.abs(one - hr.equities(hands, boards, threads=3)).max() < 0.05


def test_sampled_rows_err_independently_and_without_bias():
    found = hr.strengths(["AhKh"] * 400, against="QQ+, 76s:0.5", trials=100, seed=1)
    assert found.std() > 0.03
    assert found.mean() == pytest.approx(hr.equity(["AhKh", "QQ+, 76s:0.5"]).equity[0], abs=0.01)
