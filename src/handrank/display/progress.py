"""Says how far slow work has come, and how long it has left, on standard error."""

import sys
import time
from collections.abc import Callable
from contextvars import ContextVar
from typing import NamedTuple

from handrank.display.cells import tell, write_aside

# In seconds.
_DELAY = 0.7  # before anything is drawn
_PAUSE = 0.1  # between two drawings
_SETTLED = 2  # before the pace so far is trusted
_LONG = 60  # from here, the time left is told even where there is no terminal

_WIDTH = 20


class Status(NamedTuple):
    label: str
    #: The fraction done, or words where the end is not known.
    done: float | str
    #: In seconds, once that can be told.
    left: float | None


#: Where it is set, it is called in place of drawing, and stops the work by raising.
watcher: ContextVar[Callable[[Status], None] | None] = ContextVar("watcher", default=None)


def spoken_time(seconds: float) -> str:
    """Rough, as an estimate is."""
    for unit, length in (("days", 86_400), ("hours", 3_600), ("minutes", 60)):
        if seconds >= 1.5 * length:
            return f"{seconds / length:,.0f} {unit}"
    return f"{max(2, seconds):.0f} seconds"


class Progress:
    """Call it with the fraction done, or with words where the end is not known.

    A terminal gets a bar. Anything else gets one line, if the work will take over a minute.
    """

    def __init__(self, label: str) -> None:
        self._label = label
        self._next = time.monotonic() + _DELAY
        self._first: tuple[float, float] | None = None  # the first fraction done, and when
        self._drawn = 0
        self._told = False
        self._watcher = watcher.get()

    def __call__(self, done: float | str) -> None:
        now = time.monotonic()
        left = None if isinstance(done, str) else self._time_left(done, now)
        if self._watcher:
            self._watcher(Status(self._label, done, left))
            return
        if now < self._next:
            return
        self._next = now + _PAUSE
        if sys.stderr is not None and sys.stderr.isatty():
            self._draw(done if isinstance(done, str) else _bar(done, left))
        elif left is not None and left > _LONG and not self._told:
            self._told = True
            tell(f"{self._label}: about {spoken_time(left)} left")

    def _time_left(self, done: float, now: float) -> float | None:
        """The pace leaves out what went before the first work, such as building tables."""
        if not 0 < done < 1:
            return None
        self._first = self._first or (done, now)
        gained, spent = done - self._first[0], now - self._first[1]
        return spent * (1 - done) / gained if gained > 0 and spent >= _SETTLED else None

    def _draw(self, state: str) -> None:
        line = f"{self._label[-30:]} {state}"
        write_aside("\r" + line.ljust(self._drawn))
        self._drawn = len(line)

    def clear(self) -> None:
        if self._drawn:
            write_aside("\r" + " " * self._drawn + "\r")
            self._drawn = 0

    def __enter__(self) -> "Progress":
        if self._watcher:
            self._watcher(Status(self._label, 0.0, None))
        return self

    def __exit__(self, *_: object) -> None:
        self.clear()


def _bar(done: float, left: float | None) -> str:
    done = min(done, 1.0)
    bar = f"[{'#' * round(done * _WIDTH):<{_WIDTH}}] {done:4.0%}"
    return bar if left is None else f"{bar}, {spoken_time(left)} left"
