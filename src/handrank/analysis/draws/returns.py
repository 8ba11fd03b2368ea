"""What a pay table returns under best play."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from math import sqrt

from handrank.analysis.census import census
from handrank.analysis.draws.draw_game import DEFAULT_GAME, Pays, draw_game
from handrank.analysis.draws.hold import chances
from handrank.analysis.draws.tables import DrawTables
from handrank.cards.frozen import FrozenDict
from handrank.display.report import Column, Printable, Report, Table, percent_column
from handrank.engine.budget import thread_count
from handrank.errors import DealError, counted
from handrank.rules.game import hole_sizes
from handrank.rules.pays import written_pay
from handrank.rules.rule_file import GameLike


@dataclass(frozen=True, repr=False)
class Payback(Printable):
    """The mean and variance of what a unit staked hands back, and each category's chance."""

    mean: Fraction
    variance: Fraction
    #: From the strongest category down.
    probabilities: Mapping[str, Fraction]
    _pays: Mapping[str, Fraction] = field(kw_only=True)
    _draws: int = field(kw_only=True)

    def _report(self) -> Report:
        columns = [
            Column("category"),
            Column("pay", _show_pay, right=True),
            percent_column("probability", 6),
            Column("odds", _show_odds, right=True),
            percent_column("return", 4),
        ]
        rows = [
            [
                name,
                written_pay(self._pays[name]),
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


def _show_odds(odds: float) -> str:
    return f"1 in {odds:,.2f}".removesuffix(".00") if odds < 1e15 else f"1 in {odds:.2e}"


def payback(
    *, pays: Pays | None = None, threads: int | None = None, game: GameLike | None = None
) -> Payback:
    """The return of a game's pay table, with the entries of `pays` changed.

    >>> round(float(payback(pays={"full house": 8, "flush": 5}).mean), 6)
    0.972984
    """
    rules = draw_game(game, pays, draws_if_unset=0)
    if rules.pays is None:
        raise DealError(
            f"{rules.game.name} has no pay table; give its categories pays (pays=, --pay, or "
            f"[pays] in a rule file), or choose a game such as {DEFAULT_GAME}"
        )
    if rules.draws:
        counts = DrawTables(rules, hole_sizes(rules.game)[0], threads).counts_under_best_play()
    else:
        thread_count(threads)  # a bad number is refused whatever the game
        dealt = census(game=rules.game).counts
        counts = [dealt[name] for name in rules.names]
    probabilities = chances(rules.names, counts)
    whole = dict(zip(rules.names, rules.pays, strict=True))
    table = FrozenDict((name, Fraction(whole[name], rules.denominator)) for name in probabilities)
    mean, square = (
        sum((chance * table[name] ** power for name, chance in probabilities.items()), Fraction())
        for power in (1, 2)
    )
    return Payback(mean, square - mean**2, probabilities, _pays=table, _draws=rules.draws)
