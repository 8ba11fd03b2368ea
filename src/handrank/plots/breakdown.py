"""What a range holds as bars, beside the 13 × 13 grid coloured by what each hand makes."""

from itertools import product
from typing import TYPE_CHECKING, Any

from handrank.analysis.breakdown.result import GROUPS, Breakdown
from handrank.analysis.grid import FALLING, StartingHand
from handrank.analysis.ranges.range import game_of, hands_of, starting_hand_weights
from handrank.cards.deck import catalog
from handrank.plots.figure import GREY, figure

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_HEADINGS = {"made": "Made hands", "pairs": "Pairs", "draws": "Draws"}
# From the weakest category that the range holds. All are pale enough to carry black text.
_PALETTE = (
    "#d9dee5", "#9ecae9", "#8fd19e", "#ffd966", "#ffab66",
    "#f28e8e", "#c9a7eb", "#6fd6d0", "#d4b08c", "#f7b6d9",
)  # fmt: skip
_OTHER_BARS = "#718096"


def plot_breakdown(result: Breakdown, name: str, path: str) -> None:
    colours = {
        label: _PALETTE[place % len(_PALETTE)] for place, label in enumerate([*result.made][::-1])
    }
    groups = [group for group in GROUPS if getattr(result, group)]
    heights = [len(getattr(result, group)) + 0.6 for group in groups]
    deck = game_of(result.range).deck
    with_grid = hands_of(result.range).size == 2 and bool(catalog(deck).usual_ranks)
    height = max(6.4 if with_grid else 0, 1 + 0.36 * sum(heights) + 0.3 * len(groups))
    with figure(path, 12.5 if with_grid else 7.5, height) as drawing:
        drawing.suptitle(f"{name[:60]}{'…' * (len(name) > 60)}: {result._title()}")
        layout = drawing.add_gridspec(len(groups), 1 + with_grid, height_ratios=heights)
        widest = max(max(result._shares(group).values()) for group in groups)
        for row, group in enumerate(groups):
            axes = drawing.add_subplot(layout[row, 0])
            _bars(axes, result, group, colours if group == "made" else {})
            axes.set_xlim(0, 140 * widest)
        if with_grid:
            _grid(drawing.add_subplot(layout[:, 1]), result, colours)


def _bars(axes: "Axes", result: Breakdown, group: str, colours: dict[str, str]) -> None:
    shares, parts = result._shares(group), getattr(result, group)
    places = range(len(shares))
    bars = axes.barh(
        places,
        [100 * share for share in shares.values()],
        color=[colours.get(label, _OTHER_BARS) for label in shares],
    )
    texts = [f"{share:.1%} ({len(parts[label]):,})" for label, share in shares.items()]
    axes.bar_label(bars, texts, padding=4, fontsize=9)
    axes.set_yticks(places, list(shares))
    axes.set(xticks=[], ylim=(len(shares) - 0.4, -0.6))
    axes.set_title(_HEADINGS[group], loc="left", fontsize=11)
    axes.spines[["top", "right", "bottom"]].set_visible(False)


def _grid(axes: "Axes", result: Breakdown, colours: dict[str, str]) -> None:
    """Each square is shared among the categories of its combinations, by their weights."""
    from matplotlib.patches import Rectangle

    totals = starting_hand_weights(result.range)
    made = {label: starting_hand_weights(part) for label, part in result.made.items()}
    drawing = {start for part in result.draws.values() for start in starting_hand_weights(part)}
    for (y, row), (x, column) in product(enumerate(FALLING), repeat=2):
        start, edge = StartingHand.at(row, column), float(x)
        for label, weights in made.items():
            if start in weights:
                width = weights[start] / totals[start]
                axes.add_patch(Rectangle((edge, y), width, 1, facecolor=colours[label], lw=0))
                edge += width
        axes.add_patch(Rectangle((x, y), 1, 1, fill=False, edgecolor="#e6e6e6", lw=0.6))
        style: dict[str, Any] = {"color": "black" if start in totals else GREY, "fontsize": 8}
        axes.text(x + 0.5, y + 0.5, start.name, ha="center", va="center", **style)
        if start in drawing:
            axes.plot(x + 0.5, y + 0.82, ".", color="black", markersize=4)
    axes.set(xlim=(0, 13), ylim=(13, 0), xticks=[], yticks=[], aspect="equal")
    if drawing:
        axes.set_xlabel("A dot marks hands of which some have a draw.", fontsize=9)
