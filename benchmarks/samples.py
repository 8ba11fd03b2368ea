"""Random input, made afresh for each run."""

from collections.abc import Iterator
from pathlib import Path

import numpy as np

import handrank as hr
from handrank.cards.deck import catalog
from handrank.rules.game import hole_sizes


def deal_text(game: str, count: int, template: str, upper: bool = False) -> Iterator[bytes]:
    """Lines like `template`, with a random card of one deal at each underscore."""
    evaluator = hr.Evaluator(game)
    names = {n: str(card) for n, card in catalog(evaluator.game.deck).card.items()}
    width = len(next(iter(names.values())))
    spelled = np.zeros((256, width), np.uint8)
    for number, name in names.items():
        spelled[number] = list((name.upper() if upper else name).encode())
    line = np.frombuffer(template.replace("_", "_" * width).encode(), np.uint8)
    places = np.flatnonzero(line == ord("_"))
    for start in range(0, count, 500_000):
        cards = evaluator.deal(min(500_000, count - start), len(places) // width)
        lines = np.tile(line, (len(cards), 1))
        lines[:, places] = spelled[cards].reshape(len(cards), -1)
        yield lines.tobytes()


def write(path: Path, chunks: Iterator[bytes]) -> Path:
    with path.open("wb") as file:
        file.writelines(chunks)
    return path


def two_hands(count: int) -> Iterator[bytes]:
    return deal_text("standard", count, " ".join("_" * 10) + "\n", upper=True)


def usual_line(game: str) -> str:
    """Two hands, as each game's deals are usually written."""
    rules = hr.game(game)
    own = hole_sizes(rules)[0]
    if rules.board:
        return f"{'_' * own} {'_' * own} / {' '.join('_' * rules.board)}\n"
    return " ".join("_" * 2 * own if rules.deck.suits else ["_" * own] * 2) + "\n"
