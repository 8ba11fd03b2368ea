"""The public call, and its choice between counting and sampling."""

from collections.abc import Iterable, Mapping
from math import inf, sqrt
from typing import Any

from handrank.analysis.equity.by_hand import PackedShares
from handrank.analysis.equity.methods import QUICK_WORK, is_exact_for_a_seed, plan_exact
from handrank.analysis.equity.result import Equity
from handrank.analysis.equity.sampling import sample
from handrank.analysis.players import OpenDeal, read_open_deal
from handrank.analysis.ranges import Range
from handrank.cards.reading import Cards
from handrank.engine.budget import check_work, checked_seed
from handrank.errors import DealError, RangeError, quoted, whole_number
from handrank.kernel import native
from handrank.rules.rule_file import GameLike


def equity(
    players: Iterable[Cards | Range | Mapping[Any, float]],
    board: Cards | None = None,
    *,
    boards: Iterable[Cards | None] | None = None,
    dead: Cards | None = None,
    exact: bool | None = None,
    trials: int | None = None,
    seed: int | None = None,
    threads: int | None = None,
    game: GameLike | None = None,
) -> Equity:
    """Each player's share of the pot. A player is a hand, part of one, `"random"` or a range.

    It is exact when that is about a second of work or less. Giving `trials` asks for sampling.
    `boards` is for several boards, finished from one deck: each takes an equal part of the pot.

    >>> round(equity(["AhKh", "QsQc"]).equity[0], 8)
    0.46214457
    """
    deal = read_open_deal(players, board, dead, game, boards)
    if exact not in (None, True, False):
        raise DealError(f"exact: must be True, False or None, not {quoted(exact)}")
    if trials is not None:
        if exact:
            raise DealError("ask for either an exact answer or a number of trials, not both")
        trials, exact = whole_number(trials, "trials", 1, 10**15), False
    seeded, seed = seed is not None, checked_seed(seed)
    if exact is None or exact:
        plan = plan_exact(deal, inf if exact else QUICK_WORK)
        if exact:
            check_work(plan.work, "the exact answer", "sample it, by giving trials")
        if exact or (plan.work <= QUICK_WORK and (not seeded or is_exact_for_a_seed(deal, plan))):
            return _result(deal, plan.solve(threads), True, 0, threads)
    return _result(deal, sample(deal, trials, seed, threads), False, seed, threads)


def _result(
    deal: OpenDeal, shares: native.Shares, exact: bool, seed: int, threads: int | None
) -> Equity:
    total = shares.deals
    if not total > 0:
        rarely = "" if exact else ", or too rarely to sample (less than once in 100,000 tries)"
        raise RangeError(f"the ranges cannot all be dealt together{rarely}")
    means, wins, ties, squares, lows = zip(*shares.seats, strict=True)
    errors = [
        0.0 if exact else sqrt(max(0.0, square - mean * mean) / (total - 1)) if total > 1 else 0.5
        for mean, square in zip(means, squares, strict=True)
    ]
    by_hand = [_of_whole_hands(deal, seat, found) for seat, found in enumerate(shares.by_hand)]
    return Equity(
        means, wins, ties, tuple(errors), exact, round(shares.deals),
        _deal=deal, _low=lows, _counted_hands=by_hand, _seed=seed, _threads=threads,
    )  # fmt: skip


def _of_whole_hands(deal: OpenDeal, seat: int, found: PackedShares) -> PackedShares:
    """What a method found by the cards that fill a hand is no equity by hand."""
    cards, shares = found
    is_listed = deal.players[seat].range is not None or deal.may_be_range()
    is_whole = len(cards) == deal.hand_size(seat) * len(memoryview(shares).cast("d"))
    return found if is_listed and is_whole else (b"", b"")
