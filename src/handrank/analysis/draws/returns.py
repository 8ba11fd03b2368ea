"""What a pay table returns under best play."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from math import sqrt
from operator import mul
from typing import NamedTuple

from handrank.analysis.census import census
from handrank.analysis.draws.draw_game import DEFAULT_GAME, DrawGame, Pays, draw_game
from handrank.analysis.draws.hold import chances
from handrank.analysis.draws.tables import DrawTables
from handrank.cards.frozen import FrozenDict
from handrank.display.report import Column, Printable, Report, Table, percent_column
from handrank.engine.budget import thread_count
from handrank.engine.engines import engine_for
from handrank.errors import DealError, counted
from handrank.rules.pays import written_pay
from handrank.rules.rule_file import GameLike
from handrank.rules.sizes import hole_sizes


@dataclass(frozen=True, repr=False)
class Payback(Printable):
    """The mean and variance of what a unit staked hands back, and each category's chance."""

    mean: Fraction
    variance: Fraction
    #: From the strongest category down.
    probabilities: Mapping[str, Fraction]
    _pays: Mapping[str, Fraction] = field(kw_only=True)
    _draws: int = field(kw_only=True)
    # Whether hands of one category are paid differently, so that `_pays` holds their means.
    _pays_vary: bool = field(kw_only=True, default=False)

    def _report(self) -> Report:
        columns = [
            Column("category"),
            Column("mean pay" if self._pays_vary else "pay", _show_pay, right=True),
            percent_column("probability", 6),
            Column("odds", show_odds, right=True),
            percent_column("return", 4),
        ]
        rows = [
            [
                name,
                round(float(self._pays[name]), 4)
                if self._pays_vary
                else written_pay(self._pays[name]),
                float(chance),
                float(1 / chance) if chance else None,
                float(chance * self._pays[name]),
            ]
            for name, chance in self.probabilities.items()
        ]
        table = Table(columns, rows, ["total", None, 1.0, None, float(self.mean)])
        data = {
            "mean": self.mean,
            "variance": self.variance,
            "probabilities": self.probabilities,
            "pays": self._pays,
            "exact_mean": str(self.mean),
            "exact_variance": str(self.variance),
        }
        return Report([table, self._summary()], data)

    def _summary(self) -> str:
        play = f"best play and {counted(self._draws, 'draw')}" if self._draws else "no draw"
        edge = float(1 - self.mean)
        side = f"the {'house' if edge > 0 else 'player'} has an edge of {abs(edge):.4%}"
        variance = float(self.variance)
        return (
            f"With {play}, the return is {float(self.mean):.4%}: "
            f"{side if edge else 'the game is fair'}.\n"
            f"The variance is {variance:,.4f}, and the standard deviation {sqrt(variance):,.4f}."
        )


def pays_of(result: Payback) -> Mapping[str, Fraction]:
    return result._pays


def _show_pay(pay: int | float | str) -> str:
    return pay if isinstance(pay, str) else f"{pay:,}"


def show_odds(odds: float) -> str:
    return f"1 in {odds:,.2f}".removesuffix(".00") if odds < 1e15 else f"1 in {odds:.2e}"


def payback(
    *, pays: Pays | None = None, threads: int | None = None, game: GameLike | None = None
) -> Payback:
    """The return of a game's pay table, with the entries of `pays` changed.

    `pays` may instead be a function, which is handed one `Hand` of each score and returns its pay.

    >>> round(float(payback(pays={"full house": 8, "flush": 5}).mean), 6)
    0.972984
    """
    rules = draw_game(game, pays, draws_if_unset=0)
    if rules.pays is None:
        raise DealError(
            f"{rules.game.name} has no pay table; give its categories pays (pays=, --pay, or "
            f"[pays] in a rule file), or choose a game such as {DEFAULT_GAME}"
        )
    thread_count(threads)  # a bad number is refused whatever the game
    counts, paid, squares = _played(rules, threads) if rules.draws else _dealt(rules)
    total, unit = sum(counts), rules.denominator
    if rules.by_score:
        pays_in = [
            Fraction(all_pay, count or 1) for all_pay, count in zip(paid, counts, strict=True)
        ]
    else:
        pays_in = list(map(Fraction, rules.pays))
    table = FrozenDict(zip(rules.names[::-1], (pay / unit for pay in pays_in[::-1]), strict=True))
    mean = Fraction(sum(paid), total * unit)
    variance = Fraction(squares, total * unit**2) - mean**2
    probabilities = chances(rules.names, counts)
    return Payback(
        mean, variance, probabilities, _pays=table, _draws=rules.draws, _pays_vary=rules.by_score
    )


class _Sums(NamedTuple):
    """By category, weakest first, the hands and all that they are paid; and the pays' squares."""

    counts: Sequence[int]
    paid: Sequence[int]
    squares: int


def _played(rules: DrawGame, threads: int | None) -> _Sums:
    tables = DrawTables(rules, hole_sizes(rules.game)[0], threads)
    row, categories = tables.counts_under_best_play(), len(rules.names)
    if rules.by_score:
        return _Sums(row[:categories], row[categories:], tables.squares_under_best_play())
    return _by_table(rules, row)


def _dealt(rules: DrawGame) -> _Sums:
    dealt = census(game=rules.game)
    if rules.pays is None or not rules.by_score:
        return _by_table(rules, [dealt.counts[name] for name in rules.names])
    scale = engine_for(rules.game).high
    counts, paid, squares = [0] * len(rules.names), [0] * len(rules.names), 0
    for score, count in dealt.by_score.items():
        category, pay = scale.strength(score) - 1, rules.pays[score]
        counts[category] += count
        paid[category] += count * pay
        squares += count * pay**2
    return _Sums(counts, paid, squares)


def _by_table(rules: DrawGame, counts: Sequence[int]) -> _Sums:
    assert rules.pays is not None
    paid = list(map(mul, counts, rules.pays))
    return _Sums(counts, paid, sum(map(mul, paid, rules.pays)))
