"""Pays that a function of the hand gives, as a table by score."""

from collections.abc import Callable
from fractions import Fraction
from functools import lru_cache
from typing import Any

from handrank.analysis.hands import Hand, hand_of
from handrank.cards.deck import catalog
from handrank.display.progress import Progress
from handrank.engine.budget import check_work
from handrank.engine.engines import Engine, engine_for
from handrank.errors import LimitError
from handrank.kernel import native
from handrank.rules.game import Game, source_of
from handrank.rules.pays import MAX_PAY, exact_pay
from handrank.rules.ranking import is_positional
from handrank.rules.sizes import playing_size

PayFunction = Callable[[Hand], Any]

MAX_SCORES = 500_000
_NO_CARD = 255


def pays_by_score(game: Game, function: PayFunction) -> dict[int, int | Fraction]:
    """For the scores that occur. It is asked anew for each call, as it may have changed."""
    hands = _hand_of_each_score(engine_for(game))
    pays = {}
    with Progress("asking for the pays") as progress:
        for score, hand in hands.items():
            pays[score] = _pay_of(function, hand)
            if len(pays) % 1024 == 0:
                progress(len(pays) / len(hands))
    return pays


def _pay_of(function: PayFunction, hand: Hand) -> int | Fraction:
    try:
        pay = function(hand)
    except Exception as error:
        error.add_note(f"The function given as pays= raised this for the hand {hand}")
        raise
    # A test such as `hand.score > 100` pays 1 where it holds, even as one of NumPy's booleans.
    is_whole = isinstance(pay, int) or str(getattr(pay, "dtype", "")) == "bool"
    if is_whole and 0 <= pay <= MAX_PAY:
        return int(pay)
    advice = " (is `return` missing?)" if pay is None else ""
    return exact_pay(pay, f"pays, for the hand {hand}{advice}")


@lru_cache(maxsize=2)
def _hand_of_each_score(engine: Engine) -> dict[int, Hand]:
    game, scale = engine.game, engine.high
    if scale.top > MAX_SCORES:
        raise LimitError(
            f"pays: a function is asked about every score, and {source_of(game)} has "
            f"{scale.top:,}, where the limit is {MAX_SCORES:,}; give pays by category, or use "
            'rules with fewer scores, such as ties = "groups" and no suit_order'
        )
    size, ordered = playing_size(game), is_positional(game.ranking)
    deal = native.Deal(scale.scorer(size, 0, game.use_hole), None, [b""], b"", b"")
    check_work(deal.work(ordered), "finding a hand of each score", "give pays by category")
    wild = bytes(catalog(game.deck).wild_numbers)
    with Progress("finding a hand of each score") as progress:
        rows = native.hand_of_each_score(deal, ordered, wild, progress)
    hands = {}
    with Progress("reading a hand of each score") as progress:
        for score in range(1, scale.top + 1):
            if rows[score * size] != _NO_CARD:
                hands[score] = hand_of(engine, rows[score * size : (score + 1) * size], b"")
            if score % 1024 == 0:
                progress(score / scale.top)
    return hands
