"""The built-in games and examples, against published counts and counts worked out here."""

import pytest

import handrank as hr
from handrank.rules.names import deck_in_words
from tests.support import ROOT


def counts(game, **keys):
    return list(hr.census(game=game, **keys).counts.values())


def test_pai_gow_has_brian_alspachs_counts_for_seven_cards():
    five_aces, royal, straight_flush, *rest = counts("pai-gow", cards=7)
    assert [five_aces, royal + straight_flush, *rest] == [
        1_128, 210_964, 307_472, 4_188_528, 6_172_088, 11_236_028, 7_470_676, 35_553_816,
        64_221_960, 24_780_420,
    ]  # fmt: skip


def test_teen_patti_has_the_published_counts_and_its_wheel_is_second():
    assert counts("teen-patti") == [52, 48, 720, 1_096, 3_744, 16_440]
    best, wheel, third = (hr.evaluate(c, game="teen-patti") for c in ("AcKdQh", "Ac2d3h", "KcQdJh"))
    assert (best.score - wheel.score, wheel.score - third.score) == (1, 1)


def test_double_double_bonus_parts_four_of_a_kind_by_its_kicker():
    assert counts("double-double-bonus")[2:7] == [12, 3 * 12, 36, 3 * 36, 9 * 48]


def test_video_poker_tells_a_natural_royal_from_a_wild_one():
    assert counts("full-pay-deuces")[:10] == [
        4, 48, 480, 624, 2_068, 31_552, 12_672, 14_472, 62_232, 355_080,
    ]  # fmt: skip
    assert counts("joker-poker")[:4] == [4, 13, 20, 180]


def test_balatros_secret_hands_need_its_copied_cards():
    # Five As; three As with both Ks; and five of the eight aces, or all five kings.
    assert counts(ROOT / "examples/balatro.toml")[:3] == [1, 10, 56 - 1 + 1]


def test_big_two_settles_equal_straights_by_the_top_cards_suit():
    hands = ["7h 6s 5s 4s 3s", "7s 6d 5d 4d 3d"]
    assert hr.winners(hands, game=ROOT / "examples/big-two.toml") == hands[1:]


def test_badeucy_splits_between_a_low_and_a_badugi_with_aces_high():
    result = hr.showdown(["7c5c4c3d2d", "8c5d4h3s2c"], game=ROOT / "examples/badeucy.toml")
    assert (result.winners, result.low_winners) == ((0,), (1,))


@pytest.mark.parametrize(
    ("deck", "words"),
    [
        (hr.Deck(wild=["Js", "2", "Jh", "2c"]), "52 cards, 2s, Jh and Js wild"),
        (hr.Deck(counts={"As": 3, "2c": 0, "2d": 0}), "52 cards, 3 of As, no 2c or 2d"),
        (hr.game("pai-gow").deck, "53 cards, joker wild (bug: A)"),
    ],
)
def test_a_deck_is_summed_up_in_a_few_words(deck, words):
    assert deck_in_words(deck) == words
