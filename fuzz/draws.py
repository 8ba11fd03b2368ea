"""Holds and the return of a pay table."""

from dataclasses import replace
from fractions import Fraction
from pathlib import Path
from random import Random
from unittest.mock import patch

import handrank as hr
from fuzz.support import ODD_NUMBERS, attempt, draw, small_game, sometimes
from handrank.analysis.draws import size
from handrank.cards.deck import catalog
from handrank.rules.sizes import hole_sizes

_PAYS = (0, 0, 1, 2, 9, 800, 1.5, "4/3")
_ODD_PAYS = (*ODD_NUMBERS, Fraction(10**12, 10**9 + 7), 1 / 3, float("nan"), "1/0", "", None)


def _game_with_no_board(rng: Random, folder: Path) -> hr.Game:
    game = hr.game(small_game(rng, folder))
    deck = game.deck
    if deck.suits and rng.random() < 0.3:
        card = str(rng.choice(deck.cards))
        change = (
            {"counts": {card: rng.choice((0, 2, 3))}} if rng.random() < 0.5 else {"wild": [card]}
        )
        deck = attempt(replace, deck, **change) or deck
    draws = rng.choice((0, 1, 1, 2, 3) if catalog(deck).unlimited else (0, 1, 1, 1))
    hole = game.ranking.size + (rng.random() < 0.2)
    return replace(game, deck=deck, hole=hole, board=0, use_hole=None, draws=draws)


def draws(rng: Random, folder: Path) -> None:
    game = _game_with_no_board(rng, folder)
    names = [category.name for category in game.ranking.categories]
    table = {name: sometimes(rng, 0.05, _ODD_PAYS, rng.choice(_PAYS)) for name in names}
    pays = rng.choice((table, table, None))
    own = hole_sizes(game)[0]
    dealt = draw(rng, game, own + rng.choice((0, 0, 1, 3, 20)))
    cards = [str(catalog(game.deck).card[number]) for number in dealt]
    threads = rng.randint(1, 3)
    with patch.object(size, "MAX_BYTES", 2_000_000):
        str(attempt(hr.holds, cards[:own], pays=pays, dead=cards[own:], game=game))
        found = hr.holds(cards[:own], pays=pays, game=game)
        for hold in found:
            assert sum(hold.probabilities.values()) == 1, "a hold's chances are short"
            assert hold.value <= found[0].value, "the best hold is not the first"
        kept = hr.best_holds(
            [dealt[:own]] * rng.choice((1, 513)), pays=pays, threads=threads, game=game
        )
        assert kept[-1].tolist() == found[0]._data()["kept"], "best_holds and holds differ"
        result = hr.payback(pays=table, threads=threads, game=game)
        str(result)
        assert sum(result.probabilities.values()) == 1, "a pay table's chances are short"
        as_dealt = hr.payback(pays=table, game=replace(game, draws=0))
        assert result.mean >= as_dealt.mean, "a draw lowers the return"
