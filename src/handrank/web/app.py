"""The routes. Each takes a JSON object, and answers with one."""

import asyncio
import json
import mimetypes
from collections.abc import Callable
from pathlib import Path

from starlette.applications import Starlette
from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response
from starlette.routing import Mount, Route
from starlette.staticfiles import StaticFiles
from starlette.types import ASGIApp

from handrank.errors import HandrankError, LimitError
from handrank.web import draw, fields, games, rules, table, uploads
from handrank.web.guard import guarded
from handrank.web.question import Answer, FieldError, Question
from handrank.web.work import run_while_wanted

MAX_QUESTION = 1_000_000

_QUESTIONS: dict[str, Callable[[Question], Answer]] = {
    "games": games.listing,
    "game": games.description,
    "deal": games.random_deal,
    "read": fields.read,
    "paint": fields.paint,
    "table": table.answer,
    "rules": rules.counts,
    "holds": draw.ranked_holds,
    "payback": draw.pay_table_return,
}


def create_app() -> ASGIApp:
    # Some Windows registries call scripts plain text, which browsers refuse to run.
    mimetypes.add_type("text/javascript", ".js")
    routes = [_route(name, answer) for name, answer in _QUESTIONS.items()]
    routes.append(_route("file", uploads.answer, _with_upload, uploads.MAX_UPLOAD + MAX_QUESTION))
    files = StaticFiles(directory=Path(__file__).with_name("static"), html=True)
    return guarded(Starlette(routes=[*routes, Mount("/", files)]))


def _route(
    name: str,
    answer: Callable[[Question], Answer],
    read: Callable[[bytes], Question] = Question.read,
    most: int = MAX_QUESTION,
) -> Route:
    async def endpoint(request: Request) -> Response:
        try:
            body = await _body(request, most)
            return await run_while_wanted(request, lambda: _json(answer(read(body))))
        except FieldError as error:
            return _json({"error": str(error), "field": error.field, "line": error.line}, 400)
        except HandrankError as error:
            return _json({"error": str(error)}, 413 if isinstance(error, LimitError) else 400)
        except ClientDisconnect:
            return Response(status_code=499)
        except asyncio.CancelledError:  # by Ctrl-C, which is no fault to log
            return _json({"error": "handrank serve was stopped."}, 503)

    return Route(f"/api/{name}", endpoint, methods=["POST"])


def _with_upload(body: bytes) -> Question:
    """One line of JSON, and then the file."""
    line, _, upload = body.partition(b"\n")
    return Question.read(line, upload)


async def _body(request: Request, most: int) -> bytes:
    chunks, size = [], 0
    async for chunk in request.stream():
        chunks.append(chunk)
        if (size := size + len(chunk)) > most:
            raise LimitError(f"the request is larger than the limit of {most // 10**6} MB")
    return b"".join(chunks)


def _json(data: Answer, status: int = 200) -> Response:
    return Response(json.dumps(data, default=float), status, media_type="application/json")
