"""Where results, notes and progress go: the standard streams, or a caller's own."""

import sys
from collections.abc import Callable
from contextlib import suppress
from typing import BinaryIO

from handrank.display.progress import Progress


class Sink:
    """Results are bytes of UTF-8, and each note is a line of text."""

    def __init__(
        self, results: BinaryIO, on_note: Callable[[str], object], progress: Progress | None = None
    ) -> None:
        self._results, self._on_note, self._progress = results, on_note, progress
        self.scrolls = False  # results on a terminal show progress by themselves, once they start
        self.part = (0, 1)  # which of how many inputs is being read

    def write(self, data: bytes | memoryview) -> None:
        if self.scrolls:
            self.clear_progress()
            self._progress, self.scrolls = None, False
        # Under `python -u` the stream is raw, and may take only a part.
        view = memoryview(data)
        while len(view):
            view = view[self._results.write(view) or 0 :]

    def write_line(self, text: str) -> None:
        self.write((text + "\n").encode("utf-8", "backslashreplace"))

    def flush(self) -> None:
        self._results.flush()

    def note(self, message: str) -> None:
        """It follows the results so far. A note that cannot be written costs no result."""
        self.clear_progress()
        self.flush()
        with suppress(OSError, ValueError):
            self._on_note(message)

    def advance(self, done: float | str) -> None:
        """Takes the fraction done of the input in hand, or words where its end is not known."""
        if not isinstance(done, str):
            done = (self.part[0] + done) / self.part[1]
        if self._progress:
            with suppress(OSError, ValueError):
                self._progress(done)

    def clear_progress(self) -> None:
        if self._progress:
            with suppress(OSError, ValueError):
                self._progress.clear()


def standard_sink(progress: Progress | None = None) -> Sink:
    """Standard output for the results, and standard error for the rest."""
    return Sink(sys.stdout.buffer, _tell, progress)


def _tell(message: str) -> None:
    from handrank.display.cells import tell

    tell(message)
