from collections.abc import Sequence

from handrank.analysis.draws import holds
from handrank.analysis.draws.draw_game import DEFAULT_GAME
from handrank.analysis.draws.hold import report_holds
from handrank.cli.options import Parser, show

_FEW = 5


def command(parser: Parser, arguments: Sequence[str]) -> int:
    parser.add_argument("cards", nargs="+", metavar="CARDS", help="the hand as dealt")
    parser.add_game(DEFAULT_GAME)
    parser.add_pays()
    parser.add_cards("dead")
    parser.add_argument("--all", action="store_true", help=f"every hold, not just the best {_FEW}")
    options = parser.read(
        arguments,
        'handrank holds "Ah Kh Qh Jh 9h"',
        'handrank holds "Ts Js Qs Qd 4c" --pay "royal flush=4000" --all',
        'handrank holds -g deuce-to-seven "9c 7d 5h 3s 2c" --dead "4d 6h"',
    )
    found = holds(" ".join(options.cards), pays=options.pay, dead=options.dead, game=options.game)
    return show(report_holds(found, None if options.all else _FEW), options.format)
