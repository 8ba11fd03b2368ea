"""Tells what kind of input each file is, from its name and its first bytes, and reads it."""

import os
import re
from contextlib import suppress
from typing import TYPE_CHECKING, BinaryIO

from handrank.errors import InputError, LimitError
from handrank.formats.opening import read_text
from handrank.formats.run import Run
from handrank.formats.source import STDIN, Source, opened

if TYPE_CHECKING:
    from handrank.formats.histories.files import Input

_HISTORY_ENDINGS = (".phh", ".phhs", ".phh.gz", ".phhs.gz")


def expanded(path: str) -> list[str]:
    """The files of a pattern such as `*.phh`, which shells on Windows leave to the program."""
    if not set("*?").intersection(path) or os.path.lexists(path):
        return [path]
    from glob import glob

    # Brackets stand for themselves, as on Windows. The order is people's: 2.phh before 10.phh.
    found = glob(path.replace("[", "[[]"), recursive=True)
    return sorted(found, key=_counting_order) or [path]


def _counting_order(name: str) -> str:
    return re.sub(r"\d+", lambda digits: digits[0].zfill(20), name)


def parts_of(path: str) -> list[str]:
    """The files of a folder of Parquet parts, as Spark and Dask write. Any other path is itself."""
    if path == STDIN or not os.path.isdir(path):
        return [path]
    parts = []
    for folder, folders, files in os.walk(path):
        # Names such as `_SUCCESS` and `.part-0.crc` are the writer's own records.
        folders[:] = [name for name in folders if name[0] not in "._"]
        for file in (os.path.join(folder, name) for name in files if name[0] not in "._"):
            if not _is_parquet(file):
                return [path]
            parts.append(file)
    return sorted(parts, key=_counting_order) or [path]


def _is_parquet(path: str) -> bool:
    if path.lower().endswith(".parquet"):
        return True
    with suppress(OSError):
        if os.path.isfile(path):  # a pipe would wait
            with open(path, "rb") as file:
                return file.read(4) == b"PAR1"
    return False


def is_history(path: str) -> bool:
    """As far as its name tells."""
    by_ending = path.lower().endswith((*_HISTORY_ENDINGS, ".ohh", ".zip"))
    return by_ending or (path != STDIN and os.path.isdir(path))


def read_path(run: Run, path: str) -> None:
    try:
        if path != STDIN and os.path.isdir(path):
            return _read_histories(run, path, path)
        with opened(path, run.sink.flush, may_be_packed=True) as source:
            _read_source(run, source)
    except (InputError, LimitError) as error:
        run.fail(error)


def read_stream(run: Run, name: str, file: BinaryIO) -> None:
    """Reads what is open already, such as an upload. `name` is never opened."""
    try:
        _read_source(run, Source(name, file, run.sink.flush, may_be_packed=True))
    except (InputError, LimitError) as error:
        run.fail(error)


def _read_source(run: Run, source: Source) -> None:
    if source.packing:
        with source.as_file() as file:
            (_read_zip if source.packing == "zip" else _read_parquet)(run, source.name, file)
    elif source.name.lower().endswith(_HISTORY_ENDINGS) or not read_text(run, source):
        _read_histories(run, source.name, source)


def _read_parquet(run: Run, name: str, file: BinaryIO) -> None:
    from handrank.formats.tables.parquet import read_parquet

    read_parquet(run, name, file)


def _read_zip(run: Run, name: str, file: BinaryIO) -> None:
    from handrank.formats.tables.workbook import is_workbook, sheets_of

    if not is_workbook(name, file):
        return _read_histories(run, name, (name, file))
    for sheet in sheets_of(run, name, file):
        try:
            read_text(run, sheet)
        except (InputError, LimitError) as error:
            run.fail(error)


def _read_histories(run: Run, name: str, given: "Input") -> None:
    from handrank.formats.histories.winners import write_winners

    if run.options.whole_file or run.options.named_columns:
        raise InputError(
            f"{name}: --whole-file, --columns, --board-columns and --keep "
            "are not for hand histories"
        )
    if run.options.game is not None:
        run.note_once("note: each hand of a log names its game, so -g and --rule do not apply")
    run.writer.expect_files()
    write_winners(run, given)
