"""Other rules against hold'em, in the same run, on one thread; and what their first use takes."""

import sys
import tempfile
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path
from random import Random

import handrank as hr
from benchmarks.measure import Figure, duration, peak_megabytes, process, race, seconds
from handrank.compiler.explain import why_slow
from handrank.engine.engines import engine_for
from handrank.rules.sizes import hole_sizes
from tests.random_rules import KEYS, full_size_game

ROWS = 4_000_000
RANDOM_GAMES = 30
FILES = Path(__file__).parent / "rule_files"

# A name, the game, its own and board cards, and the floor.
_SHARES = [
    ("`digits`", "digits", 5, 0, 1),
    ("`badugi`", "badugi", 4, 0, 0.8),
    ("Three decks, with flush houses", FILES / "three-decks.toml", 5, 0, 0.5),
    ("A flush by colour, with `any`", FILES / "colour-flush.toml", 5, 0, 0.5),
    ("The same, seven cards", FILES / "colour-flush.toml", 7, 0, None),
    ("A four-flush or a run of four, with `any`", FILES / "either-draw.toml", 5, 0, 0.5),
    ("Hold'em with a four-flush", FILES / "four-flush-holdem.toml", 7, 0, 0.25),
    ("`standard`, eight cards", "standard", 8, 0, 0.15),
    ("`standard`, nine cards", "standard", 9, 0, 0.1),
    ("`standard`, thirteen cards", "standard", 13, 0, None),
    ("`omaha`", "omaha", 4, 5, 0.22),
    ("`omaha`, five own cards", "omaha", 5, 5, 0.11),
    ("Omaha with a joker", FILES / "joker-omaha.toml", 4, 5, 0.1),
    ("Omaha with deuces wild", FILES / "deuces-omaha.toml", 4, 5, 0.07),
    ("`pai-gow`, seven cards", "pai-gow", 7, 0, 0.25),
    ("`deuces-wild`, seven cards", "deuces-wild", 7, 0, 0.25),
    ("`deuce-to-seven`, seven cards", "deuce-to-seven", 7, 0, 0.25),
    ("`three-card`, seven cards", "three-card", 7, 0, 0.25),
    ("`badugi`, seven cards", "badugi", 7, 0, 0.25),
    ("Seven cards that all play, with a joker", FILES / "joker-sevens.toml", 7, 0, 0.25),
]


class _Yardstick:
    def __init__(self) -> None:
        self._holdem = hr.Evaluator("holdem")

    def _scoring(self, evaluator: hr.Evaluator, own: int, board: int) -> partial[object]:
        rows = evaluator.deal(ROWS, own + board)
        split = evaluator.game.use_hole is not None
        parts = (rows[:, :own].copy(), rows[:, own:].copy()) if split else (rows,)
        return partial(evaluator.scores, *parts, threads=1, out=evaluator.scores(*parts))

    def share(self, name: str, game: object, own: int, board: int, floor: float | None) -> Figure:
        """Of the speed of scoring seven cards of hold'em."""
        ours, holdem = race(
            self._scoring(hr.Evaluator(game), own, board), self._scoring(self._holdem, 7, 0)
        )
        detail = f"{duration(ours / ROWS)} against {duration(holdem / ROWS)}"
        return Figure(name, holdem / ours, "×", floor, detail=detail)

    def census_rows(self, game: str) -> Figure:
        counting = process(
            "taskset", "-c", "0", sys.executable, "-m", "handrank", "census", "-g", game
        )
        census, holdem = race(counting, self._scoring(self._holdem, 7, 0), rounds=5)
        rows = census / holdem * ROWS / 1e6
        name = "The Omaha census, in hold'em rows"
        return Figure(name, rows, " M", most=800, detail=f"{duration(census)}, with start-up")


def _heads_up(game: object) -> partial[object]:
    evaluator = hr.Evaluator(game)
    deals = evaluator.deal(20, 4, seed=1).tolist()
    equity = partial(hr.equity, game=evaluator.game, exact=True, threads=1)
    return partial(lambda: [equity([cards[:2], cards[2:]]) for cards in deals])


def _first_use(name: str, path: Path, most: float) -> tuple[Figure, float]:
    script = "import sys, handrank; e = handrank.Evaluator(sys.argv[1]); "
    command = [sys.executable, "-c", script + "e.scores(e.deal(1000, e.game.hole[0]))", path]
    with tempfile.TemporaryDirectory() as one, tempfile.TemporaryDirectory() as other:
        taken = seconds(process(*command, HANDRANK_CACHE_DIR=one))
        memory = peak_megabytes(command, HANDRANK_CACHE_DIR=other)
    return Figure(f"First use: {name}", taken, " s", most=most), memory


def _random_rules(yardstick: _Yardstick) -> Iterator[Figure]:
    """Rules for whole decks with one to three keys drawn at random, on five to seven cards."""
    random, quick, slow = Random(1), [], []
    while len(quick) + len(slow) < RANDOM_GAMES:
        base = random.choice(["standard", "short-deck", "joker", "deuce-to-seven", "three-card"])
        keys, cards = random.sample(sorted(KEYS), random.randint(1, 3)), random.randint(5, 7)
        game = replace(full_size_game(random, keys, base), hole=cards, board=0)
        try:
            scale = engine_for(game).high
        except hr.LimitError:
            continue
        figure = yardstick.share("", game, cards, 0, None)
        named = why_slow(scale.judge, scale.planner.plan(cards), "ranking")
        what = f"`{base}` with {', '.join(f'`{key}`' for key in keys)}, {cards} cards"
        (slow if named else quick).append((figure.value, what))
    middle = sorted(quick + slow)[RANDOM_GAMES // 2][0]
    yield Figure(f"The median of {RANDOM_GAMES} random rule files", middle, "×")
    share, what = min(quick + slow)
    yield Figure("The slowest of them", share, "×", 0.25, detail=what)
    share, what = min(quick)
    name = f"The slowest of the {len(quick)} that `--explain` does not call slow"
    yield Figure(name, share, "×", 0.25, detail=what)


def figures(folder: Path) -> Iterator[Figure]:
    yardstick = _Yardstick()
    for row in _SHARES:
        yield yardstick.share(*row)
    for key in KEYS:
        game = full_size_game(Random(key), [key])
        yield yardstick.share(f"Five cards with `{key}`", game, hole_sizes(game)[0], 0, 0.25)
    yield from _random_rules(yardstick)

    ours, holdem = race(_heads_up(FILES / "four-flush-holdem.toml"), _heads_up("holdem"), rounds=3)
    name = "Exact heads-up equity with a four-flush, over hold'em's time"
    yield Figure(name, ours / holdem, "×", most=60, detail=f"{duration(ours / 20)} a deal")
    yield yardstick.census_rows("omaha")

    yield _first_use("seven cards that all play, with a joker", FILES / "joker-sevens.toml", 15)[0]
    peak = 0.0
    for name, keys in (("named suits", ["suits"]), ("`suit_order`", ["suit_order"])):
        path = folder / "named.toml"
        path.write_text(full_size_game(Random(0), keys).to_toml())
        figure, memory = _first_use(name, path, 20)
        peak = max(peak, memory)
        yield figure
    yield Figure("Peak memory of those two", peak, " MB", most=500)
