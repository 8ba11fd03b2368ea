from collections.abc import Sequence
from dataclasses import replace

from handrank.analysis.census.formulas import formulas
from handrank.analysis.census.taker import CensusTaker
from handrank.analysis.known import read_known
from handrank.cli.options import Parser, number_from, show
from handrank.errors import HandrankError
from handrank.plots.census import plot_census
from handrank.plots.figure import require_matplotlib


def command(parser: Parser, arguments: Sequence[str]) -> int:
    parser.add_game()
    parser.add_argument(
        "--cards",
        type=number_from(1),
        metavar="N",
        help="own and board cards together (default: a full deal)",
    )
    parser.add_cards("holding", "board", "dead")
    parser.add_argument("--formulas", action="store_true", help="show each count as arithmetic")
    parser.add_argument("--check", action="store_true", help="deal every hand too, and compare")
    parser.add_plot()
    options = parser.read(
        arguments,
        "handrank census --formulas",
        "handrank census --cards 7 --plot seven.png",
        'handrank census --holding "Ah Kh Qh Jh" --dead 2c',
    )
    if options.plot:
        require_matplotlib()
    count = CensusTaker(
        read_known(options.holding, options.board, options.dead, options.game), options.cards
    )
    dealt = count.by_dealing() if options.check else None
    census = count.by_classes()
    report = census._report(formulas(count) if options.formulas else None)
    wrong = [name for name in dealt or () if dealt and dealt[name] != census.counts[name]]
    if dealt:
        verdict = f"DIFFERS for {', '.join(wrong)}" if wrong else "gives the same counts"
        line = f"Check: dealing all {sum(dealt.values()):,} hands one by one {verdict}."
        report = replace(
            report, parts=[*report.parts, line], data=report.data | {"check": not wrong}
        )
    show(report, options.format)
    if options.plot:
        given = {name: getattr(options, name) for name in ("holding", "board", "dead")}
        known = "".join(f", {name} {cards}" for name, cards in given.items() if cards)
        plot_census(census, f"{count.known.game.name}, {count.cards} cards{known}", options.plot)
    if wrong or sum(census.counts.values()) != census.total:
        raise HandrankError("the counts disagree, which is a fault in handrank; please report it")
    return 0
