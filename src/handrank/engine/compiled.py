"""A game's compiled rankings: the kernel's tables, and the scale that they score on."""

import math
import os
from collections.abc import Sequence
from functools import lru_cache

from handrank.cards.deck import Deck, catalog
from handrank.engine import _native
from handrank.engine.scale import Scale as Scale
from handrank.engine.scale import scale_for
from handrank.errors import LimitError, RuleError, located, whole_number
from handrank.rules.game import Game, source_of

# Work is counted in nanoseconds of one core, as the kernel estimates them.
MAX_WORK = 24 * 3.6e12
_WORK_FOR_A_THREAD = 500_000

if os.environ.get("HANDRANK_PORTABLE", "0") not in ("", "0"):
    _native.force_portable(True)


class Engine:
    """All that the kernel needs to play one game."""

    def __init__(self, game: Game) -> None:
        self.game, self.deck = game, game.deck
        try:
            self.high = scale_for(game.deck, game.ranking, "ranking")
            self.low = scale_for(game.deck, game.low, "low") if game.low else None
        except (RuleError, LimitError) as error:
            raise located(error, source_of(game)) from None

    def scorers(self, own: int, board: int) -> tuple[_native.Scorer, _native.Scorer | None]:
        use_hole = self.game.use_hole
        low = self.low.scorer(own, board, use_hole) if self.low else None
        return self.high.scorer(own, board, use_hole), low

    def scores(self, hands: list[bytes], board: bytes) -> tuple[list[int], list[int]]:
        """High and low scores of checked hands of one size. With no low half, those are all 0."""
        high, low = self.scorers(len(hands[0]), len(board))
        rows = [hand + board for hand in hands]
        return list(map(high.score, rows)), list(map(low.score, rows)) if low else [0] * len(rows)


def leaders(scores: Sequence[int]) -> list[int]:
    """The seats with the best score. A score of 0 is no hand, and cannot lead."""
    best = max(scores, default=0)
    return [seat for seat, score in enumerate(scores) if score == best] if best else []


@lru_cache(maxsize=24)
def engine_for(game: Game) -> Engine:
    return Engine(game)


@lru_cache(maxsize=24)
def native_spelling(deck: Deck) -> _native.Spelling:
    numbers = catalog(deck).spelling.numbers
    return _native.Spelling(
        list(numbers), bytes(numbers.values()), catalog(deck).spelling.run_together
    )


def thread_count(threads: int | None, work: float = 1e9) -> int:
    """None is the cores that the process may use, as far as the work is worth them."""
    if threads is not None:
        return min(whole_number(threads, "threads", 1, 1_000_000), 256)
    if work < 2 * _WORK_FOR_A_THREAD:
        return 1
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return int(min(cores or 1, work / _WORK_FOR_A_THREAD))


def check_work(work: float, what: str, advice: str) -> None:
    if work > MAX_WORK:
        size = (
            "more ways than can be counted"
            if work == math.inf
            else f"about {work / 3.6e12:,.0f} hours of work"
        )
        raise LimitError(
            f"{what} is {size}, and the limit is {MAX_WORK / 3.6e12:.0f} hours; {advice}"
        )


def checked_seed(seed: int | None) -> int:
    if seed is None:
        return int.from_bytes(os.urandom(8))
    return whole_number(seed, "seed", 0, 2**64 - 1)
