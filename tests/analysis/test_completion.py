from collections import Counter
from itertools import product

import pytest

import handrank as hr
from tests.support import GAMES

SHAPES = [(1, 1, 1, 1, 1), (2, 1, 1, 1), (3, 1, 1), (2, 2, 1), (3, 2), (4, 1), (5,)]


def test_every_partial_digit_hand_completes_as_brute_force_does():
    def strength(hand):
        return SHAPES.index(tuple(sorted(Counter(hand).values(), reverse=True))), hand[::-1]

    best, worst = {}, {}
    for hand in sorted(map("".join, product("123456789", repeat=5)), key=strength):
        for length in range(5):
            worst.setdefault(hand[:length], hand)
            best[hand[:length]] = hand
    assert len(best) == 7381
    assert {partial: hr.digits.best_hand(partial) for partial in best} == best
    assert {partial: hr.digits.worst_hand(partial) for partial in worst} == worst


def test_a_completion_with_too_many_orders_to_try_is_refused():
    game = hr.Game(
        "long", hr.Deck(), hr.Ranking([hr.Category("any")], size=2, ties="left-to-right"), hole=13
    )
    with pytest.raises(hr.LimitError, match="this completion"):
        hr.worst_hand("AhKhQh", game=game)


def test_held_and_dead_cards_are_not_drawn_again():
    assert hr.best_hand("Ah Kh", dead="Qh").description == "four of a kind, aces"
    assert hr.best_hand("Ah Ad", dead="Ac").description == "full house, aces over kings"


def test_the_best_hand_on_a_board_is_the_nuts():
    assert list(map(str, hr.best_hand("", "Qh Jh 9h 2c 2d").hole)) == ["Kh", "Th"]
    assert hr.best_hand("", "Ah 7h 2h Kc 9d", game="omaha").signature == (6, 14, 13, 12, 7, 2)


@pytest.mark.parametrize("name", GAMES)
def test_every_game_completes_to_its_top_score_and_leaves_a_full_hand_alone(name):
    game = hr.game(name)
    board = ["Qh", "Jh", "Th"][: game.board] or None
    best = hr.best_hand("", board, game=game)
    assert best.score == hr.Evaluator(game)._half.scale.top
    assert (
        hr.worst_hand(best.hole, board, game=game).hole
        == best.hole
        == hr.best_hand("", board, game=game).hole
    )


@pytest.mark.parametrize(
    ("cards", "game", "why"),
    [("123456", "digits", "6 cards"), ("10", "digits", "'0'"), ("Ah", "holdem", "give a board")],
)
def test_an_impossible_completion_names_its_cause(cards, game, why):
    with pytest.raises(hr.HandrankError, match=why):
        hr.best_hand(cards, game=game)
