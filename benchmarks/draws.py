"""Pay tables and holds on one core, with a new pay table for every call."""

from collections.abc import Iterator
from itertools import combinations, count
from pathlib import Path

import numpy as np

import handrank as hr
from benchmarks import numpy_payback
from benchmarks.measure import HANDRANK, Figure, duration, peak_megabytes, race, versus
from handrank.analysis.draws.all_hands import all_hands

GAME = "jacks-or-better"
_jackpots = count(801)


def _new_pays() -> dict[str, int]:
    return {"royal flush": next(_jackpots)}


def _payback_from_nothing() -> None:
    all_hands.cache_clear()
    hr.payback(pays=_new_pays(), threads=1)


def _census_of_each_hold(hand: list[str]) -> None:
    for size in range(len(hand) + 1):
        for keep in combinations(hand, size):
            hr.census(holding=keep, dead=[card for card in hand if card not in keep], game=GAME)


def _values_over_best(evaluator: hr.Evaluator, rows: int, rounds: int, note: str) -> Figure:
    game = evaluator.game
    batches = [evaluator.deal(rows, 5) for _ in range(2 * rounds)]
    hr.best_holds(evaluator.deal(1, 5), game=game)  # so that neither side pays for the tables
    values, best = race(
        lambda: hr.hold_values(batches.pop(), threads=1, game=game),
        lambda: hr.best_holds(batches.pop(), threads=1, game=game),
        rounds=rounds,
    )
    name = f"`hold_values` of {rows:,} hands{note}, over the time of `best_holds`"
    detail = f"{duration(values)} against {duration(best)}"
    return Figure(name, values / best, "×", most=3, detail=detail)


def figures(folder: Path, rows: int = 1_000_000, rounds: int = 3) -> Iterator[Figure]:
    evaluator = hr.Evaluator(GAME)
    hands = numpy_payback.all_hands()
    pays = np.array([float(evaluator.game.pays.get(name, 0)) for name in evaluator.category_names])
    pay = pays[evaluator.categories(evaluator.scores(hands))]
    means = []
    batches = [evaluator.deal(rows, 5) for _ in range(rounds)]
    baseline, first, again, choosing = race(
        lambda: means.append(numpy_payback.payback(hands, pay)),
        _payback_from_nothing,
        lambda: hr.payback(pays=_new_pays(), threads=1),
        lambda: hr.best_holds(batches.pop(), pays=_new_pays(), threads=1),
        rounds=rounds,
    )
    assert abs(means[0] - hr.payback().mean) < 1e-9, "the two sides disagree"
    yield versus("`payback` of a game's first pay table, against NumPy", first, baseline, 10)
    yield versus("`payback` of each further one", again, baseline, 10)
    yield versus(f"`best_holds` of {rows:,} hands, against the same", choosing, baseline, 1)

    yield _values_over_best(evaluator, rows, rounds, "")
    yield _values_over_best(evaluator, max(1, rows // 100), rounds, "")
    yield _values_over_best(hr.Evaluator("standard"), rows, rounds, ", with no pay table")

    dealt = [text.split() for text in evaluator.decode(evaluator.deal(10 * rounds, 5))]
    ours, theirs = race(
        lambda: [hr.holds(hand, pays=_new_pays()) for hand in dealt],
        lambda: [_census_of_each_hold(hand) for hand in dealt],
        rounds=rounds,
    )
    yield versus("`holds`, against 32 censuses", ours / len(dealt), theirs / len(dealt), 5)
    peak = peak_megabytes([HANDRANK, "payback", "--threads", 1])
    yield Figure("Peak memory of `handrank payback`", peak, " MB", most=300)
