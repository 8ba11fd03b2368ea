"""`equity` through the public call, on one thread, with a new deal each time."""

import ctypes
import sys
from collections.abc import Callable, Iterator
from importlib import import_module
from itertools import count
from pathlib import Path

import poker_equity

import handrank as hr
from benchmarks.measure import Figure, peak_megabytes, race, versus

RANGES = ["TT+,AQs+", "22+,A2s+,KTs+,ATo+"]
pokerfast = import_module("pokerfast.equity")
Deal = tuple[list[str], str]
_MEMORY = f"""
import handrank as hr
for players in (["AhKh", "QsQc", "7d6d"], {RANGES}, ["Ah7c", "random"], ["random"] * 6):
    hr.equity(players)
hr.equity(["random"] * 2, "Kh7d2c"), hr.equity(["AsAhKsKh", "JdTd9c8c"], game="omaha")
"""
_SIX_CARDS = """
import handrank as hr
hr.equity(["AAxxxx", "KKxxxx"], game="omaha").by_hand
"""


def _cards(*sizes: int, game: str = "holdem") -> list[str]:
    evaluator = hr.Evaluator(game)
    cards = iter(evaluator.decode(evaluator.deal(1, sum(sizes)))[0].split())
    return ["".join(next(cards) for _ in range(size)) for size in sizes]


def _omp(players: list[str], board: str) -> float:
    return float(pokerfast.equity(players, board=board, exact=True, threads=1)[0])


def _mean_times(
    deals: list[Deal], peer: Callable[[list[str], str], object] = _omp, game: str = "holdem"
) -> tuple[float, float]:
    """Each side meets each deal once, so no answer can be remembered."""
    hr.equity(*deals.pop(), exact=True, threads=1, game=game)  # builds the tables
    times = [
        race(
            lambda deal=deal: hr.equity(*deal, exact=True, threads=1, game=game),
            lambda deal=deal: peer(*deal),
            rounds=1,
        )
        for deal in deals
    ]
    ours, theirs = (sum(column) / len(deals) for column in zip(*times, strict=True))
    return ours, theirs


def _omp_trials(players: list[str]) -> int:
    ranges = (ctypes.c_char_p * len(players))(*(player.encode() for player in players))
    shares, trials = (ctypes.c_double * len(players))(), ctypes.c_uint64()
    pokerfast._load().pf_equity(
        ranges, len(players), b"", b"", 0, 1e-9, 1, 0.3, shares, ctypes.byref(trials)
    )
    return trials.value


def _trial_times(players: list[str]) -> tuple[float, float]:
    counts, trials, times = [], 5_000_000, []
    for _ in range(5):
        ours, theirs = race(
            lambda: hr.equity(players, trials=trials, threads=1),
            lambda: counts.append(_omp_trials(players)),
            rounds=1,
        )
        times.append((ours / trials, theirs / counts[-1]))
    return min(ours for ours, _ in times), min(theirs for _, theirs in times)


def _omaha_trial_times(trials: int = 3_000_000) -> tuple[float, float]:
    """Both sides read the ranges' text within their time."""
    theirs_trials, seeds = trials // 30, count()
    hr.equity(["AAxx", "KKxx"], trials=1, game="omaha")  # builds the tables
    ours, theirs = race(
        lambda: hr.equity(["AAxx", "KKxx"], trials=trials, threads=1, game="omaha"),
        lambda: poker_equity.chunk_from_text(
            "omaha", ["AA**", "KK**"], samples=theirs_trials, seed=next(seeds), threads=1
        ),
    )
    return ours / trials, theirs / theirs_trials


def figures(folder: Path) -> Iterator[Figure]:
    for name, deals, least in (
        ("Two known hands, preflop", [(_cards(2, 2), "") for _ in range(300)], 6),
        ("Three known hands, preflop", [(_cards(2, 2, 2), "") for _ in range(200)], 5),
        ("Two ranges, preflop", [(RANGES, "")] * 4, 6),
        ("A hand against random, preflop", [([*_cards(2), "random"], "") for _ in range(11)], 20),
        ("Random against random on a flop", [(["random"] * 2, *_cards(3)) for _ in range(6)], 100),
    ):
        yield versus(name, *_mean_times(deals), least)
    omaha = [(_cards(4, 4), "") for _ in range(11)]
    times = _mean_times(
        omaha, lambda hands, _: poker_equity.exact_from_text("omaha", hands), "omaha"
    )
    yield versus("Two Omaha hands, against poker-equity", *times, 30)
    yield versus("A sampled trial, six random players", *_trial_times(["random"] * 6), 1.5)
    yield versus("A sampled trial, six known hands", *_trial_times(_cards(*[2] * 6)), 1.5)
    wide = ["22+,A2s+,K9s+,Q9s+,J9s+,T9s,A9o+,KTo+,QTo+"] * 3 + ["random"] * 3
    yield versus("A sampled trial, three ranges and three random", *_trial_times(wide), 2.5)
    yield versus("A sampled trial, AAxx and KKxx, against poker-equity", *_omaha_trial_times(), 20)
    yield Figure("Peak memory", peak_megabytes([sys.executable, "-c", _MEMORY]), " MB", most=300)
    six_cards = peak_megabytes([sys.executable, "-c", _SIX_CARDS])
    yield Figure("Peak memory, AAxxxx and KKxxxx with by_hand", six_cards, " MB", most=500)
