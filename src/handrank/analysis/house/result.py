"""The edge of a game against the house, and how it prints."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from math import sqrt
from typing import Any

from handrank.analysis.draws.returns import show_odds
from handrank.analysis.house import strategy as strategies
from handrank.analysis.house.scores import PARTS, house_game
from handrank.analysis.house.solving import Dealt, Solver
from handrank.analysis.house.stakes import first_position
from handrank.cards.frozen import FrozenDict
from handrank.display.report import Column, Printable, Report, Table, percent_column
from handrank.engine.budget import thread_count
from handrank.rules.game import Game
from handrank.rules.pays import written_pay
from handrank.rules.rule_file import GameLike

# A strategy of up to so many rows is kept from the first pass, as it costs next to nothing.
_FEW_ROWS = 200_000


@dataclass(frozen=True, repr=False)
class Edge(Printable):
    """A game under best play, in its own units. `mean` is the player's net for one deal.

    The other figures may take a further pass, which is made when they are first read.
    """

    mean: Fraction
    _game: Game = field(kw_only=True)
    _threads: int | None = field(kw_only=True, compare=False)
    # What is worked out so far, by the name of its property.
    _known: dict[str, Any] = field(kw_only=True, compare=False)

    @property
    def probabilities(self) -> Mapping[Fraction, Fraction]:
        """Each net result and its chance, from the highest down."""
        return self._found("probabilities")  # type: ignore[no-any-return]

    @property
    def staked(self) -> Fraction:
        """The mean total of a deal's stakes."""
        return self._found("staked")  # type: ignore[no-any-return]

    @property
    def variance(self) -> Fraction:
        squares = sum(net**2 * chance for net, chance in self.probabilities.items())
        return squares - self.mean**2

    @property
    def strategy(self) -> Mapping[str, Any]:
        """Columns for a data frame, with a row for each class of cards seen in the first round.

        They are `cards`, then `board` and `dealer` if any are seen, `ways`, `best`, and each
        choice's value as a float, which is NaN where the choice is not open.
        """
        known = self._known
        if "strategy" not in known:
            solver = _solver_of(self._game)
            if (rows := known.pop("rows", None)) is None:
                strategies.check_strategy_fits(solver)
                rows = solver.solve(self._threads, rows=True).rows
            known["strategy"] = strategies.strategy_columns(solver, rows)
        return known["strategy"]  # type: ignore[no-any-return]

    def _found(self, name: str) -> Any:
        if name not in self._known:
            solver = _solver_of(self._game)
            self._known.update(_tallied(solver, solver.solve(self._threads, tally=True).tally))
        return self._known[name]

    def __getstate__(self) -> dict[str, Any]:
        """A strategy can be very large, so a copy works it out again."""
        known = {k: item for k, item in self._known.items() if k in ("probabilities", "staked")}
        return {**vars(self), "_known": known}

    def _report(self) -> Report:
        columns = [
            Column("net", _show_net, right=True),
            percent_column("probability", 6),
            Column("odds", show_odds, right=True),
            percent_column("return", 4),
        ]
        rows = [
            [_net_cell(net), float(chance), float(1 / chance), float(net * chance)]
            for net, chance in self.probabilities.items()
        ]
        table = Table(columns, rows, ["total", 1.0, None, float(self.mean)])
        parts: list[str | Table] = [table, self._summary()]
        if strategies.has_grid(self._game):
            parts += strategies.grid_parts(self._game, self.strategy)
        return Report(parts, self._data())

    def _data(self) -> dict[str, Any]:
        first = first_position(self._game).total
        exact = {"mean": self.mean, "variance": self.variance, "staked": self.staked}
        chances = {str(written_pay(net)): chance for net, chance in self.probabilities.items()}
        return {
            **exact,
            "first_stake": first,
            "edge_of_first_stake": -self.mean / first if first else None,
            "edge_of_all_staked": -self.mean / self.staked if self.staked else None,
            "standard_deviation": sqrt(self.variance),
            "probabilities": chances,
            **{f"exact_{name}": str(value) for name, value in exact.items()},
            "exact_probabilities": {net: str(chance) for net, chance in chances.items()},
        }

    def _summary(self) -> str:
        first, edge = first_position(self._game).total, abs(self.mean)
        play = "With best play" if self._game.rounds else "With nothing to choose"
        side = "house" if self.mean < 0 else "player"
        verdict = f"the {side} has an edge of {float(edge):.4%} of a unit"
        shares = []
        if first:
            shares.append(f"{float(edge / first):.4%} of the first stake, {written_pay(first)}")
        if self.staked != first:
            mean = f"{float(self.staked):,.4f} on average"
            shares.append(f"{float(edge / self.staked):.4%} of all that is staked, {mean}")
        variance = float(self.variance)
        return "\n".join(
            [
                f"{play}, {verdict if edge else 'the game is fair'}. The mean net is {self.mean}.",
                *([f"That is {', and '.join(shares)}."] if edge and shares else []),
                f"The variance is {variance:,.4f}, and the standard deviation "
                f"{sqrt(variance):,.4f}.",
            ]
        )


class _Rounded(float):
    """A net such as 4/3. CSV gets the number, since a spreadsheet reads `4/3` as a date."""

    exact: Fraction


def _net_cell(net: Fraction) -> int | float:
    if not isinstance(written := written_pay(net), str):
        return written
    cell = _Rounded(net)
    cell.exact = net
    return cell


def _show_net(net: int | float | str) -> str:
    if isinstance(net, str):  # the total's label
        return net
    if isinstance(net, _Rounded):
        return f"{net.exact.numerator:+}/{net.exact.denominator}"
    return f"{net:+,}" if net else "0"


def _solver_of(game: Game) -> Solver:
    return Solver(game, game.rounds, [first_position(game)], Dealt())


def _tallied(solver: Solver, tally: list[int]) -> dict[str, Any]:
    endings, total = solver.endings, sum(tally)
    counts: Counter[Fraction] = Counter()
    staked = Fraction(0)
    for place, count in enumerate(tally):
        if count:
            counts[solver.nets.exact[place]] += count
            staked += count * endings[place // PARTS % len(endings)].total
    chances = ((net, Fraction(counts[net], total)) for net in sorted(counts, reverse=True))
    return {"probabilities": FrozenDict(chances), "staked": staked / total}


def edge(game: GameLike, *, threads: int | None = None) -> Edge:
    """The exact result of a game against the house, under best play.

    >>> print(edge("three-card-poker").mean)
    -686689/20358520
    """
    return solved_edge(house_game(game), threads)


def solved_edge(
    game: Game, threads: int | None, *, chances: bool = False, strategy: bool = False
) -> Edge:
    """For a caller who knows what will be read, and so can save a pass. See `house_game`."""
    thread_count(threads)  # a bad number is refused before any work
    solver = _solver_of(game)
    if strategy:
        strategies.check_strategy_fits(solver)
    chances |= len(solver.plan.stages) == 1  # there they take no second pass
    strategy |= solver.rows_in_first_round <= _FEW_ROWS
    answer = solver.solve(threads, tally=chances, rows=strategy and bool(game.rounds))
    known = _tallied(solver, answer.tally) if chances else {}
    if strategy:
        known["rows"] = answer.rows
    return Edge(answer.means[0], _game=game, _threads=threads, _known=known)
