from collections.abc import Sequence

from handrank.analysis.house import choices
from handrank.cli.options import Parser, number_from, show


def command(parser: Parser, arguments: Sequence[str]) -> int:
    parser.add_argument("cards", nargs="+", metavar="CARDS", help="the player's own cards")
    parser.add_argument("-g", "--game", help="a game's name or a rule file (required)")
    parser.add_cards("board")
    parser.add_argument("--dealer", metavar="CARDS", help="the dealer's cards that are seen")
    parser.add_argument(
        "--after", action="append", metavar="NAME", help="an earlier choice; one for each round"
    )
    parser.add_cards("dead")
    parser.add_argument("--threads", type=number_from(1), metavar="N", help="(default: all cores)")
    options = parser.read(
        arguments,
        "handrank choices -g ultimate-holdem Ah7c --board 7dKs2c",
        'handrank choices -g caribbean-stud "As Kd 9c 7h 3s" --dealer 9d',
        'handrank choices -g mississippi-stud Jh9h --board 4h --after "bet 1"',
    )
    if options.game is None:
        parser.error("name a game against the house with -g; handrank games lists them")
    found = choices(
        " ".join(options.cards),
        options.board,
        game=options.game,
        dealer=options.dealer,
        after=options.after,
        dead=options.dead,
        threads=options.threads,
    )
    return show(found._report(), options.format)
