"""Games against the house, in rows: the time of one seven-card hand in `scores`, on one core."""

from collections.abc import Iterator, Mapping
from functools import partial
from pathlib import Path

import handrank as hr
from benchmarks.measure import HANDRANK, Figure, duration, peak_megabytes, race
from handrank.rules.house import dealer_hole, in_view, name_of, player_hole

# In thousands of millions of rows, for the mean. The whole report may take three times as long.
GOALS = {
    "three-card-poker": 1,
    "let-it-ride": 1,
    "mississippi-stud": 1,
    "crazy-four": 8,
    "caribbean-stud": 8,
    "casino-holdem": 8,
    "ultimate-holdem": 8,
    "four-card-poker": 16,
}
# The others are over too soon to share.
_ON_TWO_CORES = ("caribbean-stud", "casino-holdem", "ultimate-holdem", "four-card-poker")
HOLDEM = hr.Evaluator("holdem")


def _row_time(rows: int) -> float:
    batches = [HOLDEM.deal(rows, 7) for _ in range(5)]
    [taken] = race(lambda: HOLDEM.scores(batches.pop(), threads=1), rounds=len(batches))
    return taken / rows


def _of_the_edge(name: str, goal: int, rows: int, rounds: int) -> Iterator[Figure]:
    hr.Evaluator(name)  # compiling the ranking is timed elsewhere
    row = _row_time(rows)
    sides = [lambda: hr.edge(name, threads=1).mean, lambda: str(hr.edge(name, threads=1))]
    if name in _ON_TWO_CORES:
        sides.append(lambda: hr.edge(name, threads=2).mean)
    mean, report, *shared = race(*sides, rounds=rounds)
    row = min(row, _row_time(rows))
    for what, taken, most in (("`edge(…).mean`", mean, goal), ("The report", report, 3 * goal)):
        label = f"{what} of `{name}`"
        yield Figure(label, taken / row / 1e9, " G rows", most=most, detail=duration(taken))
    for taken in shared:
        detail = f"{duration(taken)} against {duration(mean)}"
        yield Figure(f"Its mean on two cores, `{name}`", mean / taken, "×", 1.7, detail=detail)


def _slowest_choices(name: str, deals: int) -> float:
    """Of fresh deals in each round, but for the first of a game with a five-card board to come."""
    game, evaluator = hr.game(name), hr.Evaluator(name)
    own, times = player_hole(game), []
    for number, round_ in enumerate(game.rounds):
        board, seen = in_view(round_)
        if game.board - board > 3:
            continue
        after = [name_of(earlier["choices"][0]) for earlier in game.rounds[:number]]
        for cards in evaluator.deal(deals, own + game.board + dealer_hole(game)):
            ask = partial(hr.choices, cards[:own], cards[own : own + board], game=name, threads=1)
            shown = cards[own + game.board :][:seen]
            times += race(partial(ask, dealer=shown, after=after), rounds=1)
    return max(times)


def figures(
    folder: Path, goals: Mapping[str, int] = GOALS, rows: int = 2_000_000, rounds: int = 2
) -> Iterator[Figure]:
    for name, goal in goals.items():
        yield from _of_the_edge(name, goal, rows, rounds)

    times = {name: _slowest_choices(name, 5 * rounds) for name in goals}
    slowest = max(times, key=times.__getitem__)
    label = "`choices` from the flop on, or with no flop, at worst"
    yield Figure(label, times[slowest], " s", most=0.1, detail=f"`{slowest}`")

    peaks = {name: peak_megabytes([HANDRANK, "edge", "-g", name]) for name in goals}
    largest = max(peaks, key=peaks.__getitem__)
    label = "Peak memory of `handrank edge` on all cores, at worst"
    yield Figure(label, peaks[largest], " MB", most=1000, detail=f"`{largest}`")
