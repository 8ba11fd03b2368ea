"""Prints a digest of each answer that must be the same on every platform, to the last bit."""

import hashlib
import tempfile
from collections.abc import Iterator
from pathlib import Path

import numpy as np

import handrank as hr

GAMES = ["holdem", "omaha-hi-lo", "joker", "badugi", "dice"]


def scores() -> Iterator[tuple[str, object]]:
    for game in GAMES:
        evaluator = hr.Evaluator(game)
        own, board = max(evaluator.game.hole), evaluator.game.board
        rows = evaluator.deal(20_001, own + board, seed=1)
        yield f"seeded deals of {game}", rows
        boards = rows[:, own:] if board else None
        yield f"scores of {game}", evaluator.scores(rows[:, :own], boards, threads=2)
    yield "a census", dict(hr.census(cards=7).counts)


def chances() -> Iterator[tuple[str, object]]:
    sampled = {"trials": 20_000, "seed": 1, "threads": 2}
    yield "exact equity", hr.equity(["TT+, AQs+, AKo:0.3", "22+"], "Kh 7d 2c").equity
    yield "sampled equity", hr.equity(["15%", "AKo:0.3, 77+", "random"], **sampled).equity
    yield "sampled Omaha", hr.equity(["AAxx", "KKxx"], game="omaha", **sampled).equity
    hands, boards = ["AhKh", "7c7d", "2s3s"], ["Qh Jh 2c", "", "As 4s 9d Td"]
    yield "strengths", hr.strengths(hands, boards, against="TT+, AQs+:0.7")
    yield "sampled strengths", hr.strengths(hands, boards, **sampled)
    yield "histograms", hr.histograms(hands[:1], boards[:1])
    yield "holds", [str(hold) for hold in hr.holds("Ah Kh Qh 2c 2d", game="jacks-or-better")]


def index_numbers() -> Iterator[tuple[str, object]]:
    rows = hr.Evaluator("holdem").deal(5_000, 7, seed=2)
    for groups in ([2, 3], [2, 3, 1, 1]):
        index = hr.DealIndex(groups, game="holdem")
        numbers = index.index(rows[:, : sum(groups)])
        yield f"index numbers of {groups}", numbers
        yield f"deals of those numbers of {groups}", index.cards(numbers)


def exported_files() -> Iterator[tuple[str, object]]:
    with tempfile.TemporaryDirectory() as folder:
        for name in ("game.js", "game.h", "game.json"):
            hr.export("standard", Path(folder, name))
        for path in sorted(Path(folder).iterdir()):
            yield f"exported {path.name}", path.read_bytes()


if __name__ == "__main__":
    for group in (scores, chances, index_numbers, exported_files):
        for name, answer in group():
            plain = answer.tolist() if isinstance(answer, np.ndarray) else answer
            print(f"{hashlib.sha256(repr(plain).encode()).hexdigest()[:16]}  {name}")
