from collections.abc import Sequence

from handrank.analysis.outs import outs
from handrank.cli.options import Parser, show


def command(parser: Parser, arguments: Sequence[str]) -> int:
    parser.add_argument("hands", nargs="+", metavar="HAND", help="each player's own cards")
    parser.add_game("holdem")
    parser.add_cards("board", "dead")
    options = parser.read(arguments, 'handrank outs AhKh QsQc --board "Jh 7h 2c"')
    if options.board is None:
        parser.error("give the board so far, with --board")
    result = outs(options.hands, options.board, dead=options.dead, game=options.game)
    return show(result._report(), options.format)
