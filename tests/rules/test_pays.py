import pickle
from dataclasses import replace
from decimal import Decimal
from fractions import Fraction

import numpy as np
import pytest

import handrank as hr
from handrank.rules.rule_text import rule_text

JACKS = hr.game("jacks-or-better")


@pytest.mark.parametrize(
    ("given", "pay"),
    [
        (9, 9),
        (np.int64(9), 9),
        (1.5, Fraction(3, 2)),
        (0.1, Fraction(1, 10)),
        (np.float32(0.1), Fraction(1, 10)),
        (1e-7, Fraction(1, 10**7)),
        (Decimal("2.25"), Fraction(9, 4)),
        (Fraction(4, 3), Fraction(4, 3)),
        (" 4/3 ", Fraction(4, 3)),
        ("1e3", 1000),
    ],
)
def test_a_pay_is_exact_as_written_and_reads_back(given, pay, load):
    game = replace(JACKS, pays={"flush": given})
    assert game.pays == {"flush": pay}
    assert type(game.pays["flush"]) is Fraction
    assert load(rule_text(game)) == game == pickle.loads(pickle.dumps(game))


@pytest.mark.parametrize(
    "given", [-1, True, None, "six", "", "1/0", "1,5", "1e999999999", float("nan"), float("inf")]
)
def test_what_is_no_pay_is_refused_with_its_category(given):
    with pytest.raises(hr.RuleError, match=r'pays\."flush": must be a number'):
        replace(JACKS, pays={"flush": given})


def test_a_pay_must_name_a_category():
    with pytest.raises(hr.RuleError, match="no category 'two pairs'; did you mean 'two pair'"):
        replace(JACKS, pays={"two pairs": 1})


def test_pays_are_inherited_one_by_one_and_go_with_their_categories(load):
    start = 'extends = "jacks-or-better"\n'
    assert load(start + "[pays]\nflush = 5").pays == JACKS.pays | {"flush": 5}
    assert load(start + '[ranking]\ncategories = ["flush", "nothing"]').pays == {"flush": 6}
    plain = load(start + "pays = false\n[deal]\ndraws = false")
    assert (plain.pays, plain.draws) == ({}, None)
    assert "draws" not in rule_text(plain)


def test_only_unlimited_copies_allow_a_second_draw():
    assert replace(hr.game("dice"), draws=2).draws == 2
    with pytest.raises(hr.RuleError, match=r"deal\.draws: .*deck\.copies"):
        replace(JACKS, draws=2)


def test_stud_games_give_the_odd_chip_to_the_high_card():
    assert {hr.game(name).odd_chip for name in ("stud", "stud-hi-lo", "razz")} == {"high card"}
    assert hr.game("holdem").odd_chip == "seat"
    with pytest.raises(hr.RuleError, match=r"deal\.odd_chip: .*did you mean 'high card'"):
        replace(JACKS, odd_chip="high-card")
