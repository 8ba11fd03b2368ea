"""Random input, made afresh for each run."""

from collections.abc import Iterator
from pathlib import Path
from random import Random

import numpy as np

import handrank as hr
from handrank.cards.deck import catalog
from handrank.rules.sizes import hole_sizes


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


def sheet(rows: int) -> Iterator[bytes]:
    yield b"id,table,first hand,second hand,note\r\n"
    number = 0
    for text in deal_text("standard", rows, '_ _ _ _ _,_ _ _ _ _,"late, and tired"\r\n'):
        lines = text.splitlines(keepends=True)
        yield b"".join(
            b"%d,table %d,%b" % (n, n % 90, line) for n, line in enumerate(lines, number)
        )
        number += len(lines)


def ragged_deals(count: int) -> Iterator[tuple[list[str], list[str]]]:
    """Hold'em at ten seats, of which 2 to 8 are filled, with a board of 3 to 5 cards."""
    rng, deck = Random(), [str(card) for card in hr.game("holdem").deck.cards]
    for _ in range(count):
        hands, seats = [""] * 10, rng.sample(range(10), rng.randint(2, 8))
        cards = rng.sample(deck, 2 * len(seats) + rng.randint(3, 5))
        for seat in seats:
            hands[seat] = f"{cards.pop()} {cards.pop()}"
        yield hands, cards
