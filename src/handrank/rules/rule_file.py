"""The ways to name a game: by a built-in name, by the path of a rule file, or by its text."""

import os

from handrank.errors import RuleError, quoted
from handrank.rules.game import READER, Game

GameLike = Game | str | os.PathLike[str]


def game(name_or_path: GameLike) -> Game:
    """A built-in game by its name, or the game in a rule file.

    >>> game("short-deck").deck.ranks[0]
    '6'
    """
    if isinstance(name_or_path, Game):
        return name_or_path
    if not isinstance(name_or_path, str | os.PathLike):
        raise RuleError(f"a game is a name, a path or a Game, not {quoted(name_or_path)}")
    return READER.find(name_or_path)


def game_from_text(text: str, name: str = "my game") -> Game:
    """The game that a rule text states. It may name only built-in games, so no file is read.

    `rule_lines.line_of` finds the line that an error is about.
    """
    return READER.from_text(text, name)


def choose_game(chosen: GameLike | None, with_board: bool = False) -> Game:
    if chosen is None:
        return READER.built_in("holdem" if with_board else "standard")
    return game(chosen)
