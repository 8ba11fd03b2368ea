"""Holds the scanner's reading of tables, and its CSV and JSON, to Python's."""

import random
import sys
from functools import cache
from unittest import mock

import pytest

import handrank as hr
from handrank.formats import line_reader
from tests.formats.test_scanner import SPELLINGS, DecliningScanner
from tests.support_cli import BEST, MIDDLE, WORST, run, winners

NAMES = ["Ann", '"Smith, J"', "=Cy", "Zoë", '"Al ""Ace"""', "-1", "'Ed", "Flo", "Gus", "Hal"]
NOTES = ["", "ok", " x ", '"a, b"', '"say ""hi"""', 'a 5" chip', "a\\b", "é♥", "\xa0x", "x\u2003"]
NOTES += ["=1+1", "@a", "-", "-5", "+1.5", "-1e-05", "-1e", "-.5", "-5%", "-$5", '"-1,5"', "a;b"]
NOTES += ['"two\n\nlines"', "a\tb", ' "spaced"', "10", "\x7f", "long " * 30]
MODES = [
    (),
    ("--tally",),
    ("--format", "csv", "--keep", "note,id,line"),
    ("--format", "json", "--keep", "note,id,line"),
]


def by_python(*arguments):
    with mock.patch.object(line_reader.native, "Scanner", DecliningScanner):
        return winners(*arguments)


@cache
def sheet(name, layout):
    """Ragged rows, of which a few are blank, short or spoiled."""
    rng, game = random.Random(name + layout), hr.game(name)
    cards = [str(card) for card in game.deck.cards] * (1 if game.deck.suits else 9)
    own, seats = game.hole[0], 10 if name == "holdem" else 4
    names = {
        "hands": NAMES[:seats],
        "cards": [f"p{seat} card {card}" for seat in range(seats) for card in range(own)],
        "joined": ["hands"],
    }[layout]
    streets = ["flop", "turn", "river"] if name == "holdem" else ["board"] * bool(game.board)
    rows = [["id", "line", *names, *streets, "note"]]
    for number in range(300):
        dealt = list(map(rng.choice(SPELLINGS), rng.sample(cards, seats * own + game.board)))
        if number > 40 and rng.random() < 0.1:
            dealt[rng.randrange(len(dealt))] = rng.choice([dealt[0], "Zz", ""])
        playing = rng.sample(range(seats), rng.randint(1, seats) if number else seats)
        hands = [
            dealt[s * own : (s + 1) * own] if s in playing else [""] * own for s in range(seats)
        ]
        gap = rng.choice(["", " ", " ", " - "])
        cells = [gap.join(hand) if any(hand) else rng.choice(["", "-", "–"]) for hand in hands]
        if layout != "hands":
            cells = ["|".join(cells)] if layout == "joined" else [c for h in hands for c in h]
        if game.board:
            board = [*dealt[-5:][: rng.randint(3, 5)], "", ""]
            by_street = [gap.join(board[:3]), *board[3:5]]
            cells += by_street if len(streets) > 1 else [gap.join(filter(None, board))]
        cells = [f'"{cell}"' if rng.random() < 0.05 else cell for cell in cells]
        row = [rng.choice([f"g{number}", f"# {number}"]), "x", *cells, rng.choice(NOTES)]
        odd = [[], [""] * len(row), row[:-1], [*row, ""], [*row, "x"], ["# remark"]]
        rows.append(rng.choice(odd) if number > 40 and rng.random() < 0.1 else row)
    return "".join(",".join(row) + rng.choice(["\n", "\r\n"]) for row in rows)


@cache
def expected(name, layout, mode):
    return by_python(sheet(name, layout), "-g", name, "--keep-going", *mode)


@pytest.mark.parametrize("layout", ["hands", "cards", "joined"])
@pytest.mark.parametrize("name", ["holdem", "omaha-hi-lo", "standard"])
def test_the_scanner_reads_a_table_as_python_does(kernel_path, name, layout):
    assert len(expected(name, layout, ()).lines) > 200
    for mode in MODES:
        found = winners(sheet(name, layout), "-g", name, "--keep-going", *mode)
        assert found == expected(name, layout, mode)


@pytest.mark.parametrize("form", ["csv", "json"])
@pytest.mark.parametrize("threads", [1, 3])
def test_lines_keep_their_numbers_across_pieces_and_threads(tmp_path, form, threads):
    # Windows allows no quotes in a name.
    path = tmp_path / ("a, b é.txt" if sys.platform == "win32" else 'a, "b" é.txt')
    ends = {30_000: "\r", 31_000: " # x\r", 32_000: "\n\n", 33_000: "\nslip\n"}
    path.write_bytes(
        "".join(f"{WORST} {BEST}{ends.get(n, chr(10))}" for n in range(60_000)).encode()
    )
    options = ("--format", form, "--threads", threads, "--keep-going")
    found = run("winners", path, tmp_path / "gone", *options).lines[form == "csv" :]
    text = path.read_bytes().splitlines()
    numbers = [n for n, line in enumerate(text, 1) if line.startswith(b"KS")]
    before, after = found[0].rsplit('"line": 1' if form == "json" else '",1', 1)
    label = '"line": ' if form == "json" else '",'
    assert found == [f"{before}{label}{number}{after}" for number in numbers]


def test_cards_that_need_escaping_are_still_written_safely(tmp_path):
    rules = tmp_path / "signs.toml"
    rules.write_text('extends = "digits"\n[deck]\nranks = ["=", "+", "2", "3", "4"]\n')
    for form in ("csv", "json"):
        arguments = ("==+++ 2343=\n" * 50, "-g", rules, "--format", form)
        assert winners(*arguments) == by_python(*arguments)
    assert "'==+++" in winners("==+++ 2343=\n" * 50, "-g", rules, "--format", "csv").lines[-1]


@pytest.mark.parametrize("form", ["text", "csv", "json"])
@pytest.mark.parametrize(
    ("head", "lines"),
    [
        ("", f"{WORST} {BEST} # one\n{MIDDLE} {BEST}\t# and Ah Kh\r\n"),
        ("", "AhKh QsQc / 2c 3c 4d\nAhKh QsQc 9d9c / 2c 3c 4d 8s\n"),
        ("id,a,b,c,board\n", "1,AhKh,,QsQc,2c 3c 4d\n2,-,9d9c,10s10c,2c 3c 4d 8s\n"),
    ],
)
def test_comments_and_ragged_deals_stay_on_the_scanner(head, lines, form):
    take_line = line_reader.LineReader.take_line
    keep = ["--keep", "id"] * (bool(head) and form != "text")
    with mock.patch.object(
        line_reader.LineReader, "take_line", autospec=True, side_effect=take_line
    ):
        assert len(winners(head + lines * 5000, "--format", form, *keep).lines) >= 10_000
        assert line_reader.LineReader.take_line.call_count < 100
