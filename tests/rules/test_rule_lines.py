import pytest

import handrank as hr
from handrank.rules.rule_file import game_from_text
from handrank.rules.rule_lines import line_of
from handrank.rules.rule_text import rule_text
from tests.support import GAMES, ROOT

TEXT = """\
name = "mine: [deck]"  # a 'comment' = [
extends = "holdem"
deal.hole = 2
[deck]
wild = [
  "2",
  "Jh",
]
[deck.counts]
As = 3
[ranking]
wheel = true
categories = [
  "flush", "straight",
  { name = "big pair", groups = [2], ranks = ["K", "A"] },
  { name = "red", suits = ["h", "d"] },
  'high card',
]
[pays]
"big pair" = 1.5
flush = 6
[[low.categories]]
name = "pair"
groups = [2]
[[low.categories]]
name = "rest"
"""


@pytest.mark.parametrize("name", GAMES)
def test_a_text_reads_as_a_file_does(name):
    assert game_from_text(rule_text(hr.game(name))) == hr.game(name)


@pytest.mark.parametrize("start", ["extends", "[low]\nlike"])
def test_a_text_may_name_only_built_in_games(start):
    with pytest.raises(hr.RuleError, match="is not a built-in game"):
        game_from_text(f"{start} = '{ROOT / 'examples/home-game.toml'}'")


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
@pytest.mark.parametrize(
    ("right", "wrong", "line"),
    [
        ('"holdem"', '"holdum"', 2),
        ("hole = 2", "hole = 0", 3),
        ("[deck]\nwild", "[deck]\nwilt", 5),
        ('"Jh"', '"Jx"', 7),
        ("As = 3", "As = -3", 10),
        ("As = 3", "Zs = 3", 10),
        ("wheel = true", "wheel = 3", 12),
        ("wheel = true", "wheel = ", 12),
        ('"straight"', '"strait"', 14),
        ('"K", "A"', '"K+"', 15),
        ('"h", "d"', '"h", "x"', 16),
        ("'high card',", "'flush',", 17),
        ("'high card',", "", 13),
        ("1.5", "-1.5", 20),
        ("flush = 6", "flash = 6", 21),
        ('name = "rest"', 'name = "rest"\nrun = 9', 27),
    ],
)
def test_an_error_is_tied_to_its_line(right, wrong, line, newline):
    text = TEXT.replace(right, wrong).replace("\n", newline)
    with pytest.raises(hr.RuleError) as caught:
        game_from_text(text)
    assert line_of(caught.value, text) == line


def test_an_error_in_what_the_text_does_not_hold_has_no_line():
    for text in ("[deal]\nhole = 3", "a = " + "[" * 5000, '"' * 200_000):
        with pytest.raises(hr.RuleError) as caught:
            game_from_text(text)
        assert line_of(caught.value, text) is None
