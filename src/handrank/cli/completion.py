from collections.abc import Sequence

from handrank.analysis.completion import best_hand, worst_hand
from handrank.cards.card import write_cards
from handrank.cli.options import Parser, show
from handrank.display.report import Report


def command(parser: Parser, arguments: Sequence[str]) -> int:
    parser.add_argument("partial", nargs="+", metavar="PARTIAL", help='the cards held; "" for none')
    parser.add_game()
    parser.add_cards("board", "dead")
    options = parser.read(
        arguments,
        f"{parser.prog} -g digits 99",
        f'{parser.prog} "Ah Kh" --dead Qh',
        f'{parser.prog} "" --board "Qh Jh 9c 2c 2d"',
    )
    complete = best_hand if parser.prog.endswith("best") else worst_hand
    hand = complete(" ".join(options.partial), options.board, dead=options.dead, game=options.game)
    plays = "" if set(hand.cards) == set(hand.hole) else f": {write_cards(hand.cards)}"
    report = hand._report()
    return show(
        Report(
            [f"{write_cards(hand.hole)} ({hand.description}{plays})"], report.data, report.sheet
        ),
        options.format,
    )
