"""Work large enough to be shared. The number of threads must not change any answer."""

import gzip
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from random import Random
from typing import Any

import numpy as np
import pyarrow as pa

import handrank as hr
from fuzz.cache import forget
from fuzz.files import deal_lines, flags
from fuzz.support import any_game, attempt, little_work, run_command, split_deal
from handrank.analysis.census.taker import CensusTaker
from handrank.analysis.known import read_known
from handrank.rules.sizes import hole_sizes


def scanner(rng: Random, folder: Path) -> None:
    name, path = rng.choice(("standard", "holdem", "omaha-hi-lo", "digits")), folder / "deals"
    game = hr.game(name)
    hands, board = split_deal(rng, game, 2)
    plain = " | ".join(map(" ".join, hands)) + (f" / {' '.join(board)}" if board else "")
    # Several of the scanner's pieces, with few lines left for Python.
    varied = "\n".join([*deal_lines(rng, game, 20), "a bad line"])
    data = (f"{plain}\n" * 3000 + varied + "\n").encode() * 8
    path.write_bytes(gzip.compress(data, 1) if rng.random() < 0.3 else data)
    command = ["winners", str(path), "-g", name, "--keep-going"]
    command += [flag for flag in flags(rng) if flag in ("--tally", "--strict")]
    one, many = (run_command(folder, [*command, f"--threads={n}"]) for n in (1, 4))
    assert one == many


def batches(rng: Random, folder: Path) -> None:
    evaluator = hr.Evaluator(any_game(rng, folder))
    own, shown, count = (
        hole_sizes(evaluator.game)[0],
        evaluator.game.board,
        140_000 + rng.randrange(99),
    )
    rows = evaluator.deal(count, 2 * own + shown, seed=rng.getrandbits(64))
    texts = pa.array(list(evaluator.decode(rows[:100, :own])) * 200)
    for _ in range(rng.choice((0, 0, 3))):
        rows[rng.randrange(count), 0] = 255
    deals, board = rows[:, : 2 * own].reshape(count, 2, own), rows[:, 2 * own :]

    def answers(threads: int) -> list[Any]:
        return [
            attempt(evaluator.scores, deals[:, 0], board, threads=threads),
            attempt(evaluator.winners, deals, board, threads=threads),
            attempt(evaluator.scores, texts, np.tile(board[:100], (200, 1)), threads=threads),
        ]

    assert all(map(np.array_equal, answers(1), answers(4)))


def counts(rng: Random, folder: Path) -> None:
    game = hr.game(rng.choice(("holdem", any_game(rng, folder))))
    hands, board = split_deal(rng, game, rng.randint(2, 3))
    players = [" ".join(hand if board else hand[:-2]) or "random" for hand in hands]
    if game.name == "holdem":
        players[rng.randint(0, 1) :] = ["TT+, AQs+", "22+, A2s+, KTo+:0.5"]
    shown = board[: rng.choice((0, 3))]
    with little_work(1e8):
        for way in ({"exact": True}, {"trials": 20_000, "seed": 1}):
            one, many = (
                attempt(hr.equity, players, shown, threads=threads, game=game, **way)
                for threads in (1, 4)
            )
            assert one is many or np.allclose(one.equity, many.equity)
        count = CensusTaker(read_known(hands[0][:-4], board[:2], None, game), None)
        assert count.by_dealing(4) == count.by_classes().counts
        by_classes = count._deal.count_by_classes
        bands = count.scale.bands
        assert by_classes(bands, False, 1, None) == by_classes(bands, False, 4, None)


def sharing(rng: Random, folder: Path) -> None:
    """Python threads meet a fresh evaluator, whose scorers are yet to be built."""
    game = hr.game(any_game(rng, folder))
    forget()
    evaluator, own, seed = hr.Evaluator(game), hole_sizes(game)[0], rng.getrandbits(64)
    hands, _ = split_deal(rng, game, 2)

    def use(_: int) -> list[Any]:
        rows = evaluator.deal(3000, own + game.board, seed=seed)
        cards, board = rows[:, :own], rows[:, own:]
        with_cards = attempt(hr.equity, hands, trials=2000, seed=1, threads=2, game=game)
        return [
            evaluator.score(cards[0].tolist(), board[0].tolist() or None),
            evaluator.scores(cards, board, threads=2).tolist(),
            evaluator.scores(evaluator.decode(cards[:200]), board[:200]).tolist(),
            evaluator.winners(cards[:, None], board).tolist(),
            with_cards and with_cards.equity,
            attempt(hr.census, holding=hands[0][:-1], board=None, game=game)
            if not game.board
            else 0,
        ]

    with ThreadPoolExecutor(4) as pool:
        first, *rest = pool.map(use, range(4))
    assert all(answers == first for answers in rest)
