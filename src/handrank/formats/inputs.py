"""Tells what kind of input each file is, from its name and its first lines, and reads it."""

import os
import re
from collections.abc import Iterator
from typing import TYPE_CHECKING, BinaryIO

from handrank.cards.deck import catalog
from handrank.errors import InputError, LimitError, quoted
from handrank.formats.lines.reader import LineReader
from handrank.formats.lines.rules import is_title, without_comment, words_of
from handrank.formats.run import Run
from handrank.formats.source import STDIN, Source, opened, text_of, unreadable

if TYPE_CHECKING:
    from handrank.formats.tables.header import Header

MAX_TITLE_LINES = 1000
MAX_FOLDER_DEPTH = 100
_MOST_NOTES = 5
_HISTORY_ENDINGS = (".phh", ".phhs", ".phh.gz", ".phhs.gz")
_HISTORY_LINE = r"\s*variant\s*=\s*['\"]"
_SITE_LOG = (
    r"\W*(PokerStars (Zoom |Home Game )?(Hand|Game) #|(GG)?Poker Hand #\w+: "
    r".*(Hold|Omaha|Tournament)"
    r"|Full Tilt Poker Game #|Winamax Poker - |(Ignition|Bovada) Hand #|(888poker "
    r")?Hand History for Game"
    r"|Game No ?: ?\d|Seat \d+: .*\(.*\d|HOLE CARDS \*|entry,at,order|GAME #\d+.*(Hold|Omaha))"
)


def is_history(path: str) -> bool:
    return path.lower().endswith(_HISTORY_ENDINGS) or (path != STDIN and os.path.isdir(path))


def read_path(run: Run, path: str) -> None:
    if path != STDIN and os.path.isdir(path):
        found = False
        for found_path in _histories_in(path, 0):
            found = True
            read_path(run, found_path)
        if not found:
            run.fail(InputError(f"{path}: is a folder with no .phh or .phhs files in it"))
        return
    try:
        with opened(path, run.sink.flush) as source:
            _read_source(run, source)
    except (InputError, LimitError) as error:
        run.fail(error)


def read_stream(run: Run, name: str, file: BinaryIO) -> None:
    """Reads what is open already, such as an upload. `name` is never opened."""
    try:
        _read_source(run, Source(name, file, run.sink.flush))
    except (InputError, LimitError) as error:
        run.fail(error)


def _read_source(run: Run, source: Source) -> None:
    if source.name.lower().endswith(_HISTORY_ENDINGS):
        return _read_history(run, source)
    _read_text(run, source)


def _histories_in(folder: str, depth: int) -> Iterator[str]:
    if depth > MAX_FOLDER_DEPTH:
        raise LimitError(f"{folder[:200]}: folders are nested more than {MAX_FOLDER_DEPTH} deep")
    try:
        with os.scandir(folder) as entries:
            found = [(e.name, e.is_dir(follow_symlinks=False), e.is_file()) for e in entries]
    except OSError as error:
        raise unreadable(folder, error) from None
    # In the order that people count: 2.phh before 10.phh.
    found.sort(key=lambda entry: re.sub(r"\d+", lambda digits: digits[0].zfill(20), entry[0]))
    for name, is_folder, is_file in found:
        if is_folder and not name.startswith("."):
            yield from _histories_in(os.path.join(folder, name), depth + 1)
        elif is_file and name.lower().endswith(_HISTORY_ENDINGS) and not name.startswith("."):
            yield os.path.join(folder, name)


def _read_history(run: Run, source: Source) -> None:
    from handrank.formats.history_file import read_histories

    run.writer.expect_histories()
    read_histories(run, source)


def _read_text(run: Run, source: Source) -> None:
    """Passes over titles until it meets a deal, or a row of cards under a header."""
    spelling = catalog(run.rules.deck).spelling
    titles: list[tuple[int, str]] = []
    since_title: list[bytes] = []  # every line from the first title on
    delimiters, size = "", 0
    while (data := source.next_line()) is not None:
        whole, number = text_of(data), source.line - 1
        text = without_comment(whole)
        if not titles:
            since_title, size = [], 0
        since_title.append(data)
        if len(titles) > MAX_TITLE_LINES or (size := size + len(data) + 20) > 4_000_000:
            break
        if not titles and "sep=" in text and re.fullmatch(r'"?sep=[ -~\t]"?[,;\t]*', text):
            delimiters = text.lstrip('"')[4]
            continue
        if not words_of(text[:1000]) and len(text) <= 1000:
            continue
        is_deal = not is_title(spelling, text) and not _is_named(run, text)
        if not is_deal and re.match(_SITE_LOG, text[:300]):
            raise InputError(
                f"{source.name}:{number}:1: this is a poker site's own log, which is not read yet; "
                "convert it to the PHH format"
            )
        if not is_deal and re.match(_HISTORY_LINE, text):
            source.put_back(since_title)
            return _read_history(run, source)
        if header := _find_header(run, source, titles, whole, delimiters, is_deal):
            from handrank.formats.tables.reader import TableReader

            source.put_back(since_title[header.last_line - number :])
            reader = TableReader(run, source, header)
            _note_titles(run, source, [title for title in titles if title[0] < header.line])
            run.note(f"{source.name}:{header.line}: note: {reader.summary()}")
            return reader.read()
        if is_deal:
            if run.options.columns or run.options.keep:
                raise _no_header(run, source)
            source.put_back([data])
            _note_titles(run, source, titles)
            return LineReader(run, source).read()
        titles.append((number, whole))
    if titles:
        raise (
            _no_header(run, source) if run.options.columns else _no_deal(run, source, titles, data)
        )


def _is_named(run: Run, text: str) -> bool:
    """Whether `--columns` makes this the header, though its names may spell cards."""
    if not run.options.columns:
        return False
    from handrank.formats.tables.header import DELIMITERS, names_a_column

    return names_a_column(text, run.options.columns, DELIMITERS)


def _find_header(
    run: Run,
    source: Source,
    titles: list[tuple[int, str]],
    text: str,
    delimiters: str,
    is_deal: bool,
) -> "Header | None":
    if not titles:
        return None
    from handrank.formats.tables.header import DELIMITERS, find_header

    return find_header(run, source, titles, text, delimiters or DELIMITERS, is_deal)


def _note_titles(run: Run, source: Source, titles: list[tuple[int, str]]) -> None:
    for number, text in titles[:_MOST_NOTES]:
        run.note(
            f"{source.name}:{number}: note: passed over as a title or header: {quoted(text, 60)}"
        )
    if len(titles) > _MOST_NOTES:
        run.note(f"{source.name}: note: and so were {len(titles) - _MOST_NOTES:,} more lines")


def _no_header(run: Run, source: Source) -> InputError:
    option, name = (
        ("--columns", run.options.columns[0])
        if run.options.columns
        else ("--keep", run.options.keep[0])
    )
    return InputError(
        f"{source.name}: {option}: found no header with a column {quoted(name)} above the cards"
    )


def _no_deal(
    run: Run, source: Source, titles: list[tuple[int, str]], stopped_at: bytes | None
) -> InputError:
    number, text = titles[0]
    where = "" if stopped_at is None else f" in the first {source.line - 1:,} lines"
    return InputError(
        f"{source.name}:{number}:1: found text, but no deal of "
        f"{run.rules.game(False).name}{where}; "
        f"{quoted(text)} is not cards (for another game, give -g)"
    )
