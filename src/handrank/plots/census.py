"""A census as bars on a logarithmic scale."""

from textwrap import fill

from handrank.analysis.census import Census
from handrank.errors import counted
from handrank.plots.figure import BLUE, figure


def plot_census(census: Census, title: str, path: str) -> None:
    counts = list(census.counts.values())
    with figure(path, 8, 1.4 + 0.36 * len(counts)) as drawing:
        axes = drawing.subplots()
        axes.barh(range(len(counts)), counts, color=BLUE, log=True)
        axes.set_yticks(range(len(counts)), list(census.counts))
        axes.invert_yaxis()
        widest = max(counts)
        axes.set_xlim(0.7, widest * max(3, widest**0.3))
        for place, count in enumerate(counts):
            label = f"  {count:,} ({100 * count / census.total:.3g}%)"
            axes.text(max(count, 0.7), place, label, va="center", fontsize=9)
        axes.xaxis.set_major_formatter(
            lambda value, _: (
                f"{value:,.0f}"
                if value < 1e6
                else f"{value:.0e}".replace("+0", "").replace("+", "")
            )
        )
        axes.xaxis.set_minor_formatter("")
        axes.set_xlabel("hands (logarithmic scale)")
        # Matplotlib's own wrapping would measure a title with two dollar signs as a formula.
        drawing.suptitle(fill(f"{title}: {counted(census.total, 'hand')}", 70))
        axes.spines[["top", "right"]].set_visible(False)
