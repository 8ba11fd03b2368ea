"""Ranges as arrays, and classes as keys."""

import pickle

import numpy as np
import pytest

import handrank as hr
from tests.small_games import SMALL


@pytest.mark.parametrize("game", ["holdem", "short-deck", SMALL["jokers"], SMALL["three own"]])
def test_an_array_has_the_weight_of_each_combination(game):
    evaluator = hr.Evaluator(game)
    weights = np.random.default_rng(1).choice([0, 1e-300, 0.5, 1], len(evaluator.combinations))
    hands = hr.Range.from_array(weights, game=game)
    assert [hands.get(text, 0) for text in evaluator.decode(evaluator.combinations)] == list(
        weights
    )
    assert (hands.to_array() == weights).all()
    assert pickle.loads(pickle.dumps(hands)) == hands == hr.Range(dict(hands), game=game)


def test_an_array_of_zeros_is_the_empty_range():
    empty = hr.Range.from_array([0] * 1326)
    assert (len(empty), empty.to_array().any()) == (0, False)


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda: hr.Range.from_array(np.ones(169)), "must end in 1326"),
        (lambda: hr.Range.from_array(np.ones((2, 1326))), r"must be \(1326,\)"),
        (lambda: hr.Range.from_array(np.arange(1326)), r"weights\[2\] is 2"),
        (lambda: hr.Range.from_array(np.full(1326, np.nan)), "nan"),
        (lambda: hr.Range("AAKKQ", game="omaha").to_array(), "hands of 5 cards"),
    ],
)
def test_a_bad_array_is_named(call, words):
    with pytest.raises(hr.RangeError, match=words):
        call()


def test_a_class_has_its_mean_weight_if_all_of_it_is_there():
    hands = hr.Range("QQ:0.3, AKs, AhKh:0.2, AKo:0.5, JsJh")
    assert (hands["QQ"], hands["AKs"], hands["KAo"], hands["AK"]) == (
        0.3,
        0.8,
        0.5,
        pytest.approx(0.575),
    )
    assert [
        key for key in ("AKs", "JJ", "22", "QQ+", "15%", "any", "A", "", 7) if key in hands
    ] == ["AKs"]
    with pytest.raises(KeyError):
        hands["JJ"]
    assert hr.Range("AAxx:0.5", game="omaha")["AAKKds"] == 0.5


def test_a_class_has_the_mean_equity_of_what_is_left_of_it_by_weight():
    result = hr.equity(["AKs, AhKh:0.25, 22", "QsQc"], "Ks7h2h")
    for mine in (result.by_hand[0], pickle.loads(pickle.dumps(result.by_hand[0]))):
        expected = (mine["AcKc"] + mine["AdKd"] + mine["AhKh"] / 4) / 2.25
        assert mine["AKs"] == mine.get("AK") == pytest.approx(expected)
        assert ("AKs" in mine, "AKo" in mine, mine.get("AKo")) == (True, False, None)
    assert result.by_hand[1]["QQ"] == result.equity[1]
