"""Brute force over the reference evaluator, and random rules to hold the kernel to it."""

import json
from collections import Counter
from fractions import Fraction
from functools import cache
from itertools import combinations, permutations, product
from pathlib import Path

import handrank as hr
from handrank.cards.deck import catalog
from handrank.rules.game import rankings_of
from handrank.rules.ranking import is_positional, weakest_first
from handrank.rules.reference import Judge
from handrank.rules.rule_file import built_in_names

ROOT = Path(__file__).parent.parent
GAMES = built_in_names()


def cases(name):
    return [json.loads(line) for line in (ROOT / "tests/data" / name).read_text().splitlines()]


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

    def shares(self, hands, board):
        halves = []
        for half in range(len(self.judges)):
            signatures = [self.signature(hand, board, half) for hand in hands]
            if max(signatures) != (0,):
                halves.append([s == max(signatures) for s in signatures])
        return [
            sum(Fraction(won[seat], sum(won) * len(halves)) for won in halves)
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


class EvenRanks(hr.RankPattern):
    def matches(self, ranks):
        return all(ord(rank[-1]) % 2 == 0 for rank in ranks)


class EndsInFirstSuit(hr.CardPattern):
    def matches(self, cards):
        return sum(card.suit in ("c", "") for card in cards) % 2 == 1 and cards[-1].rank != "3"


def _random_pattern(random, size):
    def shape():
        span = random.choice([size, size, random.randint(1, size)])
        groups = random.choice(
            [g for g in ([1], [2], [3], [2, 2], [3, 2], [2, 1], [4]) if sum(g) <= size]
        )
        return random.choice(
            [hr.Groups(*groups), hr.Groups(*groups), hr.Run(span), hr.Suited(span), hr.Suited(size)]
            + [hr.Unlike(span), hr.Among("3", "4"), EvenRanks(), EndsInFirstSuit()]
            * (random.random() < 0.3)
        )

    return shape() & shape() if random.random() < 0.25 else shape()


def _random_ranking(random, size, **keys):
    categories = [
        hr.Category(f"kind {n}", _random_pattern(random, size)) for n in range(random.randint(1, 5))
    ]
    return hr.Ranking(
        [*categories, hr.Category("rest")],
        size=size,
        wheel=random.random() < 0.5,
        ties=random.choice(["groups"] * 5 + ["right-to-left", "left-to-right"]),
        wins=random.choice(["high"] * 4 + ["low", "low-ranks"]),
        ace_low=random.random() < 0.2,
        kickers=random.random() < 0.85,
        **keys,
    )


def random_game(random):
    """Small enough for brute force."""
    while True:
        ranks, suits = random.randint(2, 6), random.choice([0, 1, 2, 2, 3, 3, 4, 4, 5])
        copies = random.choice([1, 1, 1, 1, 2, "unlimited"])
        jokers = random.choice([0, 0, 0, 0, 1, 1 if copies == "unlimited" else 2])
        size = random.choice([1, 2, 3, 3, 3, 4, 4, 5])
        board = random.choice([0, 0, 1, 2, 3])
        hole = max(1, size - board + random.randint(0, 2))
        cards = ranks * max(1, suits) * (2 if copies == 2 else 1) + jokers
        if cards > (6 if copies == "unlimited" else 18) or hole + board > 6:
            continue
        if copies != "unlimited" and cards < 2 * hole + board + 1:
            continue
        deck = hr.Deck(
            "234567"[:ranks], "cdhsx"[:suits], copies, jokers, ["2"] * (random.random() < 0.15)
        )
        uses = [n for n in range(1, min(hole, size) + 1) if size - n <= board]
        low = (
            _random_ranking(random, size, qualifier=deck.ranks[-2])
            if random.random() < 0.2
            else None
        )
        use_hole = random.choice(uses) if board and random.random() < 0.4 else None
        return hr.Game(
            "random",
            deck,
            _random_ranking(random, size),
            hole=hole,
            board=board,
            use_hole=use_hole,
            low=low,
        )
