"""The private calls of the kernel, each with valid arguments of which a few are then spoiled."""

from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from random import Random
from typing import Any

import numpy as np

import handrank as hr
from fuzz.arrays import laid_out
from fuzz.files import scanner_calls
from fuzz.support import LENGTHS, ODD_NUMBERS, draw, mutate, small_game
from handrank.cards.deck import catalog
from handrank.compiler import cache
from handrank.compiler.compile import compile_ranking
from handrank.compiler.positions import Positions
from handrank.compiler.sight import card_faces, classifier
from handrank.engine.engines import engine_for
from handrank.kernel import native
from handrank.rules.ranking import is_positional
from handrank.rules.sizes import hole_sizes

_MOST_WORK = 5e6


def _spoiled(rng: Random, value: Any) -> Any:
    if rng.random() < 0.1:
        return None
    if isinstance(value, bool):
        return not value
    if isinstance(value, int):
        return rng.choice((value - 1, value + 1, rng.choice(ODD_NUMBERS)))
    if isinstance(value, bytes):
        return rng.choice((b"", value[1:], value * 2, mutate(rng, value)))
    if isinstance(value, str):
        return rng.choice(("", "\0", "é", "1", value * 2))
    if isinstance(value, np.ndarray):
        shapes = (value[1:], value[..., :-1], value.ravel(), value[None], laid_out(rng, value))
        return rng.choice(shapes).copy(order="K")
    if hasattr(value, "_fields"):
        field = rng.choice(value._fields)
        return value._replace(**{field: _spoiled(rng, getattr(value, field))})
    if isinstance(value, list | tuple) and value:
        at = rng.randrange(len(value))
        middle = rng.choice(([], [value[at]] * 2, [_spoiled(rng, value[at])]))
        return type(value)([*value[:at], *middle, *value[at + 1 :]])
    return value


class _Caller:
    def __init__(self, rng: Random) -> None:
        self._rng = rng

    def __call__(self, function: Callable[..., Any], *valid: Any) -> Any:
        """The result of a spoiled call if the kernel takes one, so that it is used in its turn."""
        for chance in (0.3, 0):
            arguments = [
                _spoiled(self._rng, a) if self._rng.random() < chance else a for a in valid
            ]
            with suppress(ValueError, TypeError, BufferError, AttributeError):
                return function(*arguments)
        return None


def _scorer(rng: Random, call: _Caller, game: hr.Game) -> Any:
    scale, deck = engine_for(game).high, game.deck
    judge, size, own = scale.judge, game.ranking.size, hole_sizes(game)[0]
    tables = cache.load(judge) or compile_ranking(judge, "ranking")
    cards = [
        (n, *face, catalog(deck).supply[n], n in catalog(deck).wild_numbers, face[0])
        for n, face in catalog(deck).face.items()
    ]
    native_deck = call(
        native.Deck, len(deck.ranks), scale.suit_classes, catalog(deck).unlimited, cards
    )
    keys = classifier(scale.planner.sight, card_faces(judge))
    keys = rng.choice((keys, keys, call(native.Classifier, [(1, 2, 3)] * 9, [(2, 5), (3, 7)])))
    call(keys.keys, np.arange(4 * size, dtype=np.uint16), size, 255, np.empty(4, np.uint64))
    positions = Positions(judge)
    ties = (
        (positions.span, positions.weights().tobytes()) if is_positional(game.ranking) else (0, b"")
    )
    arrays = (tables.keys, tables.values, *ties, tables.reachable)
    classes = call(native.Classes, native_deck, keys, size, scale.top, *arrays)
    if classes is None:
        return None
    call(classes.position_of, scale.top)
    plan = rng.choice(scale.planner.every_plan(own, game.board, game.use_hole))
    inner = plan.inner and call(native.Scorer, classes, plan.inner._replace(inner=None), None)
    scorer = call(native.Scorer, classes, plan, inner)
    if scorer:
        call(scorer.make_tables)
    return scorer


def _score(rng: Random, call: _Caller, game: hr.Game, scorer: Any) -> None:
    count, own = rng.choice(LENGTHS[:14]), hole_sizes(game)[0]
    width = 2 * own + game.board
    rows = np.array([draw(rng, game, width) for _ in range(count)], np.uint8).reshape(count, width)
    board = rows[:, 2 * own :].copy() if game.board else None
    call(scorer.score, bytes(draw(rng, game, own + game.board)))
    call(scorer.score_array, rows[:, :own].copy(), board, np.empty(count, np.int32), 2)
    deals, flags = rows[:, : 2 * own].reshape(count, 2, own), np.ones((count, 2), bool)
    call(scorer.winners_array, deals, board, flags, True, flags.copy(), 2)
    stock = bytes(catalog(game.deck).supply)
    call(native.deal_rows, stock, catalog(game.deck).unlimited, 1, width, rows)


def _walk(rng: Random, call: _Caller, game: hr.Game, scorer: Any) -> None:
    own, seats, scale = hole_sizes(game)[0], rng.randint(1, 3), engine_for(game).high
    cards = bytes(draw(rng, game, seats * own + game.board + 1))
    hands = [cards[seat * own :][: max(0, own - rng.randint(0, 2))] for seat in range(seats)]
    board = cards[seats * own : -1][: rng.choice((game.board, 3))]
    low = rng.choice((None, scorer, engine_for(game).scorers(own, game.board)[0]))
    deal = call(native.Deal, scorer, low, hands, board, cards[-1:])
    if deal is None or max(deal.work(False), deal.work(True)) > _MOST_WORK:
        return
    call(deal.count_by_classes, scale.bands, False, 2, None)
    call(deal.extreme, True, 1, 0, None)
    rows = {bytes(sorted(draw(rng, game, own), reverse=True)) for _ in range(3)}
    weights = np.array([1.0, 0.5, 1e-300][: len(rows)]).tobytes()
    listed = call(native.Hands.listed, own, b"".join(sorted(rows, reverse=True)), weights)
    if contest := call(native.Contest, deal, [None if hand else listed for hand in hands]):
        # The trials are not spoiled: billions of them are only long work.
        call(lambda *rest: contest.sample(600, *rest), 1, [listed] * seats, 2, None)
        if contest.matchups_work(_MOST_WORK) < _MOST_WORK:
            call(contest.solve, False, 2, None)


def _read(rng: Random, call: _Caller, game: hr.Game, scorer: Any) -> None:
    names, own = catalog(game.deck).spelling.numbers, hole_sizes(game)[0]
    spelling = call(native.Spelling, list(names), bytes(names.values()), True)
    width = 2 * own + game.board
    lines = [
        " ".join(str(catalog(game.deck).card[n]) for n in draw(rng, game, width)) for _ in range(80)
    ]
    call(spelling.encode_list, tuple(lines), np.empty((80, 16), np.uint8), np.empty(80, np.uint8))
    scorer_if_any = hr.Evaluator(game)._half.scorer_if_any
    if score := call(native.score_call, spelling, scorer_if_any, lambda *_: 0):
        call(score, draw(rng, game, own), draw(rng, game, game.board) or None)
    scanner_calls(rng, call, game, scorer)


def private_calls(rng: Random, folder: Path) -> None:
    game, call = hr.game(small_game(rng, folder)), _Caller(rng)
    for _ in range(5):
        scorer = (
            _scorer(rng, call, game) or engine_for(game).scorers(hole_sizes(game)[0], game.board)[0]
        )
        for exercise in (_score, _walk, _read):
            exercise(rng, call, game, scorer)
