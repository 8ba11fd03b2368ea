import gzip
import json
from pathlib import Path

import pytest

from tests.support_cli import ROOT, deals, run, winners

PUBLIC = ROOT / "../shared/data/phh"
DEALT = ["d dh p1 QsQc", "d dh p2 AhKh", "d dh p3 7d2c", "p3 f"]
HIDDEN = ["d dh p1 ????", "d dh p2 ????", "d dh p3 ????", "p3 f"]
BOARD = ["d db QhJhTh", "d db 2s", "d db 2d"]


def history(*actions, variant="NT"):
    listing = "".join(f"  {action!r},\n" for action in actions)
    return f"variant = '{variant}'\nstarting_stacks = [9, 9, 9]\nactions = [\n{listing}]\n"


@pytest.mark.skipif(not PUBLIC.is_dir(), reason="the public hand histories are not beside the repo")
def test_the_public_histories_give_their_known_winners():
    expected = json.loads((PUBLIC / "expected.json").read_text())
    result = run("winners", PUBLIC, "--format", "json")
    found = {Path(deal["file"]).relative_to(PUBLIC).as_posix(): deal for deal in result.records}
    assert set(found) == {name for name, answer in expected.items() if answer}
    for name, deal in found.items():
        assert {key: deal[key] for key in expected[name]} == expected[name], name
    assert f"{len(expected) - len(found)} hands gave no result" in result.err


@pytest.mark.parametrize(
    ("actions", "seats"),
    [
        ([*DEALT, *BOARD, "p1 sm -", "", "p2  sm  AhKh # at last"], [1]),
        ([*HIDDEN, "p1 sm QsQc", "p2 sm AhKh", *BOARD, "p2 sm AhKh"], [1]),
        ([*DEALT, *BOARD, "p1 sm QsQc", "p2 sm"], [0]),
        ([*HIDDEN, *BOARD, "p1 sm"], [1]),
    ],
    ids=["shown", "known only when shown", "the best hand mucks", "wins unseen"],
)
def test_a_showdown_goes_to_the_best_hand_not_mucked(actions, seats):
    assert deals(history(*actions))[0]["winners"] == seats


def test_a_draw_replaces_the_discards_even_with_a_card_seen_before():
    deal = ["d dh p1 2c3d4h5sKc", "d dh p2 2d3h4s6c8d", "d dh p3 7hJcJdJhJs", "p3 f"]
    [found] = deals(history(*deal, "p1 sd Kc", "p2 sd", "d dh p1 7h", variant="N2L1D"))
    assert (found["game"], found["winners"]) == ("deuce-to-seven", [0])
    assert found["hands"][0] == "2c 3d 4h 5s 7h"


def test_low_winners_are_given_even_when_a_history_is_piped_in():
    deal = ["d dh p1 Ah2h3c4c", "d dh p2 KsKdQsQd", "p3 f", "d db 5d6dKh", "d db 8s", "d db 9c"]
    text = history(*deal, variant="FO/8")
    assert winners(text).lines == ["<stdin>: seat 2 Ks Kd Qs Qd | seat 1 Ah 2h 3c 4c"]
    assert winners(text, "--format", "csv").lines[1].endswith(",1,Ah 2h 3c 4c")
    assert deals(text, "--tally")[0]["low_wins"] == [1, 0, 0]


def test_hands_with_no_result_are_counted_in_one_note(tmp_path):
    hands = [
        history(*DEALT, "p1 f"),
        history(*DEALT, *BOARD) + "_extra = [\n[1]\n]\n",
        history(*DEALT, BOARD[0]),
        history(*HIDDEN, *BOARD, "p1 sm QsQc"),
    ]
    path = tmp_path / "night.phhs.gz"
    text = "".join(f"[{number}]\n{hand}\n" for number, hand in enumerate(hands, 1))
    path.write_bytes(gzip.compress(text.encode()))
    note = "note: 3 hands gave no result: 2 with no showdown and 1 with unknown cards\n"
    assert run("winners", path) == (0, f"{path}[2]: seat 2 Ah Kh\n", note)


def test_a_folder_is_read_in_counting_order(tmp_path):
    (tmp_path / "more").mkdir()
    for name in ("10.phh", "2.phh", "more/1.phh", "readme.txt"):
        (tmp_path / name).write_text(history(*DEALT, *BOARD))
    found = run("winners", tmp_path, "--format", "json").records
    assert [Path(deal["file"]).name for deal in found] == ["2.phh", "10.phh", "1.phh"]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (history(*DEALT, variant="XX"), "variant: 'XX' is not known"),
        (history("d dh p4 AhKh"), "'p4' is not one of the 3 players"),
        (history("p1 dances"), "is not an action"),
        (history(*DEALT, "p1 sm 9c9d"), "shows other cards than were dealt"),
        (history(*DEALT, "d db QsJhTh", *BOARD[1:]), "Qs appears twice"),
        ("variant = 'NT'\nactions = []\n", "starting_stacks: must be"),
        ("variant = 'NT'\nactions = [\n", "is not valid TOML"),
    ],
    ids=lambda value: value[:20],
)
def test_a_bad_history_is_named_and_the_next_is_still_read(tmp_path, text, message):
    path = tmp_path / "night.phhs"
    path.write_text(f"[1]\n{text}\n[2]\n{history(*DEALT, *BOARD)}")
    result = run("winners", path, "--keep-going")
    assert (result.status, result.lines) == (1, [f"{path}[2]: seat 2 Ah Kh"])
    assert result.err.startswith(f"{path}:")
    assert message in result.err


DEAL = ["d dh p1 AhAd", "d dh p2 KsKc", "p2 cc", "p1 cc"]
CHECKS = ["p1 cc", "p2 cc"]
TO_RIVER = [*DEAL, "d db 2c7d9h", *CHECKS, "d db 3s", *CHECKS, "d db 4c"]


def heads_up(*actions, more=""):
    return (
        "variant = 'NT'\nantes = [0, 0]\nblinds_or_straddles = [1, 2]\n"
        f"starting_stacks = [100, 100]\nactions = {list(actions)}\n{more}"
    )


@pytest.mark.parametrize(
    ("ending", "seats"),
    [
        ([*CHECKS, "p1 sm Ad??", "p2 sm KsKc"], [[1]]),
        ([*CHECKS, "p2 sm KsKc", "p1 sm ????"], [[1]]),
        ([*CHECKS, "p1 sm ????", "p2 sm KsKc", "p1 sm AhAd"], [[0]]),
        (CHECKS, [[0]]),
        ([], []),
        (["p1 cc"], []),
        (["p1 cc", "p2 cbr 5"], []),
        (["p1 cc", "p2 cbr 5", "p1 cc"], [[0]]),
    ],
)
def test_a_showdown_needs_a_closed_round_and_goes_to_a_hand_shown_in_full(ending, seats):
    assert [deal["winners"] for deal in deals(heads_up(*TO_RIVER, *ending))] == seats


def test_seats_keep_their_own_numbers():
    text = heads_up(*TO_RIVER, *CHECKS, more="seats = [7, 3]")
    assert winners(text).lines == ["<stdin>: seat 7 Ah Ad"]


def test_a_side_pot_and_a_second_run_are_named():
    actions = ["d dh p1 AhAd", "d dh p2 KsKc", "d dh p3 QsQc", "p3 cbr 50", "p1 cc", "p2 cc"]
    actions += ["d db 2c7d9h", "d db 3s", "d db 4c", "d db Qh8d2d", "d db 3h", "d db Jc"]
    text = "variant = 'NT'\nblinds_or_straddles = [1, 2, 0]\nstarting_stacks = [10, 50, 50]\n"
    text += f"actions = {actions}\n"
    assert winners(text).lines == [
        "<stdin>: seat 1 Ah Ad; board 2: seat 3 Qs Qc; side pot: seat 2 Ks Kc; "
        "side pot, board 2: seat 3 Qs Qc"
    ]
    pots = deals(text)[0]["pots"]
    assert [(pot["amount"], pot["winners"]) for pot in pots] == [(30, [0, 2]), (80, [1, 2])]


def test_a_tally_of_histories_follows_each_player_from_seat_to_seat():
    hand = history(*DEALT, *BOARD)
    [winner] = deals(hand)[0]["winners"]
    tables = [["Ann", "Bob", "Cleo"], ["Bob", "Ann", "Dan"], ["Ann", "Bob", "Cleo"]]
    text = "".join(f"[{n}]\n{hand}players = {names}\n" for n, names in enumerate(tables, 1))
    [tally] = deals(text, "--tally")
    assert tally["players"] == ["Ann", "Bob", "Cleo", "Dan"]
    assert tally["wins"] == [sum(t[winner] == name for t in tables) for name in tally["players"]]
