"""Census and completion in process, and the first use of a game with no cache."""

import sys
import tempfile
from collections import deque
from collections.abc import Iterator
from functools import partial
from itertools import combinations, starmap
from math import comb
from pathlib import Path

from phevaluator._pheval import evaluate_5cards, evaluate_7cards

import handrank as hr
from benchmarks.measure import HANDRANK, Figure, peak_megabytes, process, race, seconds, versus
from handrank.analysis.census.taker import CensusTaker
from handrank.analysis.known import read_known
from handrank.rules.game_reader import built_in_names

_HOUSE = (
    "import handrank as hr\n{}\nhr.Evaluator(hr.game({!r}).with_category({})).score('AhKh2c3d9s')"
)
_HOUSE_RULES = {
    "ranks and flushes": (
        3,
        "",
        "standard",
        "hr.Category('blaze', hr.Among(*'JQK')), above='two pair'",
    ),
    "four-flushes": (
        20,
        "",
        "standard",
        "hr.Category('four-flush', hr.Suited(4)), above='one pair'",
    ),
    "all four suits": (
        20,
        "",
        "standard",
        "hr.Category('rainbow', hr.Unlike(4)), above='high card'",
    ),
    "a `CardPattern`": (
        20,
        "class Red(hr.CardPattern):\n def matches(self, cards): return all(c.suit in "
        "'dh' for c in cards)",
        "standard",
        "hr.Category('all red', Red()), above='one pair'",
    ),
}


def _deal_all() -> None:
    deque(starmap(evaluate_5cards, combinations(range(52), 5)), maxlen=0)


def _first_use(*command: object) -> tuple[float, float]:
    with tempfile.TemporaryDirectory() as one, tempfile.TemporaryDirectory() as other:
        taken = seconds(process(*command, HANDRANK_CACHE_DIR=one))
        return taken, peak_megabytes(command, HANDRANK_CACHE_DIR=other)


def figures(folder: Path) -> Iterator[Figure]:
    sevens = hr.Evaluator().deal(200_000, 7).tolist()
    check = CensusTaker(read_known(None, None, None, None), 5)
    five, seven, dealing, peer_five, peer_seven = race(
        hr.census,
        partial(hr.census, cards=7),
        partial(check.by_dealing, threads=1),
        _deal_all,
        lambda: deque(starmap(evaluate_7cards, sevens), maxlen=0),
        rounds=3,
    )
    yield versus("Five-card census, against phevaluator", five, peer_five, 1000)
    yield versus("Seven-card census", seven, peer_seven * comb(52, 7) / len(sevens), 5000)
    yield versus("`--check` on five cards", dealing, peer_five, 30)
    completions = [
        partial(complete, cards, game=game)
        for complete in (hr.best_hand, hr.worst_hand)
        for game, hands in (("standard", ["", "7d", "AhKh"]), ("digits", ["", "5", "12"]))
        for cards in hands
    ]
    slowest = max(race(*completions)) / (peer_five / comb(52, 5))
    yield Figure("Slowest completion, in phevaluator calls", slowest, "", most=5000)
    memory = peak_megabytes([HANDRANK, "census", "--cards", "7", "--check"])
    yield Figure("Peak memory, seven cards with `--check`", memory, " MB", most=200)
    omaha = [HANDRANK, "census", "-g", "omaha"]
    yield Figure(
        "Omaha census, one core", seconds(process("taskset", "-c", "0", *omaha)), " s", most=60
    )

    uses = {game: _first_use(HANDRANK, "games", game) for game in built_in_names()}
    game = max(uses, key=uses.__getitem__)
    yield Figure(
        "First use of a built-in game, at worst", uses[game][0], " s", most=3, detail=f"`{game}`"
    )
    for name, (most, *parts) in _HOUSE_RULES.items():
        uses[name] = _first_use(sys.executable, "-c", _HOUSE.format(*parts))
        yield Figure(f"First use of a house rule that sees {name}", uses[name][0], " s", most=most)
    memory = max(peak_megabytes(omaha), *(memory for _, memory in uses.values()))
    yield Figure("Peak memory of all those", memory, " MB", most=500)
