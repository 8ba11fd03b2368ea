"""The vector stage that numbers a row by its ranks, on decks at and around its limits.

It takes a deck whose card numbers, less their low bits, stay below sixteen.
"""

import numpy as np
import pytest

import handrank as hr
from handrank.engine.engines import engine_for
from tests.engine.test_methods import check_every_method

LETTERS = "abcdefghijklmnopq"
DECKS = {
    "fifteen faces": hr.Deck(LETTERS[:15], [], "unlimited"),
    "sixteen faces": hr.Deck(LETTERS[:16], [], "unlimited"),
    "seventeen faces": hr.Deck(LETTERS, [], 2),
    "two suits": hr.Deck(LETTERS[:16], "xy"),
    "three suits": hr.Deck(LETTERS[:5], "xyz"),
    "eight suits": hr.Deck(LETTERS[:6], "stuvwxyz"),
    "only high ranks": hr.Deck("9TJQKA"),
    "missing ranks": hr.Deck("357JA", jokers=1),
    "a wild rank": hr.Deck("23456", wild=["4"]),
    "one wild card": hr.Deck("2345", wild=["3h"]),
    "uneven copies": hr.Deck("23456", counts={"2c": 0, "6s": 3}),
}
CATEGORIES = [
    hr.Category("three", hr.Groups(3)),
    hr.Category("run", hr.Run(3)),
    hr.Category("pair", hr.Groups(2)),
    hr.Category("rest"),
]
# Own cards, the board, and how many own cards must play.
SIZES = [*((own, 0, None) for own in range(3, 8)), (3, 3, 1), (4, 5, 2)]


def game_of(name):
    deck = DECKS[name]
    flush = [hr.Category("flush", hr.Suited(3))] if deck.suits else []
    return hr.Game(name, deck, hr.Ranking(flush + CATEGORIES, size=3), hole=3)


@pytest.mark.parametrize("name", DECKS)
def test_rows_score_as_the_definition_says(name, kernel_path):
    check_every_method(game_of(name), SIZES, 700, most_entries=200_000)


@pytest.mark.parametrize("name", DECKS)
def test_rows_of_any_bytes_are_refused_at_the_first(name, kernel_path):
    game, random = game_of(name), np.random.default_rng(0)
    for own, board, use_own in SIZES:
        scorer = engine_for(game).high.scorer(own, board, use_own)
        scorer.make_tables()
        rows = hr.Evaluator(game).deal(2_000, own + board, seed=own)
        rows[300:] = random.integers(256, size=rows[300:].shape)
        rows[300, -1] = 254
        scores = np.empty(len(rows), np.int32)
        assert scorer.score_array(rows[:, :own], rows[:, own:], scores, 1) == 300
