import pytest

from tests.support_cli import BEST, MIDDLE, WORST, deals, run, winners

TIED = "4H 5H 6H 7H 8H"
THREE = f"{WORST} {BEST}\n# none\n{BEST} || {TIED}\n{MIDDLE} {WORST}\n"
HI_LO = "Ah2h3c4c KsKdQsQd / 5d 6d Kh 8s 9c\n"


def test_json_has_every_seat_of_every_deal():
    assert deals(THREE)[1] == {
        "line": 3,
        "winners": [0, 2],
        "hands": [BEST, None, TIED],
        "categories": ["straight flush", None, "straight flush"],
    }


def test_csv_counts_seats_from_one():
    assert winners(THREE, "--format", "csv").lines == [
        "line,winners,hand,category",
        f"1,2,{BEST},straight flush",
        f"3,1 3,{BEST} | {TIED},straight flush",
        f"4,1,{MIDDLE},full house",
    ]


def test_a_tally_counts_outright_wins_and_ties_by_seat():
    assert deals(THREE * 500, "--tally") == [
        {"deals": 1500, "wins": [500, 500, 0], "ties": [500, 0, 500]}
    ]
    assert winners(THREE * 500, "--tally").lines[-1] == "1,500 deals"
    assert winners(THREE, "--tally", "--format", "csv").lines[:2] == [
        "seat,wins,ties,deals",
        "1,1,1,3",
    ]


def test_every_format_gives_the_low_winners():
    game = ("-g", "omaha-hi-lo")
    assert deals(HI_LO, *game)[0]["low_winners"] == [0]
    assert deals(HI_LO, *game, "--tally")[0]["low_wins"] == [1, 0]
    assert winners(HI_LO, *game, "--format", "csv").lines[1].endswith(",1,Ah2h3c4c")


def test_results_of_several_files_name_their_file(tmp_path):
    paths = [tmp_path / "a.txt", tmp_path / "b.txt"]
    for path in paths:
        path.write_text(f"{WORST} {BEST}")
    records = run("winners", *paths, "--format", "json").records
    assert [(deal["file"], deal["line"]) for deal in records] == [(str(p), 1) for p in paths]


def test_whole_file_prints_each_winner_on_a_line():
    text = f"{WORST}\n" * 3000 + f"{BEST}\n" + f"{MIDDLE}\n" * 3000 + f"{WORST} | {TIED}\n"
    assert winners(text, "--whole-file") == (0, f"{BEST}\n{TIED}\n", "")
    assert deals(text, "--whole-file")[0]["winners"] == [3000, 6002]


def test_whole_file_takes_a_board_on_any_line():
    assert winners("QsQc\nAhKh\n/ Qh Jh Th\n", "--whole-file").lines == ["AhKh"]


@pytest.mark.parametrize(
    ("text", "options", "message"),
    [
        (f"{BEST}\n{WORST}\n{BEST}", ["--strict"], "3:1: 4s appears twice"),
        (f"{BEST}\n" * 50 + f"{WORST} 9c 9d |", ["--hand-size", "7"], "51:1: a hand has 7 cards"),
        ("AhKh / 2c 3c 4c\nQsQd / 2c 3c 5c", [], "2:8: this board is not the first one"),
    ],
)
def test_whole_file_checks_its_lines_as_one_deal(text, options, message):
    result = winners(text, "--whole-file", *options)
    assert (result.status, result.out) == (1, "")
    assert result.err.startswith(f"<stdin>:{message}")
