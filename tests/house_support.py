"""Small random games against the house, and a plain brute force that reads their rules as data."""

from collections import Counter
from fractions import Fraction
from functools import cache
from itertools import combinations, product
from math import comb
from random import Random

import handrank as hr
from handrank.cards.deck import catalog
from handrank.cards.reading import read_cards
from handrank.rules.ranking import weakest_first
from tests.support import Reference


class BruteForce:
    """Deals every card by the reference evaluator, with no symmetry and no sweep.

    A result is a Counter from (net, all that is staked) to its chance.
    """

    def __init__(self, game, dead=()):
        self.game, self.dead = game, tuple(dead)
        self.deck = catalog(game.deck)
        self.names = [category.name for category in weakest_first(game.ranking)]
        self.reference = Reference(game)
        self.signature = cache(self.reference.signature)
        self.dealer_hole = None if game.dealer is None else game.dealer.get("hole", game.hole[0])
        self.showdowns = cache(self._showdowns)
        self.play = cache(self._play)
        self.deals = cache(self._deals)
        self.whole_deck = BruteForce(game) if dead else self

    def _deals(self, count, gone):
        """Each set of so many more cards, with its chance."""
        if self.deck.unlimited:
            dealt = product(self.deck.supply, repeat=count)
        else:
            left = Counter(self.deck.supply) - Counter(gone + self.dead)
            dealt = combinations(left.elements(), count)
        counts = Counter(tuple(sorted(cards)) for cards in dealt)
        return [(cards, Fraction(ways, counts.total())) for cards, ways in counts.items()]

    def more(self, count, *gone):
        return self.deals(count, tuple(sorted(sum(gone, ()))))

    def reaches(self, signature, lowest):
        if lowest in self.names:
            return signature[0] > self.names.index(lowest)
        cards = read_cards(self.game.deck, lowest)
        return signature >= self.reference._best(0, bytes(sorted(cards)))

    def makes(self, own, board, lowest):
        missing = self.game.ranking.size - (self.game.use_hole or len(own)) - len(board)
        return all(
            self.reaches(self.signature(own, tuple(sorted(board + more))), lowest)
            for more, _ in self.whole_deck.more(max(0, missing), own, board)
        )

    def _showdowns(self, own, board, seen):
        """From (category, how the hands compare, whether the dealer qualifies) to its chance."""
        found = Counter()
        for more, chance in self.more(self.game.board - len(board), own, board, seen):
            full = tuple(sorted(board + more))
            mine = self.signature(own, full)
            category = self.names[mine[0] - 1]
            if self.dealer_hole is None:
                found[category, "win", True] += chance
                continue
            qualifier = self.game.dealer.get("qualifier")
            for hidden, share in self.more(self.dealer_hole - len(seen), own, full, seen):
                theirs = self.signature(tuple(sorted(seen + hidden)), full)
                compared = "win" if mine > theirs else "tie" if mine == theirs else "lose"
                qualifies = qualifier is None or self.reaches(theirs, qualifier)
                found[category, compared, qualifies] += chance * share
        return found

    def settle(self, own, board, seen, stakes):
        result = Counter()
        for (category, compared, qualifies), chance in self.showdowns(own, board, seen).items():
            net = 0
            for wager, stake in zip(self.game.wagers.values(), stakes, strict=True):
                if not qualifies and "unqualified" in wager:
                    how = wager["unqualified"]
                else:
                    how = wager.get("tie", 0) if compared == "tie" else compared
                if how in ("win", "lose"):
                    how = _pay(wager.get(how), category, 1 if how == "win" else -1)
                net += stake * (how + _pay(wager.get("bonus"), category, 0))
            result[net, sum(stakes)] += chance
        return result

    def options(self, number, own, board, seen, stakes):
        """From the name of each choice that is open in this round to its result."""
        found = {}
        for choice in self.game.rounds[number]["choices"]:
            if choice == "fold":
                found["fold"] = Counter({(-sum(stakes), sum(stakes)): Fraction(1)})
            elif "needs" not in choice or self.makes(own, board, choice["needs"]):
                following = len(self.game.rounds) if choice.get("last") else number + 1
                raised = self.raised(stakes, choice)
                found[choice["name"]] = self.play(following, own, board, seen, raised)
        return found

    def raised(self, stakes, choice):
        held = zip(self.game.wagers, stakes, strict=True)
        return tuple(stake + choice.get("bet", {}).get(name, 0) for name, stake in held)

    def views(self, number, own, board, seen):
        """What this round may show, with its chance."""
        round_ = self.game.rounds[number]
        for more, chance in self.more(round_.get("board", 0) - len(board), own, board, seen):
            wanted = round_.get("dealer", 0) - len(seen)
            for shown, share in self.more(wanted, own, board, more, seen):
                yield tuple(sorted(board + more)), tuple(sorted(seen + shown)), chance * share

    def _play(self, number, own, board, seen, stakes):
        if number == len(self.game.rounds):
            return self.settle(own, board, seen, stakes)
        result = Counter()
        for later_board, later_seen, chance in self.views(number, own, board, seen):
            options = self.options(number, own, later_board, later_seen, stakes)
            for outcome, share in max(options.values(), key=mean).items():
                result[outcome] += chance * share
        return result

    @property
    def first_stakes(self):
        return tuple(wager.get("stake", 0) for wager in self.game.wagers.values())

    def whole_game(self):
        result = Counter()
        for own, chance in self.more(self.game.hole[0]):
            for outcome, share in self.play(0, own, (), (), self.first_stakes).items():
                result[outcome] += chance * share
        return result


def _pay(pay, category, default):
    if isinstance(pay, dict):
        return pay.get(category, pay.get("*", default))
    return default if pay is None else pay


def mean(result):
    return sum(net * chance for (net, _), chance in result.items())


def chances(result):
    found = Counter()
    for (net, _), chance in result.items():
        found[net] += chance
    return dict(found)


def random_house_game(seed, most_deals=6000):
    """One whose brute force goes through about so many deals at most."""
    rng = Random(seed)
    while True:
        try:
            game = _random_cards(rng)
            game = game.with_rules(**_random_table(rng, game))
        except hr.RuleError:
            continue
        if most_deals / 20 < _deals(game) <= most_deals:
            return game


def _deals(game):
    deck, deals = catalog(game.deck), 1
    left = deck.size
    dealer = 0 if game.dealer is None else game.dealer.get("hole", game.hole[0])
    for count in (game.hole[0], game.board, dealer):
        multisets = comb(len(deck.supply) + count - 1, count)
        deals *= multisets if deck.unlimited else min(multisets, comb(left, count))
        left -= count
    return deals * max(1, len(game.rounds))


def _random_cards(rng):
    size = rng.choice((1, 2, 2, 3, 3))
    suits = rng.choice(("", "hs", "hs", "dhs", "cdhs", "cdhs", "cdhsx"))
    ranks = "9TJQKA"[-rng.randint(2, 5 if len(suits) < 3 else 3) :]
    deck = hr.Deck(
        ranks=ranks,
        suits=suits,
        copies=rng.choice((1, 1, 1, 1, 2, "unlimited") if suits else (2, 3, "unlimited")),
        jokers=rng.choice((0, 0, 0, 1, 2)),
        wild=ranks[: int(rng.random() < 0.15)],
        counts={f"A{suits[0]}": rng.choice((0, 2))} if suits and rng.random() < 0.15 else {},
    )
    patterns = [hr.Groups(size), hr.Run(size), hr.Groups(2)] if size > 1 else [hr.Among("A")]
    if suits:
        patterns += [hr.Suited(size), hr.Suited(size), hr.InSuits(suits[0])]
    chosen = rng.sample(patterns, rng.randint(1, min(3, len(patterns))))
    categories = [hr.Category(f"kind {n}", pattern) for n, pattern in enumerate(chosen)]
    ranking = hr.Ranking(
        [*categories, hr.Category("rest")],
        size=size,
        wins=rng.choice(("high", "high", "high", "low")),
        kickers=rng.random() < 0.8,
    )
    board = rng.choice((0, 0, 1, 2, 2, 3, 3))
    hole = max(size - board, rng.choice((1, 1, 2, 2, 3)))
    use_hole = rng.randint(1, min(hole, size)) if board and rng.random() < 0.25 else None
    return hr.Game("random", deck, ranking, hole=hole, board=board, use_hole=use_hole)


def _random_table(rng, game):
    names = [category.name for category in game.ranking.categories]

    def number():
        return rng.choice((-2, -1, 0, 1, 1, 2, 5, 1.5, "4/3"))

    def table():
        return {name: number() for name in (*names, "*") if rng.random() < 0.6}

    def some(**makers):
        return {key: make() for key, make in makers.items() if rng.random() < 0.45}

    def lowest():
        cards = [card for card in game.deck.cards if card.rank not in game.deck.wild]
        hand = rng.choices(cards, k=game.ranking.size)
        return rng.choice((rng.choice(names), " ".join(map(str, hand))))

    def settlement():
        return rng.choice(("win", "lose", 0, number()))

    dealer = rng.random() < 0.8 and some(hole=lambda: rng.randint(1, 3), qualifier=lowest)
    wagers = {}
    for name in ("ante", "play", "side")[: rng.randint(1, 3)]:
        wagers[name] = some(win=rng.choice((number, table, table)), bonus=table)
        wagers[name]["stake"] = rng.choice((1, 1, 0.5) if name == "ante" else (0, 0, 1))
        if dealer is not False:
            lose = rng.choice((lambda: -1, number, table))
            wagers[name] |= some(lose=lose, tie=settlement, unqualified=settlement)
    dealt = 0 if dealer is False else dealer.get("hole", game.hole[0])
    count = rng.choice((0, 1, 1, 2, 2, 3, 3))
    boards = sorted(rng.randint(0, game.board) for _ in range(count))
    seen = sorted(rng.choice((0, rng.randint(0, dealt))) for _ in range(count))
    rounds = []
    for board, shown in zip(boards, seen, strict=True):
        choices = [
            {"name": f"bet {n}", "bet": {rng.choice(list(wagers)): rng.choice((0, 1, 2, 0.5))}}
            | some(last=lambda: rng.random() < 0.6, needs=lowest)
            for n in range(rng.randint(1, 2))
        ]
        choices += rng.choice((["fold"], [{"name": "check"}], ["fold", {"name": "check"}]))
        rng.shuffle(choices)
        rounds.append({"board": board, "dealer": shown, "choices": choices})
    return {"dealer": dealer, "wagers": wagers, "rounds": rounds}
