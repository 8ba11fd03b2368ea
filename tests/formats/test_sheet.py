"""The model of a sheet: names that span, remarks outside the table, and totals by name."""

import pytest

from tests.support_cli import BEST, WORST, deals, run, winners

BOARD = "2c 7d 9s Jh Ad"  # with which Ah Kh beats Qs Qc
SPREAD = BOARD.replace(" ", ",")


def won(text, *options):
    """The winners and their hand, for each deal."""
    result = winners(text, "--format", "csv", *options)
    assert result.status == 0, result.err
    return [line.split(",")[1:3] for line in result.lines[1:]]


@pytest.mark.parametrize("delimiter", ",;\t")
@pytest.mark.parametrize(
    ("header", "row"),
    [
        ("Bob,,Ann,,Board,,,,", f"Qs,Qc,Ah,Kh,{SPREAD}"),
        ("Bob,,Ann,,Board", f"Qs,Qc,Ah,Kh,{SPREAD}"),
        ("Bob,,Ann,,Board", f"Qs,Qc,Ah,Kh,{BOARD}"),
        ("id,Bob,,Ann,,flop,,,turn,river", f"1,Qs,Qc,Ah,Kh,{SPREAD}"),
        ("Board,,,,,Bob,,Ann,", f"{SPREAD},Qs,Qc,Ah,Kh"),
        ("Board,Bob,,Ann", f"{BOARD},Qs,Qc,Ah,Kh"),
        ("Bob,Ann,Board,,,,,,", f"Qs Qc,Ah Kh,{SPREAD},,a remark"),
        ("Bob,,Ann,,Board", f"Qs Qc,,Ah,Kh,{BOARD}"),
        ("Bob,,Ann,,Board", f"100,Qs Qc,250,Ah Kh,{BOARD}"),
        ("Bob,,Ann,,Board", f"Qs Qc,100,Ah Kh,250,{BOARD}"),
        ("Bob,,Ann,,Board\ncard 1,card 2,card 1,card 2,", f"Qs,Qc,Ah,Kh,{BOARD}"),
        ("Bob,,Ann,,Board\nCard 1,Card 2,Card 1,Card 2,Flop,,,Turn,River", f"Qs,Qc,Ah,Kh,{SPREAD}"),
        ("id,Bob,,Ann,,Board\n,Bet,Cards,Bet,Cards,", f"1,20,Qs Qc,20,Ah Kh,{BOARD}"),
        (",Bob,,Ann,,\nid,Cards,Bet,Cards,Bet,Board", f"1,Qs Qc,20,Ah Kh,20,{BOARD}"),
        ("Bob,Ann,Board,,\n,,Flop,Turn,River", "Qs Qc,Ah Kh,2c 7d 9s,Jh,Ad"),
        ("Bob,,,Ann,,\n,Card 1,Card 2,,Card 1,Card 2,Board", f"9,Qs,Qc,9,Ah,Kh,{BOARD}"),
        ("Players,,Board\nBob,Ann,", f"Qs Qc,Ah Kh,{BOARD}"),
        ("Friday,,Dealer: Zoe,,\nBob,,Ann,,Board", f"Qs,Qc,Ah,Kh,{BOARD}"),
        ("Bob,,Cleo,,Ann,,Board", f"Qs,Qc,,,Ah,Kh,{BOARD}"),
    ],
)
def test_a_name_spans_the_blank_cells_after_it_that_hold_cards(header, row, delimiter):
    text = (f"{header}\n" + f"{row}\n" * 60).replace(",", delimiter)
    assert won(text) == [["Ann", "Ah Kh"]] * 60


def test_a_hand_may_be_spread_out_in_one_row_and_in_one_cell_in_the_next():
    text = f"Bob,,Ann,,Board\nQs Qc,,Ah Kh,,{BOARD}\nQs,Qc,Ah,Kh,{BOARD}\n"
    assert won(text) == [["Ann", "Ah Kh"]] * 2


@pytest.mark.parametrize(
    "text",
    [
        f"Player 1,,Player 2,,Board\nBob,Qs Qc,Ann,Ah Kh,{BOARD}\n",
        f"Player 1,,,Player 2,,,Board\nBob,Qs,Qc,Ann,Ah,Kh,{BOARD}\n",
    ],
)
def test_a_span_may_hold_a_person_before_the_cards(text):
    assert won(text) == [["Player 2", "Ah Kh"]]


def test_an_option_may_name_a_column_by_either_row_of_the_header():
    text = "Bob,Ann,Board,,\n,,Flop,Turn,River\nQs Qc,Ah Kh,2c 7d 9s,Jh,Ad\n"
    for board in ("Board", "Flop,Turn,River"):
        assert won(text, "--board-columns", board) == [["Ann", "Ah Kh"]]


def test_a_first_row_of_slips_is_no_second_row_of_names():
    assert winners(f"Bob,,Ann,,Board\nAx,Kx,Qx,Jx,\nQs,Qc,Ah,Kh,{BOARD}\n")[:2] == (1, "")


def test_cards_past_a_gap_in_the_board_are_no_seat():
    result = winners("Board,,,Ann,Bob\n2c 7d 9h,,Js Qs,Kh Kd,Qh Qd\n")
    assert (result.status, result.out) == (1, "")
    assert "column 3" in result.err


@pytest.mark.parametrize("error", ["#REF!", "#¡REF!", "#NV", "#ЗНАЧ!", "#NOM?", "Err:502"])
@pytest.mark.parametrize(("name", "cell"), [("", ""), (",", ","), (",bet", ",20")])
def test_errors_where_the_next_seat_would_be_stop_the_run(error, name, cell):
    result = winners(
        f"Ann{name},Bob{name},Cleo{name},Board\nAh Kh{cell},Qs Qc{cell},{error}{cell},{BOARD}\n"
    )
    assert (result.status, result.out) == (1, "")
    assert "'Cleo'" in result.err


def test_formulas_with_no_value_in_a_row_of_totals_are_a_remark():
    table = f"id,Ann,Bob\n1,{BEST},{WORST}\n"
    assert winners(table + "Total,#NOVALUE!,#NOVALUE!\n")[:2] == (0, BEST + "\n")
    assert winners(table + "2,#NOVALUE!,#NOVALUE!\n")[:2] == (1, BEST + "\n")


def test_an_option_takes_a_name_with_its_span_and_a_number_alone():
    text = f"Bob,,Cleo,,Ann,,Mitte,,,,\nQs,Qc,9c,9d,Ah,Kh,{SPREAD}\n"
    for hands, board in (("Ann,Bob", "Mitte"), ("5,6,1,2", "7,8,9,10,11"), ("Ann,6,Bob", "Mitte")):
        assert won(text, "--columns", hands, "--board-columns", board) == [["Ann", "Ah Kh"]]


def test_a_span_that_is_no_hand_of_the_game_is_never_regrouped():
    text = f"Ann,,Bob,,Board\nAh Kh,3c 4d,Qs Qc,9c 9d,{BOARD}\n"
    assert won(text, "-g", "omaha") == [["Bob", "Qs Qc 9c 9d"]]
    result = winners(text)
    assert (result.status, result.out) == (1, "")
    assert "'Ann'" in result.err
    assert "spans 4 cards" in result.err


def test_a_slip_in_a_span_is_no_remark():
    result = winners("Ann,Bob,Board,,,\nAh Kh,Qs Qc,2c,7d,9s,Ax\n")
    assert (result.status, result.out) == (1, "")
    assert "'Ax' is not a card of this deck (2c to As) (column 'Board')" in result.err


def test_one_name_over_all_the_hands_leaves_them_apart():
    [deal] = deals(f"Hands,,,Board\nQs Qc,Ah Kh,3c 4d,{BOARD}\n")
    assert deal["hands"] == ["Qs Qc", "Ah Kh", "3c 4d"]


def test_a_title_with_blank_cells_is_no_header():
    row = f"{WORST} {BEST}".replace(" ", ",")
    assert winners(f"Friday,late,,,,,,,,\n{row}\n").lines == [BEST]


@pytest.mark.parametrize("before", [0, 1, 1500])
@pytest.mark.parametrize("blanks", ["", ",,"])
@pytest.mark.parametrize("remark", [",,check this one", ",42", ',,"a, b",c'])
def test_text_beside_the_table_is_a_remark(before, blanks, remark):
    row = f"Ah Kh,Qs Qc,{BOARD}"
    text = f"Ann,Bob,Board{blanks}\n" + f"{row}{blanks}\n" * before + f"{row}{remark}\n{row}\n"
    assert winners(text)[:2] == (0, "Ah Kh\n" * (before + 2))


@pytest.mark.parametrize("before", [1, 1500])
@pytest.mark.parametrize("blanks", ["", ",,"])
@pytest.mark.parametrize("hand", ["9c 9d", "9c 9x"])
def test_cards_beside_the_table_are_no_remark(before, blanks, hand):
    row = f"Ah Kh,Qs Qc,{BOARD}"
    result = winners(f"Ann,Bob,Board{blanks}\n" + f"{row}\n" * before + f"{row},,{hand}\n")
    assert result.status == 1
    assert "column 5" in result.err


@pytest.mark.parametrize("after", [1, 100])
@pytest.mark.parametrize("text", ["Checked by Sam", "Wins,12,15", "Bob,Ann,Board"])
def test_mere_text_is_a_remark_under_the_table_and_an_error_within_it(text, after):
    row = f"Ah Kh,Qs Qc,{BOARD}\n"
    table = f"Ann,Bob,Board\n{row * 20}\n{text}\n\n"
    result = winners(table)
    assert result[:2] == (0, "Ah Kh\n" * 20)
    assert "<stdin>:23: note: text under the table" in result.err
    result = winners(table + row * after)
    assert result[:2] == (1, "Ah Kh\n" * 20)
    assert "<stdin>:23:1: " in result.err


@pytest.mark.parametrize(
    "rows",
    [
        f"Ah Kh,Qs Qc,#REF!,{BOARD}",
        f"Ah Kh,Qs Qc,,{BOARD}\n" * 1100 + f"Ah Kh,Qs Qc,#N/A,{BOARD}",
        f"Ah Kh,Qs Qc,9c 9d,{BOARD}\n#REF!,#REF!,#REF!,#REF!",
    ],
    ids=["only", "late", "last"],
)
def test_an_error_in_a_seat_is_never_a_player_who_is_out(rows):
    assert winners(f"Ann,Bob,Cleo,Board\n{rows}\n").status == 1


@pytest.mark.parametrize("rows", [1, 200])
def test_a_tally_of_several_files_goes_by_name(tmp_path, rows):
    paths = [tmp_path / "a.csv", tmp_path / "b.csv"]
    paths[0].write_text("Ann,Bob\n" + f"{BEST},{WORST}\n" * rows)
    paths[1].write_text("BOB,Cleo,Ann\n" + f"{BEST},{WORST},\n{WORST},,{BEST}\n" * rows)
    assert run("winners", *paths, "--tally", "--format", "json").records == [
        {
            "deals": 3 * rows,
            "players": ["Ann", "Bob", "Cleo"],
            "wins": [2 * rows, rows, 0],
            "ties": [0, 0, 0],
        }
    ]
    assert run("winners", *paths, "--tally", "--format", "csv").lines[:2] == [
        "player,wins,ties,deals",
        f"Ann,{2 * rows},0,{3 * rows}",
    ]


def test_a_tally_goes_by_seat_while_every_player_keeps_one(tmp_path):
    path = tmp_path / "a.csv"
    path.write_text(f"Sam,Sam\n{WORST},{BEST}\n")
    assert run("winners", path, path, "--tally", "--format", "json").records == [
        {"deals": 2, "wins": [0, 2], "ties": [0, 0]}
    ]
