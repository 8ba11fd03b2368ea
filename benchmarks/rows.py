"""`strengths` and `equities` on one thread, on fresh rows that each have their own board."""

import sys
from collections.abc import Callable, Iterator
from functools import partial
from importlib import import_module
from pathlib import Path
from tempfile import mkdtemp
from typing import Any

import handrank as hr
from benchmarks.measure import Figure, duration, peak_megabytes, process, race, versus

pokerfast = import_module("pokerfast.equity")
HOLDEM = hr.Evaluator("holdem")
RANGE = "22+,A2s+,KTs+,ATo+"
ROUNDS = 5
_OPENINGS = """
import sys
import handrank as hr
hr.strengths(hr.Evaluator("holdem").deal(int(sys.argv[1]), 2), threads=1)
"""
_MEMORY = """
import sys
import handrank as hr
rows = hr.Evaluator("holdem").deal(int(sys.argv[1]), 7)
hr.strengths(rows[:, :2], rows[:, 2:], threads=1)
hr.equities(rows[:, :4].reshape(-1, 2, 2), rows[:, 4:], threads=1)
"""
_BYTES_OF_A_ROW = 7 + 2 * 8  # its cards, and the larger result


def _omp_calls(hands: Any, boards: Any, against: list[str]) -> Callable[[], object]:
    """The text is written beforehand."""

    def text(cards: Any) -> str:
        return str(HOLDEM.decode(cards)).replace(" ", "") if len(cards) else ""

    calls = [
        ([*map(text, deal), *against], text(board))
        for deal, board in zip(hands, boards, strict=True)
    ]
    return lambda: [
        pokerfast.equity(players, board=board, exact=True, threads=1) for players, board in calls
    ]


def _deals(rows: int, seats: int, shown: int) -> tuple[Any, Any]:
    cards = HOLDEM.deal(rows, 2 * seats + shown)
    return cards[:, : 2 * seats].reshape(rows, seats, 2), cards[:, 2 * seats :]


def _row_times(
    seats: int, shown: int, rows: int, peer_rows: int, against: str | None = None
) -> tuple[float, float]:
    """Each side's best time for a row. With `against`, it is of `strengths`."""
    times = []
    for _ in range(ROUNDS):
        hands, boards = _deals(rows, seats, shown)
        if against:
            ours = partial(hr.strengths, hands[:, 0], boards, against=against, threads=1)
        else:
            ours = partial(hr.equities, hands, boards, threads=1)
        peer = _omp_calls(hands[:peer_rows], boards[:peer_rows], [against] if against else [])
        times.append(race(ours, peer, rounds=1))
    our_time, their_time = (min(side) for side in zip(*times, strict=True))
    return our_time / rows, their_time / min(rows, peer_rows)


def _openings(folder: Path, rows: int) -> Figure:
    """A whole process, which compiles the rules as well."""

    def cold() -> object:
        cache = mkdtemp(dir=folder)
        return process(sys.executable, "-c", _OPENINGS, rows, HANDRANK_CACHE_DIR=cache)()

    calls = 4
    ours, theirs = race(cold, _omp_calls(*_deals(calls, 1, 0), ["random"]), rounds=2)
    name = f"`strengths` before the flop, {rows:,} rows with no cache, in OMPEval calls"
    detail = f"{duration(ours)}; a call is {duration(theirs / calls)}"
    return Figure(name, ours / theirs * calls, "", most=10, detail=detail)


def _memory(rows: int) -> Figure:
    few, many = (
        peak_megabytes([sys.executable, "-c", _MEMORY, count]) - count * _BYTES_OF_A_ROW / 1e6
        for count in (rows, 10 * rows)
    )
    name = "Memory beyond the rows and the result, at ten times the rows"
    return Figure(name, many / few, "×", most=1.15, detail=f"{many:.0f} MB against {few:.0f} MB")


def figures(folder: Path, rows: int = 1_000_000) -> Iterator[Figure]:
    streets = (("river", 5, rows, 500), ("turn", 4, rows // 5, 60), ("flop", 3, rows // 50, 25))
    for street, shown, count, floor in streets:
        times = _row_times(1, shown, count, 150, "random")
        yield versus(f"`strengths` on the {street}, against OMPEval for each row", *times, floor)
    yield _openings(folder, rows)
    times = _row_times(2, 3, rows // 4, 2000)
    yield versus("`equities`, heads-up on the flop, against OMPEval for each row", *times, 30)
    yield versus("The same, three ways", *_row_times(3, 3, rows // 10, 2000))
    for street, shown, count in (("river", 5, rows // 10), ("flop", 3, rows // 1000)):
        times = _row_times(1, shown, count, 150, RANGE)
        yield versus(f"`strengths` against a range on the {street}, the same peer", *times)
    yield _memory(rows // 5)
