"""Runs a job off the event loop, and stops it once it is unwanted or out of time."""

import asyncio
import threading
from collections.abc import Callable
from typing import TypeVar

from starlette.concurrency import run_in_threadpool
from starlette.requests import ClientDisconnect, Request

from handrank.display.progress import watcher
from handrank.errors import LimitError

MAX_SECONDS = 60

Result = TypeVar("Result")


class _StoppedError(Exception):
    """No `HandrankError`, which readers of files would note and pass over."""


async def run_while_wanted(request: Request, job: Callable[[], Result]) -> Result:
    """The page cancels a request by hanging up. The request's body must have been read."""
    stopped = threading.Event()

    def check() -> None:
        if stopped.is_set():
            raise _StoppedError

    def watched() -> Result:
        watcher.set(check)  # in the job's own copy of the context
        check()
        return job()

    work = asyncio.ensure_future(run_in_threadpool(watched))
    hang_up = asyncio.ensure_future(request.receive())
    try:
        done, _ = await asyncio.wait(
            (work, hang_up), timeout=MAX_SECONDS, return_when=asyncio.FIRST_COMPLETED
        )
    finally:
        stopped.set()
        work.cancel()
        hang_up.cancel()
    if work in done:
        return work.result()
    if hang_up in done:
        raise ClientDisconnect
    raise LimitError(
        f"this takes more than {MAX_SECONDS} seconds, the page's limit; the command has a wider one"
    )
