"""What the commands share: the parser, common options, and printing a report."""

import argparse
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any

from handrank.errors import RuleError, located, quoted

if TYPE_CHECKING:
    from handrank.display.report import Report
    from handrank.rules.game import Game

_BY_BOARD = "holdem with a board, else standard"


class _Once(argparse.Action):
    """Refuses a second value, which argparse would let replace the first."""

    def __call__(self, parser: Any, options: Any, value: Any, flag: str | None = None) -> None:
        first = vars(options).setdefault("_first_values", {}).setdefault(self.dest, value)
        if first != value:
            raise argparse.ArgumentError(
                self, f"is given twice, as {quoted(first)} and {quoted(value)}; give it once"
            )
        setattr(options, self.dest, value)


class _MoreCards(argparse.Action):
    def __call__(self, parser: Any, options: Any, value: Any, flag: str | None = None) -> None:
        earlier = getattr(options, self.dest)
        setattr(options, self.dest, f"{earlier} {value}" if earlier else value)


class _MorePays(argparse.Action):
    def __call__(self, parser: Any, options: Any, value: Any, flag: str | None = None) -> None:
        name, _, pay = (part.strip() for part in value.rpartition("="))
        if not name or not pay:
            raise argparse.ArgumentError(self, f'{quoted(value)} is not like "full house=9"')
        pays = getattr(options, self.dest) or {}
        if pays.setdefault(name, pay) != pay:
            raise argparse.ArgumentError(
                self, f"{quoted(name)} is given twice, as {pays[name]} and {pay}; give it once"
            )
        setattr(options, self.dest, pays)


class Parser(argparse.ArgumentParser):
    """An option takes one value, unless its `action` says how repeats add up."""

    def __init__(self, prog: str, description: str) -> None:
        super().__init__(
            prog,
            description=description,
            allow_abbrev=False,  # an abbreviation would break when an option is added
            # With a width given, argparse does not import shutil, which slows every start.
            formatter_class=lambda prog: argparse.RawDescriptionHelpFormatter(prog, 2, 26, 88),
        )
        self.register("action", None, _Once)
        self.register("action", "store", _Once)
        self._default_game = ""

    def add_cards(self, *names: str) -> None:
        meanings = {
            "board": "the shared cards",
            "dead": "cards that are out of the deck; repeats add up",
            "holding": "own cards that are dealt already; repeats add up",
        }
        for name in names:
            action = _Once if name == "board" else _MoreCards
            self.add_argument(f"--{name}", action=action, metavar="CARDS", help=meanings[name])

    def add_game(self, default: str = _BY_BOARD) -> None:
        self._default_game = default
        self.add_argument("-g", "--game", help=f"a game's name or a rule file (default: {default})")

    def add_pays(self) -> None:
        self.add_argument(
            "--pay", action=_MorePays, metavar="NAME=N", help="sets one category's pay; repeatable"
        )

    def add_plot(self) -> None:
        self.add_argument("--plot", metavar="FILE", type=_picture, help="write a PNG or SVG chart")

    def read(self, arguments: Sequence[str], *examples: str) -> argparse.Namespace:
        """A command that takes a `game` also takes `--rule`, and is handed the changed `Game`."""
        if any(action.dest == "game" for action in self._actions):
            self.add_argument(
                "--rule",
                action="append",
                metavar="LINE",
                help='changes the game by a line of TOML, as "deck.jokers = 1"; repeats add up',
            )
        self.add_argument(
            "--format", choices=("text", "json", "csv"), default="text", help="(default: text)"
        )
        self.epilog = "examples:\n" + "\n".join(f"  {example}" for example in examples)
        options = self.parse_intermixed_args(arguments)
        if getattr(options, "rule", None):
            options.game = self._changed_game(options)
        return options

    def _changed_game(self, options: argparse.Namespace) -> "Game":
        from handrank.rules.game import READER
        from handrank.rules.game_reader import built_in_names
        from handrank.rules.rule_file import choose_game
        from handrank.rules.toml import merged_lines

        chosen = options.game
        if chosen is None and self._default_game in built_in_names():
            chosen = self._default_game
        if chosen is None and self._default_game != _BY_BOARD:
            self.error("--rule needs a game to change; name one")
        # One board is text, and several are a list of texts.
        boards = getattr(options, "board", None) or ""
        base = choose_game(chosen, with_board=bool("".join(boards).strip()))
        try:
            return READER.changed(base, merged_lines(options.rule))
        except RuleError as error:
            raise located(error, "--rule") from None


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
    from handrank.formats.sink import standard_sink

    standard_sink().write_line(RENDERERS[form](report))
    return 0
