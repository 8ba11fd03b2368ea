"""Each way to find the equity of two ranges, under rules that make the suits unlike."""

from collections import Counter, defaultdict
from contextlib import suppress
from dataclasses import replace
from functools import cache
from itertools import product
from random import Random

import pytest

import handrank as hr
from handrank.analysis.equity.by_hand import unpacked
from handrank.analysis.equity.methods import ExactPlan
from handrank.analysis.equity.sampling import sample
from handrank.analysis.players import read_open_deal
from handrank.cards.deck import catalog
from tests.random_rules import varied_game
from tests.support import Reference


def two_card_game(random, key):
    while True:
        game = varied_game(random, key)
        with suppress(hr.RuleError):
            game = replace(game, hole=2, board=max(game.ranking.size - 2, random.randint(1, 3)))
            if Reference(game).ordered or not 9 <= catalog(game.deck).size <= 12:
                continue
            return game


def random_range(random, game):
    """By ranks it treats the suits alike, which tempts a method to rename them."""
    cards = catalog(game.deck)
    by_ranks, weights = random.random() < 0.7, defaultdict(lambda: random.choice([0, 0.25, 1, 1]))
    hands = {bytes(sorted(hand, reverse=True)) for hand in Reference(game).draws(b"", 2)}
    found = {
        hand: weights[tuple(cards.face[card][0] for card in hand) if by_ranks else hand]
        for hand in sorted(hands)
    }
    return {hand: weight for hand, weight in found.items() if weight}


def plain_equity(game, ranges, board, dead):
    """The first seat's equity, and that with each hand."""
    reference, won, seen = Reference(game), Counter(), Counter()
    reference.signature = cache(reference.signature)
    for drawn, boards in Counter(reference.draws(board + dead, game.board - len(board))).items():
        left = Counter(reference.stock(board + dead + drawn))
        for first, second in product(*ranges):
            weight = boards * ranges[0][first] * ranges[1][second]
            weight *= len(set(first)) * len(set(second))
            cards = first + second
            for at, card in enumerate(cards):
                taken = 0 if catalog(game.deck).unlimited else cards[:at].count(card)
                weight *= max(0, left[card] - taken)
            if weight:
                won[first] += weight * reference.shares([first, second], board + drawn)[0]
                seen[first] += weight
    return won.total() / seen.total(), {hand: won[hand] / seen[hand] for hand in seen}


def check_methods(random, key):
    game = two_card_game(random, key)
    shown = max(0, game.board - random.choice([1, 1, 2]))
    known = Reference(game).deal(random, shown + random.randint(0, 1))
    board, dead = known[:shown], known[shown:]
    ranges = [random_range(random, game) for _ in range(2)]
    write = catalog(game.deck).write
    players = [{write(hand): weight for hand, weight in hands.items()} for hands in ranges]
    deal = read_open_deal(players, write(board), write(dead), game)
    equity, by_hand = plain_equity(game, ranges, board, dead)
    for method in ["matchups"] if game.low else ["matchups", "sweep"]:
        shares = ExactPlan(method, 0, deal.contest()).solve(None)
        assert shares.seats[0][0] == pytest.approx(equity)
        assert dict(unpacked(shares.by_hand[0], 2)) == pytest.approx(by_hand)
    shares = sample(deal, 100_000, 1, None)
    assert shares.seats[0][0] == pytest.approx(equity, abs=0.007)


@pytest.mark.parametrize("seed", [1, 2])
@pytest.mark.parametrize("key", ["counts", "wild", "suits", "suit_order", "wild_as", "tie_break"])
def test_every_method_matches_a_plain_enumeration(key, seed, kernel_path):
    check_methods(Random(f"{key} {seed} {kernel_path}"), key)
