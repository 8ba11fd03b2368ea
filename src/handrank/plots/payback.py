"""A pay table as bars: how often each category comes, and what it adds to the return."""

from textwrap import fill

from handrank.analysis.draws import Payback
from handrank.analysis.draws.returns import pays_of
from handrank.plots.figure import BLUE, GREY, figure
from handrank.rules.pays import written_pay


def plot_payback(payback: Payback, title: str, path: str) -> None:
    pays = pays_of(payback)
    chances = [100 * float(chance) for chance in payback.probabilities.values()]
    returns = [100 * float(chance * pays[name]) for name, chance in payback.probabilities.items()]
    places = range(len(pays))
    with figure(path, 9.5, 1.5 + 0.36 * len(pays)) as drawing:
        left, right = drawing.subplots(1, 2, sharey=True)
        for axes, values, colour, label in (
            (left, chances, GREY, "chance, in per cent of hands"),
            (right, returns, BLUE, "return, in per cent of the stake"),
        ):
            bars = axes.barh(places, values, color=colour)
            axes.bar_label(bars, list(map(_percent, values)), padding=3, fontsize=9)
            axes.set_xlim(0, 1.2 * max(values) or 1)
            axes.set_xlabel(label)
            axes.spines[["top", "right"]].set_visible(False)
        left.set_yticks(places, [f"{name} (pays {written_pay(pay)})" for name, pay in pays.items()])
        left.invert_yaxis()
        figures = f"return {float(payback.mean):.4%}, variance {float(payback.variance):,.2f}"
        # Matplotlib's own wrapping would measure a title with two dollar signs as a formula.
        drawing.suptitle(fill(f"{title}: {figures}", 85))


def _percent(value: float) -> str:
    return f"{value:.3g}%" if value < 100 else f"{value:,.0f}%"
