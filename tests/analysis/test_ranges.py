import pickle
from fractions import Fraction
from random import Random

import numpy as np
import pandas as pd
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
    for _ in range(40):
        hands = hr.Range(
            ", ".join(
                t + random.choice(["", "", ":0", ":0.1", "@33.3"]) for t in random.sample(tokens, 4)
            )
        )
        assert hr.Range(str(hands)) == hands == pickle.loads(pickle.dumps(hands))


def test_a_range_is_made_from_a_mapping_or_an_iterable():
    expected = hr.Range("AhKh:0.5, QQ")
    assert hr.Range({"KhAh": 0.5, "QQ": 1, "JsJc": 0}) == expected
    assert hr.Range({("Ah", "Kh"): Fraction(1, 2), "QQ": True}) == expected
    assert hr.Range(pd.Series({"AhKh": 0.5, "QQ": 1}, dtype="float32")) == expected
    assert hr.Range(dict(expected)) == expected == hr.Range(expected)
    pairs = ["AsAh", "Kd Kc"]
    for given in (pairs, iter(pairs), set(pairs), pd.Series(pairs), np.array([[51, 50], [44, 45]])):
        assert hr.Range(given) == {"AsAh": 1, "KdKc": 1}
    assert not hr.Range([])


@pytest.mark.parametrize(
    ("given", "why"),
    [
        ({"AhKh": 2}, "'AhKh' in the range: a weight"),
        ({"AhKh": float("nan")}, "not nan"),
        ({"AhKh": "0.5"}, "not '0.5'"),
        ({"AhKh": None}, "not None"),
        (["AhKh", "AhAh"], "'AhAh' in the range: Ah appears twice"),
        (["Ah", "Kh"], "one card"),
        ([[1, 99]], "not a card number"),
        ([None], "no cards"),
        (5, "not 5"),
        (b"AA", "a range is text"),
    ],
)
def test_a_bad_combination_or_weight_is_named(given, why):
    with pytest.raises(hr.RangeError, match=why):
        hr.Range(given)


def test_a_combination_is_found_in_any_order():
    assert hr.Range("AKs:0.5")["KhAh"] == hr.Range("AKs:0.5")["K♥ A♥"] == 0.5
    aces = hr.Range("AA", game="omaha")
    assert ("2cAs7dAh" in aces, "AsAh" in aces, "AsAsAhAd" in aces, 5 in aces) == (1, 0, 0, 0)


TOKENS = {
    "holdem": ["22+", "Ax", "Ah*", "Kxs", "T9s-54s", "AhKd", "15%", "any"],
    "omaha": ["AAK", "KKxxds", "AhKh", "AhA*K", "JT98-8765", "AKQr", "AsKsQdJd", "AKQss"],
    "dice": ["AA", "KKQ", "9TJ", "AAAAK", "any"],
}


@pytest.mark.parametrize("game", TOKENS)
def test_sets_of_hands_join_as_their_weights_do_and_read_back_equal(game):
    random = Random(2)

    def any_range():
        weights = ["", "", "", ":0", ":0.25"]
        tokens = random.sample(TOKENS[game], random.randint(1, 3))
        return hr.Range(", ".join(token + random.choice(weights) for token in tokens), game=game)

    for _ in range(8):
        first, second = any_range(), any_range()
        a, b = dict(first.items()), dict(second.items())
        for joined, expected in (
            (first | second, {h: max(a.get(h, 0), b.get(h, 0)) for h in a | b}),
            (first & second, {h: min(a[h], b[h]) for h in a if h in b}),
            (first - second, {h: a[h] for h in a if h not in b}),
        ):
            assert joined == expected
            assert hr.Range(str(joined), game=game) == joined == pickle.loads(pickle.dumps(joined))
        listed = hr.Range(a, game=game)
        assert (hr.Range(str(listed), game=game), hash(listed)) == (first, hash(first))


def test_text_may_stand_on_either_side_of_an_operator():
    assert hr.Range("QQ+") - "KK" == "QQ+" - hr.Range("KK") == "AA" | hr.Range("QQ")


def test_ranges_of_other_decks_or_sizes_do_not_join():
    with pytest.raises(hr.RangeError, match="different decks"):
        hr.Range("AA") | hr.Range("KK", game="short-deck")
    with pytest.raises(hr.RangeError, match="hands of 4 cards, but holdem deals 2"):
        hr.Range("AA") | hr.Range("KK", game="omaha")
    assert hr.Range(hr.Range("22+"), game="short-deck") == hr.Range("66+")


def test_text_stays_short_however_a_range_was_made():
    def omaha(given):
        return hr.Range(given, game="omaha")

    assert str(omaha("AA") - "KK") == "AAxx, !KKxx"
    assert str(omaha("AA") & "KK") == "AAKK"
    assert str(omaha(list(omaha("AA")))) == "AAxx"
    assert str(omaha(dict(omaha("AAds, JT98:0.5")))) == "JT98:0.5, AAxxds"
    assert str(omaha(list(omaha("KK, !Ah")))) == "KKxx, !Ah***"
    assert str(hr.Range("Ah??")) == "Ah*"
    assert repr(omaha("AA")) == "Range('AAxx', game='omaha')"
