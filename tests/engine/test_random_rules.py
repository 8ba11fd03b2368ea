"""Random small rule sets, held to a brute force over the reference evaluator."""

from collections import Counter
from dataclasses import replace
from math import comb
from random import Random

import numpy as np
import pytest

import handrank as hr
from handrank.cards.deck import catalog
from handrank.compiler.size import class_count
from handrank.engine.engines import engine_for
from handrank.kernel import native
from handrank.rules.ranking import is_positional
from handrank.rules.words import describe, what_decides
from tests.random_rules import KEYS, random_game, varied_game
from tests.support import Reference

MOST_READINGS = 10_000


def seeds(key, quick, total):
    slow = [pytest.mark.slow]
    return [pytest.param(key, seed, marks=slow * (seed >= quick)) for seed in range(total)]


pytestmark = pytest.mark.parametrize(
    ("key", "seed"), [*seeds(None, 25, 100), *(case for key in KEYS for case in seeds(key, 3, 10))]
)


@pytest.fixture
def setting(key, seed):
    random = Random(f"{key} {seed}" if key else seed)
    game = varied_game(random, key) if key else random_game(random)
    print(game)  # shown if the test fails
    return random, game, Reference(game), catalog(game.deck).write


def affordable(random, deck, hands):
    """All the hands, or a sample where their wild cards would keep the reference too long."""
    cards = catalog(deck)
    faces = len(deck.ranks) * cards.suit_count
    wilds = (sum(card in cards.wild_numbers for card in hand) for hand in hands)
    readings = sum(comb(faces + count - 1, count) for count in wilds)
    return random.sample(hands, min(len(hands), 1 + len(hands) * MOST_READINGS // readings))


def test_scores_number_the_references_outcomes_with_no_gaps(setting):
    random, game, reference, _ = setting
    engine = engine_for(game)
    for scale in filter(None, (engine.high, engine.low)):
        every = sorted(set(reference.draws(b"", scale.ranking.size, is_positional(scale.ranking))))
        hands = affordable(random, game.deck, every)
        signatures = [scale.judge.best(hand).signature for hand in hands]
        scale_order = [(0,), *sorted(set(signatures) - {(0,)})]
        if len(hands) == len(every):
            assert [scale.signature(score) for score in range(scale.top + 1)] == scale_order
            # The estimate leaves out the order dealt, and how many cards were wild.
            counts_wilds = any(matcher.wild_counts for matcher in scale.judge.matchers)
            if not counts_wilds and not is_positional(scale.ranking):
                assert class_count(scale.judge) >= scale.top
        scorer = scale.scorer(scale.ranking.size)
        assert [scale.signature(scorer.score(hand)) for hand in hands] == signatures


def test_rows_score_as_the_reference_on_both_paths(setting):
    random, game, reference, write = setting
    own, evaluator = game.hole[0], hr.Evaluator(game)
    deals = [reference.deal(random, own + game.board) for _ in range(100)]
    rows = np.array([list(deal) for deal in deals], np.uint8)
    for index, half in enumerate(filter(None, (evaluator, evaluator.low))):
        scale = (engine_for(game).high, engine_for(game).low)[index]
        expected = [reference.signature(deal[:own], deal[own:], index) for deal in deals]
        for portable in (True, False):
            native.force_portable(portable)
            scores = half.scores(rows[:, :own], rows[:, own:])
            assert [scale.signature(score) for score in scores.tolist()] == expected
    for deal in deals[:10]:
        hand = hr.evaluate(write(deal[:own]), write(deal[own:]), game=game)
        assert hand.signature == reference.signature(deal[:own], deal[own:])
        assert hand.description == evaluator.describe(hand.score)


def test_census_and_completion_match_brute_force(setting):
    random, game, reference, write = setting
    own, deal = game.hole[0], reference.deal(random, game.hole[0] + game.board + 1)
    held = deal[: random.randint(max(0, own - 3), own)]
    board, dead = deal[own:-1], deal[-1:]

    outcomes = [
        reference.signature(held + drawn, board)
        for drawn in reference.draws(held + board + dead, own - len(held), reference.ordered)
    ]
    for complete, extreme in ((hr.best_hand, max), (hr.worst_hand, min)):
        hand = complete(write(held), write(board), dead=write(dead), game=game)
        assert hand.signature == extreme(outcomes)
        cards = bytes(catalog(game.deck).number[card] for card in hand.hole)
        assert cards.startswith(held)
        assert catalog(game.deck).unlimited or not Counter(cards) - Counter(
            reference.stock(board + dead)
        )

    shown = board[: max(0, len(board) - 2)]
    missing = [own - len(held), len(board) - len(shown)]
    if game.use_hole is None:
        missing = [sum(missing), 0]
    signatures = [
        reference.signature(held + mine, shown + rest)
        for mine in reference.draws(held + shown + dead, missing[0])
        for rest in reference.draws(held + shown + dead + mine, missing[1])
    ]
    census = hr.census(holding=write(held), board=write(shown), dead=write(dead), game=game)
    assert +Counter(census.counts) == Counter(map(reference.category, signatures))
    assert census.total == len(signatures)
    assert reference.ordered or census.distinct == len(set(signatures))


def test_equity_matches_brute_force_and_sampling_agrees(setting):
    random, game, reference, write = setting
    own, deal = game.hole[0], reference.deal(random, 2 * game.hole[0] + game.board + 1)
    parts = [deal[:own], deal[own : 2 * own], deal[2 * own : -1]]
    for _ in range(3):
        index = random.randrange(3)
        parts[index] = parts[index][:-1]
    *hands, board = parts
    equity, win = reference.equity(hands, board, deal[-1:], own)
    question = ([write(hand) or "random" for hand in hands], write(board))
    exact = hr.equity(*question, dead=write(deal[-1:]), game=game, exact=True)
    assert exact.equity == pytest.approx(equity, abs=1e-12)
    assert exact.win == pytest.approx(win, abs=1e-12)
    sampled = hr.equity(*question, dead=write(deal[-1:]), game=game, trials=40_000, seed=1)
    assert sampled.equity[0] == pytest.approx(equity[0], abs=5 * sampled.stderr[0] + 1e-9)


def test_a_showdown_pays_and_explains_as_the_reference(setting):
    random, game, reference, write = setting
    own, judge = game.hole[0], reference.judges[0]
    for _ in range(8):
        deal = reference.deal(random, 2 * own + game.board)
        hands, board = [deal[:own], deal[own : 2 * own]], deal[2 * own :]
        result = hr.showdown(list(map(write, hands)), write(board), game=game)
        assert list(result.shares) == pytest.approx(reference.shares(hands, board))
        signatures = [reference.signature(hand, board) for hand in hands]
        assert [hand.signature for hand in result.hands] == signatures
        best, other = sorted(signatures, reverse=True)
        why = describe(judge, best) if best == other else what_decides(judge, best, other)
        assert why in result.explanation


def test_outs_are_the_cards_that_the_reference_says_improve_a_standing(setting):
    random, game, reference, write = setting
    own = game.hole[0]
    game = replace(game, board=max(game.board + 1, 2))
    reference = Reference(game)
    if len(reference.stock()) < 2 * own + game.board and game.deck.copies != "unlimited":
        pytest.skip("the deck is too small for a board")
    deal = reference.deal(random, 2 * own + game.board - 1)
    hands, board = [deal[:own], deal[own : 2 * own]], deal[2 * own :]
    found = hr.outs(list(map(write, hands)), write(board), game=game)
    before = reference.leads(hands, board)
    for seat in range(2):
        wins, ties = set(), set()
        for card in set(reference.stock(deal)):
            after = reference.leads(hands, board + bytes([card]))
            if {s for _, s in after} == {seat} != {s for _, s in before}:
                wins.add(catalog(game.deck).card[card])
            elif seat in {s for _, s in after - before}:
                ties.add(catalog(game.deck).card[card])
        assert (set(found.wins[seat]), set(found.ties[seat])) == (wins, ties)
