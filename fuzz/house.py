"""Games against the house: odd rules, the edge, and single choices."""

from fractions import Fraction
from pathlib import Path
from random import Random
from typing import Any
from unittest.mock import patch

import handrank as hr
from fuzz.support import ODD_NUMBERS, attempt, draw, little_work, small_game, sometimes
from handrank.analysis.house import plan, solving
from handrank.cards.deck import catalog
from handrank.rules.house import dealer_hole, in_view, name_of, player_hole
from handrank.rules.rule_file import game_from_text

_NETS = (-1, 0, 1, 1, 2, 500, 1.5, "4/3", 10**12)
_ODD = (*ODD_NUMBERS, Fraction(1, 10**9 + 7), float("nan"), "1/0", "", "win", True, [], {}, [{}])


def _rules(rng: Random, game: hr.Game) -> dict[str, Any]:
    names = [category.name for category in game.ranking.categories]

    def odd(usual: Any) -> Any:
        return sometimes(rng, 0.01, _ODD, usual)

    def some(**values: Any) -> Any:
        return odd({key: odd(value) for key, value in values.items() if rng.random() < 0.5})

    def pay() -> Any:
        return some(**{name: rng.choice(_NETS) for name in (*names, "*")})

    def lowest() -> str:
        return rng.choice((*names, catalog(game.deck).write(draw(rng, game, game.ranking.size))))

    def settled() -> Any:
        return rng.choice(("win", "lose", *_NETS))

    def choices() -> list[Any]:
        more = some(bet={rng.choice("ab"): odd(2)}, last=rng.random() < 0.5, needs=lowest())
        bet = {"name": "bet", **more} if isinstance(more, dict) else more
        return [bet, {"name": odd("check")}, odd("fold")]

    hole = rng.randint(1, 4)
    wagers = {
        name: some(
            stake=1, win=pay(), lose=pay(), bonus=pay(), tie=settled(), unqualified=settled()
        )
        for name in "ab"
    }
    dealer = rng.random() < 0.8 and some(hole=hole, qualifier=lowest())
    count = rng.randint(0, 3)
    boards = sorted(rng.randint(0, game.board) for _ in range(count))
    seen = sorted(rng.randint(0, hole if dealer else 0) // 2 for _ in range(count))
    rounds = [
        {"board": odd(board), "dealer": odd(shown), "choices": odd(choices())}
        for board, shown in zip(boards, seen, strict=True)
    ]
    return {"dealer": dealer, "wagers": odd(wagers), "rounds": odd(rounds), "low": False}


def _ask_about_a_deal(rng: Random, game: hr.Game) -> None:
    own, write = player_hole(game), catalog(game.deck).write
    cards = draw(rng, game, own + game.board + dealer_hole(game) + 1)
    number = rng.randrange(len(game.rounds))
    board, seen = in_view(game.rounds[number])
    found = hr.choices(
        write(cards[:own]),
        write(cards[own : own + board]),
        game=game,
        dealer=write(cards[own + game.board :][:seen]),
        after=[name_of(rng.choice(round_["choices"])) for round_ in game.rounds[:number]],
        dead=write(cards[-1:]) if rng.random() < 0.3 else None,
    )
    assert max(choice.value for choice in found) == found[0].value, "the best is not the first"


def house(rng: Random, folder: Path) -> None:
    base = hr.game(small_game(rng, folder))
    game = base.with_rules(**_rules(rng, base))
    assert game_from_text(game.to_toml()).rounds == game.rounds, "the rounds do not read back"
    with little_work(3e7), patch.object(solving, "MAX_BYTES", 50_000_000):
        if game.rounds:
            attempt(_ask_about_a_deal, rng, game)
        found = hr.edge(game, threads=rng.randint(1, 3))
        str(found)
        tallied = sum(net * chance for net, chance in found.probabilities.items())
        assert tallied == found.mean, "the two passes differ"
        with patch.multiple(plan, SHARED_TABLES=0, OWN_TABLES=0):
            assert hr.edge(game).mean == found.mean, "storing a stage changes the edge"
