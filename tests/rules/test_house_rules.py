"""The keys `dealer`, `wagers` and `rounds`."""

import pickle
import tomllib
from dataclasses import replace
from fractions import Fraction

import pytest

import handrank as hr
from handrank.rules.rule_file import game_from_text
from handrank.rules.rule_lines import line_of
from tests.house_support import random_house_game

TEXT = """\
extends = "holdem"

[dealer]
hole = 2
qualifier = "one pair"

[wagers.ante]
stake = 1
tie = "win"

[wagers."side bet".win]
flush = 2
"two pair" = -1.5

[[rounds]]
board = 3
dealer = 1
choices = [{ name = "check" }, "fold"]

[[rounds]]
dealer = 2
board = 4
choices = [
  { name = "raise", bet = { ante = 2 }, last = true, needs = "straight" },
  "fold",
]
"""


@pytest.mark.parametrize(
    ("right", "wrong", "line", "words"),
    [
        ("{ ante = 2 }", "{ anet = 2 }", 24, "no wager 'anet'; did you mean 'ante'"),
        ("{ ante = 2 }", "{ ante = -2 }", 24, "bet.ante: must be a number from 0"),
        ("{ ante = 2 }", "2", 24, "bet: must be a table"),
        ("flush = 2", "flsuh = 2", 12, "no category 'flsuh'; did you mean 'flush'"),
        ("-1.5", "true", 13, '"two pair": must be a number'),
        ("-1.5", "nan", 13, "must be a number"),
        ("board = 4", "board = 2", 22, "cards seen cannot go down, from 3 to 2"),
        ("dealer = 2\n", "", 20, "cards seen cannot go down, from 1 to 0"),
        ("board = 4", "board = 6", 22, "cannot be 6, as the board has 5 cards"),
        ("dealer = 2", "dealer = 3", 21, "cannot be 3, as the dealer has 2 cards"),
        ('"one pair"', '"one piar"', 5, "did you mean 'one pair'"),
        ('"one pair"', '"4c 4d"', 5, "a hand of 5 cards, but '4c 4d' has 2"),
        ('"one pair"', '"4c 4c 5d 3s 2c"', 5, "4c appears twice"),
        ('"one pair"', "4", 5, "must be the name of a category"),
        ('"straight"', '"queens"', 24, "needs: must be the name of a category"),
        ("hole = 2", "hole = 9", 4, "from 1 to 8"),
        ("hole = 2", "holes = 2", 4, "unknown key; did you mean 'hole'"),
        ("stake = 1", "stake = -1", 8, "must be a number from 0"),
        ("stake = 1", "bonus = 1", 8, "must be a table"),
        ("stake = 1", "last = true", 8, "it belongs in a choice"),
        ('tie = "win"', 'tie = "push"', 9, 'or "win" or "lose"'),
        ("last = true", "last = 1", 24, "must be true or false"),
        ('{ name = "check" }', '"check"', 18, 'must be "fold" or a table'),
        ('{ name = "check" }', '{ name = "fold" }', 18, 'a fold is written "fold"'),
        ('{ name = "check" }', '{ name = "Fold" }', 18, 'a fold is written "fold"'),
        ('"one pair"', '"pair"', 5, "not 'pair'; choose from royal flush"),
        ('"one pair"', '"ace king"', 5, "choose from royal flush"),
        ('"one pair"', '"Ac Kd Qh Js Tz"', 5, "'Tz' is not a card"),
        ('{ name = "check" }', '"fold"', 18, "two choices are named 'fold'"),
        ('{ name = "check" }', "{}", 18, "has no name"),
        ('{ name = "check" }, ', "", 20, "is never reached"),
        ('[{ name = "check" }, "fold"]', "[]", 18, "a round needs some"),
        ('  "fold",\n', "", 23, "some hands would have no choice"),
    ],
)
def test_a_rule_that_makes_no_sense_is_named_with_its_line(right, wrong, line, words, tmp_path):
    text = TEXT.replace(right, wrong, 1)
    with pytest.raises(hr.RuleError) as caught:
        game_from_text(text)
    assert words in str(caught.value)
    assert line_of(caught.value, text) == line
    (tmp_path / "mine.toml").write_text(text)
    with pytest.raises(hr.RuleError, match=rf"mine\.toml: .* \(line {line}\)$"):
        hr.game(tmp_path / "mine.toml")


def test_an_error_in_a_file_extended_has_only_that_file_s_line(tmp_path):
    (tmp_path / "base.toml").write_text(TEXT.replace("stake = 1", "stake = -1"))
    (tmp_path / "mine.toml").write_text('extends = "base.toml"')
    with pytest.raises(hr.RuleError, match=r"base\.toml: .*not -1 \(line 8\)$"):
        hr.game(tmp_path / "mine.toml")


def test_a_dealer_s_card_cannot_be_seen_with_no_dealer():
    with pytest.raises(hr.RuleError, match="cannot be 1, as the game has no dealer"):
        hr.game("caribbean-stud").with_rules(dealer=False)


def test_one_deck_must_deal_the_dealer_too():
    with pytest.raises(hr.RuleError, match="takes 9 cards with the dealer's, but the deck has 8"):
        hr.game("ultimate-holdem").with_rules(deck={"ranks": ["K", "A"]})


def test_python_takes_plain_dicts_and_lists_of_the_same_shape():
    data = tomllib.loads(TEXT)
    made = replace(hr.game(data.pop("extends")), name="my game", **data)
    assert made == game_from_text(TEXT)
    assert made.wagers["side bet"]["win"] == {"flush": 2, "two pair": Fraction(-3, 2)}
    data["wagers"]["ante"]["stake"] = 5
    assert made.wagers["ante"]["stake"] == 1
    with pytest.raises(TypeError):
        made.rounds[0]["board"] = 1


def test_wagers_and_their_tables_are_replaced_entry_by_entry():
    base = hr.game("ultimate-holdem")
    changed = base.with_rules(wagers={"blind": {"win": {"flush": 2}}, "trips": {"stake": 1}})
    assert changed.wagers["blind"] == {
        "stake": 1,
        "win": base.wagers["blind"]["win"] | {"flush": 2},
    }
    assert list(changed.wagers) == ["ante", "blind", "play", "trips"]
    assert (changed.dealer, changed.rounds) == (base.dealer, base.rounds)


def test_a_number_under_a_new_table_serves_for_the_rest():
    game = hr.game("casino-holdem").with_rules(wagers={"call": {"win": 2}})
    changed = game.with_rules(wagers={"call": {"win": {"flush": 3}}})
    assert changed.wagers["call"]["win"] == {"flush": 3, "*": 2}


def test_rounds_are_replaced_as_a_whole():
    rounds = [{"board": 4, "choices": ["fold", {"name": "stay"}]}]
    assert [r["board"] for r in hr.game("ultimate-holdem").with_rules(rounds=rounds).rounds] == [4]


def test_false_removes_what_is_inherited():
    base = hr.game("three-card-poker")
    assert base.with_rules(dealer={"qualifier": False}).dealer == {}
    assert "bonus" not in base.with_rules(wagers={"ante": {"bonus": False}}).wagers["ante"]
    assert list(base.with_rules(wagers={"play": False}, rounds=False).wagers) == ["ante"]
    bare = base.with_rules(name="three-card", dealer=False, wagers=False, rounds=False)
    assert bare == hr.game("three-card")


def test_an_inherited_pay_goes_with_its_category():
    game = hr.game("three-card-poker").with_rules(ranking={"categories": ["straight", "high card"]})
    assert game.wagers["ante"]["bonus"] == {"straight": 1}


@pytest.mark.parametrize("seed", range(20))
def test_games_against_the_house_are_written_and_pickled_whole(seed):
    game = random_house_game(seed) if seed else game_from_text(TEXT)
    assert game_from_text(game.to_toml()) == game
    assert pickle.loads(pickle.dumps(game)) == game
