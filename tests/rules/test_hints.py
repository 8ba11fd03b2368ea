import re

import pytest

import handrank as hr
from handrank.errors import near_miss
from tests.support import GAMES

CATEGORIES = [category.name for category in hr.game("jacks-or-better").ranking.categories]


@pytest.mark.parametrize(
    ("typed", "choices", "meant"),
    [
        ("holdum", GAMES, "holdem"),
        ("Hold'em", GAMES, "holdem"),
        ("omaha_hilo", GAMES, "omaha-hi-lo"),
        ("shortdek", GAMES, "short-deck"),
        ("strait", CATEGORIES, "straight"),
        ("tow pairs", CATEGORIES, "two pair"),
        ("Full-House", CATEGORIES, "full house"),
        ("player 1", ["player_1", "player_2"], "player_1"),
    ],
)
def test_a_slip_of_the_pen_gets_the_name_meant(typed, choices, meant):
    assert near_miss(typed, choices) == meant


@pytest.mark.parametrize(
    ("choices", "typed"),
    [
        (list("23456789TJQKA"), ["J+", "J-", "JJ", "22", "12", "2-4", "As", "-2"]),
        (GAMES, ["omaha8", "omaha5", "stud8", "holdem-hi-lo", "6+holdem", "three-card-brag"]),
        (GAMES, ["omaha-hi", "badeucy", "four-card", "ace-to-five", "tens-or-better", "stud-lo"]),
        (GAMES, ["double-bonus", "triple-double-bonus", "sevens-wild", "jokers-wild"]),
        (CATEGORIES, ["five of a kind", "three pair", "aces or better", "four flush", "one pair"]),
        (["player1", "player2", "hand_a"], ["player3", "player", "hand_b"]),
    ],
)
def test_a_name_that_is_merely_alike_gets_no_guess(choices, typed):
    assert [near_miss(name, choices) for name in typed] == [None] * len(typed)


@pytest.mark.parametrize(
    ("text", "hint"),
    [
        ('[ranking]\ncategories = [{name = "a", ranks = ["J+"]}]', 'as in ["J", "Q", "K", "A"]'),
        ('[ranking]\ncategories = [{name = "a", kicker = ["2-4"]}]', 'as in ["2", "3", "4"]'),
        ('[ranking]\ncategories = ["five of a kind"]', "or state a new one"),
        ('[ranking]\nkicker = ["2"]', "it belongs in a category, unless you meant 'kickers'"),
        ('[ranking]\ncategories = [{name = "a", wrap = true}]', "it belongs under [ranking]"),
        ('[deck]\nwilds = ["2"]', "unless you meant 'wild'"),
        ("[deal]\npays = 1", "a section of its own"),
    ],
)
def test_a_hint_in_a_rule_file_keeps_the_meaning(load, text, hint):
    with pytest.raises(hr.RuleError, match=re.escape(hint)):
        load(text)
