import csv
import shlex
import sys

import pytest

import handrank as hr
from tests.support_cli import run

SIDE_POTS = "showdown AsAd KcKd - 7h7d --board 2c7s9dJhQc --contributions 50,200,30,120"
TWO_RUNS = "showdown AhKh QsQc --board Jh7h2c3d9h --board Jh7h2c4s8d --contributions 8.95,12.60"
COMMANDS = [
    "winners",
    "showdown",
    "census",
    "best",
    "worst",
    "equity",
    "outs",
    "holds",
    "payback",
    "games",
    "middle-index",
]


def command(line):
    return run(*shlex.split(line))


@pytest.mark.parametrize(
    ("line", "text", "key", "value", "cell"),
    [
        (SIDE_POTS, "Main pot of 180, to player 4", "payouts", [0, 80, 0, 320], "320"),
        ("census", "1,098,240", "total", 2_598_960, "1098240"),
        ("census --formulas", "156 × C(4,3) × C(4,2) = 3,744", "distinct", 7462, "3744"),
        ("census -g three-card --check", "22,100 hands one by one gives", "check", True, "48"),
        ("best -g digits 99", "99999 (five of a kind", "score", 59_049, "99999"),
        ("worst -g digits 99", "99321 (one pair", "hole", list("99321"), "99321"),
        ("equity AhKh QsQc --board Qh7h2h3c", "77.273%", "trials", 44, "44"),
        ("outs AhKh QsQc --board Jh7h2c", "15 to win", "ties", [[], []], "As Ad Ac Ks Kd Kc"),
        (TWO_RUNS, "Board 2: Jh 7h 2c 4s 8d", "payouts", [8.95, 12.6], "8.95"),
        ("payback -g dice --pay 'one pair=2.16'", "the game is fair", "mean", 1, "2.16"),
        ("games razz", 'wins = "low"', "name", "razz", "1287"),
        ("middle-index 2 3 -1 8 4", "3", "middle_index", 3, "3"),
    ],
    ids=lambda value: str(value)[:16],
)
def test_each_command_answers_in_all_three_formats(line, text, key, value, cell):
    assert text in command(line).out
    assert command(f"{line} --format json").records[0][key] == value
    rows = list(csv.reader(command(f"{line} --format csv").lines))
    assert len({len(row) for row in rows}) == 1
    assert any(cell in row for row in rows[1:])


@pytest.mark.parametrize(("numbers", "index"), [("1 2", "-1"), ("'[-1, 5, -1]'", "1"), ("7", "0")])
def test_middle_index_prints_the_bare_number(numbers, index):
    assert command(f"middle-index {numbers}") == (0, index + "\n", "")


def test_holds_lists_the_best_few_or_all_and_says_what_a_value_means():
    line = "holds Ah Kh Qh Jh 9h --pay 'royal flush=4000' --pay flush=5.5"
    assert "the expected pay" in command(line).out
    assert "the chance to beat" in command("holds -g digits 99321").out
    [few], [every] = (command(f"{line} --format json {more}").records for more in ("", "--all"))
    assert (few, len(every)) == (every[:5], 32)
    assert (few[0]["discard"], few[0]["exact_value"]) == (["9h"], "8125/94")
    rows = list(csv.DictReader(command(f"{line} --format csv").lines))
    assert (rows[1]["keep"], rows[1]["value"], rows[1]["flush"]) == ("Ah Kh Qh Jh 9h", "5.5", "1.0")


def test_a_seed_makes_sampling_repeatable():
    line = "equity AhKh random --trials 2,000 --format json --seed "
    first, again, other = (command(line + seed).records[0] for seed in "112")
    assert first == again != other
    assert (first["exact"], first["trials"]) == (False, 2000)


def test_a_printed_rule_file_reads_back_as_the_same_game(tmp_path):
    names = [game["name"] for game in command("games --format json").records[0]]
    assert {"standard", "digits", "omaha-hi-lo"} <= set(names)
    (tmp_path / "mine.toml").write_text(command("games short-deck").out)
    assert hr.game(tmp_path / "mine.toml") == hr.game("short-deck")


def test_checking_a_game_warns_of_a_category_out_of_reach(tmp_path):
    path = tmp_path / "mine.toml"
    order = ["one pair", "three of a kind", "high card"]
    path.write_text(f'extends = "three-card"\n[ranking]\ncategories = {order}')
    result = run("games", path)
    assert result.status == 0
    assert "no hand can reach 'three of a kind'" in result.err


@pytest.mark.parametrize("name", COMMANDS)
def test_help_gives_examples(name):
    result = run(name, "--help")
    assert result.status == 0
    assert f"handrank {name}" in result.out.partition("examples:")[2]
    assert name in run("--help").out


@pytest.mark.parametrize(
    ("line", "status", "message"),
    [
        ("", 2, "commands:"),
        ("winers", 2, "did you mean 'winners'?"),
        ("winners --threads 0", 2, "not a whole number of 1 or more"),
        ("winners --keep id", 2, "--keep needs --format csv or json"),
        ("equity AhKh", 2, "two or more players"),
        ("equity AhKh QsQc --exact --trials 5", 2, "not both"),
        ("outs AhKh QsQc", 2, "--board"),
        ("census --plot chart.doc", 2, "must end in .png or .svg"),
        ("middle-index 1.5", 2, "not a whole number"),
        ("showdown AhKh QsQc --contributions 1,x", 2, "not a whole number of chips"),
        ("showdown AhKh QsQc --contributions 1,000", 2, "could be one amount or two"),
        ("showdown AhKh QsQc --board 2c3c4d --board 5d", 1, "give each board in full"),
        ("payback --pay flush", 2, 'is not like "full house=9"'),
        ("payback --pay flush=5 --pay flush=6", 2, "'flush' is given twice"),
        ("payback --pay flsh=5", 1, "did you mean 'flush'?"),
        ("payback --pay flush=five", 1, "must be a number"),
        ("holds -g holdem AhKh", 1, "holdem has a board"),
        ("winners -g holdum", 1, "did you mean 'holdem'?"),
        ("showdown AhKh AhQc --board 2c3c4d", 1, "Ah appears twice"),
        ("best Zz", 1, "'Zz' is not a card"),
    ],
)
def test_bad_usage_exits_2_and_bad_data_1(line, status, message):
    result = command(line)
    assert (result.status, result.out) == (status, "")
    assert message in result.err


@pytest.mark.parametrize(
    ("line", "label"),
    [
        ("census", "1,098,240 (42.3%)"),
        ("equity AhKh QsQc --board Qh7h2h3c", "77.3%"),
        ("equity TT+ AhKh --board Qh7h2h3c", "AKs"),
        ("payback -g three-card --pay flush=4.5", "flush (pays 4.5)"),
    ],
)
def test_a_chart_carries_its_figures(tmp_path, line, label):
    pytest.importorskip("matplotlib")
    assert command(f"{line} --plot '{tmp_path}/chart.svg'").status == 0
    assert label in (tmp_path / "chart.svg").read_text(encoding="utf-8")


def test_a_chart_is_a_png_by_its_name_and_a_failed_one_is_reported(tmp_path):
    pytest.importorskip("matplotlib")
    assert run("census", "--plot", tmp_path / "chart.png").status == 0
    assert (tmp_path / "chart.png").read_bytes().startswith(b"\x89PNG")
    result = run("census", "--plot", tmp_path / "gone/chart.png")
    assert result.status == 1
    assert "no such file or directory" in result.err


def test_a_chart_without_matplotlib_says_what_to_install(tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "matplotlib.figure", None)
    result = run("census", "--plot", tmp_path / "chart.png")
    assert (result.status, result.out) == (1, "")
    assert "pip install matplotlib" in result.err
