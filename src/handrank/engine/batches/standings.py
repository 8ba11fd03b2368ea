"""Every hand of a game at once: their list, and how each stands against weights on them all."""

from functools import lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from handrank.cards.deck import Deck, catalog
from handrank.cards.reading import check_room, check_supply, read_cards
from handrank.display.progress import Progress
from handrank.engine.batches.boards import as_list_if_vector
from handrank.engine.budget import check_work, thread_count
from handrank.engine.hand_scorer import HandScorer
from handrank.engine.scale import Scale, native_deck
from handrank.engine.sweeps import can_sweep, entries_of, every_hand, sweep_work, ways_to_finish
from handrank.errors import DealError, HandrankError, LimitError, RangeError, located, quoted
from handrank.kernel import native
from handrank.rules.game import Game
from handrank.rules.sizes import check_board_fits, hole_sizes, order_counts

_MOST_ENTRIES = 3_000_000
# The kernel multiplies a weight by its ways, and rounds it. Up to here neither can overflow.
_SAFE_WEIGHT = 1e300


@lru_cache(maxsize=4)
def combinations(deck: Deck, size: int) -> NDArray[np.uint8]:
    """Read-only, since it is shared. Turning a list of falling hands end to end makes it rise."""
    hands = every_hand(deck, size)
    return np.frombuffer(hands.cards(0, len(hands))[::-1], np.uint8).reshape(-1, size)


def as_weights(given: Any, count: int) -> NDArray[Any]:
    """Numbers, with a weight for each combination in their last dimension."""
    try:
        weights = np.asarray(given)
    except (ValueError, TypeError):
        weights = np.asarray(None)
    if weights.dtype.kind not in "biuf" or not weights.ndim:
        advice = "; a Range has to_array()" * hasattr(given, "to_array")
        raise RangeError(f"weights must be an array of numbers, not {quoted(given, 60)}{advice}")
    if hasattr(given, "_mask") and np.ma.is_masked(given):
        raise RangeError("weights: some are masked; fill them with 0")
    if weights.shape[-1] != count:
        raise RangeError(
            f"weights: the shape is {weights.shape}, and must end in {count}: one for each of "
            "Evaluator.combinations"
        )
    return weights


def first_bad_weight(weights: NDArray[np.float64], bad: NDArray[np.bool_]) -> str:
    place = np.unravel_index(bad.argmax(), bad.shape)
    return f"weights[{', '.join(map(str, place))}] is {weights[place]}"


class _Sweeper:
    """What `standings` needs of one ranking of a game, whatever the board."""

    def __init__(self, game: Game, scale: Scale) -> None:
        own = hole_sizes(game)[0]
        if order_counts(game):
            raise DealError(f"{game.name} breaks ties by position, and a combination has no order")
        check_room(game.deck, 0, 2 * own + game.board)
        entries = entries_of(game, own)
        if not can_sweep(game, own, _MOST_ENTRIES):
            raise LimitError(
                f"{game.name} deals a hand of {own} cards in {entries:,} ways; standings takes "
                f"hands of up to 8 cards, and {_MOST_ENTRIES:,} ways"
            )
        hands = every_hand(game.deck, own)
        self.count = len(hands)
        self.field = native.Field(native_deck(scale.judge, scale.suit_classes), hands)
        self.scorer = scale.scorer(own, game.board, game.use_hole)
        self.board_work = sweep_work(game, own, own, entries)


_sweeper = lru_cache(maxsize=4)(_Sweeper)


def standings(
    half: HandScorer, weights: Any, board: Any, threads: int | None
) -> NDArray[np.float64]:
    game, sweeper = half.game, _sweeper(half.game, half.scale)
    try:
        cards = board.tolist() if type(board) is np.ndarray else as_list_if_vector(board)
        shared = read_cards(half.deck, cards, numbers=True)
    except HandrankError as error:
        raise located(error, "the board") from None
    try:
        deal = native.Deal(sweeper.scorer, None, (b"", b""), shared, b"")
    except ValueError:
        check_board_fits(game, len(shared))
        check_supply(half.deck, [("the board", shared)])
        raise
    given = as_weights(weights, sweeper.count)
    # One sweep carries two sets of weights.
    work = sweeper.board_work * ((given.size // sweeper.count + 1) // 2)
    if len(shared) < game.board:
        work *= ways_to_finish(game, shared, len(shared))
        known = catalog(half.deck).write(shared) or "no board"
        check_work(work, f"standings on {known}", "give more of the board, or fewer weights")
    try:
        out = np.empty((*given.shape[:-1], 3, sweeper.count))
        given = given.astype(np.float64, "C", copy=not given.flags.aligned)
    except MemoryError:
        size = f"{3 * 8 * given.size / 1e9:,.1f} GB"
        raise LimitError(f"the standings need {size} of memory; give fewer weights") from None
    workers = thread_count(threads, work)
    try:
        with Progress("sweeping boards") as progress:
            if sweeper.field.standings(deal, given, out, workers, progress):
                return out
    except ValueError:
        if not (huge := given > _SAFE_WEIGHT).any():
            raise
        fault = first_bad_weight(given, huge)
        raise RangeError(f"{fault}, and its sums overflow; scale the weights down") from None
    fault = first_bad_weight(given, ~(np.isfinite(given) & (given >= 0)))
    raise RangeError(f"{fault}; a weight is a finite number from 0 up")
