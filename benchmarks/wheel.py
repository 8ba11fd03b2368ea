"""The wheel in dist/ against this machine's own build, each in a process of its own."""

import os
import subprocess
import sys
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

import numpy as np

import handrank as hr
from benchmarks.measure import Figure, duration, process, race, seconds
from benchmarks.samples import two_hands, write

ROOT = Path(__file__).parent.parent
ROUNDS = 15

Work = Callable[[], object]


def _calls(seed: int) -> dict[str, Work]:
    """A call or two of each group of benchmarks, on input that follows from the seed."""
    holdem, omaha, poker = map(hr.Evaluator, ("holdem", "omaha", "jacks-or-better"))
    game, index, random = holdem.game, hr.DealIndex([2, 5]), np.random.default_rng(seed)
    deals = holdem.deal(1_000_000, 9, seed=seed)
    sevens, boards = deals[:, :7].copy(), deals[:, 4:].copy()
    seats = deals[:, :4].reshape(-1, 2, 2).copy()
    few = slice(20_000)
    texts, pairs = holdem.decode(sevens[few]), [holdem.decode(pair) for pair in seats[few]]
    tables = list(zip(pairs, holdem.decode(boards[few]), strict=True))
    numbers, weights = sevens[few].tolist(), random.random(1326)
    classes, chips = random.integers(0, index.size, len(deals)), random.integers(1, 999, 2)
    stud = holdem.decode(deals[0, :6].reshape(2, 3))
    pays = {"flush": 5 + seed}
    one = {"threads": 1}
    return {
        "`score` on text": lambda: [holdem.score(text) for text in texts],
        "`score` on numbers": lambda: [holdem.score(cards) for cards in numbers],
        "`evaluate`": lambda: [hr.evaluate(text).score for text in texts],
        "`winners` of two hands": lambda: [hr.winners(*table, game=game) for table in tables],
        "`showdown`": lambda: [hr.showdown(*table, game=game).winners for table in tables],
        "`scores`": partial(holdem.scores, sevens, **one),
        "`scores` in Omaha": partial(omaha.scores, deals[:, :4], boards, **one),
        "`census` of seven cards": lambda: [hr.census(cards=7) for _ in range(20)],
        "`equity` of known hands": lambda: [hr.equity(pair, **one) for pair in pairs[:20]],
        "`equity` against random": partial(hr.equity, [pairs[0][0], "random"], exact=True, **one),
        "`equity` of two stud starts": partial(hr.equity, stud, exact=True, game="stud", **one),
        "`equity`, sampled": partial(hr.equity, ["random"] * 6, trials=1_000_000, seed=seed, **one),
        "`equities` on flops": partial(hr.equities, seats[few], boards[few, :3], **one),
        "`strengths` on turns": partial(hr.strengths, seats[few, 0], boards[few, :4], **one),
        "`index`": partial(index.index, sevens, **one),
        "`cards`": partial(index.cards, classes, **one),
        "`standings`": lambda: [holdem.standings(weights, board, **one) for board in boards[:500]],
        "`histograms`": partial(hr.histograms, seats[:5, 0], boards[:5, :3], **one),
        "`payouts`": partial(holdem.payouts, seats, boards, contributions=chips, **one),
        "`payback`": partial(hr.payback, pays=pays, game=poker.game, **one),
        "`edge` of `let-it-ride`": lambda: hr.edge("let-it-ride", **one).mean,
    }


def _serve() -> None:
    """For each line of input, which is a seed and the name of a call, prints its time."""
    print(hr.__file__, flush=True)
    last_seed, calls = None, {}
    for line in sys.stdin:
        seed, name = line.rstrip("\n").split(" ", 1)
        if seed != last_seed:
            last_seed, calls = seed, _calls(int(seed))
        print(seconds(calls[name]), flush=True)


def _time(server: subprocess.Popen[str], seed: int, name: str) -> float:
    print(seed, name, file=server.stdin, flush=True)
    return float(server.stdout.readline())


def _figure(name: str, wheel: float, local: float) -> Figure:
    detail = f"{duration(wheel)} against {duration(local)}"
    return Figure(name, wheel / local, "×", most=1.1, detail=detail)


def figures(folder: Path) -> Iterator[Figure]:
    site = folder / "site"
    only_dist = ["--quiet", "--no-deps", "--no-index", "--only-binary=:all:", "--find-links=dist"]
    install = [sys.executable, "-m", "pip", "install", *only_dist, f"--target={site}", "handrank"]
    subprocess.run(install, cwd=ROOT, check=True)
    sides = [{"PYTHONPATH": str(site)}, {}]

    lines = write(folder / "lines.txt", two_hands(5_000_000))
    command = [sys.executable, "-m", "handrank", "winners", "--threads=1", lines]
    yield _figure("`handrank winners`", *race(*(process(*command, **side) for side in sides)))

    start = partial(subprocess.Popen, [sys.executable, "-m", __name__], cwd=ROOT, text=True)
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with start(env=os.environ | sides[0], **pipes) as wheel, start(**pipes) as local:
        assert wheel.stdout.readline().startswith(str(site)), "an editable install hides the wheel"
        local.stdout.readline()
        times = {name: [] for name in _calls(0)}
        # On the same input, the side that goes second is faster, so each goes first once a round.
        for seed, order in enumerate([(wheel, local), (local, wheel)] * ROUNDS):
            for name, its in times.items():
                took = {server: _time(server, seed, name) for server in order}
                its.append([took[wheel], took[local]])
    for name, its in times.items():
        # The work differs from seed to seed, so the sides are compared round by round.
        rounds = np.add(its[::2], its[1::2]) / 2
        yield _figure(name, *sorted(rounds.tolist(), key=lambda r: r[0] / r[1])[ROUNDS // 2])


if __name__ == "__main__":
    _serve()
