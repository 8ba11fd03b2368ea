import re
from collections.abc import Sequence

from handrank.cli.options import Parser, show
from handrank.display.report import Column, Report, Table
from handrank.errors import quoted
from handrank.puzzles import middle_index


def command(parser: Parser, arguments: Sequence[str]) -> int:
    parser.add_argument(
        "numbers", nargs="+", metavar="INT", help="whole numbers, negative ones too"
    )
    # With a space in it, argparse takes "-1," for no option.
    plain = [f" {text}" if re.match(r"-\d", text) else text for text in arguments]
    options = parser.read(plain, "handrank middle-index 2 3 -1 8 4")
    words = re.findall(r"[^\s,()\[\]]+", " ".join(options.numbers).replace("−", "-"))
    for word in words:
        if not re.fullmatch(r"[+-]?\d{1,4000}", word):
            parser.error(f"{quoted(word)} is not a whole number")
    index = middle_index(map(int, words))
    sheet = Table([Column("middle_index")], [[index]])
    return show(Report([str(index)], {"middle_index": index}, sheet), options.format)
