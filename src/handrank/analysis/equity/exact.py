"""Chooses how to count every deal."""

from collections.abc import Sequence
from typing import NamedTuple

from handrank.analysis.players import OpenDeal
from handrank.display.progress import Progress
from handrank.engine.budget import thread_count
from handrank.kernel import native

# Work is in estimated nanoseconds. It is counted, never timed, so every machine chooses alike.
QUICK_WORK = 1.5e9
_TRIVIAL_WORK = 1e6


class ExactMethod(NamedTuple):
    """One matchup at a time, or else a sweep up two ranges on each board."""

    work: float
    contest: native.Contest
    sweep: bool

    def solve(self, threads: int | None) -> native.Shares:
        with Progress("counting deals") as progress:
            return self.contest.solve(self.sweep, thread_count(threads, self.work), progress)


def quickest_method(deal: OpenDeal, enough: float, as_ranges: Sequence[int] = ()) -> ExactMethod:
    """Counting a method's work may stop once it passes `enough`."""
    contest, players = deal.contest(as_ranges), deal.players
    if len(players) > 2 or not deal.may_be_range() or (deal.is_known(0) and deal.is_known(1)):
        return ExactMethod(contest.matchups_work(enough), contest, False)
    if not as_ranges and all(player.range is None for player in players):
        work = contest.matchups_work(enough)
        if work < _TRIVIAL_WORK:
            return ExactMethod(work, contest, False)
    both = deal.contest((0, 1))
    sweep = ExactMethod(both.sweep_work(), both, True)
    matchups = ExactMethod(contest.matchups_work(min(enough, sweep.work)), contest, False)
    return matchups if matchups.work <= sweep.work else sweep
