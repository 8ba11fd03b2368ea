import json

import pytest

import handrank as hr
from tests.formats.histories.samples import GGPOKER, POKERSTARS, WINAMAX
from tests.support_cli import run

SWAPPED = POKERSTARS.replace("Bob collected", "Cy collected")


def test_winners_names_the_side_pot(saved, tmp_path):
    path = saved(POKERSTARS)
    assert run("winners", tmp_path).lines == [
        f"{path}[1]: seat 1 (Ann) Ah Ad; side pot: seat 2 (Bob) Ks Kc"
    ]
    [deal] = run("winners", tmp_path, "--format", "json").records
    assert [(pot["amount"], pot["winners"]) for pot in deal["pots"]] == [(29.4, [0]), (78.4, [1])]


def test_audit_finds_a_pot_paid_to_the_wrong_player(saved):
    result = run("audit", saved(SWAPPED), "--format", "json")
    found = json.loads(result.out)
    assert (result.status, found["id"]) == (1, "1")
    assert [(seat["player"], seat["paid"], seat["due"]) for seat in found["seats"]] == [
        ("Bob", 0, 78.4),
        ("Cy", 78.4, 0),
    ]


@pytest.mark.parametrize(("main", "side", "status"), [(27.8, 80, 0), (30, 77.8, 0), (31, 76.8, 1)])
def test_audit_lets_the_rake_come_from_any_pot(saved, main, side, status):
    text = GGPOKER.replace("$29.40", f"${main}").replace("$78.40", f"${side}")
    assert run("audit", saved(text)).status == status


def test_luck_keeps_currencies_apart(saved):
    result = run("luck", saved(POKERSTARS + WINAMAX), "--player", "Ann", "--format", "json")
    rows = json.loads(result.out)
    assert [(row["currency"], row["hands"], row["net"]) for row in rows] == [
        ("EUR", 1, 19.4),
        ("USD", 1, 19.4),
    ]
    assert rows[0]["luck"] == pytest.approx(19.4 - rows[0]["expected_net"])


def test_results_has_a_row_for_each_player_in_each_settled_hand(saved):
    columns = hr.results(saved(POKERSTARS + GGPOKER[:500]))
    assert {len(column) for column in columns.values()} == {3}
    assert (columns["player"], columns["net"]) == (["Ann", "Bob", "Cy"], [19.4, 28.4, -50])
    assert sum(columns["luck"]) == pytest.approx(0, abs=1e-5)


def test_names_stay_text_in_csv_and_charts(saved, tmp_path):
    pytest.importorskip("matplotlib")
    log, chart = saved(POKERSTARS.replace("Ann", "=$a<b>$")), tmp_path / "luck.svg"
    result = run("luck", log, "--by-hand", "--format", "csv", "--plot", chart)
    assert [",'=$a<b>$," in line for line in result.lines] == [False, True]
    assert "=$a&lt;b&gt;$: 1 hand" in chart.read_text("utf-8")
