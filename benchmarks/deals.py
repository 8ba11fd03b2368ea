"""Every deal of a game, on one thread. A *row* is the time of one seven-card hand in `scores`."""

import runpy
import sys
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

import numpy as np

import handrank as hr
from benchmarks.measure import Figure, duration, peak_megabytes, race, seconds

HOLDEM = hr.Evaluator("holdem")
EXAMPLE = Path(__file__).parent.parent / "examples" / "abstraction.py"
ROUNDS = 5
_PUBLISHED_SECONDS = 220
_HISTOGRAMS = """
import sys
import numpy as np
import handrank as hr
cards = hr.DealIndex([2, 3], game="holdem").cards(np.arange(int(sys.argv[1])))
hr.histograms(cards[:, :2], cards[:, 2:], threads=1)
"""

Work = Callable[[], object]
_random = np.random.default_rng()


def _in_rows(
    name: str, fresh: Callable[[], Work], count: int, most: float | None, rounds: int = ROUNDS
) -> Figure:
    """`fresh` makes the work of `count` items, on new input each time."""
    hands = HOLDEM.deal(1_000_000, 7)
    yardstick = partial(HOLDEM.scores, hands, threads=1, out=HOLDEM.scores(hands))
    times = [(seconds(fresh()), *race(yardstick, rounds=3)) for _ in range(rounds)]
    each, row = min(ours for ours, _ in times) / count, min(rows for _, rows in times) / len(hands)
    scale, unit = (1e9, " G rows") if each / row > 1e8 else (1, " rows")
    detail = f"{duration(each)}; a row is {duration(row)}"
    return Figure(name, each / row / scale, unit, most=most and most / scale, detail=detail)


def _ratio(name: str, fresh: Callable[[], tuple[Work, Work]], most: float | None) -> Figure:
    """The time of the first side over that of the second."""
    race(*fresh(), rounds=1)  # builds the tables
    times = [race(*fresh(), rounds=1) for _ in range(ROUNDS)]
    ours, other = (min(side) for side in zip(*times, strict=True))
    return Figure(
        name, ours / other, "×", most=most, detail=f"{duration(ours)} against {duration(other)}"
    )


def _index(rows: int) -> Iterator[Figure]:
    index = hr.DealIndex([2, 5], game="holdem")

    def numbering() -> Work:
        return partial(index.index, HOLDEM.deal(rows, 7), threads=1)

    def undoing() -> Work:
        return partial(index.cards, _random.integers(0, index.size, rows), threads=1)

    yield _in_rows("`index` of `[2, 5]`, a hand", numbering, rows, 20)
    yield _in_rows("`cards` of `[2, 5]`, a hand", undoing, rows, 30)


def _standings(rivers: int) -> Iterator[Figure]:
    def sweeps(shape: tuple[int, ...], count: int, shown: int = 5) -> Work:
        calls = [(_random.random(shape), board) for board in HOLDEM.deal(count, shown)]

        def work() -> None:
            for weights, board in calls:
                HOLDEM.standings(weights, board, threads=1)

        return work

    few = max(1, rivers // 20)
    yield _in_rows("`standings` on a new river", partial(sweeps, (1326,), rivers), rivers, 12_000)
    many = partial(sweeps, (64, 1326), few)
    yield _in_rows("The same, for each of 64 vectors", many, 64 * few, 3_000)
    yield _in_rows("`standings` on a new flop", partial(sweeps, (1326,), few, 3), few, None)


def _histograms(classes: int) -> Iterator[Figure]:
    cards = hr.DealIndex([2, 3], game="holdem").cards(np.arange(classes))
    work = partial(hr.histograms, cards[:, :2], cards[:, 2:], threads=1)
    yield _in_rows(f"`histograms` of {classes:,} flop classes", lambda: work, 1, 12e9, rounds=1)
    peak = peak_megabytes([sys.executable, "-c", _HISTOGRAMS, classes])
    yield Figure("Peak memory of that", peak, " MB", most=1000)


def _one_board(shown: int, against: str) -> tuple[Work, Work]:
    [board] = HOLDEM.deal(1, shown)
    hands = HOLDEM.combinations[~np.isin(HOLDEM.combinations, board).any(axis=1)]
    players, text = ["any", against], HOLDEM.decode(board)
    return (
        partial(hr.strengths, hands, board, against=against, threads=1),
        lambda: hr.equity(players, text, exact=True, threads=1).by_hand[0],
    )


def _payouts(deals: int, seats: int, game: str = "holdem") -> tuple[Work, Work]:
    evaluator = hr.Evaluator(game)
    own = evaluator.combinations.shape[1]
    cards = evaluator.deal(deals, own * seats + 5)
    hands, boards = cards[:, 5:].reshape(deals, seats, own), cards[:, :5]
    chips = _random.integers(1, 1000, (deals, seats))
    return (
        partial(evaluator.payouts, hands, boards, contributions=chips, threads=1),
        partial(evaluator.winners, hands, boards, threads=1),
    )


def _two_boards(trials: int) -> tuple[Work, Work]:
    players = HOLDEM.decode(HOLDEM.deal(1, 6).reshape(3, 2))
    sampled = partial(hr.equity, players, trials=trials, threads=1)
    return partial(sampled, boards=["", ""]), sampled


def _stud_starts() -> Work:
    starts = HOLDEM.decode(HOLDEM.deal(1, 6).reshape(2, 3))
    return partial(hr.equity, starts, exact=True, threads=1, game="stud")


def _abstraction(share: float) -> Figure:
    """With a `share` below 1, only so much of the parts is made."""
    example = runpy.run_path(str(EXAMPLE))
    every = example["parts"]()
    parts = every[:: -round(1 / share)]
    taken = seconds(lambda: [len(example["features"](part)) for part in parts])
    name = "`examples/abstraction.py`, every street, not saved"
    detail = f"the best published is about {_PUBLISHED_SECONDS} s, on another machine"
    return Figure(name, taken * len(every) / len(parts), " s", detail=detail)


def figures(folder: Path, share: float = 1.0) -> Iterator[Figure]:
    """A small `share` makes a quick trial of the benchmarks themselves."""
    rows = round(1_000_000 * share)
    yield from _index(rows)
    yield from _standings(max(1, rows // 2000))
    yield from _histograms(round(1_286_792 * share))
    for street, shown in (("flop", 3), ("turn", 4), ("river", 5)):
        for against, words in (("random", "any hand"), ("22+,A2s+,KTs+,ATo+", "a range")):
            name = f"`strengths` of all hands on a {street} against {words}, over `by_hand`"
            yield _ratio(name, partial(_one_board, shown, against), 1)
    for seats in (2, 6, 9):
        yield _ratio(f"`payouts` over `winners`, {seats} seats", partial(_payouts, rows, seats), 4)
    name = "The same in Omaha hi-lo, where `winners` is of one half, 6 seats"
    yield _ratio(name, partial(_payouts, rows // 4, 6, "omaha-hi-lo"), None)
    yield _ratio("A sampled trial with two boards, over one", partial(_two_boards, 3 * rows), 2.5)
    yield _in_rows("Exact equity of two known stud starts", _stud_starts, 1, None)
    yield _abstraction(share)
