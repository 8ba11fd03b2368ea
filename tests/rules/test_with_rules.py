import tomllib
from types import MappingProxyType

import pytest

import handrank as hr
from handrank.rules.rule_file import game_from_text
from tests.support import GAMES
from tests.support_cli import run

ODD = hr.Category("odd", lambda ranks: all(int(rank) % 2 for rank in ranks))


@pytest.mark.parametrize(
    ("base", "text"),
    [
        ("digits", 'ranking.ties = "groups"'),
        ("holdem", 'deck.jokers = 1\nlow.qualifier = "8"'),
        ("omaha-hi-lo", "low = false\ndeal.use_hole = false"),
        ("stud", "deal.hole = 5"),
        ("jacks-or-better", 'pays.flush = 5\nranking.categories = ["flush", { name = "rest" }]'),
        ("pai-gow", "deck.jokers = 0"),
    ],
)
def test_with_rules_gives_what_a_file_that_extends_the_game_would(base, text):
    in_file = game_from_text(f'extends = "{base}"\n{text}', name=base)
    assert hr.game(base).with_rules(**tomllib.loads(text)) == in_file != hr.game(base)


@pytest.mark.parametrize("name", GAMES)
def test_no_rules_change_nothing_and_to_toml_reads_back(name):
    game = hr.game(name)
    assert game.with_rules() == game == game_from_text(game.to_toml())


def test_to_toml_is_what_the_command_prints():
    assert run("games", "three-card").out == hr.game("three-card").to_toml()


def test_patterns_written_in_python_are_kept():
    game = hr.game("digits").with_category(ODD, above="high card")
    grouped = game.with_rules(name="mine", ranking={"ties": "groups"})
    assert (grouped.name, hr.census(game=grouped).counts["odd"]) == ("mine", 120)
    for odd in ("odd", ODD):
        moved = game.with_rules(ranking={"categories": (odd, "high card")})
        assert hr.census(game=moved).counts["odd"] == 5**5


def test_python_values_serve_for_toml_ones():
    game = hr.game("dice").with_rules(deck=MappingProxyType({"ranks": range(1, 7)}))
    assert game.deck.ranks == tuple("123456")


@pytest.mark.parametrize(
    ("sections", "message"),
    [
        ({"deck": {"joker": 1}}, "deck.joker: unknown key; did you mean 'jokers'"),
        ({"deck": {1: 1}}, "deck.1: unknown key"),
        ({"jokers": 1}, r"jokers: unknown key; it belongs under \[deck\]"),
        ({"deck": 1}, "deck: must be a section"),
        ({"extends": "razz"}, "extends: has no meaning here"),
        ({"ranking": {"categories": ["flush"]}}, "has no category"),
    ],
)
def test_a_bad_section_is_named_as_in_a_file(sections, message):
    with pytest.raises(hr.RuleError, match=message):
        hr.game("holdem").with_rules(**sections)


def test_to_toml_says_which_category_cannot_be_written():
    either = hr.Category("either", hr.Run(5) | ODD.pattern)
    game = hr.game("digits").with_category(ODD, above="high card")
    with pytest.raises(hr.RuleError, match=r"ranking\.categories: 'either' and 'odd' cannot be"):
        game.with_category(either, above="odd").to_toml()
