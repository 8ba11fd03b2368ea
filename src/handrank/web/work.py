"""Runs a job off the event loop, hears its progress and warnings, and stops it when unwanted."""

import asyncio
import threading
import time
import warnings
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any

from starlette.concurrency import run_in_threadpool
from starlette.requests import ClientDisconnect, Request

from handrank.display.progress import Status, watcher
from handrank.errors import LimitError
from handrank.web.question import Answer

MAX_SECONDS = 60
_PACE = 0.25  # seconds between two reports of progress

_job_warnings: ContextVar[list[str]] = ContextVar("job_warnings")


class _StoppedError(Exception):
    """No `HandrankError`, which readers of files would note and pass over."""


@contextmanager
def warnings_sent_to_jobs() -> Iterator[None]:
    """Python has one hook for all threads, so it is set once, and finds the job by its context."""
    with warnings.catch_warnings(action="always", category=UserWarning):
        usual = warnings.showwarning

        def show(message: Warning | str, category: type[Warning], *place: Any) -> None:
            heard = _job_warnings.get(None)
            if heard is not None and category is UserWarning:
                heard.append(str(message))
            else:
                usual(message, category, *place)

        warnings.showwarning = show  # type: ignore[assignment]
        yield


class _Job:
    def __init__(self, find: Callable[[], Answer]) -> None:
        self._find = find
        self.stopped = threading.Event()
        self.status: Status | None = None

    def _watch(self, status: Status | None) -> None:
        if self.stopped.is_set():
            raise _StoppedError
        self.status = status

    def run(self) -> Answer:
        """On a thread, in a copy of the context that no other job shares."""
        heard: list[str] = []
        _job_warnings.set(heard)
        watcher.set(self._watch)
        self._watch(None)
        return self._find() | {"warnings": list(dict.fromkeys(heard))}


async def run_while_wanted(
    request: Request,
    find: Callable[[], Answer],
    tell: Callable[[Status], Awaitable[None]] | None = None,
    may_be_long: bool = False,
) -> Answer:
    """The page cancels a request by hanging up. The request's body must have been read."""
    job = _Job(find)
    deadline = time.monotonic() + MAX_SECONDS
    work = asyncio.ensure_future(run_in_threadpool(job.run))
    hang_up = asyncio.ensure_future(request.receive())
    try:
        while may_be_long or time.monotonic() < deadline:
            await asyncio.wait((work, hang_up), timeout=_PACE, return_when=asyncio.FIRST_COMPLETED)
            if work.done():
                return work.result()
            if hang_up.done():
                raise ClientDisconnect
            if tell and job.status:
                await tell(job.status)
    finally:
        job.stopped.set()
        work.cancel()
        hang_up.cancel()
    raise LimitError(
        f"this takes more than {MAX_SECONDS} seconds, the page's limit; the command has a wider one"
    )
