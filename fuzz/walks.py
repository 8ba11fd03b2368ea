"""Census, completion, equity and outs."""

from pathlib import Path
from random import Random

import handrank as hr
from fuzz.notation import random_range
from fuzz.support import any_game, attempt, little_work, sometimes, split_deal
from handrank.rules.ranking import is_positional


def walks(rng: Random, folder: Path) -> None:
    game = hr.game(any_game(rng, folder))
    (spare, *hands), board = split_deal(rng, game, 1 + sometimes(rng, 0.3, range(1, 12), 2))

    def part(cards: list[str]) -> str:
        return " ".join(cards[: max(0, len(cards) - rng.choice((0, 0, 0, 1, 1, 2, 3, 13)))])

    shown, dead = part(board) or None, rng.choice((None, part(spare)))
    players = [part(hand) or "random" for hand in hands]
    if len(spare) == 2:
        players = [sometimes(rng, 0.3, [random_range(rng)], player) for player in players]
    with little_work(2e7):
        cards = sometimes(rng, 0.3, range(15), None)
        census = attempt(
            hr.census, cards=cards, holding=part(hands[0]), board=shown, dead=dead, game=game
        )
        str(census)
        assert not census or sum(census.counts.values()) == census.total, "a census is short"
        for complete in (hr.best_hand, hr.worst_hand):
            held = part(hands[0])
            if is_positional(game.ranking) and len(hands[0]) > 5:
                held = " ".join(hands[0][:-3])  # the limit on work does not count their orders
            str(attempt(complete, held, " ".join(board) or None, dead=dead, game=game))
        for way in ({"exact": True}, {"trials": rng.choice((1, 31, 512, 513)), "seed": 1}):
            threads = rng.randint(1, 3)
            boards = [shown] * sometimes(rng, 0.2, (2, 3), 1)
            result = attempt(
                hr.equity, players, boards=boards, dead=dead, threads=threads, game=game, **way
            )
            str(result)
            assert not result or abs(sum(result.equity) - 1) < 1e-6, result.equity
        str(attempt(hr.outs, hands, board[:-1], dead=dead, game=game))
