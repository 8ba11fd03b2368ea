"""All that an exported evaluator knows of its game. Written out, it is the JSON format.

Users' ports read that format, so no field may go or change its meaning: see docs/export.md. It has
no nulls, no lists of lists and no keys that vary, because some engines' JSON readers take none.
"""

from bisect import bisect_right
from collections.abc import Iterator
from functools import cache
from itertools import chain, islice, product, zip_longest
from typing import Any

import numpy as np

from handrank import __version__
from handrank.cards.deck import Deck, catalog
from handrank.cards.spelling import is_mark
from handrank.display.progress import Progress
from handrank.engine.automaton import Rows, card_tables
from handrank.engine.engines import engine_for
from handrank.engine.evaluator import Evaluator
from handrank.engine.scale import Scale
from handrank.errors import DealError
from handrank.rules.game import Game
from handrank.rules.ranking import is_positional, weakest_first
from handrank.rules.reference import NO_LOW, Signature
from handrank.rules.sizes import MAX_CARDS, check_deal_size, check_scorable
from handrank.rules.words import describe, ranks_and_suits

FORMAT = 1
TEST_DEALS = 200
ORIGIN = f"Written by handrank {__version__}"
TERMS = "You may use, change and ship this file freely, in any product. It has no warranty."

Fields = dict[str, Any]

_UNLIMITED = -1
_TRIED_OF_EACH_SIZE = 500


def document(game: Game) -> Fields:
    """All but the test deals."""
    tables = card_tables(game)  # first, as it may refuse the game
    engine = engine_for(game)
    rankings = [_ranking(engine.high, tables[0], is_low=False)]
    if engine.low:
        rankings.append(_ranking(engine.low, tables[1], is_low=True))
    return {
        "format": FORMAT,
        "about": f"{ORIGIN} from the rules of this game. {TERMS}",
        "game": game.name,
        "cards": _cards(game.deck),
        "separators": _separators(),
        "run_together": catalog(game.deck).spelling.run_together,
        "sizes": list(_sizes(game)),
        "use_hole": game.use_hole or 0,
        "separate_decks": game.separate_decks,
        "rankings": rankings,
    }


def _cards(deck: Deck) -> list[Fields]:
    cards = catalog(deck)
    fields: list[Fields] = [
        {"name": "", "copies": 0, "wild": False, "spellings": []}
        for _ in range(max(cards.card) + 1)
    ]
    for number, card in cards.card.items():
        copies = _UNLIMITED if cards.unlimited else cards.supply[number]
        fields[number].update(name=str(card), copies=copies, wild=number in cards.wild_numbers)
    for spelling, number in cards.spelling.numbers.items():
        fields[number]["spellings"].append(spelling)
    return fields


@cache
def _separators() -> str:
    return "".join(filter(is_mark, map(chr, range(0x10000))))


def _sizes(game: Game) -> Iterator[Fields]:
    for own, board in product(range(1, MAX_CARDS + 1), range(game.board + 1)):
        try:
            check_scorable(game, own, board)
        except DealError:
            continue
        showdown = True
        try:
            check_deal_size(game, own, board)
        except DealError:
            showdown = False
        yield {"own": own, "board": board, "showdown": showdown}


def _ranking(scale: Scale, table: Rows, is_low: bool) -> Fields:
    categories = [
        (band.start, category.name)
        for strength, category in enumerate(weakest_first(scale.ranking), 1)
        if (band := scale.band(strength))
    ]
    no_low = [(0, describe(scale.judge, NO_LOW))] if is_low else []
    return {
        "size": scale.ranking.size,
        "top": scale.top,
        "states": len(table),
        "categories": _labels(no_low + categories),
        "descriptions": _labels(no_low + list(_descriptions(scale))),
        # Neighbouring rows are much alike, so their differences compress to a third of the size.
        "deltas": np.diff(table, axis=0, prepend=np.int32(0)),
    }


def _labels(runs: list[tuple[int, str]]) -> Fields:
    return {"firsts": [first for first, _ in runs], "texts": [text for _, text in runs]}


def _descriptions(scale: Scale) -> Iterator[tuple[int, str]]:
    """The first score of each run of scores that have the same words, and those words.

    There may be millions of scores. Words tell neither suits nor the order dealt, so few are made.
    """

    def without_suits(score: int) -> Signature:
        signature = scale.signature(score)
        return (signature[0], *ranks_and_suits(scale.judge, signature)[0])

    known: dict[Signature, str] = {}
    score, last = 1, None
    with Progress("describing the scores") as progress:
        while score <= scale.top:
            ranks = without_suits(score)
            key = (ranks[0], *sorted(ranks[1:])) if is_positional(scale.ranking) else ranks
            if key not in known:
                known[key] = describe(scale.judge, scale.signature(score))
                progress(score / scale.top)
            if known[key] != last:
                last = known[key]
                yield score, last
            if scale.ranking.suit_order:
                score = bisect_right(range(scale.top + 1), ranks, lo=score, key=without_suits)
            else:
                score += 1


def sample_deals(game: Game) -> list[Fields]:
    """Deals with the library's own scores, spread over the sizes and the categories."""
    high, cards = Evaluator(game), catalog(game.deck)
    halves = [high, high.low] if high.low else [high]
    piles: dict[tuple[int, ...], list[Fields]] = {}  # by the place of the size, and the categories
    for place, size in enumerate(_sizes(game)):
        own, count = size["own"], size["own"] + size["board"]
        if count > cards.size and not cards.unlimited:
            continue
        rows = high.deal(_TRIED_OF_EACH_SIZE, count, seed=place)
        board = rows[:, own:] if size["board"] else None
        scores = [half.scores(rows[:, :own], board, threads=1) for half in halves]
        categories = [half.categories(its) for half, its in zip(halves, scores, strict=True)]
        columns = (rows, np.transpose(scores), np.transpose(categories))
        for row, its_scores, its_categories in zip(*(c.tolist() for c in columns), strict=True):
            deal = {"own": row[:own], "board": row[own:], "scores": its_scores}
            piles.setdefault((place, *its_categories), []).append(deal)
    by_size: dict[int, list[list[Fields]]] = {}
    for key, pile in sorted(piles.items(), reverse=True):
        by_size.setdefault(key[0], []).append(pile)
    return list(islice(_in_turn([list(_in_turn(its)) for its in by_size.values()]), TEST_DEALS))


def _in_turn(piles: list[list[Fields]]) -> Iterator[Fields]:
    """The first of each pile, then the second of each, and so on."""
    return filter(None, chain.from_iterable(zip_longest(*piles)))
