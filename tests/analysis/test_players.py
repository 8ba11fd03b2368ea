"""How the players of an equity call are read."""

import pytest

import handrank as hr
from handrank.analysis.players import read_open_deal

pytestmark = pytest.mark.filterwarnings("error")


def second_player(given, game="stud"):
    return read_open_deal(["AsAd7c", given], None, None, game).players[1]


@pytest.mark.parametrize("game", ["stud", "stud-hi-lo", "razz"])
@pytest.mark.parametrize(
    ("text", "cards", "count"),
    [
        ("KKx", 3, 6 * 48 + 4),
        ("KK", 3, 6 * 48 + 4),
        ("KKxx", 4, 6961),
        ("KKK, QQQQ", 4, 4 * 48 + 2),
        ("KhKs2d,KcKd2h", 3, 2),
        ("KhKs2d; KhKs3d", 3, 2),
        ("Kh Ks 2d, Kc Kd 2h, Qc Qd 2h", 3, 3),
        ({"KKK": 0.5}, 3, 4),
    ],
)
def test_range_text_describes_the_cards_dealt_first(text, cards, count, game):
    starts = second_player(text, game).range
    assert ({len(name) // 2 for name in starts}, len(starts)) == ({cards}, count)


@pytest.mark.parametrize("text", ["KhKs,2d", "Kh,Ks,2d", "KhKs2d,", "KhKs, 2d 3d 4d"])
def test_commas_within_one_stud_hand_part_nothing(text):
    assert second_player(text) == second_player(text.replace(",", ""))


def test_equal_parts_that_are_too_short_for_starts_get_a_warning():
    with pytest.warns(UserWarning, match="read as one hand"):
        assert len(second_player("KhKs,KcKd").cards) == 4


def test_a_range_object_keeps_its_size():
    hands = hr.Range("KKKK", game="stud")
    assert second_player(hands).range == hands
    assert len(next(iter(hands))) == 14


def test_whole_hands_in_a_game_with_a_draw_are_said_to_stand():
    with pytest.warns(UserWarning, match="stand as they are.*kept, and the discards as dead"):
        hr.equity(["9c 8d 5h 3s 2c", "7d 4h 3c 2d Ks"], game="jacks-or-better")


def test_a_draw_that_is_given_gets_no_warning():
    result = hr.equity(["9c 8d 5h 3s 2c", "7d 4h 3c 2d"], dead="Ks", game="jacks-or-better")
    assert result.trials == 42
