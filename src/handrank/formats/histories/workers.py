"""Runs a function on a stream of tasks, here and in other processes, and answers in order.

The workers are plain child interpreters. `multiprocessing` would either fork a caller that may
have threads, or import its script again. Pools built on it, such as loky's, cannot be started from
within another pool's process, where a program may well call `results`.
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

_SERVE = f"import sys; sys.path[:] = sys.argv[1:]; from {__package__}.serving import serve; serve()"
_AHEAD = 3  # tasks that a worker holds, so that it has work while the caller does one itself
_MOST_WAITING = 8  # answers held back for the sake of order, for each process


class Worker:
    """A process, with a thread for each of its pipes. If it fails, `failure` says how."""

    def __init__(self) -> None:
        self.failure: str | None = None
        self._tasks: SimpleQueue[bytes] = SimpleQueue()
        self._answers: SimpleQueue[Any] = SimpleQueue()
        self._last_words: deque[bytes] = deque(maxlen=1)
        self._owed = 0
        self._process: subprocess.Popen[bytes] | None = None
        if not sys.executable or getattr(sys, "frozen", False):
            return  # there is no interpreter to start
        try:
            self._process = subprocess.Popen(
                [sys.executable, "-P", "-c", _SERVE, *map(str, sys.path)],
                bufsize=0,
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.PIPE,
                env=os.environ | {"OPENBLAS_NUM_THREADS": "1"},
            )
        except OSError as error:
            self.failure = str(error)
            return
        jobs = (self._send, self._receive, self._listen)
        self._threads = [Thread(target=job, daemon=True) for job in jobs]
        for thread in self._threads:
            thread.start()

    def _listen(self) -> None:
        pipe = self._process and self._process.stderr
        with suppress(OSError, ValueError):
            self._last_words.extend(pipe or ())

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
        if answer is None and (process := self._process):
            with suppress(subprocess.TimeoutExpired):
                process.wait(1)  # for it to say why
            self.stop()
            said = b"".join(self._last_words).decode(errors="replace").strip()
            self.failure = said[:200] or f"exit status {process.returncode}"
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
