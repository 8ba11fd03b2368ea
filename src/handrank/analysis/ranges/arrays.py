"""A range as an array: a weight for each of `Evaluator.combinations`."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from handrank.engine.batches.standings import as_weights, combinations, first_bad_weight
from handrank.engine.sweeps import every_hand
from handrank.errors import RangeError, counted
from handrank.kernel import native
from handrank.rules.game import Game
from handrank.rules.sizes import hole_sizes


def array_of(game: Game, hands: native.Hands) -> NDArray[np.float64]:
    usual = hole_sizes(game)[0]
    if hands.size != usual:
        raise RangeError(
            f"the range has hands of {counted(hands.size, 'card')}, but an array has a weight for "
            f"each hand of {usual}, as {game.name} usually deals"
        )
    every = every_hand(game.deck, usual)
    weights = np.zeros(len(every))
    places = np.frombuffer(every.places_of(hands), np.int64)
    weights[len(every) - 1 - places] = np.frombuffer(hands.weights(0, len(hands)))
    return weights


def hands_from(game: Game, given: Any) -> native.Hands:
    cards = combinations(game.deck, hole_sizes(game)[0])
    weights = as_weights(given, len(cards)).astype(np.float64)
    if weights.ndim != 1:
        raise RangeError(f"weights: the shape is {weights.shape}, and must be ({len(cards)},)")
    if (bad := ~((weights >= 0) & (weights <= 1))).any():
        raise RangeError(f"{first_bad_weight(weights, bad)}; a range's weights are from 0 to 1")
    held = np.flatnonzero(weights)[::-1]
    falling = cards[held, ::-1]
    return native.Hands.listed(cards.shape[1], falling.tobytes(), weights[held].tobytes())
