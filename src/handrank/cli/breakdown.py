from collections.abc import Sequence

from handrank.analysis.breakdown import breakdown
from handrank.cli.options import Parser, show
from handrank.plots.breakdown import plot_breakdown
from handrank.plots.figure import require_matplotlib
from handrank.rules.rule_file import choose_game


def command(parser: Parser, arguments: Sequence[str]) -> int:
    parser.add_argument("range", metavar="RANGE", help='such as "TT+, AQs+", 15%% or AAxx')
    parser.add_game("holdem")
    parser.add_cards("board", "dead")
    parser.add_plot()
    options = parser.read(
        arguments,
        'handrank breakdown "22+, ATs+, KQo" --board Kh7h2c',
        "handrank breakdown 15% --board Jh9h4c --plot range.png",
        "handrank breakdown -g omaha AAxxds --board Jh9h4c",
    )
    game = choose_game(options.game, with_board=True)
    if options.board is None and game.board:
        parser.error("give the board, with --board")
    if options.plot:
        require_matplotlib()
    result = breakdown(options.range, options.board, dead=options.dead, game=game)
    show(result._report(with_hands=options.format != "text"), options.format)
    if options.plot:
        plot_breakdown(result, options.range, options.plot)
    return 0
