"""Runs a function on a stream of tasks, here and in other processes, and answers in order.

The workers are plain child interpreters. `multiprocessing` would either fork a caller that may
have threads, or import its script again.
"""

import io
import os
import pickle
import subprocess
import sys
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from queue import SimpleQueue
from threading import Thread
from typing import Any, TypeVar

Task = TypeVar("Task")
Answer = TypeVar("Answer")

_SERVE = f"import sys; sys.path[:] = sys.argv[1:]; from {__name__} import serve; serve()"
_AHEAD = 3  # tasks that a worker holds, so that it has work while the caller does one itself
_MOST_WAITING = 8  # answers held back for the sake of order, for each process


def serve() -> None:
    # The caller is loading the same things meanwhile, so its first task finds them ready.
    from handrank.formats.histories import audit, record, text_log  # noqa: F401

    record.engine_named("holdem")
    while True:  # until the pipe closes, and the error ends the process
        work, task = pickle.load(sys.stdin.buffer)
        sys.stdout.buffer.write(pickle.dumps(work(task), pickle.HIGHEST_PROTOCOL))
        sys.stdout.buffer.flush()


class Worker:
    """A process, with a thread for each of its pipes. If it fails, it only gives no answers."""

    def __init__(self) -> None:
        self._tasks: SimpleQueue[bytes] = SimpleQueue()
        self._answers: SimpleQueue[Any] = SimpleQueue()
        self._owed = 0
        self._process: subprocess.Popen[bytes] | None = None
        self._threads = [Thread(target=run, daemon=True) for run in (self._send, self._receive)]
        if sys.executable and not getattr(sys, "frozen", False):
            with suppress(OSError):
                self._process = subprocess.Popen(
                    [sys.executable, "-P", "-c", _SERVE, *map(str, sys.path)],
                    bufsize=0,
                    stdin=subprocess.PIPE,
                    stdout=subprocess.PIPE,
                    stderr=subprocess.DEVNULL,
                    env=os.environ | {"OPENBLAS_NUM_THREADS": "1"},
                )
                for thread in self._threads:
                    thread.start()

    def _send(self) -> None:
        pipe = self._process and self._process.stdin
        with suppress(OSError):
            while pipe and (data := self._tasks.get()):
                while data:
                    data = data[pipe.write(data) :]

    def _receive(self) -> None:
        pipe: Any = self._process and self._process.stdout
        try:
            with suppress(Exception), io.BufferedReader(pipe, 1 << 16) as answers:
                while True:
                    self._answers.put(pickle.load(answers))
        finally:
            self._answers.put(None)

    def load(self) -> int:
        return self._owed - self._answers.qsize() if self._process else _AHEAD

    def give(self, work: Callable[[Any], Any], task: Any) -> None:
        self._owed += 1
        self._tasks.put(pickle.dumps((work, task), pickle.HIGHEST_PROTOCOL))

    def is_ready(self) -> bool:
        return not self._process or not self._answers.empty()

    def answer(self) -> Any:
        """To the oldest task. None if the process has failed."""
        self._owed -= 1
        answer = self._answers.get() if self._process else None
        if answer is None:
            self.stop()
        return answer

    def stop(self) -> None:
        if process := self._process:
            with suppress(OSError), process:
                process.kill()
                self._tasks.put(b"")
                if not sys.is_finalizing():
                    for thread in self._threads:
                        thread.join()
            self._process = None


def spread(
    work: Callable[[Task], Answer], tasks: Iterable[Task], workers: Sequence[Worker]
) -> Iterator[Answer]:
    """A task is done here while every worker is busy. `work` is pickled, and never gives None."""
    waiting: deque[tuple[Worker | None, Any]] = deque()  # a worker and its task, or an answer

    def oldest() -> Answer:
        worker, held = waiting.popleft()
        answer = worker.answer() if worker else held
        return work(held) if answer is None else answer

    for task in tasks:
        worker = min(workers, key=Worker.load)
        if worker.load() < _AHEAD:
            worker.give(work, task)
            waiting.append((worker, task))
        else:
            waiting.append((None, work(task)))
        while waiting:
            first, _ = waiting[0]
            if first and not first.is_ready() and len(waiting) < _MOST_WAITING * (len(workers) + 1):
                break
            yield oldest()
    while waiting:
        yield oldest()
