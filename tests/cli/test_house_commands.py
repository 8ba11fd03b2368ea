"""`handrank edge` and `handrank choices`."""

import csv
from fractions import Fraction

import pytest

import handrank as hr
from tests.support_cli import run


def test_the_report_has_each_result_both_edges_and_the_deviation():
    done = run("edge", "-g", "three-card-poker")
    assert done.lines[2].split() == ["+7", "0.151544%", "1", "in", "659.87", "1.0608%"]
    assert "3.3730% of the first stake, 1, and 2.0147% of all that is staked" in done.out
    assert "standard deviation 1.6393" in done.out


def test_json_has_exact_figures_and_csv_the_results():
    [data] = run("edge", "-g", "three-card-poker", "--format", "json").records
    assert data["exact_mean"] == "-686689/20358520"
    assert Fraction(data["exact_probabilities"]["7"]) == Fraction(617044, 407170400)
    rows = list(csv.DictReader(run("edge", "-g", "three-card-poker", "--format", "csv").lines))
    assert sum(float(row["return"]) for row in rows) == pytest.approx(data["mean"])


def test_a_net_in_thirds_is_exact_in_the_table_and_a_number_in_csv():
    command = ["edge", "-g", "three-card-poker", "--rule", 'wagers.ante.stake = "1/3"']
    assert {"+4/3", "-1/3"} <= set(run(*command).out.split())
    rows = csv.DictReader(run(*command, "--format", "csv").lines)
    assert {4 / 3, -1 / 3} <= {float(row["net"]) for row in rows}


def test_two_cards_print_as_the_grid():
    done = run("edge", "-g", "mississippi-stud")
    rows = {line[0]: line.split()[1:] for line in done.lines if len(line.split()) == 14}
    assert rows["A"] == ["b3", *["b1"] * 12]
    assert rows["2"][-3:] == ["f", "f", "b3"]
    assert "b1 = bet 1, b3 = bet 3, f = fold" in done.out


def test_a_square_whose_suits_differ_is_marked():
    categories = '[{ name = "spades", suits = ["s"] }, { name = "nothing" }]'
    rules = ["deal.board = 0", "ranking.size = 2", f"ranking.categories = {categories}"]
    rules += ["wagers.bet.win.spades = 1", "wagers.bet.win.nothing = -2"]
    rules += ['rounds = [{ choices = [{ name = "fight" }, "fold"] }]']
    done = run("edge", "-g", "mississippi-stud", *(f"--rule={rule}" for rule in rules))
    assert "1 = fight, 2 = fold, * = it depends on the suits" in done.out


def test_a_rule_tries_another_pay_or_shows_a_dealer_s_card():
    def mean(rule):
        [data] = run("edge", "-g", "three-card-poker", "--rule", rule, "--format", "json").records
        return Fraction(data["exact_mean"])

    usual = hr.edge("three-card-poker").mean
    assert mean("wagers.ante.bonus.straight = 2") - usual == Fraction(720, 22100)
    seen = 'rounds = [{ dealer = 1, choices = [{ name = "play", bet = { play = 1 } }, "fold"] }]'
    assert 0.03 < mean(seen) < 0.04


def test_the_strategy_and_the_chart_are_written(tmp_path):
    choices = '[{ name = "=play", bet = { play = 1 }, needs = "one pair" }, "fold"]'
    files = ["--strategy", tmp_path / "best.csv", "--plot", tmp_path / "edge.svg"]
    done = run("edge", "-g", "three-card-poker", f"--rule=rounds = [{{choices={choices}}}]", *files)
    assert done.status == 0, done.err
    rows = list(csv.DictReader((tmp_path / "best.csv").read_text().splitlines()))
    assert sum(int(row["ways"]) for row in rows) == 22100
    assert {(row["best"], bool(row["'=play"])) for row in rows} == {("'=play", 1), ("fold", 0)}
    assert "net result" in (tmp_path / "edge.svg").read_text()


def test_a_strategy_that_cannot_be_written_costs_no_report(tmp_path):
    done = run("edge", "-g", "three-card-poker", "--strategy", tmp_path / "none" / "best.csv")
    assert (done.status, "standard deviation" in done.out) == (1, True)
    assert "best.csv: no such file" in done.err


def test_choices_prints_the_best_first():
    done = run("choices", "-g", "ultimate-holdem", "Ah", "7c", "--board", "7dKs2c")
    assert [line.split() for line in done.lines[2:4]] == [
        ["raise", "2", "+1.001660"],
        ["check", "+0.522204"],
    ]
    after = ["--after", "bet 1", "--after", "bet 3", "--format", "json"]
    [data] = run("choices", "-g", "mississippi-stud", "Jh9h", "--board", "4h2c", *after).records
    assert {"name": "fold", "value": -5, "exact_value": "-5"} in data


@pytest.mark.parametrize("command", [["edge"], ["choices", "AsKs"]])
def test_a_game_must_be_named_and_have_wagers(command):
    assert run(*command).status == 2
    assert "holdem has no wagers" in run(*command, "-g", "holdem").err
