"""Takes a table through the kernel twice: to check it and count its work, and then to solve it."""

from collections.abc import Callable, Iterator, Sequence
from math import inf
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from handrank.analysis.equity.methods import RowPlan, RowQuestion
from handrank.analysis.players import warn_of_draws
from handrank.analysis.rows.table import NO_CARD, Part, Table
from handrank.display.progress import Progress
from handrank.engine.batches.hands import CHUNK
from handrank.engine.budget import check_work, thread_count
from handrank.errors import LimitError, counted
from handrank.kernel import native
from handrank.rules.sizes import completed_size, hole_sizes

# Rows can share a sweep only within a part of the table. This holds every class of flop.
_SWEPT_PART = 24 * CHUNK

RangeOf = Callable[[int], native.Hands | None]


class _Group(NamedTuple):
    """The rows of a part whose hands are finished to one size."""

    own: int
    rows: NDArray[np.intp] | None  # None for all
    table: tuple[Any, Any, bytes, int, int]


class _Solvers:
    """A solver for each size of finished hand, and what their plans have shown so far."""

    def __init__(self, question: RowQuestion, range_of: RangeOf) -> None:
        self._question, self._range_of = question, range_of
        self.by_size: dict[int, tuple[RowQuestion, native.RowSolver]] = {}
        self.part_size = CHUNK
        self.all_whole = True

    @property
    def work(self) -> float:
        return sum(solver.work for _, solver in self.by_size.values())

    def survey(self, group: _Group) -> int:
        if group.own not in self.by_size:
            asked = self._question._replace(own=group.own, range=self._range_of(group.own))
            self.by_size[group.own] = asked, asked.solver()
        question, solver = self.by_size[group.own]

        def plan(hands: Sequence[bytes], board: bytes) -> RowPlan:
            found = question.plan(hands, board)
            self.all_whole &= all(len(hand) in (0, group.own) for hand in hands)
            if found.sweep_work < inf:
                self.part_size = _SWEPT_PART
            return found

        return solver.survey(group.table, plan)


def solve(
    table: Table, question: RowQuestion, threads: int | None, range_of: RangeOf = lambda own: None
) -> NDArray[Any]:
    """The question's `own` is the least size of a finished hand. Each size has its own range."""
    thread_count(threads)  # a bad number is refused even where there are no rows
    solvers = _Solvers(question, range_of)
    only_part = _survey(table, question, solvers)
    if table.rows and solvers.all_whole:
        warn_of_draws(question.game)
    shape = (table.rows, question.bins or len(table.seats))
    try:
        out = np.empty(shape, np.float32 if question.bins else np.float64)
    except MemoryError:
        raise LimitError(f"{shape[0]:,} rows of {shape[1]:,} do not fit in memory") from None
    step, done = solvers.part_size, 0
    workers = thread_count(threads, solvers.work * step / max(step, table.rows))
    with Progress("sampling" if question.trials else "counting deals") as progress:
        for start in range(0, table.rows, step):
            part = only_part or table.part(start, min(start + step, table.rows))
            here = out[start : start + step]
            for own, rows, cards in _groups(table, part, question.own):
                found = here if rows is None else np.empty((len(rows), shape[1]), out.dtype)
                report = _within(progress, done / table.rows, len(found) / table.rows)
                solvers.by_size[own][1].solve(cards, done, found, workers, report)
                if rows is not None:
                    here[rows] = found
                done += len(found)
                report(1)
    return out


def _survey(table: Table, question: RowQuestion, solvers: _Solvers) -> Part | None:
    """Refuses a bad row, or too much work. If one part was the whole table, it is handed back."""
    start, part = 0, None
    with Progress("checking rows") as progress:
        while start < table.rows:
            stop = min(start + solvers.part_size, table.rows)
            part = table.part(start, stop)
            sound = part.sound
            for group in _groups(table, part, question.own):
                if (bad := solvers.survey(group)) >= 0:
                    sound = min(sound, bad if group.rows is None else int(group.rows[bad]))
            if start + sound < stop:
                table.refuse(start + sound, question.facing, question.own)
            _check_work(solvers.work, stop, table.rows, question)
            progress(stop / table.rows)
            start = stop
    return part if table.rows <= CHUNK else None


def _within(progress: Progress, before: float, span: float) -> Callable[[float], None]:
    return lambda done: progress(before + span * done)


def _check_work(work: float, checked: int, rows: int, question: RowQuestion) -> None:
    trials = question.trials
    what = counted(rows, "row") if checked == rows else f"the first {checked:,} rows alone"
    if trials:
        check_work(work, f"sampling {what} with {trials:,} trials", "ask for fewer trials")
    elif question.bins:
        check_work(work, f"making histograms for {what}", "give more of the board, or fewer rows")
    else:
        check_work(work, f"the exact answer for {what}", "sample it, by giving trials")


def _groups(table: Table, part: Part, least_own: int) -> Iterator[_Group]:
    game = table.half.game
    hands, boards = part.hands[: part.sound], part.boards[: part.sound]
    count, seats, width = hands.shape
    if not count:
        return
    own_by_held = [
        least_own if least_own and held <= least_own else completed_size(game, held)
        for held in range(min(width, max(hole_sizes(game))) + 1)
    ]
    sizes = own_by_held[-1:]
    if len(set(own_by_held)) > 1:
        own_of_row = np.array(own_by_held)[(hands != NO_CARD).sum(axis=2).max(axis=1)]
        sizes = np.unique(own_of_row).tolist()
    if len(sizes) == 1:
        yield _Group(sizes[0], None, (hands, boards, b"", count, seats))
        return
    for own in sizes:
        rows = np.flatnonzero(own_of_row == own)
        yield _Group(own, rows, (hands[rows], boards[rows], b"", len(rows), seats))
