import sys
from argparse import Namespace
from collections.abc import Sequence

from handrank.cli.options import Parser, number_from
from handrank.engine.compiled import thread_count
from handrank.errors import counted, listed
from handrank.formats.inputs import is_history, read_path
from handrank.formats.lines import LineRules
from handrank.formats.session import Session
from handrank.formats.source import STDIN
from handrank.formats.verdicts import CsvWriter, JsonWriter, TallyWriter, TextWriter, Writer
from handrank.formats.whole_file import WholeFile
from handrank.rules.game import MAX_CARDS
from handrank.rules.rule_file import game


def _names(text: str) -> list[str]:
    return [name.strip() for name in text.split(",") if name.strip()]


def command(parser: Parser, arguments: Sequence[str]) -> int:
    add = parser.add_argument
    add(
        "files",
        nargs="*",
        metavar="FILE",
        help="lines, CSV, hand histories or a folder of those (default: standard input)",
    )
    parser.add_game()
    add("--whole-file", action="store_true", help="take all the hands of the input as one deal")
    add("--tally", action="store_true", help="print only the totals for each seat")
    add("--strict", action="store_true", help="refuse a card in two hands, in standard too")
    add("--keep-going", action="store_true", help="report bad lines, go on, and exit 1 at the end")
    add("--threads", type=number_from(1), metavar="N", help="(default: all cores)")
    add(
        "--hand-size",
        type=number_from(1),
        metavar="N",
        help="cards to a hand, where all gaps are alike",
    )
    add(
        "--columns", type=_names, default=[], metavar="NAME,...", help="the columns that hold hands"
    )
    add(
        "--keep", type=_names, default=[], metavar="NAME,...", help="columns to copy to CSV or JSON"
    )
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
    chosen = None if options.game is None else game(options.game)
    rules = LineRules(chosen, options.hand_size, options.strict)
    session = Session(
        rules,
        _writer(options, rules),
        threads=thread_count(options.threads and min(options.threads, 256)),
        keep_going=options.keep_going,
        columns=options.columns,
        keep=options.keep,
    )
    if not options.files and sys.stdin is not None and sys.stdin.isatty():
        session.note(
            "Waiting for deals, one to a line, such as: 4S 5S 6S 7S 8S KS KC KH 2S 3D. "
            "End with Ctrl-D."
        )
    with session.progress:
        for path in options.files or [STDIN]:
            read_path(session, path)
    session.writer.finish()
    if session.skipped:
        reasons = listed((f"{count:,} with {why}" for why, count in session.skipped.items()), "and")
        session.note(f"note: {counted(session.skipped.total(), 'hand')} gave no result: {reasons}")
    if session.most_hands == 1 and not options.whole_file:
        session.note("note: every line holds one hand; to compare them, give --whole-file")
    return 1 if session.errors else 0


def _writer(options: Namespace, rules: LineRules) -> Writer:
    histories = any(map(is_history, options.files))
    with_file, with_low = (
        histories or len(options.files) > 1,
        histories or bool(rules.game(False).low),
    )
    writer: Writer = TextWriter()
    if options.tally:
        writer = TallyWriter(options.format, with_low)
    elif options.format == "json":
        writer = JsonWriter(with_file)
    elif options.format == "csv":
        writer = CsvWriter(with_file, with_low, options.keep)
    return WholeFile(writer, rules) if options.whole_file else writer
