import pickle
from random import Random

import pytest

import handrank as hr
from tests.support import cases


@pytest.mark.parametrize("case", cases("ranges.jsonl"), ids=lambda case: case["range"])
def test_ranges_hold_the_right_combinations_or_are_refused(case):
    if case.get("error"):
        with pytest.raises(hr.RangeError):
            hr.Range(case["range"])
    else:
        assert len(hr.Range(case["range"])) == case["combos"]


def test_the_later_weight_stands_and_0_takes_a_hand_out():
    hands = hr.Range("AK:0.25, AKs@50, AhKh, AsKs:0")
    assert (len(hands), hands["AhKd"], hands["AcKc"], hands["AhKh"]) == (15, 0.25, 0.5, 1)
    assert "AsKs" not in hands


def test_any_white_space_may_stand_before_a_weight():
    assert hr.Range("AA:\x1f0.5, KK@\u00a025") == hr.Range("AA:0.5, KK:0.25")


def test_a_token_that_cannot_be_read_is_pointed_at():
    with pytest.raises(hr.RangeError, match="'KZ' at character 5"):
        hr.Range("AA, KZ, QQ")


def test_a_plus_on_connectors_adds_nothing_and_suggests_a_span():
    with pytest.warns(UserWarning, match="T9s-AKs"):
        assert hr.Range("T9s+") == hr.Range("T9s")


def test_any_range_reads_back_equal():
    random = Random(1)
    tokens = ["22+", "99-55", "A2s+", "KTo+", "T9s-54s", "AhKd", "7c7d", "Q9", "J8o-J3o", "random"]
    for _ in range(100):
        hands = hr.Range(
            ", ".join(
                t + random.choice(["", "", ":0", ":0.1", "@33.3"]) for t in random.sample(tokens, 4)
            )
        )
        assert hr.Range(str(hands)) == hands == pickle.loads(pickle.dumps(hands))
