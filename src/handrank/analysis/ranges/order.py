"""The order behind `15%`: starting hands by their equity against three random ones.

It is a promise: nothing here may change what a game's order is.
"""

import os
from collections import defaultdict
from contextlib import suppress
from functools import lru_cache
from hashlib import blake2b
from itertools import accumulate

from handrank.analysis.ranges.patterns import HandPattern, Numbering, numbering
from handrank.cards.catalog import RANKS
from handrank.cards.deck import catalog
from handrank.compiler import cache
from handrank.display.progress import Progress
from handrank.engine.budget import thread_count
from handrank.engine.engines import engine_for
from handrank.errors import RangeError
from handrank.kernel import native
from handrank.rules.game import Game, rankings_of
from handrank.rules.ranking import written_in_python
from handrank.rules.rule_file import choose_game

HOLDEM = """
AA KK QQ JJ TT AKs 99 AQs AKo AJs KQs 88 ATs AQo KJs KTs QJs AJo KQo QTs A9s 77 ATo JTs KJo A8s K9s
QJo A7s KTo Q9s A5s 66 A6s QTo J9s A9o T9s A4s K8s JTo K7s A8o A3s Q8s K9o A2s K6s J8s T8s A7o 55
Q9o 98s K5s Q7s J9o A5o T9o A6o K4s K8o Q6s J7s T7s A4o 97s K3s 87s Q5s K7o 44 Q8o A3o K2s J8o Q4s
T8o J6s K6o A2o T6s 98o 76s 86s 96s Q3s J5s K5o Q7o Q2s J4s 33 65s J7o T7o K4o 75s T5s Q6o J3s 95s
87o 85s 97o T4s K3o J2s 54s Q5o 64s T3s 22 K2o 74s 76o T2s Q4o J6o 84s 94s 86o T6o 96o 53s 93s Q3o
J5o 63s 43s 92s 73s 65o Q2o J4o 83s 75o 52s 85o 82s T5o 95o J3o 62s 54o 42s T4o J2o 72s 64o T3o 32s
74o 84o T2o 94o 53o 93o 63o 43o 92o 73o 83o 52o 82o 42o 62o 72o 32o
"""
_SEATS, _TRIALS, _SEED = 4, 10_000_000, 0
_DIGEST = 16


def best_hands(game: Game, first: float, last: float) -> list[HandPattern]:
    """The whole classes from one per cent of all hands to another, each to the nearest count."""
    order, totals = _order_with_totals(game)
    start, end = (
        min(range(len(totals)), key=lambda n: abs(100 * totals[n] - share * totals[-1]))
        for share in (first, last)
    )
    return order[start:end]


@lru_cache(maxsize=24)
def _order_with_totals(game: Game) -> tuple[list[HandPattern], list[float]]:
    deck = numbering(game.deck)
    if _rules(game) == _rules(choose_game("holdem")):
        order = [
            HandPattern((), (RANKS.index(name[0]), RANKS.index(name[1])), name[2:])
            for name in HOLDEM.split()
        ]
    else:
        order = _kept_order(game)
    sizes = (deck.hands(2, [pattern]).mass(deck.supply, deck.unlimited) for pattern in order)
    return order, [0, *accumulate(sizes)]


def _rules(game: Game) -> tuple[object, ...]:
    return game.deck, game.ranking, game.low, game.board, game.use_hole


def _class_of(deck: Numbering, hand: bytes) -> HandPattern:
    high, low = map(deck.rank_of, hand)
    suited = hand[0] % deck.suits == hand[1] % deck.suits and high != deck.joker_rank
    shape = "" if high == low or not deck.deck.suits else "s" if suited else "o"
    return HandPattern((), (high, low), shape)


def derive_order(game: Game) -> list[HandPattern]:
    """Deals four random hands, and lets each count for its class."""
    deck = numbering(game.deck)
    if not deck.unlimited and catalog(game.deck).size < 2 * _SEATS + game.board:
        raise RangeError(
            f"hands are ordered against three others, and {game.name} cannot deal four"
        )
    deal = native.Deal(*engine_for(game).scorers(2, game.board), [b""] * _SEATS, b"", b"")
    tracked = [deck.hands(2, [HandPattern()])] * _SEATS
    with Progress("ordering the starting hands") as progress:
        contest = native.Contest(deal, [None] * _SEATS)
        shares = contest.sample(_TRIALS, _SEED, tracked, thread_count(None), progress)
    sums: dict[HandPattern, list[int]] = defaultdict(lambda: [0, 0])
    for cards, equities in shares.by_hand:
        for at, equity in enumerate(memoryview(equities).cast("d")):
            hand = cards[2 * at : 2 * at + 2]
            first, second = (deck.supply[card] for card in hand)
            ways = 2 * first * second if hand[0] != hand[1] else first * (first - 1) or 1
            # Whole numbers add up alike in every version of Python.
            total = sums[_class_of(deck, hand)]
            total[0] += ways * round(equity * 2**40)
            total[1] += ways
    return sorted(_classes(deck), key=lambda c: (sums[c][0] // max(sums[c][1], 1), c), reverse=True)


def _classes(deck: Numbering) -> list[HandPattern]:
    hands = deck.hands(2, [HandPattern()])
    return sorted({_class_of(deck, hands.cards(at, at + 1)) for at in range(len(hands))})


def _kept_order(game: Game) -> list[HandPattern]:
    """From the cache if it is there and whole. The file is each class's place, and a seal."""
    if any(map(written_in_python, rankings_of(game))):
        return derive_order(game)
    classes = _classes(numbering(game.deck))
    key = blake2b(repr(_rules(game)).encode(), digest_size=_DIGEST)
    name = key.hexdigest() + ".order"

    def sealed(body: bytes) -> bytes:
        return blake2b(body, digest_size=_DIGEST, key=key.digest()).digest() + body

    with suppress(OSError, ValueError), open(os.path.join(cache.folder(), name), "rb") as file:
        kept = file.read(_DIGEST + 8 * len(classes))
        if kept == sealed(kept[_DIGEST:]):
            return [classes[int(place)] for place in kept[_DIGEST:].split()]
    order = derive_order(game)
    with suppress(OSError, ValueError):
        os.makedirs(cache.folder(), exist_ok=True)
        with open(os.path.join(cache.folder(), name), "wb") as new_file:
            new_file.write(sealed(b" ".join(b"%d" % classes.index(c) for c in order)))
    return order
