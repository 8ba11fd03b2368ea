"""Draws rules at random. The benchmarks use it too, so it needs no pytest."""

from contextlib import suppress
from dataclasses import replace
from functools import reduce
from operator import or_

import handrank as hr
from handrank.cards.deck import catalog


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
    """Small enough for brute force, with an even deck and no suit named by a stock pattern."""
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


class NotAllOneRank(hr.RankPattern):
    """Its tie-break has no fixed length, and goes against the ranks."""

    def matches(self, ranks):
        return ranks[0] != ranks[-1] or len(ranks) < 3

    def tie_break(self, ranks):
        return tuple(-ord(rank[-1]) for rank in dict.fromkeys(ranks[1:]))


class FirstSuitCounts(hr.CardPattern):
    def matches(self, cards):
        return cards[0].suit != "d"

    def tie_break(self, cards):
        return (sum(card.suit == "c" for card in cards), 10**12 * ord(cards[0].rank[-1]))


def _some(random, names, most=3):
    return random.sample(list(names), random.randint(1, min(most, len(names))))


def _cards(random, deck):
    return _some(random, [str(card) for card in hr.Deck(deck.ranks, deck.suits).cards])


def _with_deck(game, **keys):
    return replace(game, deck=replace(game.deck, **keys))


def _with_ranking(random, game, change):
    """`change` gives keys for the ranking, or for the low half if there is one."""
    half = "low" if game.low and random.random() < 0.4 else "ranking"
    ranking = getattr(game, half)
    return replace(game, **{half: replace(ranking, **change(ranking))})


def _with_pattern(random, game, draw, alone=0.25):
    """Adds a category: the pattern drawn, alone or joined to one that the ranking has."""

    def change(ranking):
        categories, pattern = list(ranking.categories), draw(ranking.size)
        at = random.randrange(len(categories))
        if categories[at].pattern and random.random() > alone:
            pattern = categories[at].pattern & pattern
        categories.insert(random.randint(0, at), hr.Category(f"new {len(categories)}", pattern))
        return {"categories": categories}

    return _with_ranking(random, game, change)


def _with_wild(random, game):
    if catalog(game.deck).wild_numbers:
        return game
    return random.choice([_with_deck(game, jokers=1), _with_deck(game, wild=game.deck.ranks[:1])])


def _with_runs(random, game, **keys):
    def change(ranking):
        run = hr.Run(random.randint(min(2, ranking.size), ranking.size))
        first = hr.Category(f"run {len(ranking.categories)}", run)
        return {"categories": [first, *ranking.categories], **keys}

    return _with_ranking(random, game, change)


def _wilds(random, game):
    counts = _some(random, [0, 1, 2], 2)
    return _with_pattern(random, _with_wild(random, game), lambda _: hr.Wilds(*counts))


def _kicker(random, game):
    kicker = hr.Kicker(*_some(random, game.deck.ranks))
    picker = random.choice([hr.Groups, hr.Groups, hr.Run, hr.Suited, hr.Unlike])
    return _with_pattern(
        random, game, lambda size: picker(random.randint(1, max(1, size - 1))) & kicker, alone=0.8
    )


def _suits(random, game):
    suits = _some(random, game.deck.suits or "c", 2)
    return _with_pattern(random, game, lambda _: hr.InSuits(*suits))


def _gap(random, game):
    def run(size):
        return hr.Run(random.randint(min(2, size), size), gap=random.choice([1, 1, 2]))

    return _with_pattern(random, game, run, alone=0.7)


def _wheel(random, game):
    return _with_runs(random, game, wheel=random.choice(["second", "highest"]))


def _wrap(random, game):
    return _with_runs(random, game, wrap=True, wheel=random.choice([True, True, "second"]))


def _suit_order(random, game):
    order = random.sample(game.deck.suits, len(game.deck.suits)) or ["c"]
    return _with_ranking(random, game, lambda _: {"suit_order": order})


def _wild_cards(random, game):
    return _with_deck(game, wild=[*game.deck.wild, *_cards(random, game.deck)[:2]])


def _wild_as(random, game):
    return _with_deck(_with_wild(random, game), wild_as=_some(random, game.deck.ranks, 2))


def _counts(random, game):
    copies = [0] if game.deck.copies == "unlimited" else [0, 0, 1, 2, 2, 3]
    return _with_deck(game, counts={c: random.choice(copies) for c in _cards(random, game.deck)})


def _tie_break(random, game):
    kinds = [NotAllOneRank, FirstSuitCounts][: 1 if len(game.deck.cards) > 30 else 2]
    return _with_pattern(random, game, lambda _: random.choice(kinds)(), alone=0.6)


def _any(random, game):
    """Alternatives of one shape or of several, some with ranks, suits or Python in them."""
    deck = game.deck

    def option(size, picker):
        extras = [
            hr.Among(*_some(random, deck.ranks)),
            hr.InSuits(*_some(random, deck.suits or "c", 2)),
            random.choice([picker, picker, has_low_first, NotAllOneRank()]),
        ]
        extra = random.choice(extras)
        return random.choice([picker & extra, picker & extra, picker, extras[1]])

    def either(size):
        kinds = [hr.Groups, hr.Groups, hr.Run, hr.Suited, hr.Unlike]
        pickers = [random.choice(kinds)(random.randint(1, size)) for _ in range(2)]
        options = [option(size, random.choice(pickers)) for _ in range(random.randint(2, 3))]
        return reduce(or_, options)

    return _with_pattern(random, game, either, alone=0.7)


def has_low_first(ranks):
    return ranks[0] in "23"


def _first(random, game):
    return replace(game, first=random.randint(1, min(game.hole)))


KEYS = {
    "wilds": _wilds,
    "kicker": _kicker,
    "suits": _suits,
    "gap": _gap,
    "wheel": _wheel,
    "wrap": _wrap,
    "suit_order": _suit_order,
    "wild": _wild_cards,
    "wild_as": _wild_as,
    "counts": _counts,
    "tie_break": _tie_break,
    "any": _any,
    "first": _first,
}


def with_keys(random, game, keys):
    """The game with a random use of each of these `KEYS`. Raises where that has no meaning."""
    for key in keys:
        game = KEYS[key](random, game)
    return game


def _drawn_keys(random, first):
    return [first or random.choice(list(KEYS)), *random.sample(list(KEYS), random.randint(0, 3))]


def varied_game(random, key=None):
    """A game small enough for brute force that uses one to four of `KEYS`, `key` among them."""
    keys = _drawn_keys(random, key)
    while True:
        with suppress(hr.RuleError):
            game = with_keys(random, random_game(random), keys)
            cards = catalog(game.deck)
            if cards.unlimited or 2 * game.hole[0] + game.board < cards.size <= 20:
                return game


def full_size_game(random, keys=None, base="standard"):
    """A built-in game with these `KEYS`, or with one to four drawn at random."""
    keys = keys or _drawn_keys(random, None)
    while True:
        with suppress(hr.RuleError):
            return with_keys(random, replace(hr.game(base), name="random"), keys)
