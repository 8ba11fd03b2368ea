"""Every method that the planner could choose, against the definition, on each back end.

The definition is itself held to the reference evaluator, here and in test_random_rules.py.
"""

from collections import Counter
from dataclasses import replace
from functools import cache
from random import Random

import numpy as np
import pytest

import handrank as hr
from handrank.cards.deck import catalog
from handrank.engine.engines import engine_for
from tests.random_rules import full_size_game, random_game, varied_game
from tests.support import GAMES, Reference

QUICK_SEEDS = range(60)


@cache
def small_game(seed):
    return (varied_game if seed % 3 else random_game)(Random(seed))


def scores_by(scale, plan, rows):
    scorer, out = scale.scorer_by(plan), np.empty(len(rows), np.int32)
    scorer.make_tables()
    assert scorer.score_array(rows[:, : plan.own], rows[:, plan.own :], out, 1) == -1
    assert [scorer.score(row.tobytes()) for row in rows[:40]] == out[:40].tolist()
    return out


def sizes_of(game):
    cards = catalog(game.deck)
    yield game.hole[0], game.board, game.use_hole
    for spare in (0, 2):
        if cards.unlimited or game.ranking.size + spare <= cards.size:
            yield game.ranking.size + spare, 0, None


def check_every_method(game, sizes, count, most_entries=10**9):
    scale, evaluator = engine_for(game).high, hr.Evaluator(game)
    for own, board, use_own in sizes:
        rows = evaluator.deal(count, own + board, seed=own)
        *plans, definition = scale.planner.every_plan(own, board, use_own)
        expected = scores_by(scale, definition, rows)
        for plan in plans:
            if plan.entries + sum(look.entries for look in plan.looks) <= most_entries:
                assert np.array_equal(scores_by(scale, plan, rows), expected), plan.method


@pytest.mark.parametrize(
    "seed", [*QUICK_SEEDS, *(pytest.param(s, marks=pytest.mark.slow) for s in range(60, 400))]
)
def test_every_method_agrees_on_small_random_rules(seed, kernel_path):
    game = small_game(seed)
    check_every_method(game, sizes_of(game), 700, most_entries=300_000)


def test_the_random_rules_reach_every_method_and_stage():
    reached = Counter()
    for game in map(small_game, QUICK_SEEDS):
        for size in sizes_of(game):
            for plan in engine_for(game).high.planner.every_plan(*size):
                reached[plan.method] += 1
                reached["cover"] += bool(plan.inner)
                reached[plan.method, "helps"] += bool(plan.looks) and plan.groups_only_help
                reached[plan.method, "hurts"] += bool(plan.looks) and not plan.groups_only_help
                reached[plan.method, "position"] += plan.tie_break == "position"
    wanted = ["ordered", "unordered", "sums", "split", "subsets", "cover"]
    wanted += [("sums", "helps"), ("sums", "hurts"), ("sums", "position"), ("split", "helps")]
    assert [name for name in wanted if not reached[name]] == []


@pytest.mark.parametrize("name", GAMES)
def test_every_method_agrees_on_the_built_in_games(name, kernel_path):
    game = hr.game(name)
    check_every_method(game, [(game.hole[0], game.board, game.use_hole)], 5_000, 400_000)


@pytest.mark.slow
@pytest.mark.parametrize("cards", range(8, 14))
def test_wide_rows_score_as_their_best_five(cards, kernel_path):
    check_every_method(hr.game("standard"), [(cards, 0, None)], 3_000)


@pytest.mark.slow
@pytest.mark.parametrize("base", ["holdem", "omaha"])
@pytest.mark.parametrize("seed", range(6))
def test_every_method_agrees_on_random_rules_for_a_whole_deck(seed, base, kernel_path):
    keys = Random(seed).sample(["wilds", "kicker", "suits", "gap", "wrap", "counts", "wild_as"], 2)
    game = full_size_game(Random(seed), keys, base)
    check_every_method(game, [(game.hole[0], game.board, game.use_hole)], 20_000, 600_000)


@pytest.mark.parametrize("wild", [{"jokers": 2}, {"wild": ["2"]}, {"wild": ["Jh", "Js"]}])
def test_omaha_with_wild_cards_scores_as_the_reference(wild, kernel_path):
    game = replace(hr.game("omaha"), deck=hr.Deck(**wild), ranking=hr.game("joker").ranking)
    check_every_method(game, [(4, 5, 2)], 20_000)
    evaluator, reference = hr.Evaluator(game), Reference(game)
    rows = evaluator.deal(600, 9, seed=1)
    scores = evaluator.scores(rows[:, :4], rows[:, 4:])
    one_wild = np.isin(rows, list(catalog(game.deck).wild_numbers)).sum(axis=1) == 1
    for row, score in zip(rows[one_wild][:3].tolist(), scores[one_wild].tolist(), strict=False):
        assert engine_for(game).high.signature(score) == reference.signature(row[:4], row[4:])


@pytest.mark.parametrize("seed", range(20))
def test_every_method_refuses_just_the_rows_that_the_deck_cannot_deal(seed, kernel_path):
    game, random = small_game(seed), np.random.default_rng(seed)
    scale, cards, size = engine_for(game).high, catalog(game.deck), game.ranking.size
    for plan in scale.planner.every_plan(size):
        scorer = scale.scorer_by(plan)
        scorer.make_tables()
        for _ in range(10):
            rows, at = hr.Evaluator(game).deal(600, size, seed=seed), int(random.integers(600))
            rows[at] = random.choice([*rows[at], random.integers(256)], size)
            supply = {n: size if cards.unlimited else c for n, c in cards.supply.items()}
            bad = bool(Counter(rows[at].tolist()) - Counter(supply))
            assert scorer.score_array(rows, None, np.empty(600, np.int32), 1) == (at if bad else -1)
