import re
from argparse import ArgumentTypeError
from collections.abc import Sequence

from handrank.analysis.showdown import showdown
from handrank.analysis.showdown.money import Amount, read_amount
from handrank.cli.options import Parser, show
from handrank.errors import HandrankError, quoted

_FOLDED = ("-", "", "fold", "folded", "none")


def _amounts(text: str) -> list[Amount]:
    words = re.split(r"\s*[,;]\s*|\s+", text.strip())
    if grouped := re.search(r"[\d.]+,0\d+", text):
        raise ArgumentTypeError(
            f"{quoted(grouped[0])} could be one amount or two; commas part the seats, "
            "so write amounts like 1000 or 8.05"
        )
    try:
        return [read_amount(word, f"seat {seat}") for seat, word in enumerate(words, 1)]
    except HandrankError as error:
        raise ArgumentTypeError(str(error)) from None


def command(parser: Parser, arguments: Sequence[str]) -> int:
    parser.add_argument(
        "hands", nargs="+", metavar="HAND", help="from the button's left; - or fold if folded"
    )
    parser.add_game()
    parser.add_argument(
        "--board",
        action="append",
        default=[],
        metavar="CARDS",
        help="the shared cards; repeat it for each run or board",
    )
    parser.add_argument(
        "--contributions",
        type=_amounts,
        metavar="N,N,...",
        help="the chips or money that each seat put in",
    )
    parser.add_argument(
        "--strict", action="store_true", help="refuse a card in two hands, in standard too"
    )
    options = parser.read(
        arguments,
        'handrank showdown AsKd AcQd --board "Ah 9c 9d 4s 2h"',
        "handrank showdown AsAd KcKd - 7h7d --board 2c7s9dJhQc --contributions 50,200,30,120",
        "handrank showdown AhKh QsQc --board Jh7h2c3d9h --board Jh7h2c4s8d "
        "--contributions 8.95,12.60",
    )
    several = len(options.board) > 1
    result = showdown(
        [None if hand.strip().lower() in _FOLDED else hand for hand in options.hands],
        None if several else "".join(options.board),
        boards=options.board if several else None,
        contributions=options.contributions,
        strict=options.strict,
        game=options.game,
    )
    return show(result._report(), options.format)
