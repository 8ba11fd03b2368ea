"""Brute force over the reference evaluator."""

import json
from collections import Counter
from fractions import Fraction
from functools import cache
from itertools import combinations, permutations, product
from pathlib import Path

from handrank.cards.deck import catalog
from handrank.rules.game_reader import built_in_names
from handrank.rules.ranking import is_positional, weakest_first
from handrank.rules.reference import Judge
from handrank.rules.sizes import rankings_of
from tests.random_rules import EvenRanks as EvenRanks
from tests.random_rules import random_game as random_game

ROOT = Path(__file__).parent.parent
GAMES = built_in_names()


def cases(name):
    return [json.loads(line) for line in (ROOT / "tests/data" / name).read_bytes().splitlines()]


class Reference:
    def __init__(self, game):
        self.game, self.deck = game, game.deck
        self.judges = [Judge(game.deck, ranking) for ranking in rankings_of(game)]
        self.ordered = any(is_positional(ranking) for ranking in rankings_of(game))
        self._best = cache(lambda half, cards: self.judges[half].best(cards).signature)

    def signature(self, own, board=b"", half=0):
        own, board, size = bytes(own), bytes(board), self.judges[half].ranking.size
        mine = self.game.use_hole
        if mine is None:
            choices = combinations(own + board, size)
        else:
            parts = product(combinations(own, mine), combinations(board, size - mine))
            choices = (a + b for a, b in parts)
        return max(self._best(half, bytes(c if self.ordered else sorted(c))) for c in choices)

    def category(self, signature):
        return weakest_first(self.game.ranking)[signature[0] - 1].name

    def stock(self, gone=b""):
        left = Counter(catalog(self.deck).supply)
        if not catalog(self.deck).unlimited:
            left.subtract(gone)
        return sorted(left.elements())

    def draws(self, gone, count, ordered=False):
        stock = self.stock(gone)
        if catalog(self.deck).unlimited:
            return map(bytes, product(stock, repeat=count))
        return map(bytes, (permutations if ordered else combinations)(stock, count))

    def deal(self, random, count):
        stock = self.stock()
        pick = random.choices if catalog(self.deck).unlimited else random.sample
        return bytes(pick(stock, k=count))

    def leaders(self, hands, board, half):
        signatures = [self.signature(hand, board, half) for hand in hands]
        return [seat for seat, s in enumerate(signatures) if s == max(signatures) != (0,)]

    def leads(self, hands, board):
        """Each half of the pot, paired with each seat that leads it."""
        halves = range(len(self.judges))
        return {(half, seat) for half in halves for seat in self.leaders(hands, board, half)}

    def shares(self, hands, board):
        halves = [self.leaders(hands, board, half) for half in range(len(self.judges))]
        halves = [won for won in halves if won]
        return [
            sum(Fraction(seat in won, len(won) * len(halves)) for won in halves)
            for seat in range(len(hands))
        ]

    def equity(self, hands, board, dead, own):
        """Each seat's mean share, and its chance of the whole pot, over every finished deal."""
        outcomes = Counter()

        def finish(done, parts, gone):
            if not parts:
                outcomes[tuple(self.shares(done[1:], done[0]))] += 1
                return
            known, size = parts[0]
            for drawn in self.draws(gone, size - len(known), self.ordered):
                finish([*done, known + drawn], parts[1:], gone + drawn)

        parts = [(board, self.game.board), *((hand, own) for hand in hands)]
        finish([], parts, b"".join(hands) + board + dead)
        seats, total = range(len(hands)), outcomes.total()
        return (
            [float(sum(shares[s] * n for shares, n in outcomes.items()) / total) for s in seats],
            [sum(n for shares, n in outcomes.items() if shares[s] == 1) / total for s in seats],
        )
