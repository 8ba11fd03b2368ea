"""Equity from random deals."""

from collections.abc import Collection

from handrank.analysis.equity.methods import QUICK_WORK
from handrank.analysis.players import OpenDeal
from handrank.display.progress import Progress
from handrank.engine.budget import check_work, thread_count
from handrank.engine.engines import engine_for
from handrank.kernel import native

_USUAL_TRIALS, _FEWEST_TRIALS, _PILOT_TRIALS = 1_000_000, 2_000, 128
# Each thread has its own sums for every hand that is tracked.
_TRACKED_BY_ALL_THREADS = 4_000_000


def sample(
    deal: OpenDeal,
    trials: int | None,
    seed: int,
    threads: int | None,
    tracked_seats: Collection[int] = (),
) -> native.Shares:
    """Tracking a seat's hands slows the trials, but deals the same ones."""
    contest, seats = deal.contest(), len(deal.players)
    scorers = engine_for(deal.game).scorers(deal.own, deal.game.board)
    each = seats * (1 + len(deal.other_boards)) * sum(scorer.cost for scorer in scorers if scorer)
    if trials is None:
        # Ranges that collide often make each trial dear. A fixed seed keeps the choice repeatable.
        pilot = contest.sample(_PILOT_TRIALS, 0, [None] * seats, 1, None)
        if not pilot.deals:
            return pilot
        each += seats * deal.own * pilot.attempts / _PILOT_TRIALS / 2
        trials = min(_USUAL_TRIALS, max(_FEWEST_TRIALS, round(int(QUICK_WORK / each), -3)))
    check_work(trials * each, f"{trials:,} trials", "ask for fewer")
    tracked = [
        deal.possible_hands(seat) if seat in tracked_seats else None for seat in range(seats)
    ]
    count = sum(len(hands) for hands in tracked if hands is not None)
    workers = min(thread_count(threads, trials * each), _TRACKED_BY_ALL_THREADS // (count + 1) + 1)
    with Progress("sampling") as progress:
        return contest.sample(trials, seed, tracked, workers, progress)
