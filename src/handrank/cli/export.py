from collections.abc import Sequence

from handrank.cli.options import Parser, show
from handrank.display.report import Column, Report, Table, count_column
from handrank.formats.export.files import write_files
from handrank.rules.rule_file import choose_game


def command(parser: Parser, arguments: Sequence[str]) -> int:
    parser.add_argument(
        "file",
        metavar="FILE",
        help="NAME.js for an ES module and its types, NAME.h for C and C++, or NAME.json",
    )
    parser.add_game("standard")
    options = parser.read(
        arguments,
        "handrank export -g holdem holdem.js",
        "handrank export -g my-rules.toml my_game.h",
        "handrank export -g omaha-hi-lo omaha.json",
    )
    sizes = write_files(choose_game(options.game), options.file)
    table = Table([Column("file"), count_column("bytes")], list(map(list, sizes.items())))
    data = [{"file": path, "bytes": size} for path, size in sizes.items()]
    return show(Report([table], data, table), options.format)
