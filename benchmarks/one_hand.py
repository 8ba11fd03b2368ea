"""The calls that a newcomer tries first, from text, on deals that each side meets once."""

from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

import treys
from phevaluator import evaluate_cards

import handrank as hr
from benchmarks.measure import Figure, race, versus
from handrank.rules.game_reader import built_in_names
from handrank.rules.sizes import hole_sizes

DEALS, ROUNDS = 10_000, 9
TREYS = treys.Evaluator()


class Dealt(NamedTuple):
    """Two hands and a board. The peers take each hand's cards already parted."""

    hands: list[str]
    board: str | None
    whole: str  # the first hand with the board
    parted: list[list[str]]


Side = Callable[[list[Dealt]], object]


def _deals(game: str) -> list[Dealt]:
    evaluator = hr.Evaluator(game)
    own, shown = hole_sizes(evaluator.game)[0], evaluator.game.board
    gap = " " if evaluator.game.deck.suits else ""
    deals = []
    for text in evaluator.decode(evaluator.deal(DEALS, 2 * own + shown)):
        cards = text.split() if gap else list(text)
        hands, board = [cards[:own], cards[own : 2 * own]], cards[2 * own :]
        parted = [hand + board for hand in hands]
        written = [gap.join(hand) for hand in hands]
        deals.append(Dealt(written, gap.join(board) or None, gap.join(parted[0]), parted))
    return deals


def _times(*sides: tuple[str, Side]) -> list[float]:
    """Each side's time for one deal of its game, in its best round."""
    rounds = []
    for _ in range(ROUNDS):
        deals = {game: _deals(game) for game in dict(sides)}
        rounds.append(race(*(partial(side, deals[game]) for game, side in sides), rounds=1))
    return [min(times) / DEALS for times in zip(*rounds, strict=True)]


def _phevaluator(deals: list[Dealt]) -> Any:
    return [evaluate_cards(*deal.parted[0]) for deal in deals]


def _treys(deals: list[Dealt]) -> Any:
    new, score = treys.Card.new, TREYS.evaluate
    name, category = TREYS.class_to_string, TREYS.get_rank_class
    return [name(category(score([*map(new, deal.parted[0])], []))) for deal in deals]


def _in_game(game: str) -> tuple[str, Side]:
    return game, lambda deals: [hr.evaluate(d.hands[0], d.board, game=game).score for d in deals]


def figures(folder: Path) -> Iterator[Figure]:
    phe, slow, score, category, description, text, winners, settled, why, digits = _times(
        ("holdem", _phevaluator),
        ("holdem", _treys),
        ("holdem", lambda deals: [hr.evaluate(d.whole).score for d in deals]),
        ("holdem", lambda deals: [hr.evaluate(d.whole).category for d in deals]),
        ("holdem", lambda deals: [hr.evaluate(d.whole).description for d in deals]),
        ("holdem", lambda deals: [str(hr.evaluate(d.whole)) for d in deals]),
        ("holdem", lambda deals: [hr.winners(d.hands, d.board) for d in deals]),
        ("holdem", lambda deals: [hr.showdown(d.hands, d.board).winners for d in deals]),
        ("holdem", lambda deals: [hr.showdown(d.hands, d.board).explanation for d in deals]),
        ("digits", lambda deals: [hr.digits.evaluate(*d.hands) for d in deals]),
    )
    yield versus("`evaluate(text).score`, against phevaluator", score, phe, 1.2)
    yield versus("`.category`, against the same", category, phe, 1.2)
    yield versus("`.description`, against treys", description, slow, 5)
    yield versus("`str(hand)`, against treys", text, slow, 1)
    yield versus("`winners` of two hands, against two phevaluator calls", winners, 2 * phe, 1)
    yield versus("`digits.evaluate`, against the same", digits, 2 * phe, 1)
    yield versus("`showdown(…).winners`, against two treys calls", settled, 2 * slow, 2)
    yield versus("`showdown(…).explanation`, against the same", why, 2 * slow)

    names = built_in_names()
    times = dict(zip(names, _times(*map(_in_game, names)), strict=True))
    slowest = max(times, key=times.__getitem__)
    name = f"`evaluate` in the slowest built-in game, `{slowest}`, against hold'em"
    yield versus(name, times[slowest], times["holdem"], 0.6)
