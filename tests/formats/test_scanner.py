"""Holds the native scanner to the Python line reader."""

import random
import re
from collections import Counter
from functools import cache
from itertools import combinations
from unittest import mock

import pytest

import handrank as hr
from handrank.formats import line_reader
from handrank.rules.game_reader import built_in_names
from handrank.rules.sizes import board_sizes
from tests.support_cli import BEST, WORST, deals, run, winners

MODES = [
    (),
    ("--format", "json"),
    ("--format", "csv"),
    ("--tally", "--format", "json"),
    ("--strict",),
    ("--whole-file",),
]
# Between cards, between hands, and the two ends of a line.
SHAPES = [
    (" ", " ", "", ""),
    (" ", " | ", "", ""),
    (" ", " || ", "", " "),
    ("", " ", "", ""),
    ("", "|", "", ""),
    (" ", "\t", "", ""),
    (" ", "  ", " ", ""),
    (", ", "] [", "[", "]"),
    (",", ";", "", ";;"),
    ("\xa0", '", "', '"', '"'),
]
SPELLINGS = [
    str,
    str,
    str.upper,
    lambda card: card.replace("T", "10").lower(),
    lambda card: card.translate(str.maketrans("cdhs", "♣♦♥♠")),
    lambda card: card[::-1].replace("T", "10"),
]


class DecliningScanner:
    """Leaves every line to Python."""

    def __init__(self, *_):
        pass

    def learn_size(self, *_):
        return False

    learn_shape = set_wording = set_table = learn_size

    def scan_text(self, text, first_line, threads):
        return [(0, 0, None, bytes(text))]


@cache
def generated(name):
    """Runs of lines of one shape, among which a few are blank, commented or spoiled."""
    rng, game = random.Random(name), hr.game(name)
    cards = [str(card) for card in game.deck.cards] * (1 if game.deck.suits else 9)
    lines = []
    while len(lines) < 400:
        within, between, start, end = rng.choice(SHAPES) if lines else SHAPES[0]
        spell, ending = rng.choice(SPELLINGS), rng.choice(["\n", "\n", "\r\n"])
        own = game.hole[0] if within == between else rng.choice(game.hole)
        held, board = own * rng.randint(1, 4), game.board and rng.choice(board_sizes(game, own))
        for _ in range(rng.choice([1, 2, 5, 20, 70])):
            dealt = [spell(card) for card in rng.sample(cards, held + board)]
            if lines and rng.random() < 0.03:
                dealt[rng.randrange(len(dealt))] = rng.choice([*dealt[:2], "Zz", "", "1", "\0"])
            hands = [within.join(dealt[at : at + own]) for at in range(0, held, own)]
            line = start + between.join(hands) + end
            line += " / " + " ".join(dealt[held:]) if board else ""
            if lines and rng.random() < 0.02:
                line = rng.choice(["", "# Ah 10h", line + " # 10 in all"])
            lines.append(line + ending)
    return "".join(lines)


@cache
def by_python(name, mode):
    with mock.patch.object(line_reader.native, "Scanner", DecliningScanner):
        return winners(generated(name), "-g", name, "--keep-going", *mode)


@pytest.mark.parametrize("name", built_in_names())
def test_the_scanner_agrees_with_python_in_every_mode(kernel_path, name):
    assert len(by_python(name, ()).lines) > 250
    for mode in MODES:
        assert winners(generated(name), "-g", name, "--keep-going", *mode) == by_python(name, mode)


@pytest.mark.parametrize("threads", [1, 2])
@pytest.mark.parametrize("name", ["standard", "digits", "holdem", "stud-hi-lo"])
def test_a_file_of_many_pieces_gives_the_same_in_order(tmp_path, kernel_path, name, threads):
    text, small = generated(name), by_python(name, ())
    copies, length = 1_100_000 // len(text), text.count("\n")
    path = tmp_path / "deals.txt"
    path.write_bytes(text.encode() * copies)
    options = ("winners", path, "-g", name, "--keep-going", "--threads", threads)

    result = run(*options)
    assert result.lines == small.lines * copies
    errors = re.findall(r":(\d+):(\d+: .*)", small.err)
    assert re.findall(r":(\d+):(\d+: .*)", result.err) == [
        (str(int(line) + copy * length), rest) for copy in range(copies) for line, rest in errors
    ]

    once, total = (
        [int(number) for number in re.findall(r"\d+", tally.out)]
        for tally in (by_python(name, MODES[3]), run(*options, *MODES[3]))
    )
    assert total == [copies * number for number in once]

    if name == "standard":
        rows = [row.split(",", 1) for row in by_python(name, MODES[2]).lines[1:]]
        assert run(*options, *MODES[2]).lines[1:] == [
            f"{int(line) + copy * length},{rest}" for copy in range(copies) for line, rest in rows
        ]


@pytest.mark.parametrize(
    ("head", "line"),
    [
        ("", f"{WORST} {BEST}\n"),
        ("A title\r\n", f"{WORST} | 10h jh qh kh ah\r\n"),
        ("id,a,b,flop,turn,river,note\n", '7,Ah Kh,Qs Qc,Qh Jh 10h,2c,2d,"a, b"\n'),
    ],
)
def test_a_clean_file_stays_on_the_scanner(tmp_path, head, line):
    (tmp_path / "deals").write_bytes((head + line * 40_000).encode())
    with mock.patch.object(
        line_reader.LineReader,
        "take_line",
        autospec=True,
        side_effect=line_reader.LineReader.take_line,
    ):
        assert len(run("winners", tmp_path / "deals").lines) == 40_000
        assert line_reader.LineReader.take_line.call_count < 100


@pytest.mark.slow
def test_every_standard_hand_meets_the_best_two_pair(kernel_path):
    cards = [str(card) for card in hr.game("standard").deck.cards]
    text = "".join(" ".join(hand) + " As Ad Ks Kd Qc\n" for hand in combinations(cards, 5))
    better, equal = 54_912 + 10_200 + 5_108 + 3_744 + 624 + 40, 6 * 6 * 4
    worse = 2_598_960 - better - equal
    assert deals(text, "--tally") == [
        {"deals": 2_598_960, "wins": [better, worse], "ties": [equal, equal]}
    ]
    printed = Counter(winners(text).lines)
    assert (printed["As Ad Ks Kd Qc"], len(printed)) == (worse, better + equal + 1)
