"""`equities` and `strengths`, each row against the single `equity` call."""

from math import isclose
from pathlib import Path
from random import Random
from typing import Any

import numpy as np
import pyarrow as pa

import handrank as hr
from fuzz.notation import random_range
from fuzz.support import any_game, attempt, little_work, mutate_text, sometimes, split_deal
from handrank.cards.deck import catalog
from handrank.rules.sizes import hole_sizes

Deal = list[str]  # the board, and then each hand


def rows(rng: Random, folder: Path) -> None:
    game = hr.game(any_game(rng, folder))
    deals = _deals(rng, game, rng.choice((2, 2, 3, 4)))
    boards, *seats = (_column(rng, list(cells)) for cells in zip(*deals, strict=True))
    if all(len(board.split()) == 1 for board, *_ in deals):
        boards = [[board] for board, *_ in deals]  # a column of single cards would be one board
    options: dict[str, Any] = {"game": game, "threads": rng.randint(1, 3)}
    against = rng.choice(("random", _some_hands(rng, game)))
    if hole_sizes(game)[0] <= 4:  # a range of more cards can take seconds to list
        against = sometimes(rng, 0.3, [random_range(rng)], against)
    active = [[rng.random() < 0.8 for _ in seats] for _ in deals]
    with little_work(5e7):
        shares = attempt(
            hr.equities, [deal[1:] for deal in deals], boards, active=active, **options
        )
        for row, (board, *hands) in enumerate(deals if shares is not None else ()):
            playing = np.flatnonzero(active[row])
            assert isclose(shares[row].sum(), min(1, len(playing))), shares[row]
            _compare(game, [hands[seat] for seat in playing], board, shares[row, playing])
        found = attempt(hr.strengths, seats[0], boards, against=against, **options)
        for row, (board, hand, *_) in enumerate(deals if found is not None else ()):
            _compare(game, [hand, against], board, found[row : row + 1])

        squares = attempt(hr.strengths, seats[0], boards, against=against, power=2, **options)
        assert squares is None or not ((squares < 0) | (squares > 1 + 1e-9)).any(), squares
        spread = attempt(hr.histograms, seats[0], boards, against=against, bins=7, **options)
        assert spread is None or not (abs(spread.sum(axis=1) - 1) > 1e-5).any(), spread
        _every_deal(rng, game, deals[0])

        damaged = [mutate_text(rng, deal[1]) for deal in deals]
        sampled = attempt(hr.strengths, damaged, boards, against=against, trials=33, **options)
        assert sampled is None or not ((sampled < 0) | (sampled > 1 + 1e-9)).any(), sampled


def _every_deal(rng: Random, game: hr.Game, deal: Deal) -> None:
    """The index, standings and payouts."""
    groups = [rng.randint(1, 3) for _ in range(rng.randint(1, 3))]
    if index := attempt(hr.DealIndex, groups, game=game):
        numbers = [rng.randrange(index.size) for _ in range(20)]
        assert index.index(index.cards(numbers)).tolist() == numbers
        attempt(index.index, [[rng.randrange(256) for _ in range(sum(groups))]])
    evaluator = hr.Evaluator(game)
    if hole_sizes(game)[0] <= 3 and len(game.deck.cards) <= 60:
        weights = [rng.choice((0, 1, 0.3, 1e-300, 1e200)) for _ in evaluator.combinations]
        found = attempt(evaluator.standings, weights, deal[0])
        assert found is None or (found >= 0).all()
    hands, board = split_deal(rng, game, rng.randint(1, 4))
    chips = [rng.choice((0, 1, 7, 100, 2**60)) for _ in hands]
    texts = [[" ".join(hand) for hand in hands]]
    paid = attempt(evaluator.payouts, texts, " ".join(board) or None, contributions=chips)
    assert paid is None or paid.sum() == sum(chips), (paid, chips)


def _deals(rng: Random, game: hr.Game, seats: int) -> list[Deal]:
    """Some are the one before with its suits renamed, since such rows may share an answer."""

    def part(cards: list[str], most_missing: int) -> str:
        return " ".join(cards[: len(cards) - rng.randint(0, most_missing)])

    deals = []
    for _ in range(rng.randint(1, 3)):
        hands, board = split_deal(rng, game, seats)
        texts = [part(hand, sometimes(rng, 0.4, [min(2, len(hand) - 1)], 0)) for hand in hands]
        deals.append([part(board, min(len(board), rng.choice((1, 2, 3)))), *texts])
        deals += [_renamed(rng, game, deals[-1]) for _ in range(rng.randint(0, 2))]
    return deals


def _renamed(rng: Random, game: hr.Game, deal: Deal) -> Deal:
    suits = game.deck.suits
    renamed = dict(zip(suits, rng.sample(suits, len(suits)), strict=True))
    names = {
        str(card): card.rank + renamed[card.suit]
        for card in catalog(game.deck).card.values()
        if card.suit in renamed
    }
    return [" ".join(names.get(card, card) for card in cell.split()) for cell in deal]


def _some_hands(rng: Random, game: hr.Game) -> Any:
    weights = {" ".join(split_deal(rng, game, 1)[0][0]): rng.choice((1, 0.3)) for _ in range(5)}
    return attempt(hr.Range, weights, game=game) or "random"


def _column(rng: Random, cells: list[str]) -> Any:
    return rng.choice((np.array, pa.array, lambda texts: pa.chunked_array([texts])))(cells)


def _compare(game: hr.Game, players: list[Any], board: str, found: Any) -> None:
    single = attempt(hr.equity, players, board or None, exact=True, game=game)
    for share, expected in zip(found, single.equity if single else (), strict=False):
        assert abs(share - expected) < 1e-9, (players, board, share, expected)
