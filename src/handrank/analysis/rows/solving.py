"""Takes a table through the kernel twice: to check it and count its work, and then to solve it."""

from collections.abc import Callable, Iterator
from functools import cache
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from handrank.analysis.rows.table import NO_CARD, Part, Table
from handrank.display.progress import Progress
from handrank.engine.batches.hands import CHUNK
from handrank.engine.budget import check_work, thread_count
from handrank.errors import counted
from handrank.kernel import native
from handrank.rules.game import hole_sizes
from handrank.rules.sizes import completed_size


class Question(NamedTuple):
    solver_for: Callable[[int], native.RowSolver]  # by the size of a finished hand
    trials: int  # 0 for exact answers
    unknown_seats: int = 0
    least_own: int = 0  # the size of a range's hands


class _Group(NamedTuple):
    """The rows of a part whose hands are finished to one size."""

    own: int
    rows: NDArray[np.intp] | None  # None for all
    table: tuple[Any, Any, bytes, int, int]


def solve(table: Table, question: Question, threads: int | None) -> NDArray[np.float64]:
    thread_count(threads)  # a bad number is refused even where there are no rows
    solver_for = cache(question.solver_for)
    starts = range(0, table.rows, CHUNK)
    work_by_size = {}
    with Progress("checking rows") as progress:
        for start in starts:
            stop = min(start + CHUNK, table.rows)
            part = table.part(start, stop)
            sound = part.sound
            for own, rows, cards in _groups(table, part, question.least_own):
                if (bad := solver_for(own).survey(cards)) >= 0:
                    sound = min(sound, bad if rows is None else int(rows[bad]))
                work_by_size[own] = solver_for(own).work
            if start + sound < stop:
                table.refuse(start + sound, question.unknown_seats, question.least_own)
            _check_work(sum(work_by_size.values()), stop, table.rows, question.trials)
            progress(stop / table.rows)

    out = np.empty((table.rows, len(table.seats)))
    workers = thread_count(threads, sum(work_by_size.values()) / max(1, len(starts)))
    with Progress("sampling" if question.trials else "counting deals") as progress:
        done = 0
        for start in starts:
            if len(starts) > 1:
                part = table.part(start, min(start + CHUNK, table.rows))
            here = out[start : start + CHUNK]
            for own, rows, cards in _groups(table, part, question.least_own):
                shares = here if rows is None else np.empty((len(rows), out.shape[1]))
                report = _within(progress, done / table.rows, len(shares) / table.rows)
                solver_for(own).solve(cards, done, shares, workers, report)
                if rows is not None:
                    here[rows] = shares
                done += len(shares)
                report(1)
    return out


def _within(progress: Progress, before: float, span: float) -> Callable[[float], None]:
    return lambda done: progress(before + span * done)


def _check_work(work: float, checked: int, rows: int, trials: int) -> None:
    what = counted(rows, "row") if checked == rows else f"the first {checked:,} rows alone"
    if trials:
        check_work(work, f"sampling {what} with {trials:,} trials", "ask for fewer trials")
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
