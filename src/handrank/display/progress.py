"""A progress bar for slow work, on standard error, and only on a terminal."""

import sys
import time
from collections.abc import Callable
from contextvars import ContextVar

from handrank.display.cells import write_aside

_DELAY = 0.7
_PAUSE = 0.1
_WIDTH = 24

#: Where it is set, it is called in place of drawing, and stops the work by raising.
watcher: ContextVar[Callable[[], None] | None] = ContextVar("watcher", default=None)


class Progress:
    """Call it with the fraction done, or with words where the end is not known."""

    def __init__(self, label: str) -> None:
        self._label = label
        self._next = time.monotonic() + _DELAY
        self._drawn = 0
        self._watcher = watcher.get()

    def __call__(self, done: float | str) -> None:
        if self._watcher:
            self._watcher()
            return
        now = time.monotonic()
        if now < self._next:
            return
        self._next = now + _PAUSE
        if sys.stderr is None or not sys.stderr.isatty():
            return
        if not isinstance(done, str):
            done = min(done, 1.0)
            done = f"[{'#' * round(done * _WIDTH):<{_WIDTH}}] {done:4.0%}"
        line = f"{self._label[-44:]} {done}"
        write_aside("\r" + line.ljust(self._drawn))
        self._drawn = len(line)

    def clear(self) -> None:
        if self._drawn:
            write_aside("\r" + " " * self._drawn + "\r")
            self._drawn = 0

    def __enter__(self) -> "Progress":
        if self._watcher:
            self._watcher()
        return self

    def __exit__(self, *_: object) -> None:
        self.clear()
