"""A game against the house as bars: each net result's chance, and what it adds to the return."""

from fractions import Fraction
from math import ceil, sqrt
from textwrap import fill

from handrank.analysis.house import Edge
from handrank.plots.figure import BLUE, GREY, figure
from handrank.rules.pays import written_pay

_RED = "#c53030"
_MOST_BARS = 60


def plot_edge(edge: Edge, title: str, path: str) -> None:
    results = list(edge.probabilities.items())
    # Where there are too many results to read, neighbours share a bar.
    size = ceil(len(results) / _MOST_BARS)
    groups = [results[start : start + size] for start in range(0, len(results), size)]
    chances = [100 * float(sum(chance for _, chance in group)) for group in groups]
    returns = [100 * float(sum(net * chance for net, chance in group)) for group in groups]
    places = range(len(groups))
    with figure(path, 9.5, 1.6 + 0.26 * len(groups)) as drawing:
        left, right = drawing.subplots(1, 2, sharey=True)
        for axes, values, colour, label in (
            (left, chances, GREY, "chance, in per cent of deals"),
            (right, returns, [_RED if r < 0 else BLUE for r in returns], "return, in % of a unit"),
        ):
            bars = axes.barh(places, values, color=colour)
            axes.bar_label(bars, list(map(_percent, values)), padding=3, fontsize=9)
            axes.margins(x=0.2, y=0.01)
            axes.set_xlabel(label)
            axes.spines[["top", "right"]].set_visible(False)
        left.set_yticks(places, [_span(group[-1][0], group[0][0]) for group in groups])
        left.set_ylabel("net result")
        left.invert_yaxis()
        drawing.suptitle(fill(f"{title}: {_verdict(edge)}", 85))


def _verdict(edge: Edge) -> str:
    side = "player" if edge.mean > 0 else "house"
    share = f"the {side}'s edge is {float(abs(edge.mean)):.4%} of a unit"
    deviation = f"standard deviation {sqrt(edge.variance):,.2f}"
    return f"{share if edge.mean else 'the game is fair'}, {deviation}"


def _span(low: Fraction, high: Fraction) -> str:
    return " to ".join(dict.fromkeys(str(written_pay(net)) for net in (low, high)))


def _percent(value: float) -> str:
    return f"{value:.3g}%" if abs(value) < 100 else f"{value:,.0f}%"
