import pytest

from tests.support_cli import BEST, MIDDLE, ROOT, WORST, deals, run, winners

SPREAD = f"{WORST} {BEST}".replace(" ", ",")
STREETS = "a,b,flop,turn,river\nAh Kh,Qs Qc,Qh Jh Th,2c,2d\n"


def test_the_sample_sheet_gives_winners_by_name_with_its_ids():
    result = run("winners", ROOT / "examples/sheet.csv", "--keep", "id", "--format", "csv")
    assert result.lines == [
        "line,id,winners,hand,category",
        "2,101,Ann,Ah Kh,royal flush",
        "3,102,Ann,As Kd,two pair",
        "4,103,Bob Cleo,Ad 5d | Ac 5c,straight",
        "5,104,Ann,Jc 10c,straight",
    ]
    assert "from 'Ann', 'Bob' and 'Cleo', and the board from 'flop', 'turn' and" in result.err


@pytest.mark.parametrize(
    "text",
    [
        f"id,a,b\n1,{WORST},{BEST}",
        f"id\ta\tb\n1\t{WORST}\t{BEST}",
        f"sep=;\nid;a;b\n1,5;{WORST.replace(' ', ',')};{BEST}",
        f'"id","a","b"\n"1","{WORST.replace(" ", ", ")}","{BEST}"',
        f"| id | a | b |\n|--|--|--|\n| 1 | {WORST} | {BEST} |",
        f"Friday,,\nDate:,today,late\n,,\nid,1,2,,\n1,{WORST},{BEST},,\n,,\nTotal,,",
        f",a,b\n0,{WORST},{BEST}",
        f'id,"Player\n1","Player\n2"\n1,{WORST},{BEST}',
        f"id,Hand #1,Hand #2\n1,{WORST},{BEST}",
        f"Player 1 name,Player 1 hand,Player 2 name,Player 2 hand\nJD,{WORST},Ash,{BEST}",
        f'id,a,b,notes\n1,{WORST},{BEST},"had ""Ah Kh"",\nor so he says"',
        f"id,who,a,b,notes\ng1,Sam,,,misdeal\ng2,Sam,{WORST},{BEST},",
        f"who,a,b\nAdam,{WORST},{BEST}",
        f"a,b,turn,board\n{WORST},{BEST},3,north",
        f"id,hands\n1,{WORST} | {BEST}",
        ",".join(f"p{p}_card{c}" for p in "12" for c in "12345") + f"\n{SPREAD}",
        ",".join(f"c{n}" for n in range(1, 11)) + f"\n{SPREAD}",
        f"id,Ann,,,,,Bob,,,,\n1,{SPREAD}",
    ],
)
def test_the_card_columns_are_found_and_the_rest_passed_over(text):
    [deal] = deals(text + "\n")
    assert (deal["hands"], deal["winners"]) == ([WORST, BEST], [1])


@pytest.mark.parametrize(
    "text",
    [
        "a,b,Board (5 cards)\nQsQc,AhKh,QhJhTh2c2d",
        "river,a,turn,b,Flop\n2d,QsQc,2c,AhKh,QhJhTh",
        "a1,a2,b1,b2,flop1,flop2,flop3,turn,river\nQs,Qc,Ah,Kh,Qh,Jh,Th,,",
    ],
)
def test_columns_named_for_the_board_make_it_holdem(text):
    [deal] = deals(text)
    assert (deal["winners"], deal["categories"][1]) == ([1], "royal flush")


def test_an_empty_cell_is_a_player_who_is_out():
    found = deals(f"id,a,b,c\n1,,{WORST},{BEST}\n2,{MIDDLE},-,{WORST}\n3,{WORST}\n")
    assert [deal["hands"] for deal in found] == [
        [None, WORST, BEST],
        [MIDDLE, None, WORST],
        [WORST, None, None],
    ]


def test_digit_hands_are_told_from_ids():
    assert winners("id,a,b\n12345,99987,33224\n", "-g", "digits").lines == ["33224"]


@pytest.mark.parametrize("slip", ["KS KC KH 2S 3X", "KX KY KZ 2X 3X", "KXKXKH2X3X", "KS KC KH 2S"])
def test_a_slip_is_an_error_even_in_a_column_s_only_cell(slip):
    result = winners(f"id,Ann,Bob\n1,{BEST},{slip}\n")
    assert (result.status, result.out) == (1, "")
    assert "<stdin>:2:" in result.err
    assert "(column 'Bob')" in result.err


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (f'n,a,b\n"x\ny",{BEST},{WORST}\n"z",{BEST},KS KC KH 2S 3X', "4:32: '3X' is not a card"),
        (f"id,a,b\ng1,oops,oops\ng2,{BEST},{WORST}", "2:4: 'oops' is not a card"),
        (
            f"id,a,b\n1,{BEST},{WORST}\n2,{BEST},{WORST},{MIDDLE}",
            "3:33: column 4 is outside the table",
        ),
        (f'id,a,b,note\n1,{BEST},{WORST},"open\n2,{BEST},{WORST},x', "2:1: a quote opens"),
        (STREETS + "Ah Kh,Qs Qc,Qh Jh Th,,2d", "3:22: the board has a gap"),
        (STREETS + "Ah Kh,Qs Qc,Qh Jh,2c,2d", "3:13: the cell has 2 cards, but needs 3"),
        ("a,b,flop,turn\nAh Kh,Qs Qc,Qh Jh Th,7", "2:22: '7' is not a card"),
    ],
)
def test_a_bad_row_is_named_with_its_place_in_the_file(text, message):
    result = winners(text)
    assert result.status == 1
    assert f"<stdin>:{message}" in result.err


@pytest.mark.parametrize(
    ("text", "game"),
    [
        (f"a,b,winner\n{WORST},{BEST},{BEST}", "standard"),
        (f"a,b,winner\n{WORST},{BEST},{BEST}\n{BEST}\n", "standard"),
        (f"who,a,b\nJD,{WORST},{BEST}", "standard"),
        ("id,a,b\n1,99987,33204", "digits"),
    ],
)
def test_a_doubtful_column_is_asked_about(text, game):
    result = winners(text, "-g", game)
    assert (result.status, result.out) == (1, "")
    assert "--columns" in result.err


@pytest.mark.parametrize("nothing", ["", "-", "fold"])
@pytest.mark.parametrize("late", [BEST, "4S 5S 6S 7S 8X"])
def test_cards_far_down_a_column_that_seemed_empty_are_not_ignored(nothing, late):
    text = "a,b,x\n" + f"{WORST},{MIDDLE},{nothing}\n" * 1100 + f"{WORST},{MIDDLE},{late}\n"
    result = winners(text)
    assert (result.status, len(result.lines)) == (1, 1100)
    assert "1102:31: column 'x' was empty at first" in result.err


def test_a_header_with_no_deal_under_it_is_an_error():
    result = winners("a,b,notes\n,,Ah Kh\n", "--columns", "a,b")
    assert result.status == 1
    assert "found a header, but no deal" in result.err


def test_columns_chooses_the_hands_in_its_own_order():
    [deal] = deals(f"JD,KC,AS\n{WORST},{MIDDLE},{BEST}\n", "--columns", "kc,JD")
    assert (deal["hands"], deal["winners"]) == ([MIDDLE, WORST], [0])


@pytest.mark.parametrize("option", ["--columns", "--keep"])
def test_an_unknown_column_gets_a_suggestion(option):
    result = winners(f"id,Ann,Bob\n1,{BEST},{WORST}", option, "Anne", "--format", "csv")
    assert result.status == 1
    assert "there is no column 'Anne'; did you mean 'Ann'?" in result.err


def test_kept_cells_stay_text_and_never_replace_a_result():
    text = f"id,line,a,b\n=1+1,north,{WORST},{BEST}\n"
    assert winners(text, "--keep", "id,line", "--format", "csv").lines == [
        "line,id,input_line,winners,hand,category",
        f"2,'=1+1,north,b,{BEST},straight flush",
    ]
    assert deals(text, "--keep", "id")[0]["id"] == "=1+1"


def test_ids_stay_with_their_rows_in_a_long_untidy_table():
    notes = ["", "ok", '"a, b"', '"two\nlines"', '"say ""hi"""', 'a 5" chip'] + ["plain " * 9] * 31
    rows = [
        f"{n},{BEST if n % 3 else WORST},{MIDDLE},{notes[n % len(notes)]}\r\n" for n in range(9000)
    ]
    header = "id,a,b,note\r\n"
    found = deals(header + "".join(rows[:50]) + header + "".join(rows[50:]), "--keep", "id")
    assert [(deal["id"], deal["winners"]) for deal in found] == [
        (str(n), [0 if n % 3 else 1]) for n in range(9000)
    ]
