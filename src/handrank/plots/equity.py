"""Equity by starting hand as 13 × 13 grids, or as bars where every hand is known."""

from collections.abc import Mapping
from itertools import product
from math import nan
from typing import TYPE_CHECKING

from handrank.analysis.equity import Equity
from handrank.analysis.grid import FALLING, StartingHand
from handrank.cards.deck import catalog
from handrank.plots.figure import BLUE, GREY, figure

if TYPE_CHECKING:
    from matplotlib.axes import Axes


def _label(result: Equity, seat: int) -> str:
    text = result._deal.label(seat)
    return f"Player {seat + 1}: {text[:36]}{'…' * (len(text) > 36)}"


def plot_equity(result: Equity, path: str) -> None:
    deal = result._deal
    seats = range(len(deal.players))
    shown = [seat for seat in seats if deal.players[seat].range is not None]
    shown = shown or [seat for seat in seats if len(deal.players[seat].cards) < deal.own][:1]
    grids = {seat: grid for seat in shown if (grid := result._grid(seat))}
    boards = dict.fromkeys(cards for cards in (deal.board, *deal.other_boards) if cards)
    board = "".join(f"Board {catalog(deal.game.deck).write(cards)}. " for cards in boards)
    across = min(3, len(grids))
    down = -(-len(grids) // 3)
    size = (6 * across + 1, 6.2 * down + 0.4) if grids else (8, 1.8 + 0.5 * len(seats))
    with figure(path, *size) as drawing:
        drawing.suptitle(board + result._method())
        if not grids:
            return _bars(drawing.subplots(), result)
        for place, (seat, grid) in enumerate(grids.items(), 1):
            axes = drawing.add_subplot(down, across, place)
            _grid(axes, grid)
            axes.set_title(f"{_label(result, seat)} ({result.equity[seat]:.1%})")
        drawing.colorbar(
            axes.images[0], ax=list(drawing.axes), label="equity, per cent", shrink=0.7
        )


def _grid(axes: "Axes", grid: Mapping[StartingHand, float]) -> None:
    values = [
        [100 * grid.get(StartingHand.at(row, column), nan) for column in FALLING] for row in FALLING
    ]
    axes.imshow(values, cmap="RdYlBu", vmin=0, vmax=100)
    axes.set(xticks=[], yticks=[], facecolor="#f1f1f1")
    for (y, row), (x, column) in product(enumerate(FALLING), repeat=2):
        start = StartingHand.at(row, column)
        text, colour = start.name, GREY
        if start in grid:
            text += f"\n{100 * grid[start]:.0f}"
            colour = "white" if abs(grid[start] - 0.5) > 0.33 else "black"
        axes.text(x, y, text, ha="center", va="center", fontsize=8, color=colour)


def _bars(axes: "Axes", result: Equity) -> None:
    seats = range(len(result.equity))
    wins = [100 * win for win in result.win]
    splits = [100 * (share - win) for share, win in zip(result.equity, result.win, strict=True)]
    axes.barh(seats, wins, color=BLUE, label="whole pots")
    bars = axes.barh(seats, splits, left=wins, color=GREY, label="shares of split pots")
    axes.bar_label(bars, [f"{share:.1%}" for share in result.equity], padding=4)
    axes.set_yticks(seats, [_label(result, seat) for seat in seats])
    axes.invert_yaxis()
    axes.set(xlim=(0, 110), xlabel="equity, per cent")
    axes.spines[["top", "right"]].set_visible(False)
    axes.legend(loc="lower center", bbox_to_anchor=(0.5, 1), ncols=2, frameon=False)
