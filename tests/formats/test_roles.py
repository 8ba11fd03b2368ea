"""Which columns are hands, which are the board, and when the run stops to ask."""

import json
from pathlib import Path

import pytest

from tests.support_cli import BEST, MIDDLE, WORST, deals, run, winners

# Model-labelled cases, each of which once gave a wrong winner or none.
FAULTS = [json.loads(x) for x in Path(__file__).with_name("faults.jsonl").read_text().splitlines()]
TWO = "Ah Kh,Qs Qc"  # the first wins only with the ace that comes last
FLOP, BOARD = "2c 7d 9s", "2c 7d 9s Jh Ad"


@pytest.mark.parametrize("case", FAULTS, ids=lambda case: case["id"])
def test_ordinary_files_give_the_right_winner_or_say_why_not(tmp_path, case):
    path = tmp_path / case["file"]
    path.write_bytes(case["text"].encode())
    result = run(*(str(path) if word == "{file}" else word for word in case["args"]))
    if result.status and "refusal" in case:
        assert all(word in result.err.replace(str(path), "") for word in case["refusal"])
    else:
        assert (result.status, result.out) == (0, case["out"])


@pytest.mark.parametrize("options", [(), ("--columns", "Ann,Bob")])
@pytest.mark.parametrize(
    ("names", "cells"),
    [
        ("flop,turn_river", f"{FLOP},Jh Ad"),
        ("flop,Turn & River", f"{FLOP},Jh Ad"),
        ("runout,flop", f"Jh Ad,{FLOP}"),
        ("flop,run-out", f"{FLOP},Jh Ad"),
        ("flop,4th street,5th Street", f"{FLOP},Jh,Ad"),
        ("flop,fourthStreet,fifth_street", f"{FLOP},Jh,Ad"),
        ("common", BOARD),
        ("Shared cards", BOARD),
        ("boardcards,burn", f"{BOARD},3c"),
    ],
)
def test_a_name_made_of_words_for_the_board_is_the_board(names, cells, options):
    assert winners(f"Ann,Bob,{names}\n{TWO},{cells}\n", *options).lines == ["Ah Kh"]


@pytest.mark.parametrize(
    ("text", "options", "culprit"),
    [
        (f"Ann,Bob,flop,Rest\n{TWO},{FLOP},Jh Ad", "", "Rest"),
        (f"Ann,Bob,flop,Rest\n{TWO},{FLOP},Jh Ad", "--columns Ann,Bob", "Rest"),
        (f"Ann,Bob,vierte,flop\n{TWO},Ad,{FLOP}", "--columns Ann,Bob", "vierte"),
        (f"Ann,Bob,flop,round 4\n{TWO},{FLOP},Ad", "", "round 4"),
        (f"Ann,Bob,Later streets,flop\n{TWO},Jh Ad,{FLOP}", "", "Later streets"),
        (f"Ann,Bob,Folded,board\n{TWO},9c 9d,{BOARD}", "", "Folded"),
        (f"Ann,Bob,aside,board\n{TWO},9c 9d,{BOARD}", "", "aside"),
        (f"p1,p2,aside,board\n{TWO},9c 9d,{BOARD}", "", "aside"),
        (f"Ann,Bob,Sieger\n{WORST},{BEST},{BEST}", "", "Sieger"),
        (f"Ann,Bob,flop,turn 1,turn 2\n{TWO},{FLOP},Jh,Ad", "", "turn 2"),
        (f"Ann,Bob,Mitte\n{TWO},{BOARD}", "", "board"),
        (f"Ann,Bob,Mitte\n{TWO},{BOARD}", "--columns Ann,Bob", "board"),
    ],
)
def test_a_column_in_doubt_stops_the_run_and_names_the_option(text, options, culprit):
    result = winners(text, *options.split())
    assert (result.status, result.out) == (1, "")
    assert culprit in result.err
    assert "--board-columns" in result.err


@pytest.mark.parametrize(
    "slip", ["9x 9y", "99s", "AK", "AKs", "9c9", "9c 9", "ax kx", "A? K?", "1c 1d"]
)
@pytest.mark.parametrize("others", ["", "out"])
def test_a_seat_whose_only_hand_is_a_slip_is_not_left_out(slip, others):
    rows = f"{TWO},{others},{BOARD}\n" * 3 + f"{TWO},{slip},{BOARD}\n"
    assert winners(f"Ann,Bob,Cleo,board\n{rows}").status == 1


@pytest.mark.parametrize(
    ("names", "cells"),
    [
        ("Ann,Bob,Cleo,flop", f"{TWO},3c 4c,2c 7d Ad"),
        ("Ann,Bob,board,Cleo", f"{TWO},{BOARD},3c 4c"),
        ("Ann,Bob,dealer,board", f"{TWO},3c 4c,{BOARD}"),
        ("Ann,Bob,Starting hand,Board", f"{TWO},AKs,{BOARD}"),
        ("Ann,Bob,Equity,Board", f"{TWO},55%,{BOARD}"),
        ("Ann,Bob,Board,State", f"{TWO},{BOARD},AK"),
        ("type,Ann,Bob,board", f"AKs,{TWO},{BOARD}"),
        ("Ann,Bob,venue,prize,board", f"{TWO},at the club,99,{BOARD}"),
    ],
)
def test_plain_seats_are_not_asked_about(names, cells):
    assert winners(f"{names}\n{cells}\n").lines == ["Ah Kh"]


@pytest.mark.parametrize(
    "names",
    [
        "first_ann,first_bob,second_ann,second_bob",
        "ann1,bob1,ann2,bob2",
        "hole1_p1,hole1_p2,hole2_p1,hole2_p2",
        "1st card Ann,1st card Bob,2nd card Ann,2nd card Bob",
        "hero1,villain1,hero2,villain2",
        "left_ann,left_bob,right_ann,right_bob",
        "card1_a,card1_b,card2_a,card2_b",
        "1a,2a,1b,2b",
        "p1c1,p2c1,p1c2,p2c2",
        "annFirst,bobFirst,annSecond,bobSecond",
    ],
)
def test_single_cards_go_to_their_owners(names):
    [deal] = deals(f"{names},board\nAh,Qs,Kh,Qc,{BOARD}\n")
    assert deal["hands"] == ["Ah Kh", "Qs Qc"]


@pytest.mark.parametrize(
    "names",
    [
        "erste_p1,erste_p2,zweite_p1,zweite_p2",
        "erste_ann,erste_bob,zweite_ann,zweite_bob",
        "first_1,first_2,second_1,second_2",
        "card1,card1,card2,card2",
        "down_1,down_2,up_1,up_2",
        "hole_a,hole_b,kicker_a,kicker_b",
    ],
)
def test_single_cards_with_no_clear_owner_go_by_the_order_of_columns(names):
    text = f"{names},board\nAh,Qs,Kh,Qc,{BOARD}\n"
    assert "--columns" in winners(text).err
    assert deals(text, "--columns", "1,3,2,4")[0]["hands"] == ["Ah Kh", "Qs Qc"]


def test_repeated_column_options_add_up():
    options = "--columns b --columns a --board-columns x --board-columns y --keep id --keep n"
    [deal] = deals(f"id,n,a,b,x,y\n7,hi,{TWO},{FLOP},Jh Ad\n", *options.split())
    assert (deal["id"], deal["n"], deal["winners"]) == ("7", "hi", [1])


def test_board_columns_lets_a_player_be_called_river():
    text = f"River,Bob,flop\n{TWO},{FLOP}\n"
    assert winners(text).status == 1
    assert winners(text, "--columns", "River,Bob", "--board-columns", "flop").lines == ["Qs Qc"]


def test_a_hand_far_down_a_column_of_text_is_not_ignored():
    result = winners("a,b,c\n" + f"{WORST},{MIDDLE},out\n" * 1100 + f"{WORST},{MIDDLE},{BEST}\n")
    assert (result.status, len(result.lines)) == (1, 1100)
    assert "1102:31: column 'c' held other text at first" in result.err


@pytest.mark.parametrize("ids", ["1", "g1,Sam Smith,2024-01-02 10:00", "# 1", '"a, b"'])
def test_a_sheet_with_ids_and_no_header_loses_no_row(ids):
    hands = [hand.replace(" ", "") for hand in (WORST, BEST, MIDDLE)]
    text = f"{ids},{hands[0]},{hands[1]}\n{ids.lstrip('# ')},{hands[2]},{hands[0]}\n"
    assert [(deal["line"], deal["winners"]) for deal in deals(text)] == [(1, [1]), (2, [0])]


def test_a_first_row_that_lacks_its_id_does_not_hide_the_table():
    assert winners(f",{WORST},{BEST}\n2,{MIDDLE},{WORST}\n").lines == [BEST, MIDDLE]


def test_with_no_header_columns_go_by_number():
    text = f"4,{TWO},{BOARD}\n"
    assert "--board-columns" in winners(text).err
    [deal] = deals(text, "--board-columns", "4", "--keep", "1")
    assert (deal["1"], deal["winners"]) == ("4", [0])
    assert winners("1,99987,33224\n", "-g", "digits").lines == ["33224"]


@pytest.mark.parametrize(
    ("text", "lines"),
    [
        ("n,a,b\n# 1,{deal}\n# 2,{deal}\n", [2, 3]),
        ("n,a,b\n1,{deal}\n# a remark\n# one, two, three\n# {deal}\n2,{deal}\n", [2, 6]),
        ('# made today\n# n,a,b\n1,{deal}\n# say "when\n2,{deal}\n', [3, 5]),
        ("n,a,b\n# not, the, header\n1,{deal}\n", [3]),
    ],
)
def test_a_hash_row_is_data_if_it_fits_the_table(text, lines):
    rows = winners(text.format(deal=f"{WORST},{BEST}"), "--format", "csv").lines[1:]
    assert rows == [f"{line},b,{BEST},straight flush" for line in lines]


def test_comments_above_plain_lines_are_no_header():
    text = f"# one, two, three\n# {BEST},{WORST}\n{WORST},{BEST}\n"
    assert winners(text) == (0, f"{BEST}\n", "")


@pytest.mark.parametrize(
    "rows",
    [
        '1,{deal},"big pot\n2,{deal},x\n3,{deal},"small" pot',
        '1,{deal},"big pot\n2,{deal},x\n3,{deal},a 5"',
        '1,{deal},"big pot\n2,{deal},"fine"\n3,{deal},x',
        '"1,{deal},x\n2",{deal},x\n3,{deal},x',
        '"1,{deal},x"\n2,{deal},x\n3,{deal},x',
    ],
)
@pytest.mark.parametrize("before", [0, 50])
def test_a_stray_quote_swallows_no_row(rows, before):
    text = ("id,a,b,note\n" + "0,{deal},\n" * before + rows).format(deal=f"{WORST},{BEST}")
    result = winners(text, "--keep-going")
    assert (result.status, result.lines) == (1, [BEST] * (before + 2))
    assert f"<stdin>:{before + 2}:1: a quote opens" in result.err


@pytest.mark.parametrize(
    "names",
    [
        "River Phoenix,Bob,Cleo",
        "Ann Burns,Bob Street,Cleo Common",
        "early,middle,late",
        "hero,villain,Sam",
        "SB,BB,button",
        "p1,p2,opponent",
        "Ann cards,Bob cards,Cleo cards",
    ],
)
def test_names_of_people_and_positions_are_seats(names):
    assert winners(f"{names},board\n{TWO},9c 9d,{BOARD}\n").lines == ["9c 9d"]


def test_two_seats_may_stand_on_either_side_of_a_short_board():
    assert winners(f"Ann,flop,Bob\nAh Kh,{FLOP},Qs Qc\n").lines == ["Qs Qc"]


@pytest.mark.parametrize("options", [(), ("--columns", "p1,p2")])
@pytest.mark.parametrize(
    ("names", "cells"), [("last cards", "Jh Ad"), ("card4,card5", "Jh,Ad"), ("c4", "Ad")]
)
def test_the_word_card_does_not_settle_what_follows_a_short_board(names, cells, options):
    result = winners(f"p1,p2,flop,{names}\n{TWO},{FLOP},{cells}\n", *options)
    assert (result.status, result.out) == (1, "")
    assert "--board-columns" in result.err


@pytest.mark.parametrize("name", ["deadcards", "burncards", "rabbit", "extra", "other cards"])
def test_cards_out_of_play_are_not_seated(name):
    result = winners(f"p1,{name},p2,board\nAh Kh,9c 9d,Qs Qc,{BOARD}\n")
    assert (result.status, result.out) == (1, "")
    assert name in result.err


@pytest.mark.parametrize("slip", ["99", "Ax", "Xx Yy", "?? ??", "9cc 9dd", "9 c 9 d", "Bc Bd"])
@pytest.mark.parametrize("empty_rows", [0, 3])
def test_a_lone_cell_beside_the_seats_that_is_like_a_hand_stops_the_run(slip, empty_rows):
    rows = f"{TWO},,{BOARD}\n" * empty_rows + f"{TWO},{slip},{BOARD}\n"
    result = winners(f"Ann,Bob,Cleo,board\n{rows}")
    assert (result.status, result.out) == (1, "")
    assert "in 'Cleo' may" in result.err


@pytest.mark.parametrize(
    ("name", "cell"),
    [("Bob won", "99"), ("Ante", "25"), ("Blinds", "5/10"), ("Host", "Jo"), ("Cleo", "sat out")],
)
def test_a_lone_cell_of_other_data_is_passed_over(name, cell):
    assert winners(f"Ann,Bob,{name},board\n{TWO},{cell},{BOARD}\n").lines == ["Ah Kh"]


def test_a_deal_that_is_commented_out_is_passed_over_with_a_note():
    result = winners(f"a,b\n{WORST},{MIDDLE}\n# {WORST},{BEST}\n{MIDDLE},{WORST}\n")
    assert (result.status, result.lines) == (0, [MIDDLE, MIDDLE])
    assert "<stdin>:3: note: this row holds cards" in result.err


def test_a_sheet_may_have_a_hash_before_its_header_and_every_id(tmp_path):
    path = tmp_path / "a.csv"
    path.write_text(f"# id,a,b\n# 1,{WORST},{BEST}\n# 2,{MIDDLE},{WORST}\n")
    assert run("winners", str(path)).lines == [BEST, MIDDLE]


@pytest.mark.parametrize("header", ["", "id,hand 1,hand 2,top hand\n"])
def test_a_column_of_each_rows_winner_is_no_third_seat(header):
    result = winners(f"{header}1,{WORST},{BEST},{BEST}\n2,{MIDDLE},{WORST},{MIDDLE}\n")
    assert (result.status, result.out) == (1, "")
    assert "--columns" in result.err


def test_with_no_header_later_ids_may_spell_cards():
    text = "".join(f"H{number},{WORST},{BEST}\n" for number in range(1, 13))
    assert winners(text).lines == [BEST] * 12


def test_a_flag_for_folding_is_said_not_to_be_read():
    result = winners(f"Ann,Bob,Ann folded,board\n{TWO},yes,{BOARD}\n")
    assert "'Ann folded' is not read" in result.err


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_a_last_row_with_no_line_end_helps_to_find_the_seats(tmp_path, encoding):
    path = tmp_path / "a.csv"
    path.write_text(f"Ann,Bob,Cleo\n{WORST},{MIDDLE},\n{WORST},{MIDDLE},{BEST}", encoding)
    assert run("winners", str(path)).lines == [MIDDLE, BEST]
