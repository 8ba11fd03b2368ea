"""The features from which a hold'em solver makes its card abstraction, for every class of deal.

For each street and class: the strength against any hand, the strengths against eight ranges, and,
before the river, the histogram of final strengths. Clustering them is left to the solver.

python examples/abstraction.py FOLDER [SCHEDULER]

writes about 10 GB, as one .npz file for each part. Its `number` is the class in
`DealIndex([2, board cards])`, and each class is in just one part.
"""

import sys
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

import handrank as hr

GAME = hr.game("holdem")
HOLDEM = hr.Evaluator(GAME)
# Eighths of all hands, from the best to the worst. Together they make any hand.
RANGES = np.array([hr.Range(f"{12.5 * n}%-{12.5 * (n + 1)}%").to_array() for n in range(8)])
# By the number of board cards. Each part is about a second of work.
BOARDS_IN_A_PART = {0: 1, 3: 25, 4: 400, 5: 2000}


class Part(NamedTuple):
    """Every hand on some classes of board. Hands that share a board share its sweeps."""

    shown: int
    boards: range


def parts() -> list[Part]:
    found = []
    for shown, step in BOARDS_IN_A_PART.items():
        every = range(hr.DealIndex([shown], game=GAME).size if shown else 1)
        found += [Part(shown, every[start : start + step]) for start in every[::step]]
    return found


def features(part: Part) -> dict[str, Any]:
    # Dask already runs a task on every core, so each call here takes one thread.
    shown, hands = part.shown, HOLDEM.combinations
    index = hr.DealIndex([2, shown] if shown else [2], game=GAME)
    boards = np.empty((1, 0), np.uint8)
    if shown:
        boards = hr.DealIndex([shown], game=GAME).cards(np.array(part.boards), threads=1)
    numbers, rows, strengths, by_range = [], [], [], []
    for board in boards:
        on_board = np.zeros(len(GAME.deck.cards), bool)
        on_board[board] = True
        free = np.flatnonzero(~(on_board[hands[:, 0]] | on_board[hands[:, 1]]))
        deals = np.empty((len(free), 2 + shown), np.uint8)
        deals[:, :2], deals[:, 2:] = hands[free], board
        classes, first = np.unique(index.index(deals, threads=1), return_index=True)
        beaten, tied, lost = HOLDEM.standings(RANGES, board, threads=1).swapaxes(0, 1)
        won, met = (beaten + tied / 2)[:, free[first]], (beaten + tied + lost)[:, free[first]]
        numbers.append(classes)
        rows.append(deals[first])
        strengths.append((won.sum(axis=0) / met.sum(axis=0)).astype(np.float32))
        by_range.append((won / met).T.astype(np.float32))
    found = {
        "number": np.concatenate(numbers),
        "strength": np.concatenate(strengths),
        "against_ranges": np.concatenate(by_range),
    }
    if shown < GAME.board:
        deals = np.concatenate(rows)
        found["histogram"] = hr.histograms(deals[:, :2], deals[:, 2:], game=GAME, threads=1)
    return found


def save(part: Part, folder: Path) -> int:
    found = features(part)
    np.savez(folder / f"board{part.shown}-{part.boards.start:06}.npz", **found)
    return len(found["number"])


if __name__ == "__main__":
    from dask.distributed import Client

    target = Path(sys.argv[1]).resolve()
    target.mkdir(exist_ok=True)
    with Client(*sys.argv[2:]) as client:
        print(f"{sum(client.gather(client.map(save, parts(), folder=target))):,} classes")
