import sys
from collections.abc import Sequence

from handrank.cli.options import Parser, number_from
from handrank.display.progress import Progress
from handrank.engine.budget import thread_count
from handrank.formats.inputs import expanded, is_history, parts_of, read_path
from handrank.formats.run import Options, Run
from handrank.formats.sink import standard_sink
from handrank.formats.source import STDIN
from handrank.rules.rule_file import game
from handrank.rules.sizes import MAX_CARDS


def _names(text: str) -> list[str]:
    return [name.strip() for name in text.split(",") if name.strip()]


def command(parser: Parser, arguments: Sequence[str]) -> int:
    add = parser.add_argument
    add(
        "files",
        nargs="*",
        metavar="FILE",
        help="lines, tables, hand histories or a folder of those (default: standard input)",
    )
    parser.add_game()
    add("--whole-file", action="store_true", help="take all the hands of the input as one deal")
    add("--tally", action="store_true", help="print only the totals for each player")
    add("--strict", action="store_true", help="refuse a card in two hands, in standard too")
    add("--keep-going", action="store_true", help="report bad lines, go on, and exit 1 at the end")
    add("--threads", type=number_from(1), metavar="N", help="(default: all cores)")
    add(
        "--hand-size",
        type=number_from(1),
        metavar="N",
        help="cards to a hand, where all gaps are alike",
    )
    for option, meaning in (
        ("--columns", "the columns that hold hands"),
        ("--board-columns", "the columns that hold the board, in the order dealt"),
        ("--keep", "columns to copy to CSV or JSON"),
    ):
        add(option, type=_names, action="extend", default=[], metavar="NAME,...", help=meaning)
    options = parser.read(
        arguments,
        'echo "4S 5S 6S 7S 8S KS KC KH 2S 3D" | handrank winners',
        'echo "AhKh QsQc / Qh Jh Th 2c 2d" | handrank winners -g holdem',
        "handrank winners --tally deals.txt.gz",
        "handrank winners sheet.csv --keep id --format csv",
    )
    if options.keep and (options.format == "text" or options.tally or options.whole_file):
        parser.error("--keep needs --format csv or json, and a result for each row")
    if options.hand_size and options.hand_size > MAX_CARDS:
        parser.error(f"--hand-size is at most {MAX_CARDS}")
    asked = Options(
        game=None if options.game is None else game(options.game),
        form=options.format,
        tally=options.tally,
        whole_file=options.whole_file,
        strict=options.strict,
        keep_going=options.keep_going,
        hand_size=options.hand_size,
        columns=options.columns,
        board_columns=options.board_columns,
        keep=list(dict.fromkeys(options.keep)),
        threads=thread_count(options.threads and min(options.threads, 256)),
    )
    given = [path for pattern in options.files for path in expanded(pattern)]
    paths = [part for path in given for part in parts_of(path)]
    is_typed = not paths and sys.stdin is not None and sys.stdin.isatty()
    sink = standard_sink(None if is_typed else Progress("reading"))
    sink.scrolls = sys.stdout.isatty()
    run = Run(asked, sink, many_files=len(paths) > 1, histories=any(map(is_history, paths)))
    if is_typed:
        end = "Ctrl-Z and Enter" if sys.platform == "win32" else "Ctrl-D"
        run.note(
            "Waiting for deals, one to a line, such as: 4S 5S 6S 7S 8S KS KC KH 2S 3D. "
            f"End with {end}."
        )
    try:
        for number, path in enumerate(paths or [STDIN]):
            sink.part = (number, len(paths) or 1)
            read_path(run, path)
    finally:
        sink.clear_progress()
    run.finish()
    return 1 if run.errors else 0
