"""Finds the logs among files, folders and zip archives."""

import os
import re
from collections.abc import Iterable, Iterator
from typing import IO, TYPE_CHECKING, BinaryIO, NamedTuple, cast

from handrank.errors import HandrankError, InputError, LimitError, quoted
from handrank.formats.source import STDIN, Source, opened, unreadable

if TYPE_CHECKING:
    import zipfile

MAX_FOLDER_DEPTH = 100
MAX_MEMBERS = 100_000
MAX_UNPACKED = 10_000_000_000
MAX_PACKING = 200  # times smaller, for an archive that unpacks to more than `_SMALL`
_SMALL = 10_000_000
PHH_ENDINGS = (".phh", ".phhs", ".phh.gz", ".phhs.gz")

PathLike = str | os.PathLike[str]
Paths = PathLike | Iterable[PathLike]
Input = str | Source | tuple[str, BinaryIO]  # a path, an open file, or an open archive


class Found(NamedTuple):
    """An open file, or why it cannot be opened."""

    name: str
    source: Source | HandrankError
    is_named: bool  # by the user, and not just found in a folder or an archive


def as_paths(paths: Paths) -> list[str]:
    try:
        items = [paths] if isinstance(paths, str | bytes | os.PathLike) else paths
        return [os.fsdecode(path) for path in items]
    except TypeError:
        raise InputError(f"paths: give a path or a list of paths, not {quoted(paths)}") from None


def files_in(given: Input) -> Iterator[Found]:
    """Each source is open only until the next is asked for."""
    if isinstance(given, Source):
        yield Found(given.name, given, True)
    elif isinstance(given, tuple):
        yield from _members(*given, is_named=True)
    elif given != STDIN and os.path.isdir(given):
        for path in _walk(given, 0):
            yield from _file(path, is_named=False)
    else:
        yield from _file(given, is_named=True)


def _in_counting_order(name: str) -> str:
    """As people count: 2.phh before 10.phh."""
    return re.sub(r"\d+", lambda digits: digits[0].zfill(20), name)


def _walk(folder: str, depth: int) -> Iterator[str]:
    if depth > MAX_FOLDER_DEPTH:
        raise LimitError(f"{folder[:200]}: folders are nested more than {MAX_FOLDER_DEPTH} deep")
    try:
        with os.scandir(folder) as entries:
            found = [(e.name, e.is_dir(follow_symlinks=False), e.is_file()) for e in entries]
    except OSError as error:
        raise unreadable(folder, error) from None
    found.sort(key=lambda entry: _in_counting_order(entry[0]))
    for name, is_folder, is_file in found:
        if is_folder and not name.startswith("."):
            yield from _walk(os.path.join(folder, name), depth + 1)
        elif is_file and not name.startswith("."):
            yield os.path.join(folder, name)


def _file(path: str, *, is_named: bool) -> Iterator[Found]:
    try:
        if path != STDIN and os.path.isfile(path):
            with open(path, "rb") as file:
                if file.read(2) == b"PK" and file.read(2) in (b"\x03\x04", b"\x05\x06"):
                    yield from _members(path, file, is_named=is_named)
                    return
        with opened(path, _nothing) as source:
            yield Found(source.name, source, is_named)
    except OSError as error:
        yield Found(path, unreadable(path, error), is_named)
    except InputError as error:
        yield Found(path, error, is_named)


def _nothing() -> None:
    pass


def _members(name: str, file: BinaryIO, *, is_named: bool) -> Iterator[Found]:
    import zipfile

    try:
        archive = zipfile.ZipFile(file)
    except (zipfile.BadZipFile, OSError, ValueError, NotImplementedError) as error:
        yield Found(name, InputError(f"{name}: is a damaged zip archive: {error}"), is_named)
        return
    members = [member for member in archive.infolist() if not member.filename.endswith("/")]
    if "[Content_Types].xml" in archive.namelist():
        yield Found(name, InputError(f"{name}: is an Office file, not a log"), is_named)
        return
    _check_archive(name, [(member.file_size, member.compress_size) for member in members])
    for member in sorted(members, key=lambda member: _in_counting_order(member.filename)):
        label = f"{name}/{member.filename}"
        if re.search(r"(?:^|[/\\])\.(?!\.?[/\\])", member.filename):  # hidden, or in such a folder
            continue
        try:
            unpacked = _Unpacked(archive, member)
            yield Found(label, Source(label, cast(BinaryIO, unpacked), _nothing), False)
        except InputError as error:
            yield Found(label, error, False)


def _check_archive(name: str, sizes: list[tuple[int, int]]) -> None:
    if len(sizes) > MAX_MEMBERS:
        raise LimitError(f"{name}: the archive holds more files than the limit, {MAX_MEMBERS:,}")
    total, packed = sum(size for size, _ in sizes), sum(packed for _, packed in sizes)
    if total > MAX_UNPACKED:
        raise LimitError(f"{name}: the archive unpacks past the limit, {MAX_UNPACKED:,} bytes")
    if total > max(_SMALL, MAX_PACKING * packed):
        raise LimitError(
            f"{name}: the archive unpacks past the limit, {MAX_PACKING} times its size"
        )


class _Unpacked:
    """A member of an archive, whose every fault is the `OSError` that `Source` expects."""

    def __init__(self, archive: "zipfile.ZipFile", member: "zipfile.ZipInfo") -> None:
        self._archive, self._member = archive, member
        self._file: IO[bytes] | None = None

    def fileno(self) -> int:
        raise OSError("is in an archive")

    def read(self, size: int) -> bytes:
        if self._member.flag_bits & 1:
            raise OSError("needs a password; unpack it first")
        try:
            self._file = self._file or self._archive.open(self._member)
            return self._file.read(size)
        except Exception as error:  # each method of packing has errors of its own
            raise OSError(f"cannot be unpacked: {error}") from None
