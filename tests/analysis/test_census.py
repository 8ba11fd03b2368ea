import pickle
import re
from dataclasses import replace
from math import comb

import pytest

import handrank as hr
from handrank.analysis.census.formulas import formulas
from handrank.analysis.census.taker import CensusTaker
from handrank.analysis.known import read_known
from tests.support import GAMES, ROOT, cases


def count_of(game, cards=None, holding=None, board=None):
    return CensusTaker(read_known(holding, board, None, game), cards)


@pytest.mark.parametrize(
    "case",
    [
        pytest.param(
            case,
            marks=[pytest.mark.slow] * (case["game"] == "omaha"),
            id=f"{case['game']}-{case['cards']}",
        )
        for case in cases("frequencies.jsonl")
    ],
)
def test_counts_are_the_published_ones(case):
    census = hr.census(game=case["game"], cards=case["cards"])
    assert (census.counts, census.total) == (case["counts"], case["total"])
    assert census.distinct == case.get("distinct", census.distinct)


@pytest.mark.parametrize("name", [*GAMES, ROOT / "examples/home-game.toml"])
def test_dealing_every_hand_gives_the_same_counts(name, kernel_path):
    game = hr.game(name)
    large = game.hole[0] + game.board > 5 or game.deck.copies == 3
    count = count_of(
        game,
        None,
        "AhKh9c" if game.use_hole else "AhKh" if large else None,
        "Th7h" if game.use_hole else None,
    )
    assert count.by_dealing() == count.by_classes().counts
    assert sum(count.by_dealing().values()) == count.total


@pytest.mark.slow
@pytest.mark.parametrize("name", ["standard", "razz", "joker", "deuces-wild"])
def test_dealing_every_seven_card_hand_gives_the_same_counts(name):
    count = count_of(name, 7)
    assert count.by_dealing() == count.by_classes().counts


def test_known_cards_give_the_chances_for_the_rest_of_the_deal():
    draw = hr.census(holding="Ah Kh Qh Jh", dead="2c")
    assert (draw.probabilities["royal flush"], draw.counts["flush"]) == (1 / 47, 8)
    assert hr.census(holding="AhKh", board="Qh Jh 2c").counts["royal flush"] == 46
    assert hr.census(holding="99", game="digits").distinct == 9**3


def test_a_census_is_strongest_first_immutable_and_picklable():
    census = hr.census(game="razz", cards=5)
    assert list(census.counts)[::5] == ["high card", "four of a kind"]
    assert pickle.loads(pickle.dumps(census)) == census
    with pytest.raises(TypeError):
        census.counts["high card"] = 0


def test_the_check_against_the_total_can_fail():
    assert "categories add up" in str(hr.census())
    assert "DO NOT add up" in str(replace(hr.census(), total=2_598_961))


@pytest.mark.parametrize(
    "game",
    ["standard", "digits", "dice", "short-deck", "three-card", "deuce-to-seven"]
    + [
        hr.Game("other", deck, hr.game("standard").ranking)
        for deck in (hr.Deck("9TJQKA", copies=2), hr.Deck("9TJQKA", "hs", "unlimited"))
    ],
)
def test_every_formula_comes_to_its_count(game):
    count = count_of(game, hr.game(game).ranking.size)
    found, counts = formulas(count), count.by_classes().counts
    assert sum(map(bool, found.values())) >= len(counts) - 1
    for name, formula in found.items():
        if formula:
            arithmetic, result = formula.split(" = ")
            python = arithmetic.replace("×", "*").replace("−", "-").replace("^", "**")
            assert eval(python, {"C": comb}) == int(result.replace(",", "")) == counts[name]


def test_formulas_are_the_textbook_ones_or_none():
    found = formulas(count_of("standard"))
    assert found["full house"] == "156 × C(4,3) × C(4,2) = 3,744"
    assert found["straight"] == "10 × (4^5 − 4) = 10,200"
    assert not any(formulas(count_of("joker")).values())


@pytest.mark.parametrize(
    ("keys", "why"),
    [
        ({"cards": 4}, "5 must play"),
        ({"cards": 14}, "at most 13"),
        (
            {"cards": 13, "game": hr.Game("shoe", hr.Deck(copies=2), hr.game("standard").ranking)},
            "the limit is",
        ),
        ({"holding": "AhKhQhJhTh9h", "cards": 5}, "6 are given"),
        ({"holding": "Ah", "dead": "Ah"}, "Ah appears twice"),
        ({"holding": "2c", "game": "short-deck"}, "'2c' is not a card"),
    ],
)
def test_an_impossible_request_names_its_cause(keys, why):
    with pytest.raises(hr.HandrankError, match=re.escape(why)):
        hr.census(**keys)
