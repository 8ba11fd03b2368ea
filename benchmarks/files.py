"""Spreadsheets and hand histories: the whole process, at the usual size and at ten times that."""

import sys
from collections.abc import Iterator
from pathlib import Path

import handrank as hr
from benchmarks.lines import AWK, AWK_LINES, winners
from benchmarks.measure import Figure, peak_megabytes, process, race, versus
from benchmarks.samples import sheet, two_hands, write

ROWS, HANDS, REPLAYED = 1_000_000, 10_000, 300
_REPLAY = """
import sys, pokerkit
for history in pokerkit.HandHistory.load_all(open(sys.argv[1], "rb")):
    for state in history: pass
"""
_HISTORY = """[{number}]
variant = 'NT'
ante_trimming_status = true
antes = [0, 0, 0]
blinds_or_straddles = [1, 2, 0]
min_bet = 2
starting_stacks = [200, 200, 200]
actions = ['d dh p1 {0}{1}', 'd dh p2 {2}{3}', 'd dh p3 {4}{5}', 'p3 cbr 6', 'p1 f', 'p2 cc', \
'd db {6}{7}{8}', 'p2 cc', 'p3 cbr 8', 'p2 cc', 'd db {9}', 'p2 cc', 'p3 cc', 'd db {10}', \
'p2 cc', 'p3 cc', 'p2 sm {2}{3}', 'p3 sm {4}{5}']
hand = {number}
players = ['p1', 'p2', 'p3']

"""


def _histories(hands: int) -> Iterator[bytes]:
    evaluator = hr.Evaluator("holdem")
    for number, cards in enumerate(evaluator.decode(evaluator.deal(hands, 11)), 1):
        yield _HISTORY.format(*cards.split(), number=number).encode()


def figures(folder: Path) -> Iterator[Figure]:
    few = write(folder / "few.txt", two_hands(AWK_LINES))
    rows, histories = (
        write(folder / "a.csv", sheet(ROWS)),
        write(folder / "a.phhs", _histories(HANDS)),
    )
    replayed, one = (
        write(folder / "b.phhs", _histories(REPLAYED)),
        write(folder / "c.phhs", _histories(1)),
    )
    sheet_time, awk, history_time, replay, replay_start = race(
        process(*winners(rows)),
        process("mawk", "-f", AWK, few),
        process(*winners(histories)),
        process(sys.executable, "-c", _REPLAY, replayed),
        process(sys.executable, "-c", _REPLAY, one),
        rounds=3,
    )
    yield versus(
        "A million CSV rows, against mawk on clean lines", sheet_time, awk * ROWS / AWK_LINES, 5
    )
    replay = (replay - replay_start) * HANDS / (REPLAYED - 1)
    yield versus("10,000 hand histories, against pokerkit", history_time, replay, 10)
    for name, path, chunks, usual in (
        ("CSV", rows, sheet(10 * ROWS), sheet_time),
        ("Histories", histories, _histories(10 * HANDS), history_time),
    ):
        yield Figure(f"{name}: peak memory", peak_megabytes(winners(path)), " MB", most=100)
        [taken] = race(process(*winners(write(path, chunks))), rounds=1)
        yield Figure(f"{name}, ten times as many: time", taken / usual, "×")
        yield Figure(
            f"{name}, ten times as many: memory", peak_megabytes(winners(path)), " MB", most=100
        )
