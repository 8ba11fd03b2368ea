import pickle
from dataclasses import fields, replace

import pytest

import handrank as hr
from handrank.cards.values import rebuild
from handrank.rules.rule_file import game_from_text
from handrank.rules.rule_text import rule_text

STUDS = ["stud", "stud-hi-lo", "razz"]


@pytest.mark.parametrize("name", STUDS)
def test_stud_deals_three_cards_first_and_keeps_that_when_written_or_pickled(name):
    game = hr.game(name)
    assert game.first == pickle.loads(pickle.dumps(game)).first == 3
    assert game_from_text(rule_text(game)) == game
    assert hr.game("holdem").first is None


@pytest.mark.parametrize(
    ("deal", "first"),
    [
        ("board = 1", 3),
        ("hole = 5", None),
        ("hole = [7, 5, 6]", None),
        ("hole = 5, first = 2", 2),
        ("first = false", None),
    ],
)
def test_a_file_that_sets_hole_does_not_inherit_first(deal, first):
    assert game_from_text(f'extends = "razz"\ndeal = {{ {deal} }}').first == first


def test_replacing_hole_drops_first_unless_that_is_given_too():
    stud = hr.game("stud")
    assert replace(stud, hole=2, board=5).first is None
    assert replace(stud, hole=5).first is None
    assert replace(stud, hole=5, first=3).first == 3
    assert replace(stud, name="mine").first == 3


@pytest.mark.parametrize("first", [0, 6, True, "3", 2.5])
def test_first_is_a_number_of_cards_that_every_hand_has(first):
    with pytest.raises(hr.RuleError, match=r"deal\.first: must be a whole number from 1 to 5"):
        replace(hr.game("stud"), first=first)


@pytest.mark.parametrize("name", STUDS)
@pytest.mark.parametrize("added", [{"first"}, {"first", "odd_chip", "draws", "pays"}])
def test_a_stud_game_pickled_by_a_release_is_the_built_in_one(name, added):
    game = hr.game(name)
    stored = {f.name: getattr(game, f.name) for f in fields(game) if f.name not in added}
    assert rebuild(hr.Game, stored) == game
    assert rebuild(hr.Game, stored | {"board": 1}).first is None


def test_a_stud_game_with_no_first_stays_so_when_pickled():
    assert pickle.loads(pickle.dumps(replace(hr.game("stud"), first=None))).first is None
