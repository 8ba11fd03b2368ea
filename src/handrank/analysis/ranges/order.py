"""The order behind `15%`: starting hands by their equity against three random ones.

It is a promise: nothing here may change what a game's order is.
"""

from collections import defaultdict
from contextlib import suppress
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
from handrank.rules.game import Game, cache_by_game
from handrank.rules.ranking import written_in_python
from handrank.rules.rule_file import choose_game
from handrank.rules.sizes import rankings_of

# From samples: neighbours whose equities agree to about four places may stand either way.
HOLDEM = """
AA KK QQ JJ TT AKs 99 AQs AKo AJs KQs 88 ATs AQo KJs QJs KTs AJo KQo A9s QTs 77 ATo JTs KJo A8s K9s
QJo A7s KTo Q9s A5s 66 QTo A6s J9s A9o A4s T9s K8s JTo A3s K7s A8o Q8s K9o A2s J8s K6s 55 T8s A7o
98s Q9o K5s A5o J9o Q7s T9o K4s A6o A4o K8o J7s Q6s T7s K3s 97s 87s A3o 44 Q5s K7o K2s Q8o Q4s J8o
A2o T8o K6o J6s 76s T6s 98o 86s Q3s 96s J5s K5o Q2s J4s 33 Q7o 65s K4o 75s J7o J3s T5s T7o 85s Q6o
87o 95s 97o K3o T4s J2s 54s Q5o 64s T3s K2o 22 74s Q4o T2s 84s 76o J6o 94s 86o T6o 53s 96o 93s Q3o
J5o 63s 43s 92s Q2o 73s J4o 65o 83s 75o 52s 82s 85o T5o J3o 95o 42s 54o 62s T4o J2o 72s 64o 32s T3o
74o 84o T2o 94o 53o 93o 63o 43o 92o 73o 83o 52o 82o 42o 62o 72o 32o
"""
_SEATS, _TRIALS, _SEED = 4, 10_000_000, 0
_CACHE_FORMAT = 2  # raise it when a ranking is corrected, so that its order is derived again


def best_hands(game: Game, first: float, last: float) -> list[HandPattern]:
    """The whole classes from one per cent of all hands to another, each to the nearest count."""
    order, totals = _order_with_totals(game)
    start, end = (
        min(range(len(totals)), key=lambda n: abs(100 * totals[n] - share * totals[-1]))
        for share in (first, last)
    )
    return order[start:end]


@cache_by_game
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
    """From the cache if it is there and whole. The file is each class's place."""
    if any(map(written_in_python, rankings_of(game))):
        return derive_order(game)
    classes = _classes(numbering(game.deck))
    name = (
        blake2b(repr((_CACHE_FORMAT, _rules(game))).encode(), digest_size=16).hexdigest() + ".order"
    )
    if kept := cache.read_sealed(name):
        with suppress(ValueError):
            return [classes[int(place)] for place in kept.split()]
    order = derive_order(game)
    cache.write_sealed(name, b" ".join(b"%d" % classes.index(c) for c in order))
    return order
