import json
import pickle

import pytest

import handrank as hr
from tests.support import ROOT


def test_a_hand_says_all_that_it_is():
    hand = hr.evaluate("KH 5D KC 5S KS")
    assert (hand.category.name, hand.signature, hand.score) == ("full house", (7, 13, 5), 7276)
    assert sorted(map(str, hand.cards[:3])) == ["Kc", "Kh", "Ks"]
    assert str(hand) == "Kh Kc Ks 5d 5s (full house, kings over fives)"
    assert (list(map(str, hand.hole)), hand.kickers) == (["Kh", "5d", "Kc", "5s", "Ks"], ())
    assert str(pickle.loads(pickle.dumps(hand))) == str(hand)


@pytest.mark.parametrize(
    ("game", "cards", "signature", "description"),
    [
        ("standard", "Ah 2c 3d 4s 5h", (5, 5), "straight, five high"),
        ("standard", "Ah Kh Qh Jh Th", (10, 14), "royal flush"),
        (
            "standard",
            "Ah Ad 9c 9d Kh 2c 2d 3c 7s 8s 4h 6d Jc",
            (3, 14, 9, 13),
            "two pair, aces and nines",
        ),
        ("deuce-to-seven", "7h 5c 4d 3s 2h", (10, -7, -5, -4, -3, -2), "seven-five low"),
        ("razz", "Ah 2h 3h 4h 5h Kc Kd", (6, -5, -4, -3, -2, -1), "five-four low"),
        ("badugi", "Ac 2d 4h Kh", (3, -4, -2, -1), "three-card badugi, 4-2-A"),
        ("short-deck", "Ah 6c 7d 8s 9h", (5, 9), "straight, nine high"),
        ("three-card", "Ah 2c 3d", (4, 3), "straight, three high"),
        ("dice", "9 T J Q K", (5, 13), "straight, king high"),
        ("digits", "33224", (4, 4, 2, 2, 3, 3), "two pair, threes and twos"),
        ("deuces-wild", "2c 2d 2h 2s 7c", (11, 7), "five of a kind, sevens"),
    ],
)
def test_signatures_and_descriptions_read_as_players_speak(game, cards, signature, description):
    hand = hr.evaluate(cards, game=game)
    assert (hand.signature, hand.description) == (signature, description)


def test_kickers_are_the_playing_cards_outside_the_category():
    assert list(map(str, hr.evaluate("AhAd", "9c 7s 5h 3c 2d").kickers)) == ["9c", "7s", "5h"]


def test_fewer_cards_than_play_are_named_but_not_scored():
    for hand in (
        hr.evaluate("Ah Ad"),
        hr.evaluate("AhAdKcKd", game="omaha"),
        hr.evaluate("Ah Xx", game="joker"),
    ):
        assert (hand.description, hand.score) == ("one pair, aces", None)


def test_hands_of_one_ranking_compare_by_strength():
    spades, hearts = hr.evaluate("As Ks 9s 5s 2s"), hr.evaluate("AhKh", "9h 5h 2h")
    assert spades == hearts
    assert len({spades, hearts}) == 1
    assert hr.evaluate("Ah Ad 9c 7s 5h") < spades <= hearts
    with pytest.raises(TypeError):
        _ = spades < hr.evaluate("99999", game="digits")


def test_winners_are_the_objects_given_in_order():
    hands = [["Ah", "Kh", "9c", "5s", "2s"], "2c 3c 4c 5c 7d", (51, 47, 29, 12, 1)]
    first, last = hr.winners(iter(hands))
    assert first is hands[0]
    assert last is hands[2]


@pytest.mark.parametrize(
    ("hands", "keys", "why"),
    [
        (["Ah Ah Kd Qd Jd"], {}, "Ah appears twice: in hand 1"),
        (["Ah 2c 3c 4c 9d", "Ah 2d 3d 4d 9s"], {"strict": True}, "in hand 1 and hand 2"),
        (["AhKh", "AhQc"], {"board": "2c3c4c"}, "Ah appears twice"),
        (["AhKh", "QsQc"], {"board": "2c3cAh"}, "in hand 1 and the board"),
        (["AhKhQhJhTh"], {"board": "2c3c4c5c6c"}, "holdem deals 2"),
        (["AhKh"], {"board": "2c3c"}, "needs 3 to 5"),
        (["AhKh"], {"board": "2c3c4c", "game": "stud"}, "has no board"),
        (["Ah 2c 3c 4c 9d", "Kh 2d 3d 4d"], {}, "hand 2 has 4 cards"),
        (["123456"], {"game": "digits"}, "6 cards"),
        ("AhKhQhJhTh", {}, "as a list"),
        ([], {}, "no hands"),
    ],
)
def test_an_impossible_deal_is_refused_with_its_cause(hands, keys, why):
    with pytest.raises(hr.HandrankError, match=why):
        hr.winners(hands, **keys)


def test_exercisms_cases_pass():
    path = ROOT.parent / "shared/data/exercism/canonical-data.json"
    if not path.exists():
        pytest.skip("Exercism's cases are public data, kept outside this repository")
    cases = json.loads(path.read_text())["cases"]
    replaced = {case.get("reimplements") for case in cases}
    current = [case for case in cases if case["uuid"] not in replaced]
    assert len(current) > 30
    assert [hr.winners(case["input"]["hands"]) for case in current] == [
        case["expected"] for case in current
    ]
