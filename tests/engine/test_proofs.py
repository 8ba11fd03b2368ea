"""The kernel against the reference evaluator and against other libraries."""

from functools import cache
from itertools import chain, combinations, product
from random import Random

import numpy as np
import pokerkit
import pytest

import handrank as hr
from handrank.cards.deck import catalog
from handrank.rules.reference import Judge
from handrank.rules.sizes import board_sizes
from tests.support import GAMES, Reference


@cache
def all_hands(cards, size):
    return np.fromiter(chain.from_iterable(combinations(range(cards), size)), np.uint8).reshape(
        -1, size
    )


@cache
def reference_scores(name):
    """Every hand, and its place in the order of the reference's signatures."""
    game = hr.game(name)
    judge, size = Judge(game.deck, game.ranking), game.ranking.size
    if game.deck.copies == "unlimited":
        hands = np.array(list(product(catalog(game.deck).card, repeat=size)), np.uint8)
    else:
        hands = all_hands(len(game.deck.cards), size) + np.uint8(min(catalog(game.deck).card))
    faces, seen = catalog(game.deck).face, {}
    readings = (judge.read_dealt(hand, [faces[c] for c in hand]) for hand in map(bytes, hands))
    signatures = [seen.setdefault(reading.signature, reading.signature) for reading in readings]
    places = {signature: place for place, signature in enumerate(sorted(seen), 1)}
    return hands, np.array([places[signature] for signature in signatures])


@pytest.mark.parametrize(
    "name",
    ["digits", "dice", "three-card"]
    + [pytest.param(name, marks=pytest.mark.slow) for name in ("standard", "short-deck", "badugi")],
)
def test_every_hand_is_ordered_as_the_reference_orders_it(name, kernel_path):
    hands, expected = reference_scores(name)
    assert np.array_equal(hr.Evaluator(name).scores(hands), expected)


def phevaluator():
    return pytest.importorskip("phevaluator", reason="it has no wheel for some platforms")


@cache
def phevaluator_ranks():
    evaluate_cards = phevaluator().evaluate_cards
    return np.fromiter((evaluate_cards(*hand) for hand in combinations(range(52), 5)), int)


def test_every_standard_hand_is_ordered_as_phevaluator_orders_it(kernel_path):
    assert np.array_equal(hr.Evaluator().scores(all_hands(52, 5)), 7463 - phevaluator_ranks())


@pytest.mark.parametrize("cards", [6, 7])
def test_the_best_five_of_more_agree_with_phevaluator(cards, kernel_path):
    evaluator, evaluate_cards = hr.Evaluator(), phevaluator().evaluate_cards
    rows = evaluator.deal(40_001, cards, seed=cards)
    assert evaluator.scores(rows).tolist() == [7463 - evaluate_cards(*row) for row in rows.tolist()]


def test_omaha_agrees_with_phevaluator(kernel_path):
    evaluator, evaluate_omaha_cards = hr.Evaluator("omaha"), phevaluator().evaluate_omaha_cards
    rows = evaluator.deal(40_001, 9, seed=1)
    expected = [7463 - evaluate_omaha_cards(*row[4:], *row[:4]) for row in rows.tolist()]
    assert evaluator.scores(rows[:, :4], rows[:, 4:]).tolist() == expected


@cache
def reference_for(name):
    return Reference(hr.game(name))


@pytest.mark.parametrize("name", GAMES)
def test_random_deals_of_every_size_score_as_the_reference(name, kernel_path):
    evaluator, reference = hr.Evaluator(name), reference_for(name)
    game = evaluator.game
    for own, board in product(game.hole, board_sizes(game, game.hole[0]) or [0]):
        rows = evaluator.deal(70, own + board, seed=own)
        # Trying every card for three wild ones takes the reference too long.
        rows = rows[
            np.isin(rows, list(catalog(game.deck).wild_numbers)).sum(axis=1) < 2 + (own == 5)
        ]
        for index, half in enumerate(filter(None, (evaluator, evaluator.low))):
            scores = half.scores(rows[:, :own], rows[:, own:]).tolist()
            expected = [reference.signature(row[:own], row[own:], index) for row in rows.tolist()]
            assert [half._half.scale.signature(score) for score in scores] == expected


@pytest.mark.parametrize("name", ["deuces-wild", "joker", "razz", "deuce-to-seven", "short-deck"])
def test_seven_card_tables_give_the_best_five(name, kernel_path):
    evaluator = hr.Evaluator(name)
    rows = evaluator.deal(200_000, 7, seed=7)
    fives = [evaluator.scores(rows[:, places]) for places in combinations(range(7), 5)]
    assert np.array_equal(evaluator.scores(rows), np.max(fives, axis=0))


POKERKIT = {
    "standard": [pokerkit.StandardHighHand],
    "holdem": [pokerkit.StandardHighHand],
    "stud": [pokerkit.StandardHighHand],
    "short-deck": [pokerkit.ShortDeckHoldemHand],
    "omaha": [pokerkit.OmahaHoldemHand],
    "omaha-hi-lo": [pokerkit.OmahaHoldemHand, pokerkit.OmahaEightOrBetterLowHand],
    "stud-hi-lo": [pokerkit.StandardHighHand, pokerkit.EightOrBetterLowHand],
    "razz": [pokerkit.RegularLowHand],
    "deuce-to-seven": [pokerkit.StandardLowHand],
    "badugi": [pokerkit.BadugiHand],
}


@pytest.mark.parametrize("name", POKERKIT)
def test_random_showdowns_agree_with_pokerkit(name):
    game, random = hr.game(name), Random(name)
    own = game.hole[0]
    for _ in range(60):
        cards = list(map(str, random.sample(game.deck.cards, 3 * own + game.board)))
        hands = ["".join(cards[seat * own : (seat + 1) * own]) for seat in range(3)]
        board = "".join(cards[3 * own :])
        result = hr.showdown(hands, board, game=game)
        for kind, ours in zip(POKERKIT[name], (result.winners, result.low_winners), strict=False):
            made = [kind.from_game_or_none(hand, board) for hand in hands]
            if name == "deuce-to-seven" and any({*h[::2]} == {*"A2345"} for h in hands):
                continue  # pokerkit takes this for a straight
            best = max(filter(None, made), default=None)
            assert ours == tuple(seat for seat in range(3) if best and made[seat] == best)


@pytest.mark.parametrize("suited", [5, pytest.param(4, marks=pytest.mark.slow)])
def test_sixteen_ranks_and_six_suits_score_as_the_reference(suited, kernel_path):
    categories = [
        hr.Category("suited", hr.Suited(suited)),
        *hr.game("standard").ranking.categories[2:],
    ]
    game = hr.Game("large", hr.Deck(list(range(1, 17)), "abcdef"), hr.Ranking(categories), hole=7)
    evaluator, reference = hr.Evaluator(game), Reference(game)
    few_suits = [number for number in range(96) if number % 6 not in (0, 1, 4)]
    rows = np.concatenate(
        [evaluator.deal(50, 7, seed=1), evaluator.deal(50, 7, dead=few_suits, seed=2)]
    )
    signatures = map(evaluator._half.scale.signature, evaluator.scores(rows).tolist())
    assert list(signatures) == [reference.signature(row) for row in rows.tolist()]


def test_hands_of_seven_cards_score_as_the_reference(kernel_path):
    categories = [
        hr.Category("long run", hr.Run(7)),
        hr.Category("long flush", hr.Suited(7)),
        hr.Category("three pair", hr.Groups(2, 2, 2)),
        hr.Category("rest"),
    ]
    game = hr.Game("seven", hr.Deck("789TJQKA", "hs"), hr.Ranking(categories, size=7), hole=7)
    evaluator, reference = hr.Evaluator(game), Reference(game)
    hands = [list(hand) for hand in reference.draws(b"", 7)]
    signatures = map(
        evaluator._half.scale.signature, evaluator.scores(np.array(hands, np.uint8)).tolist()
    )
    assert list(signatures) == [reference.signature(hand) for hand in hands]
