import shlex

import pytest

from handrank.cli.commands import COMMANDS
from tests.support_cli import run

RULES = ["--rule", "deck.jokers = 1", "--rule", 'deck = { wild = ["2"] }']


@pytest.mark.parametrize("name", COMMANDS)
def test_every_command_that_takes_a_game_takes_rules(name):
    usage = run(name, "--help").out
    assert ("--rule" in usage) == ("--game" in usage or name == "games")


@pytest.mark.parametrize(
    ("command", "default"),
    [
        ("showdown XxAhAd2c7s KhKdKcKs3d", "standard"),
        ("showdown XxAh KhKd --board 2c7s9dJh3c", "holdem"),
        ("equity XxAh KhKd --board 2c7s9dJh", "holdem"),
        ("census --holding XxAhKh", "standard"),
        ("best XxAhKh", "standard"),
    ],
)
def test_rules_change_the_game_that_the_command_would_choose(command, default, tmp_path):
    path = tmp_path / f"{default}.toml"
    path.write_text(f'extends = "{default}"\n[deck]\njokers = 1\nwild = ["2"]')
    words = shlex.split(command)
    by_file = run(*words, "-g", path)
    assert by_file.status == 0
    assert run(*words, *RULES) == run(*words, *RULES, "-g", default) == by_file


def test_games_prints_the_changed_rules():
    assert "\njokers = 1\n" in run("games", "three-card", *RULES).out
    assert "--rule needs a game" in run("games", *RULES).err


@pytest.mark.parametrize(
    ("rules", "message"),
    [
        (["deck.joker = 1"], "--rule: deck.joker: unknown key; did you mean 'jokers'?"),
        (["deck.jokers = -1"], "--rule: deck.jokers: must be a whole number"),
        (["ranking.ties = groups"], "--rule: 'ranking.ties = groups' is not valid TOML"),
        (["deck.jokers = 1", "deck.jokers = 2"], "--rule: deck.jokers: is given twice, as 1 and 2"),
        (["low = false", "low.size = 4"], "--rule: low: is given twice"),
    ],
)
def test_a_bad_rule_is_named_as_a_key_of_a_file_is(rules, message):
    result = run("census", *(word for rule in rules for word in ("--rule", rule)))
    assert (result.status, result.out) == (1, "")
    assert result.err.startswith(message)
