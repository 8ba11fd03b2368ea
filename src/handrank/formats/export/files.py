"""Which files an export has, and writing them whole or not at all."""

import os
from contextlib import suppress

from handrank.errors import HandrankError, listed, quoted
from handrank.formats.export.languages import LANGUAGES
from handrank.rules.game import Game
from handrank.rules.rule_file import GameLike, choose_game


def export(game: GameLike, path: str | os.PathLike[str]) -> None:
    """Writes an evaluator of the game that needs nothing else, and gives the library's scores.

    The ending chooses the form: `NAME.js` is an ES module, with its types in `NAME.d.ts` beside
    it; `NAME.h` is a header for C and C++; `NAME.json` holds the tables, for other languages.
    """
    write_files(choose_game(game), path)


def file_texts(game: Game, file_name: str) -> dict[str, str]:
    """The name and the text of each file, the one asked for first. Nothing is written."""
    name, ending = os.path.splitext(file_name)
    if ending.lower() not in LANGUAGES:
        raise HandrankError(
            f"{quoted(file_name)} must be a name that ends in {listed(LANGUAGES)}, "
            "which chooses what is written"
        )
    text, beside = LANGUAGES[ending.lower()](game, name)
    return {file_name: text} | {name + other: its for other, its in beside.items()}


def write_files(game: Game, path: str | os.PathLike[str]) -> dict[str, int]:
    """Returns the path of each file written, and its size in bytes."""
    if not isinstance(path, str | os.PathLike) or "\0" in os.fsdecode(path):
        raise HandrankError(f"path: must be the name of a file, not {quoted(path)}")
    folder, file_name = os.path.split(os.fsdecode(path))
    if os.path.isdir(path):
        raise HandrankError(f"{os.fsdecode(path)}: is a folder; name the file to write in it")
    if not os.path.isdir(folder or os.curdir):
        raise HandrankError(f"{os.fsdecode(path)}: there is no folder {folder}")
    texts = {os.path.join(folder, name): text for name, text in file_texts(game, file_name).items()}
    _write_together(texts)
    return {written: len(text) for written, text in texts.items()}


def _write_together(texts: dict[str, str]) -> None:
    """Each is written aside, and none is moved into place until all are whole."""
    drafts: dict[str, str] = {}
    try:
        for path, text in texts.items():
            if os.path.exists(path) and not os.path.isfile(path):
                raise HandrankError(f"{path}: is there already, and is not a file")
            folder = os.path.dirname(os.path.realpath(path))
            drafts[path] = os.path.join(folder, f".handrank-{os.urandom(8).hex()}")
            with open(drafts[path], "x", encoding="ascii", newline="") as file:
                file.write(text)
        for path, draft in drafts.items():
            os.replace(draft, os.path.realpath(path))  # a link stays a link
    except OSError as error:
        raise HandrankError(f"{path}: {(error.strerror or str(error)).lower()}") from None
    finally:
        for draft in drafts.values():
            with suppress(OSError):
                os.remove(draft)
