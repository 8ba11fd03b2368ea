"""Runs a function on a stream of tasks in other processes, and gives the answers in order.

The workers are plain child interpreters. `multiprocessing` would either fork a caller that may
have threads, or import its script again.
"""

import os
import pickle
import subprocess
import sys
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, suppress
from typing import Any, TypeVar

Task = TypeVar("Task")
Answer = TypeVar("Answer")

_SERVE = f"import sys; sys.path[:] = sys.argv[1:]; from {__name__} import serve; serve()"


def serve() -> None:
    while True:  # until the pipe closes, and the error ends the process
        work, task = pickle.load(sys.stdin.buffer)
        sys.stdout.buffer.write(pickle.dumps(work(task), pickle.HIGHEST_PROTOCOL))
        sys.stdout.buffer.flush()


class _Worker:
    """Has one task at a time. If the process fails, the caller's own does the work."""

    def __init__(self, work: Callable[[Any], Any]) -> None:
        self._work = work
        self._task: Any = None
        self._process: subprocess.Popen[bytes] | None = None
        if sys.executable and not getattr(sys, "frozen", False):
            with suppress(OSError):
                self._process = subprocess.Popen(
                    [sys.executable, "-P", "-c", _SERVE, *map(str, sys.path)],
                    stdin=subprocess.PIPE,
                    stdout=subprocess.PIPE,
                    stderr=subprocess.DEVNULL,
                    env=os.environ | {"OPENBLAS_NUM_THREADS": "1"},
                )

    def give(self, task: Any) -> None:
        self._task = task
        if self._process and self._process.stdin:
            try:
                pickle.dump((self._work, task), self._process.stdin, pickle.HIGHEST_PROTOCOL)
                self._process.stdin.flush()
            except OSError:
                self.stop()

    def answer(self) -> Any:
        if self._process and self._process.stdout:
            try:
                return pickle.load(self._process.stdout)
            except (OSError, EOFError, pickle.UnpicklingError):
                self.stop()
        return self._work(self._task)

    def stop(self) -> None:
        process, self._process = self._process, None
        if process:
            with suppress(OSError), process:
                process.kill()


def spread(work: Callable[[Task], Answer], tasks: Iterable[Task], count: int) -> Iterator[Answer]:
    """`work` must be something that can be pickled."""
    with ExitStack() as stack:
        idle = [_Worker(work) for _ in range(count)]
        for worker in idle:
            stack.callback(worker.stop)
        busy: deque[_Worker] = deque()
        for task in tasks:
            worker = idle.pop() if idle else busy[0]
            answers = [busy.popleft().answer()] if worker in busy else []
            worker.give(task)
            busy.append(worker)
            yield from answers
        for worker in busy:
            yield worker.answer()
