import csv
import io

import pytest

import handrank as hr
from handrank.display.cells import csv_row
from handrank.display.progress import Progress


@pytest.mark.parametrize(
    "result",
    [
        hr.census,
        lambda: hr.showdown(["AhKh", "QsQc"], "2c3d9s"),
        lambda: hr.equity(["AA", "KK"]),
        lambda: hr.outs(["AhKh", "QsQc"], "2c3d9s"),
    ],
)
def test_results_are_tables_in_a_terminal_and_in_a_notebook(result):
    assert set(str(result()).splitlines()[1]) == {"-", " "}
    assert result()._repr_html_().startswith("<table>")


def test_users_text_stays_text_in_html():
    game = hr.game("dice").with_category(hr.Category("<script>&", hr.Run(4)), above="one pair")
    html = hr.census(game=game)._repr_html_()
    assert "&lt;script&gt;&amp;" in html
    assert "<script>" not in html


def test_users_text_stays_text_in_csv():
    row = csv_row(["=1+1", " @x", "-3", 'a,"b"\nc', None, 7])
    assert next(csv.reader(io.StringIO(row))) == ["'=1+1", "' @x", "-3", 'a,"b"\nc', "", "7"]


@pytest.mark.parametrize("terminal", [True, False])
def test_progress_shows_only_on_a_terminal(terminal, monkeypatch):
    stream = io.StringIO()
    stream.isatty = lambda: terminal
    monkeypatch.setattr("sys.stderr", stream)
    monkeypatch.setattr("handrank.display.progress._DELAY", 0)
    with Progress("counting") as progress:
        progress(0.5)
    assert ("50%" in stream.getvalue()) == bool(stream.getvalue()) == terminal
