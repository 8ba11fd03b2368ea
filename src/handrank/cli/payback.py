from collections.abc import Sequence

from handrank.analysis.draws import payback
from handrank.analysis.draws.draw_game import DEFAULT_GAME
from handrank.cli.options import Parser, number_from, show
from handrank.plots.figure import require_matplotlib
from handrank.plots.payback import plot_payback
from handrank.rules.rule_file import game


def command(parser: Parser, arguments: Sequence[str]) -> int:
    parser.add_game(DEFAULT_GAME)
    parser.add_pays()
    parser.add_argument("--threads", type=number_from(1), metavar="N", help="(default: all cores)")
    parser.add_plot()
    options = parser.read(
        arguments,
        "handrank payback",
        'handrank payback --pay "full house=8" --pay flush=5',
        "handrank payback -g full-pay-deuces --plot deuces.png",
    )
    if options.plot:
        require_matplotlib()
    chosen = game(DEFAULT_GAME if options.game is None else options.game)
    result = payback(pays=options.pay, threads=options.threads, game=chosen)
    show(result._report(), options.format)
    if options.plot:
        title = f"{chosen.name} with changed pays" if options.pay else chosen.name
        plot_payback(result, title, options.plot)
    return 0
