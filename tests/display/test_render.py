import csv
import io
import re
from html.parser import HTMLParser
from unittest.mock import Mock

import pytest

import handrank as hr
from handrank.display.cells import csv_row
from handrank.display.progress import Progress


class Cells(HTMLParser):
    """The text of each cell of the first table, by rows."""

    def __init__(self, html):
        super().__init__()
        self.rows, self.inside = [], False
        self.feed(html.partition("</table>")[0])

    def handle_starttag(self, tag, attributes):
        self.inside = tag in ("th", "td")
        if tag == "tr":
            self.rows.append([])
        elif self.inside:
            self.rows[-1].append("")

    def handle_endtag(self, tag):
        self.inside = False

    def handle_data(self, data):
        if self.inside:
            self.rows[-1][-1] += data


def text_cells(text):
    """Cuts the first table at the columns of the rule under its head."""
    lines = text.partition("\n\n")[0].splitlines()
    spans = [dashes.span() for dashes in re.finditer("-+", lines[1])]
    return [[line[a:b].strip() for a, b in spans] for line in lines if line != lines[1]]


@pytest.mark.parametrize(
    ("result", "head", "first", "count"),
    [
        (hr.census, "category|hands|probability|odds", "royal flush|4|0.000154%|1 in 649,740", 11),
        (
            lambda: hr.showdown(["AhKh", "QsQc"], "2c3dAs", contributions=[1000, 1000]),
            "player|hole|plays|hand|share|payout",
            "1|Ah Kh|Ah As Kh 3d 2c|one pair, aces|1|2,000",
            2,
        ),
        (
            lambda: hr.equity(["AhKh", "QsQc"], "Qh7h2h3c"),
            "player|hand|equity|win|tie|stderr",
            "1|Ah Kh|77.273%|77.273%|0.000%|0.000%",
            2,
        ),
        (
            lambda: hr.outs(["QsQc", "AhKh"], "2c3d9s"),
            "player|hand|now|makes|to|outs|cards",
            "1|Qs Qc|one pair, leads|||0|",
            2,
        ),
        (
            lambda: hr.holds("AAAAK", pays={"five of a kind": 3}, game="dice"),
            "hold|keep|discard|value",
            "1|AAAA|K|0.500000",
            10,
        ),
        (
            lambda: hr.payback(pays={"straight flush": 41}, game="three-card"),
            "category|pay|probability|odds|return",
            "straight flush|41|0.217195%|1 in 460.42|8.9050%",
            7,
        ),
    ],
    ids=["census", "showdown", "equity", "outs", "holds", "payback"],
)
def test_a_terminal_and_a_notebook_show_the_same_table(result, head, first, count):
    shown = result()
    rows = text_cells(str(shown))
    assert (rows[:2], len(rows) - 1) == ([head.split("|"), first.split("|")], count)
    assert Cells(shown._repr_html_()).rows == rows


@pytest.mark.parametrize("cell", ["-1e-05", "+2.5E+10", "-.5", "-3.", "-1,5", "-1,234.50", "-12%"])
def test_a_number_is_no_formula(cell):
    assert next(csv.reader([csv_row([cell])])) == [cell]


@pytest.mark.parametrize("cell", ["-1e", "-e5", "-1-1", "+1+cmd|x", "-", "-1e5*A1", "\t-1"])
def test_what_only_starts_like_a_number_is_marked_as_text(cell):
    assert next(csv.reader([csv_row([cell])])) == ["'" + cell]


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


@pytest.mark.parametrize(
    ("terminal", "done", "said"),
    [
        (True, 0.25, "25%, 30 seconds left"),
        (True, 1e-3, "0%, 3 hours left"),
        (False, 0.25, ""),
        (False, 0.02, "counting: about 8 minutes left\n"),
    ],
)
def test_progress_tells_the_time_left_and_a_long_wait_is_told_anywhere(
    terminal, done, said, monkeypatch
):
    stream = io.StringIO()
    stream.isatty = lambda: terminal
    monkeypatch.setattr("sys.stderr", stream)
    monkeypatch.setattr(
        "handrank.display.progress.time", Mock(monotonic=Mock(side_effect=[0, 500, 510, 511]))
    )
    progress = Progress("counting")
    progress(1e-12)  # after a long set-up, which says nothing of the pace
    progress(done)
    assert stream.getvalue().endswith(said)
    progress(done)
    assert terminal or stream.getvalue() == said
