"""What the commands share: the parser, common options, and printing a report."""

import argparse
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

from handrank.errors import quoted

if TYPE_CHECKING:
    from handrank.display.report import Report


class Parser(argparse.ArgumentParser):
    def __init__(self, prog: str, description: str) -> None:
        super().__init__(
            prog,
            description=description,
            allow_abbrev=False,  # an abbreviation would break when an option is added
            # With a width given, argparse does not import shutil, which slows every start.
            formatter_class=lambda prog: argparse.RawDescriptionHelpFormatter(prog, 2, 26, 88),
        )

    def add_cards(self, *names: str) -> None:
        meanings = {
            "board": "the shared cards",
            "dead": "cards that are out of the deck",
            "holding": "own cards that are dealt already",
        }
        for name in names:
            self.add_argument(f"--{name}", metavar="CARDS", help=meanings[name])

    def add_game(self, default: str = "holdem with a board, else standard") -> None:
        self.add_argument("-g", "--game", help=f"a game's name or a rule file (default: {default})")

    def add_plot(self) -> None:
        self.add_argument("--plot", metavar="FILE", type=_picture, help="write a PNG or SVG chart")

    def read(self, arguments: Sequence[str], *examples: str) -> argparse.Namespace:
        self.add_argument(
            "--format", choices=("text", "json", "csv"), default="text", help="(default: text)"
        )
        self.epilog = "examples:\n" + "\n".join(f"  {example}" for example in examples)
        return self.parse_intermixed_args(arguments)


def number_from(least: int) -> Callable[[str], int]:
    def read(text: str) -> int:
        digits = text.replace(",", "").replace("_", "")
        if not digits.isdecimal() or len(digits) > 30 or int(digits) < least:
            raise argparse.ArgumentTypeError(
                f"{quoted(text)} is not a whole number of {least} or more"
            )
        return int(digits)

    return read


def _picture(path: str) -> str:
    from handrank.plots.figure import ENDINGS

    if not path.lower().endswith(ENDINGS):
        raise argparse.ArgumentTypeError(f"{quoted(path)} must end in {' or '.join(ENDINGS)}")
    return path


def show(report: "Report", form: str) -> int:
    from handrank.display.render import RENDERERS
    from handrank.formats.verdicts import write_line

    write_line(RENDERERS[form](report))
    return 0
