from collections.abc import Sequence

from handrank.analysis.equity import equity
from handrank.analysis.players import MAX_BOARDS
from handrank.cards.reading import read_part
from handrank.cli.options import Parser, number_from, show
from handrank.plots.equity import plot_equity
from handrank.plots.figure import require_matplotlib
from handrank.rules.rule_file import GameLike, choose_game


def command(parser: Parser, arguments: Sequence[str]) -> int:
    parser.add_argument(
        "players", nargs="+", metavar="PLAYER", help="a hand, part of one, random, or a range"
    )
    parser.add_game("holdem")
    parser.add_argument(
        "--board",
        action="append",
        default=[],
        metavar="CARDS",
        help="the shared cards; repeat it for each of several boards",
    )
    parser.add_argument(
        "--runs", type=number_from(1), metavar="N", help="finish the board this many times"
    )
    parser.add_cards("dead")
    parser.add_argument(
        "--exact", action="store_true", help="count every deal, however long it takes"
    )
    parser.add_argument("--trials", type=number_from(1), metavar="N", help="sample this many deals")
    parser.add_argument(
        "--seed", type=number_from(0), metavar="N", help="makes sampling repeatable"
    )
    parser.add_plot()
    options = parser.read(
        arguments,
        "handrank equity AhKh QsQc",
        'handrank equity "TT+, AQs+" random --board Kh7d2c --plot range.png',
        "handrank equity AhKh QsQc --board Jh7h2c --runs 2",
        "handrank equity -g omaha AsAhKsKh random random --trials 500000 --seed 1",
    )
    if options.exact and options.trials:
        parser.error("give either --exact or --trials, not both")
    if len(options.players) < 2:
        parser.error("give two or more players; an unknown one is: random")
    boards, runs = _different_boards(options.board, options.game), options.runs or 1
    if len(boards) * runs > MAX_BOARDS:
        parser.error(f"that makes {len(boards) * runs:,} boards, and the limit is {MAX_BOARDS}")
    if options.plot:
        require_matplotlib()
    result = equity(
        options.players,
        boards=[cards for cards in boards for _ in range(runs)],
        dead=options.dead,
        exact=options.exact or None,
        trials=options.trials,
        seed=options.seed,
        game=options.game,
    )
    show(result._report(with_hands=options.format == "json"), options.format)
    if options.plot:
        plot_equity(result, options.plot)
    return 0


def _different_boards(given: list[str], game: GameLike) -> Sequence[str | None]:
    """A board that is given twice is still one board, however its cards are spelled."""
    if len(given) < 2:
        return given or [None]
    deck = choose_game(game, with_board=True).deck
    by_cards = {read_part(deck, text, f"board {n}"): text for n, text in enumerate(given, 1)}
    return list(by_cards.values())
