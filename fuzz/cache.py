"""The table cache."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from random import Random
from typing import Any
from unittest.mock import patch

import handrank as hr
from fuzz.support import attempt, draw, little_work, mutate, small_game, split_deal
from handrank.compiler import cache
from handrank.compiler.tables import Tables
from handrank.engine import engines, scale
from handrank.rules.reference import Judge
from handrank.rules.sizes import hole_sizes


def forget() -> None:
    scale.scale_for.cache_clear()
    engines.engine_for.cache_clear()


@contextmanager
def cache_in(folder: Path) -> Iterator[None]:
    with patch.dict(os.environ, HANDRANK_CACHE_DIR=str(folder)):
        forget()
        try:
            yield
        finally:
            forget()


def _reseal(rng: Random, path: Path, judge: Judge) -> None:
    tables = cache.load(judge)
    assert tables is not None, "a sound file was refused"
    parts, at, kind = list(tables), rng.randrange(len(tables)), rng.randrange(4)
    if kind == 0:
        body = mutate(rng, path.read_bytes()[cache._DIGEST :])
        path.write_bytes(cache._seal(path.name, body) + body)
        return
    if kind == 1:
        parts[at] = rng.choice((b"", parts[at][:-8], parts[at] * 2, rng.choice(parts)))
    else:
        changed = bytearray(parts[at])
        for _ in range(rng.choice((1, 1, 5)) if changed else 0):
            changed[rng.randrange(len(changed))] ^= 1 << rng.randrange(8)
        parts[at] = bytes(changed)
    cache.save(judge, Tables(*parts))


def _play(game: hr.Game, rows: list[list[int]], hands: list[list[str]]) -> list[Any]:
    evaluator, own = hr.Evaluator(game), hole_sizes(game)[0]
    boards = [row[own:] for row in rows] if game.board else None
    scores = attempt(evaluator.scores, [row[:own] for row in rows], boards)
    with little_work(2e6):
        return [
            None if scores is None else scores.tolist(),
            attempt(hr.census, game=game),
            attempt(hr.equity, hands, trials=100, seed=1, game=game),
        ]


def damaged(rng: Random, folder: Path) -> None:
    """Damage changes no answer. Under a forged seal answers may be wrong, but nothing may crash."""
    game = hr.game(small_game(rng, folder))
    rows = [draw(rng, game, hole_sizes(game)[0] + game.board) for _ in range(70)]
    hands, _ = split_deal(rng, game, 2)
    judge = Judge(game.deck, game.ranking)
    with cache_in(folder / "cache"):
        right, path = _play(game, rows, hands), folder / "cache" / cache._name(judge)
        sound = path.read_bytes()
        hr.Evaluator(small_game(rng, folder))
        others = [other.read_bytes() for other in sorted(path.parent.iterdir())]
        for _ in range(6):
            path.write_bytes(sound)
            if forged := rng.random() < 0.7:
                _reseal(rng, path, judge)
            else:
                cut = sound[: rng.choice((0, 31, 32, 33, 80, len(sound) - 1))]
                path.write_bytes(rng.choice((mutate(rng, sound), cut, rng.choice(others))))
            forget()
            assert _play(game, rows, hands) == right or forged
