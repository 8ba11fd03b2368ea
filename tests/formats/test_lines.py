import pytest

from tests.support_cli import BEST, MIDDLE, ROOT, WORST, deals, run, winners

DEAL = f"{WORST} {BEST}"
CELLS = {hand: hand.replace(" ", ",") for hand in (BEST, WORST)}


def test_the_sample_gives_its_winners_as_typed():
    assert run("winners", ROOT / "examples/deals.txt").lines == [
        BEST,
        MIDDLE,
        "Qh Qd 3c 3d 7s\tQs Qc 3h 3s 7d",
        "A♠ 2♠ 3♠ 4♠ 5♠",
        "AhKh",
    ]


@pytest.mark.parametrize(
    "line",
    [
        DEAL,
        f"{WORST}  {BEST}",
        f"{WORST}\t\t{BEST}",
        f"{WORST}, {BEST},,,",
        f"{WORST};{BEST}",
        f"| {WORST} | {BEST} |",
        f"[{WORST}] [{BEST}]",
        f'["{WORST}", "{BEST}"]',
        str([WORST.split(), BEST.split()]),
        f"{CELLS[WORST]},{CELLS[BEST]}",
        f"{CELLS[WORST]};{CELLS[BEST]}",
        f"{WORST} | {BEST}".replace("S ", "S - ", 1).replace("4S ", "4S - "),
        f"{WORST} 4S 5S  6S 7S 8S",
        f"{DEAL} # a comment, Ah Kh",
    ],
)
def test_the_strongest_gaps_end_the_hands(line):
    [deal] = deals(line)
    assert (deal["hands"], deal["winners"]) == ([WORST, BEST], [1])


@pytest.mark.parametrize(
    "hand",
    ["ah kh qh jh th", "AH KH QH JH 0H", "HA HK HQ HJ H10", "A♥️ K♥️ Q♡ ♥J 10♥", "🂱 🂾 🂽 🂻 🂺"],
)
def test_a_winner_is_spelled_as_it_was_typed(hand):
    assert winners(f"{BEST} | {hand}\n" * 3).lines == [hand] * 3


@pytest.mark.parametrize(
    ("line", "hands"),
    [
        (f"{WORST} || {BEST}", [WORST, None, BEST]),
        (f"|| {WORST} | {BEST} ||", [None, WORST, BEST, None]),
        (f"{WORST} | - | {BEST}", [WORST, None, BEST]),
        (f"{WORST},,{BEST}", [WORST, None, BEST]),
        (f"{CELLS[WORST]},,,,,,{CELLS[BEST]}", [WORST, None, BEST]),
    ],
)
def test_an_empty_seat_keeps_its_number(line, hands):
    [deal] = deals(line)
    assert (deal["hands"], deal["winners"]) == (hands, [hands.index(BEST)])


@pytest.mark.parametrize("margin", ["", ",,"])
def test_an_empty_first_cell_is_a_seat_unless_the_whole_column_is_empty(margin):
    rows = f"{margin},{BEST},{WORST}\n{margin}{BEST},,{WORST}\n"
    assert [deal["winners"] for deal in deals(rows)] == [[1], [0]]


@pytest.mark.parametrize(
    ("line", "options", "winner"),
    [
        ("99987 33224", "-g digits", "33224"),
        ("9998733224", "-g digits", "33224"),
        ("AAKK9 | 10 J Q K A", "-g dice", "10 J Q K A"),
        ("5hJc|Jd9h/3sJh2h/Tc/Ks", "", "Jd9h"),
        ("Ah Kh Qs Qc / 2c 3c 4d", "-g holdem", "Qs Qc"),
        (f"{WORST} 2h 2c {MIDDLE} 3h 4h", "--hand-size 7", f"{WORST} 2h 2c"),
        (f"{WORST} 2h 2c  {MIDDLE} 3h 4h", "", f"{WORST} 2h 2c"),
        ("Ah2h3c4c KsKdQsQd / 5d 6d Kh 8s 9c", "-g omaha-hi-lo", "KsKdQsQd | Ah2h3c4c"),
        ("Ah2h3c4c KsKdQsQd / Td Jd Kh 8s 9c", "-g omaha-hi-lo", "KsKdQsQd"),
        (f"{BEST} {BEST}", "", f"{BEST}\t{BEST}"),
    ],
)
def test_the_game_decides_the_hands_and_the_winner(line, options, winner):
    assert winners(line, *options.split()) == (0, winner + "\n", "")


@pytest.mark.parametrize(
    ("line", "options", "message"),
    [
        (f"{BEST} KS KC KH 2S 3X", "", "28: '3X' is not a card"),
        (f"{BEST} KS KS KH 2S 3D", "", "19: Ks appears twice in one hand"),
        (f"{BEST} KS KC KH 2S", "", "16: hand 2 has 4 cards, but hand 1 has 5"),
        (f"{BEST} {BEST}", "--strict", "16: 4s appears twice in the deal"),
        ("AhKh AhQc / 2c 3c 4d", "", "6: Ah appears twice in the deal"),
        ("AhKh QsQc", "", "1: a hand has 2 cards, but 5 must play; for holdem, give a board"),
        (f"{BEST} {WORST} / 2c 3c 4d", "-g standard", "33: standard has no board"),
        ("/ 2c 3c 4d", "", "3: there is a board, but no hand"),
        ("4S5S6S7S8X KSKCKH2S3X", "", "9: '8X' in '4S5S6S7S8X' is not a card"),
        ("H1 H2 H3 H4 H5", "", "1: 'H1' is not a card"),
        ("99980 33224", "-g digits", "5: '0' in '99980' is not a card"),
    ],
)
def test_a_bad_line_is_named_with_its_column_and_cause(line, options, message):
    result = winners(line, *options.split())
    assert (result.status, result.out) == (1, "")
    assert result.err.startswith(f"<stdin>:1:{message}")


def test_a_bad_line_stops_the_run_after_earlier_results():
    result = winners(f"{DEAL}\n\n# note\nslip\n{DEAL}\n")
    assert (result.status, result.lines) == (1, [BEST])
    assert result.err.startswith("<stdin>:4:1: 'slip' is not a card")


def test_keep_going_reports_every_bad_line_and_exits_1():
    result = winners(f"{DEAL}\nslip\n{DEAL}\nAh\n{DEAL}", "--keep-going")
    assert (result.status, result.lines) == (1, [BEST] * 3)
    assert [line.split(":")[1] for line in result.err.splitlines()] == ["2", "4"]


@pytest.mark.parametrize("title", ["Round 1", "Hand A vs hand B", "=====", "Friday, at Sam's"])
@pytest.mark.parametrize("first", [DEAL, f"{WORST}, {BEST}"])
def test_a_title_is_passed_over_with_a_note(title, first):
    result = winners(f"{title}\n{first}\n{WORST}, {MIDDLE}, {BEST}\n")
    assert (result.status, result.lines) == (0, [BEST, BEST])
    assert result.err.startswith("<stdin>:1: note: passed over as a title")


def test_text_with_no_deal_is_an_error_but_comments_alone_are_not():
    assert "found text, but no deal" in winners("hello\nthere\n").err
    assert winners("hello\n").status == 1
    assert winners("\n# nothing yet\n") == winners("") == (0, "", "")


def test_lines_of_one_hand_point_to_whole_file():
    assert "--whole-file" in winners(f"{BEST}\n{WORST}\n").err
    assert winners(f"{BEST}\n{DEAL}\n").err == ""
