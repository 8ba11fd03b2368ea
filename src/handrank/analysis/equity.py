"""Each player's chances: exact where that is quick, and otherwise sampled."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from math import sqrt
from typing import NamedTuple

from handrank.analysis.frozen import FrozenDict
from handrank.analysis.grid import Cell, cell_of, grid_table
from handrank.analysis.players import Question, read_question
from handrank.analysis.ranges import Range
from handrank.cards.deck import catalog
from handrank.cards.reading import Cards
from handrank.display.progress import Progress
from handrank.display.report import Column, Printable, Report, Table, percent_column
from handrank.engine.compiled import (
    MAX_WORK,
    check_work,
    checked_seed,
    engine_for,
    thread_count,
)
from handrank.engine.kernel import Contest, Shares
from handrank.errors import DealError, RangeError, quoted, whole_number
from handrank.rules.rule_file import GameLike

# Work is in estimated nanoseconds. It is counted, never timed, so every machine chooses alike.
QUICK_WORK = 1.5e9
_TRIVIAL_WORK = 1e6
_USUAL_TRIALS, _FEWEST_TRIALS, _PILOT_TRIALS = 1_000_000, 2_000, 128

ComboEquity = Sequence[tuple[int, int, float]]


class Plan(NamedTuple):
    work: float
    contest: Contest
    sweep: bool

    def solve(self, threads: int | None) -> Shares:
        with Progress("counting deals") as progress:
            return self.contest.solve(self.sweep, thread_count(threads, self.work), progress)


@dataclass(frozen=True, repr=False)
class Equity(Printable):
    """For each player: `win` is the chance of the whole pot, `tie` of a part of it, and `equity`
    the mean share. `trials` is the number of deals sampled or, if `exact`, counted."""

    equity: tuple[float, ...]
    win: tuple[float, ...]
    tie: tuple[float, ...]
    stderr: tuple[float, ...]
    exact: bool
    trials: int
    _question: Question = field(kw_only=True)
    _by_combo: Sequence[ComboEquity] = field(kw_only=True, compare=False)
    _seed: int = field(kw_only=True, compare=False)

    @cached_property
    def by_hand(self) -> tuple[Mapping[str, float], ...]:
        """For each player, combination → equity. A random player's is worked out on first use."""
        question, by_seat = self._question, []
        for seat, player in enumerate(question.players):
            hands = {bytes((a, b)): share for a, b, share in self._combos(seat)}
            if len(player.cards) == question.own:
                hands = {player.cards: self.equity[seat]}
            by_seat.append(FrozenDict({question.name(c): hands[c] for c in sorted(hands)[::-1]}))
        return tuple(by_seat)

    def _combos(self, seat: int) -> ComboEquity:
        question = self._question
        known = len(question.players[seat].cards) == question.own
        if self._by_combo[seat] or known or not question.may_be_range():
            return self._by_combo[seat]
        if self.exact and (plan := _plan(question, 10 * QUICK_WORK, [seat])).work < 10 * QUICK_WORK:
            return plan.solve(None).by_combo[seat]
        return self._sampled_combos[seat]

    @cached_property
    def _sampled_combos(self) -> Sequence[ComboEquity]:
        trials = None if self.exact else self.trials
        return _sample(
            self._question, self._question.contest(), trials, self._seed, None, True
        ).by_combo

    def _grid(self, seat: int) -> dict[Cell, float]:
        """Each starting hand's equity: the mean of its combinations, by their weights."""
        given = self._question.players[seat].range
        sums: dict[Cell, tuple[float, float]] = {}
        for a, b, share in (
            self._combos(seat) if catalog(self._question.game.deck).usual_ranks else ()
        ):
            if max(a, b) < 52:
                weight = given._weights[max(a, b), min(a, b)] if given else 1.0
                total, count = sums.get(cell_of((a, b)), (0.0, 0.0))
                sums[cell_of((a, b))] = (total + weight * share, count + weight)
        return {cell: total / count for cell, (total, count) in sums.items()}

    def _method(self) -> str:
        if self.exact:
            return f"Exact, over {self.trials:,} deal{'s' * (self.trials != 1)}."
        return f"Sampled, from {self.trials:,} trials."

    def _report(self, with_hands: bool = False) -> Report:
        question, seats = self._question, range(len(self.equity))
        figures = {name: getattr(self, name) for name in ("equity", "win", "tie", "stderr")}
        columns = [
            Column("player"),
            Column("hand", lambda text: text[:40] + "…" * (len(text) > 40)),
        ]
        columns += [percent_column(name, 3) for name in figures]
        rows = [
            [s + 1, question.label(s), *(values[s] for values in figures.values())] for s in seats
        ]
        parts: list[str | Table] = [Table(columns, rows), self._method()]
        for seat in seats:
            if question.players[seat].range is not None:
                title = f"Player {seat + 1}'s equity by hand, in per cent (suited above the pairs):"
                parts += [title, grid_table(self._grid(seat))]
        data = figures | {"exact": self.exact, "trials": self.trials}
        sheet = Table(
            [*columns, Column("exact"), Column("trials")],
            [[*row, str(self.exact).lower(), self.trials] for row in rows],
        )
        return Report(parts, data | ({"by_hand": self.by_hand} if with_hands else {}), sheet)


def _plan(question: Question, enough: float, as_ranges: Sequence[int] = ()) -> Plan:
    """The exact method with the least work. Counting it may stop once it passes `enough`."""
    contest, players = question.contest(as_ranges), question.players
    open_hands = any(len(player.cards) < question.own for player in players)
    if len(players) > 2 or not open_hands or not question.may_be_range():
        return Plan(contest.matchups_work(enough), contest, False)
    if not as_ranges and all(player.range is None for player in players):
        work = contest.matchups_work(enough)
        if work < _TRIVIAL_WORK:
            return Plan(work, contest, False)
    both = question.contest((0, 1))
    sweep = Plan(both.sweep_work(), both, True)
    matchups = Plan(contest.matchups_work(min(enough, sweep.work)), contest, False)
    return matchups if matchups.work <= sweep.work else sweep


def _sample(
    question: Question,
    contest: Contest,
    trials: int | None,
    seed: int,
    threads: int | None,
    track_all: bool = False,
) -> Shares:
    scorers = engine_for(question.game).scorers(question.own, question.game.board)
    each = len(question.players) * sum(scorer.cost for scorer in scorers if scorer)
    if trials is None:
        # Ranges that collide often make each trial dear. A fixed seed keeps the choice repeatable.
        pilot = contest.sample(_PILOT_TRIALS, 0, False, 1, None)
        if not pilot.deals:
            return pilot
        each += 4 * len(question.players) * pilot.attempts / _PILOT_TRIALS
        trials = min(_USUAL_TRIALS, max(_FEWEST_TRIALS, round(int(QUICK_WORK / each), -3)))
    check_work(trials * each, f"{trials:,} trials", "ask for fewer")
    with Progress("sampling") as progress:
        return contest.sample(
            trials, seed, track_all, thread_count(threads, trials * each), progress
        )


def equity(
    players: Iterable[Cards | Range],
    board: Cards | None = None,
    *,
    dead: Cards | None = None,
    exact: bool | None = None,
    trials: int | None = None,
    seed: int | None = None,
    threads: int | None = None,
    game: GameLike | None = None,
) -> Equity:
    """Each player's share of the pot. A player is a hand, part of one, `"random"` or a range.

    It is exact when that is about a second of work or less. Giving `trials` asks for sampling.

    >>> round(equity(["AhKh", "QsQc"]).equity[0], 8)
    0.46214457
    """
    question = read_question(players, board, dead, game)
    if exact not in (None, True, False):
        raise DealError(f"exact: must be True, False or None, not {quoted(exact)}")
    if trials is not None:
        if exact:
            raise DealError("ask for either an exact answer or a number of trials, not both")
        trials, exact = whole_number(trials, "trials", 1, 10**15), False
    seed = checked_seed(seed)
    if exact is None or exact:
        plan = _plan(question, MAX_WORK if exact else QUICK_WORK)
        if exact:
            check_work(plan.work, "the exact answer", "sample it, by giving trials")
        exact = exact or plan.work <= QUICK_WORK
    shares = (
        plan.solve(threads)
        if exact
        else _sample(question, question.contest(), trials, seed, threads)
    )
    total = shares.weight
    if not total > 0:
        rarely = "" if exact else ", or too rarely to sample (less than once in 100,000 tries)"
        raise RangeError(f"the ranges cannot all be dealt together{rarely}")
    means, wins, ties, squares = zip(
        *[[value / total for value in seat] for seat in shares.seats], strict=True
    )
    errors = [
        0.0 if exact else sqrt(max(0.0, square - mean * mean) / (total - 1)) if total > 1 else 0.5
        for mean, square in zip(means, squares, strict=True)
    ]
    return Equity(
        means, wins, ties, tuple(errors), bool(exact), round(shares.deals),
        _question=question, _by_combo=shares.by_combo, _seed=0 if exact else seed,
    )  # fmt: skip
