"""Catches a ranking that leaves some hand with no category."""

from __future__ import annotations

from typing import TYPE_CHECKING

from handrank.cards.deck import catalog
from handrank.errors import HandrankError, key_error, located
from handrank.rules.sizes import rankings_of

if TYPE_CHECKING:
    from handrank.rules.game import Game


def no_category(cards: str, section: str) -> HandrankError:
    return key_error(
        f"{section}.categories",
        f"the hand {cards} has no category; "
        'end the list with one that takes any hand, such as { name = "high card" }',
    )


def check_coverage(game: Game) -> None:
    """Tries a few hands, so that the usual slip shows at once. Compiling tries them all."""
    deck = game.deck
    naturals = [number for number in catalog(deck).card if number not in catalog(deck).wild_numbers]
    for section, ranking in zip(("ranking", "low"), rankings_of(game), strict=False):
        if any(not category._parts for category in ranking.categories):
            continue
        # Imported here, because few rules get this far and a command must start quickly.
        from random import Random

        from handrank.rules.reference import Judge

        spare = ranking.size if catalog(deck).unlimited else 1
        stock = [n for n in naturals for _ in range(catalog(deck).supply[n] * spare)]
        judge, random = Judge(deck, ranking), Random(0)
        for _ in range(100 if len(stock) >= ranking.size else 0):
            cards = bytes(random.sample(stock, ranking.size))
            if judge.best(cards) is None:
                error = no_category(catalog(deck).write(cards), section)
                raise located(error, game._source) if game._source else error
