import re
from argparse import ArgumentTypeError
from collections.abc import Sequence

from handrank.analysis.showdown import showdown
from handrank.cli.options import Parser, show
from handrank.errors import quoted

_FOLDED = ("-", "", "fold", "folded", "none")


def _chips(text: str) -> list[int]:
    amounts = re.split(r"\s*,\s*|\s+", text.strip())
    for amount in amounts:
        if not amount.isdecimal() or len(amount) > 30:
            raise ArgumentTypeError(f"{quoted(amount)} is not a whole number of chips")
    return list(map(int, amounts))


def command(parser: Parser, arguments: Sequence[str]) -> int:
    parser.add_argument(
        "hands", nargs="+", metavar="HAND", help="from the button's left; - or fold if folded"
    )
    parser.add_game()
    parser.add_cards("board")
    parser.add_argument(
        "--contributions", type=_chips, metavar="N,N,...", help="the chips that each seat put in"
    )
    parser.add_argument(
        "--strict", action="store_true", help="refuse a card in two hands, in standard too"
    )
    options = parser.read(
        arguments,
        'handrank showdown AsKd AcQd --board "Ah 9c 9d 4s 2h"',
        "handrank showdown AsAd KcKd - 7h7d --board 2c7s9dJhQc --contributions 50,200,30,120",
    )
    result = showdown(
        [None if hand.strip().lower() in _FOLDED else hand for hand in options.hands],
        options.board,
        contributions=options.contributions,
        strict=options.strict,
        game=options.game,
    )
    return show(result._report(), options.format)
