from collections.abc import Sequence
from typing import TextIO

from handrank.analysis.house.result import solved_edge
from handrank.analysis.house.scores import house_game
from handrank.analysis.house.strategy import Columns
from handrank.cli.options import Parser, number_from, show
from handrank.display.cells import csv_cell, csv_row
from handrank.display.progress import Progress
from handrank.errors import DealError, HandrankError
from handrank.plots.edge import plot_edge
from handrank.plots.figure import require_matplotlib

_ROWS_AT_ONCE = 20_000


def command(parser: Parser, arguments: Sequence[str]) -> int:
    parser.add_argument("-g", "--game", help="a game's name or a rule file (required)")
    parser.add_argument("--threads", type=number_from(1), metavar="N", help="(default: all cores)")
    parser.add_plot()
    parser.add_argument(
        "--strategy", metavar="FILE", help="write the first round's best choices as CSV"
    )
    options = parser.read(
        arguments,
        "handrank edge -g three-card-poker",
        'handrank edge -g let-it-ride --rule "wagers.bet.win.flush = 9"',
        "handrank edge -g mississippi-stud --plot results.png --strategy strategy.csv",
    )
    if options.game is None:
        parser.error("name a game against the house with -g; handrank games lists them")
    if options.plot:
        require_matplotlib()
    game = house_game(options.game)
    if options.strategy is not None and not game.rounds:
        raise DealError(f"--strategy: {game.name} has no rounds, and so nothing to choose")
    wanted = options.strategy is not None
    result = solved_edge(game, options.threads, chances=True, strategy=wanted)
    show(result._report(), options.format)
    if wanted:
        try:
            with open(options.strategy, "w", encoding="utf-8", newline="") as file:
                _write_csv(result.strategy, file)
        except OSError as error:
            reason = (error.strerror or str(error)).lower()
            raise HandrankError(f"{options.strategy}: {reason}") from None
    if options.plot:
        title = f"{game.name} with changed rules" if options.rule else game.name
        plot_edge(result, title, options.plot)
    return 0


def _write_csv(columns: Columns, file: TextIO) -> None:
    file.write(csv_row(columns) + "\n")
    rows = len(columns["ways"])
    with Progress("writing the strategy") as progress:
        for start in range(0, rows, _ROWS_AT_ONCE):
            progress(start / rows)
            parts = (column[start : start + _ROWS_AT_ONCE].tolist() for column in columns.values())
            file.writelines(",".join(row) + "\n" for row in zip(*map(_cells, parts), strict=True))


def _cells(values: list[object]) -> list[str]:
    """Values repeat, so each is written once. NaN, which differs from itself, is an empty cell."""
    texts = {value: csv_cell(value) for value in set(values) if value == value}
    return [texts.get(value, "") for value in values]
