"""A file or a pipe as whole lines of bytes, whatever its compression, encoding and line ends."""

import codecs
import errno
import os
import stat
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import BinaryIO

from handrank.cards.encoding import decode, wide_encoding
from handrank.errors import InputError, LimitError

MAX_LINE = 1_000_000
STDIN = "-"
LINE_BREAK = "\v"  # stands for one within a cell of a converted table, so that a row is a line
_BLOCK = 1 << 19
_PACKINGS = {b"PK\x03\x04": "zip", b"PAR1\x15": "parquet", b"PAR1\x19": "parquet"}
_OTHER_FORMATS = {
    b"PK\x03\x04": "is a zip archive or a workbook; unpack it, or save the sheet as CSV",
    b"\xd0\xcf\x11\xe0": "is an old or locked Office file; save the sheet as CSV or .xlsx",
    b"%PDF-": "is a PDF, not text",
}
_TEXT_BYTES = bytes([*b"\t\n\v\f\r\x1a\x1b", *range(32, 256)])


def too_long(name: str, line: int) -> LimitError:
    return LimitError(f"{name}:{line}:1: the line is longer than the limit, {MAX_LINE:,} bytes")


def text_of(line: bytes) -> str:
    return decode(line).rstrip("\x1a")  # old programs end a file with this byte


@contextmanager
def opened(
    path: str, before_waiting: Callable[[], None], may_be_packed: bool = False
) -> Iterator["Source"]:
    """`before_waiting` is called before each read that may block."""
    name = "<stdin>" if path == STDIN else path
    if path == STDIN and sys.stdin is None:
        raise InputError(f"{name}: standard input is closed")
    try:
        file = sys.stdin.buffer if path == STDIN else open(path, "rb")  # noqa: SIM115
    except (OSError, ValueError) as error:
        raise unreadable(name, error) from None
    try:
        yield Source(name, file, before_waiting, may_be_packed)
    finally:
        if path != STDIN:
            file.close()


def unreadable(name: str, error: Exception) -> InputError:
    if getattr(error, "errno", None) == errno.EINVAL and set("*?").intersection(name):
        return InputError(f"{name}: no such file or directory")  # Windows calls the name invalid
    return InputError(f"{name}: {str(getattr(error, 'strerror', None) or error).lower()}")


class Source:
    """`line` is the number of the next line. Whoever calls `take` adds to it.

    If it `may_be_packed`, a zip or Parquet file sets `packing`, and is read by `as_file`.
    """

    def __init__(
        self,
        name: str,
        file: BinaryIO,
        before_waiting: Callable[[], None],
        may_be_packed: bool = False,
    ) -> None:
        self.packing: str | None = None
        self.is_converted = False  # from a format that is not text, so offsets mean nothing
        self.name, self.line = name, 1
        self._file, self._before_waiting = file, before_waiting
        self._read: Callable[[int], bytes] = getattr(file, "read1", file.read)
        self._read_errors: tuple[type[Exception], ...] = (OSError,)
        self._decoder: codecs.IncrementalDecoder | None = None
        self._lines, self._at, self._rest = b"", 0, b""
        self._after_cr = self._ended = False
        self.size: int | None = None
        try:
            status = os.fstat(file.fileno())
            if stat.S_ISREG(status.st_mode) and status.st_size:
                self.size = status.st_size
        except (OSError, ValueError):
            pass  # no real file is behind it
        # While bytes reach us unchanged, the kernel can read the rest of the file by itself.
        self._verbatim = self.size is not None
        self._first = self._sniff(may_be_packed)

    def _raw(self) -> bytes:
        self._before_waiting()
        try:
            return self._read(_BLOCK)
        except self._read_errors as error:
            raise unreadable(self.name, error) from None

    def _start_of_input(self) -> bytes:
        """Enough to tell the encoding by, unless a line or the input ends first."""
        start = self._raw()
        while 0 < len(start) < 4 and b"\n" not in start and (more := self._raw()):
            start += more
        return start

    def _sniff(self, may_be_packed: bool) -> bytes:
        start = self._start_of_input()
        if start.startswith(b"\x1f\x8b"):
            import gzip
            import zlib

            self._read = gzip.GzipFile(fileobj=_Prefixed(start, self._read)).read1
            self._read_errors, self._verbatim = (OSError, EOFError, zlib.error), False
            start = self._start_of_input()
        for magic, packing in _PACKINGS.items():
            if may_be_packed and start.startswith(magic):
                self.packing = packing
                return start
        for magic, problem in _OTHER_FORMATS.items():
            if start.startswith(magic):
                raise InputError(f"{self.name}: {problem}")
        if codec := wide_encoding(start):
            self._decoder, self._verbatim = codecs.getincrementaldecoder(codec)("replace"), False
            start = self._decoder.decode(start).encode()
        # A stray control character further down is a bad line, and earlier lines still count.
        opening = start[:4096]
        odd = len(opening.translate(None, _TEXT_BYTES))
        if b"\0" in opening.partition(b"\n")[0] or odd > max(8, len(opening) // 20):
            raise InputError(f"{self.name}: is a binary file, not text")
        return start.removeprefix(codecs.BOM_UTF8)

    @contextmanager
    def as_file(self) -> Iterator[BinaryIO]:
        """The whole of a packed input, in a file that can seek."""
        if self._verbatim and self._file.tell() == len(self._first):
            self._file.seek(0)
            yield self._file
            return
        from tempfile import TemporaryFile

        with TemporaryFile() as copy:
            block = self._first
            while block:
                copy.write(block)
                block = self._raw()
            copy.seek(0)
            yield copy

    def place(self, line: int, offset: int) -> str:
        return f"{self.name}:{line}:{1 if self.is_converted else offset + 1}"

    def _more(self) -> bytes | None:
        """The next bytes, with lone carriage returns made line feeds; None at the end."""
        data, self._first = self._first, b""
        if not data:
            data = self._raw()
            self._ended = not data
            if self._decoder:
                data = self._decoder.decode(data, self._ended).encode()
            if self._ended and not data:
                return None
        if self._after_cr and data:
            self._after_cr = False
            data = data.removeprefix(b"\n")
        if b"\r" not in data:
            return data
        if data.count(b"\r", 0, -1) > data.count(b"\r\n"):
            self._verbatim = False
            self._after_cr = data.endswith(b"\r")
            return data.replace(b"\r\n", b"\n").replace(b"\r", b"\n")
        if data.endswith(b"\r") and not self._verbatim:
            self._after_cr = True  # the line is answered now, whether or not a line feed follows
            return data + b"\n"
        return data

    def lines(self) -> memoryview:
        """Whole lines that are ready; none only at the end. It waits for no more than one."""
        while self._at == len(self._lines) and not self._ended:
            data = self._more()
            if data is None:
                data = b"\n" if self._rest else b""
            elif self.size and not data.endswith(b"\n") and self._file.tell() >= self.size:
                # A last line with no end must be ready with the others, as a table's sample.
                data += self._more() or b""
                data += b"\n" * self._ended
            first_end = data.find(b"\n")
            if len(self._rest) + (len(data) if first_end < 0 else first_end) > MAX_LINE:
                raise too_long(self.name, self.line)
            end = data.rfind(b"\n") + 1
            if end:
                self._lines, self._at, self._rest = self._rest + data[:end], 0, b""
            self._rest += data[end:]
        return memoryview(self._lines)[self._at :]

    def ready(self) -> bytes:
        """Like `lines`, but it never waits, and takes nothing."""
        return self._lines[self._at :]

    def rest(self) -> bytes:
        """Takes all that is left."""
        blocks = []
        while lines := self.lines():
            blocks.append(lines)
            self.take(len(lines))
        return b"".join(blocks)

    def take(self, size: int) -> None:
        self._at += size

    def next_line(self) -> bytes | None:
        if not self.lines():
            return None
        start, self._at = self._at, self._lines.index(b"\n", self._at) + 1
        self.line += 1
        return self._lines[start : self._at].rstrip(b"\r\n")

    def put_back(self, lines: list[bytes]) -> None:
        """Undoes `next_line` for the last lines read. They must then be read from here again."""
        text = b"".join(line + b"\n" for line in lines)
        self.line -= len(lines)
        for before in (text, text.replace(b"\n", b"\r\n")):
            if self._lines.endswith(before, 0, self._at):  # so the block need not be copied
                self._at -= len(before)
                return
        self._lines, self._at = text + self.ready(), 0

    def rest_of_file(self) -> tuple[int, int, int] | None:
        """A descriptor, and where the unread lines start and end, if the kernel can read them."""
        if not self._verbatim or self.size is None or self._first or self._at < len(self._lines):
            return None
        return self._file.fileno(), self._file.tell() - len(self._rest), self.size

    def done(self) -> float | str:
        return self._file.tell() / self.size if self.size else f"{self.line - 1:,} lines"


class _Prefixed:
    """Bytes already read, and then the rest."""

    def __init__(self, start: bytes, read: Callable[[int], bytes]) -> None:
        self._start, self._read = start, read

    def read(self, size: int = -1, /) -> bytes:
        if not self._start:
            return self._read(size)
        data, self._start = self._start[:size], self._start[size:]
        return data

    def seek(self, offset: int, /) -> object:
        raise OSError("cannot seek")
