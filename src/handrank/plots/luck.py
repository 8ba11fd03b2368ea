"""One player's net and expected net, hand by hand, with a panel for each currency."""

from collections.abc import Mapping, Sequence
from itertools import accumulate

from handrank.display.cells import printable
from handrank.errors import counted
from handrank.formats.histories.luck import Step
from handrank.plots.figure import GREY, figure

_GREEN, _ORANGE = "#2f855a", "#dd6b20"  # as trackers draw them
_MOST_PANELS = 8


def plot_luck(player: str, series: Mapping[str, Sequence[Step]], path: str) -> None:
    shown = list(series.items())[:_MOST_PANELS]
    with figure(path, 8, 1 + 3.4 * len(shown)) as drawing:
        panels = drawing.subplots(len(shown), squeeze=False)[:, 0]
        for axes, (currency, steps) in zip(panels, shown, strict=True):
            net = [0.0, *accumulate(float(step.net) for step in steps)]
            expected = [0.0, *accumulate(float(step.expected_net) for step in steps)]
            axes.axhline(0, color=GREY, linewidth=0.8)
            axes.plot(net, color=_GREEN, label=f"net {net[-1]:+z,.2f}")
            axes.plot(
                expected, color=_ORANGE, linestyle="--", label=f"expected net {expected[-1]:+z,.2f}"
            )
            axes.set_xlim(0, len(steps))
            axes.xaxis.get_major_locator().set_params(integer=True)
            for axis in (axes.xaxis, axes.yaxis):
                axis.set_major_formatter("{x:z,.10g}")
            axes.set_xlabel("hands")
            axes.set_ylabel(printable(currency))
            about = f"{counted(len(steps), 'hand')}, luck {net[-1] - expected[-1]:+z,.2f}"
            axes.set_title(printable(f"{player}: {about} {currency}"))
            axes.legend(frameon=False, loc="upper center", bbox_to_anchor=(0.5, -0.14), ncols=2)
            axes.spines[["top", "right"]].set_visible(False)
