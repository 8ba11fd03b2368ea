"""`Evaluator` on random hands, on one thread unless it says otherwise."""

import sys
from collections.abc import Callable, Iterator
from functools import partial
from itertools import starmap
from pathlib import Path

import numpy as np
import pkrbot
import poker_equity
import pyarrow
from phevaluator._pheval import evaluate_7cards, evaluate_plo4_cards

import handrank as hr
from benchmarks import ompeval
from benchmarks.measure import Figure, peak_megabytes, race, versus
from handrank.kernel import native
from handrank.rules.game_reader import built_in_names
from handrank.rules.sizes import hole_sizes

ROWS, FEW = 4_000_000, 100_000
CHART = Path(__file__).parent.parent / "docs" / "comparison.svg"
_MEMORY = """
import sys, numpy, handrank
evaluator = handrank.Evaluator("holdem")
evaluator.scores(evaluator.deal(64, 7))
rows = evaluator.deal(int(sys.argv[1]), 7)
out = evaluator.scores(rows) if sys.argv[2] == "score" else numpy.ones(len(rows), numpy.int16)
"""
# Seven-card hands a second, by each one's fastest call, for the chart.
rates: dict[str, float] = {}


def _each(call: Callable[..., object], items: list[object]) -> Callable[[], None]:
    def work() -> None:
        for item in items:
            call(item)

    return work


def _portable(work: Callable[[], object]) -> None:
    native.force_portable(True)
    work()
    native.force_portable(False)


def figures(folder: Path) -> Iterator[Figure]:
    holdem = hr.Evaluator("holdem")
    house = hr.Evaluator(
        holdem.game.with_category(hr.Category("blaze", hr.Among(*"JQK")), above="two pair")
    )
    rows = holdem.deal(ROWS, 7)
    copy, omp = np.empty_like(rows), ompeval.scoring(rows)
    scoring = partial(holdem.scores, rows, threads=1)
    ours, reusing, peer, copying, house_time, portable, two = race(
        scoring,
        partial(scoring, out=scoring()),
        omp,
        lambda: np.copyto(copy, rows),
        partial(house.scores, rows, threads=1),
        partial(_portable, scoring),
        partial(holdem.scores, rows, threads=2),
        rounds=25,
    )
    yield versus("Four million seven-card rows, against OMPEval", ours, peer, 1.9)
    yield versus("The same with `out=`", reusing, peer, 1.9)
    yield versus("Its share of the speed of copying them", reusing, copying)
    yield versus("A house ranking, against hold'em", house_time, ours, 0.8)
    yield versus("The portable path, against OMPEval", portable, peer, 1)
    yield versus("Two threads against one", two, ours)
    rates.update({"handrank": ROWS / ours, "handrank, portable path": ROWS / portable})
    rates["OMPEval, in C++"] = ROWS / peer

    omaha = hr.Evaluator("omaha")
    deals = omaha.deal(ROWS, 9)
    own, board, listed = deals[:, :4].copy(), deals[:, 4:].copy(), deals[:FEW].tolist()
    ours, sevens = race(partial(omaha.scores, own, board, threads=1), omp, rounds=25)
    yield versus("An Omaha row, against OMPEval's seven cards", ours / ROWS, sevens / ROWS, 0.6)
    ours, peer = race(
        partial(omaha.scores, own, board, threads=1),
        lambda: list(starmap(evaluate_plo4_cards, listed)),
    )
    yield versus("An Omaha row, against phevaluator", ours / ROWS, peer / FEW, 40)

    decks, generator = np.tile(np.arange(52, dtype=np.uint8), (FEW, 1)), np.random.default_rng()
    ours, peer = race(partial(holdem.deal, ROWS, 7), lambda: generator.permuted(decks, axis=1))
    yield versus("Dealing a row, against `Generator.permuted`", ours / ROWS, peer / FEW, 30)

    texts = [text.replace(" ", "") for text in holdem.decode(rows[: 10 * FEW])]
    column, few = pyarrow.array(texts), texts[:FEW]
    ours, peer = race(
        partial(holdem.scores, column, threads=1), lambda: poker_equity.score_batch("high", few)
    )
    yield versus("A row of Arrow text, against poker-equity", ours / len(texts), peer / FEW, 15)
    rates["poker-equity"] = FEW / peer

    numbers = rows[:FEW].tolist()
    by_name = {str(card): pkrbot.Card(str(card)) for card in holdem.game.deck.cards}
    objects = [[by_name[text[i : i + 2]] for i in range(0, 14, 2)] for text in few]
    ours, peer, text_time, text_peer, slow_peer = race(
        _each(holdem.score, numbers),
        _each(pkrbot.evaluate, objects),
        _each(holdem.score, few),
        _each(partial(poker_equity.score_batch, "high"), [[text] for text in few]),
        lambda: list(starmap(evaluate_7cards, numbers)),
    )
    yield versus("`score` on numbers, against pkrbot", ours / FEW, peer / FEW, 0.9)
    yield versus("`score` on text, against poker-equity", text_time / FEW, text_peer / FEW, 5)
    rates.update({"pkrbot": FEW / peer, "phevaluator": FEW / slow_peer})

    for count in (ROWS, 10 * ROWS):
        scored, held = (
            peak_megabytes([sys.executable, "-c", _MEMORY, count, w]) for w in ("score", "hold")
        )
        yield Figure(
            f"Memory beyond input and output, {count:,} rows", max(0, scored - held), " MB", most=50
        )

    for name in built_in_names():
        evaluator = hr.Evaluator(name)
        size, shared = hole_sizes(evaluator.game)[0], evaluator.game.board
        deals = evaluator.deal(ROWS, size + shared)
        parts = (
            (deals[:, :size].copy(), deals[:, size:].copy())
            if evaluator.game.use_hole
            else (deals,)
        )
        halves = [half for half in (evaluator, evaluator.low) if half]
        taken = sum(race(*(partial(half.scores, *parts, threads=1) for half in halves), rounds=5))
        yield Figure(
            f"`{name}`", ROWS / taken / 1e6, " M hands/s", detail="both halves" * (len(halves) > 1)
        )


def draw_chart() -> None:
    from matplotlib import rc_context
    from matplotlib.figure import Figure as Drawing

    names = sorted(rates, key=rates.__getitem__)
    millions = [rates[name] / 1e6 for name in names]
    with rc_context({"svg.fonttype": "none", "svg.hashsalt": "handrank"}):
        drawing = Drawing(figsize=(7.5, 2.7), layout="constrained")
        axes = drawing.subplots()
        colours = ["#2b6cb0" if name.startswith("handrank") else "#a0aec0" for name in names]
        bars = axes.barh(names, millions, color=colours)
        axes.bar_label(
            bars, [f"{rate:,.0f}" if rate >= 10 else f"{rate:.1f}" for rate in millions], padding=4
        )
        axes.set_xlim(0, 1.1 * millions[-1])
        axes.set_xlabel("million seven-card hands a second, on one core")
        axes.spines[["top", "right"]].set_visible(False)
        drawing.savefig(CHART, metadata={"Date": None})
