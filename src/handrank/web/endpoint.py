"""One route's traffic: a JSON object in, and a line of JSON out.

A caller that accepts `application/x-ndjson` also gets lines of progress before the answer.
"""

import asyncio
import json
from collections.abc import Callable
from dataclasses import dataclass

from starlette.requests import ClientDisconnect, Request
from starlette.types import Receive, Scope, Send

from handrank.display.progress import Status, spoken_time
from handrank.errors import HandrankError, LimitError
from handrank.web.question import Answer, FieldError, Question
from handrank.web.work import run_while_wanted

MAX_QUESTION = 1_000_000
_LINES = "application/x-ndjson"


@dataclass(frozen=True)
class Endpoint:
    answer: Callable[[Question], Answer]
    #: The bytes of a file that may follow the question's line.
    most_upload: int = 0
    #: Whether it has no limit of time, because the page offers to stop it.
    may_be_long: bool = False

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        request = Request(scope, receive)
        wants_progress = request.headers.get("accept") == _LINES
        reply = _Reply(send, _LINES if wants_progress else "application/json")
        try:
            body = await _body(request, MAX_QUESTION + self.most_upload)
            tell = reply.progress if wants_progress else None
            found = await run_while_wanted(
                request, lambda: self.answer(self._question(body)), tell, self.may_be_long
            )
            await reply.end(found, 200)
        except FieldError as error:
            await reply.end({"error": str(error), "field": error.field, "line": error.line}, 400)
        except HandrankError as error:
            await reply.end({"error": str(error)}, 413 if isinstance(error, LimitError) else 400)
        except ClientDisconnect:
            await reply.end({}, 499)
        except asyncio.CancelledError:  # by Ctrl-C, which is no fault to log
            await reply.end({"error": "handrank serve was stopped."}, 503)
        except Exception:
            await reply.end({"error": "handrank failed at this; see its terminal."}, 500)
            raise

    def _question(self, body: bytes) -> Question:
        if not self.most_upload:
            return Question.read(body)
        line, _, upload = body.partition(b"\n")
        return Question.read(line, upload)


async def _body(request: Request, most: int) -> bytes:
    chunks, size = [], 0
    async for chunk in request.stream():
        chunks.append(chunk)
        if (size := size + len(chunk)) > most:
            raise LimitError(f"the request is larger than the limit of {most // 10**6} MB")
    return b"".join(chunks)


class _Reply:
    """The first line settles the HTTP status, so an error after progress has 200."""

    def __init__(self, send: Send, media_type: str) -> None:
        self._send = send
        self._headers = [(b"content-type", media_type.encode())]
        self._has_begun = False

    async def progress(self, status: Status) -> None:
        left = None if status.left is None else spoken_time(status.left)
        await self._line({"progress": status._asdict() | {"left": left}}, 200, more=True)

    async def end(self, answer: Answer, code: int) -> None:
        await self._line(answer, code, more=False)

    async def _line(self, data: Answer, code: int, more: bool) -> None:
        line = json.dumps(data, default=float).encode() + b"\n"
        if not self._has_begun:
            self._has_begun = True
            start = {"type": "http.response.start", "status": code, "headers": self._headers}
            await self._send(start)
        await self._send({"type": "http.response.body", "body": line, "more_body": more})
