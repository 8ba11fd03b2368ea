"""The routes. Each takes a JSON object, and answers with one."""

import mimetypes
from pathlib import Path

from starlette.applications import Starlette
from starlette.routing import Mount, Route
from starlette.staticfiles import StaticFiles
from starlette.types import ASGIApp

from handrank.rules.game_reader import MAX_BYTES
from handrank.web import draw, fields, fitting, games, house, rules, table, uploads
from handrank.web.endpoint import Endpoint
from handrank.web.guard import guarded

_ENDPOINTS = {
    "games": Endpoint(games.listing),
    "game": Endpoint(games.description),
    "deal": Endpoint(games.random_deal),
    "read": Endpoint(fields.read),
    "paint": Endpoint(fields.paint),
    "fit": Endpoint(fitting.fit),
    "table": Endpoint(table.answer),
    "file": Endpoint(uploads.answer, most_upload=uploads.MAX_UPLOAD),
    "text": Endpoint(rules.text_of_file, most_upload=MAX_BYTES),
    "rules": Endpoint(rules.counts),
    "export": Endpoint(rules.exported),
    "holds": Endpoint(draw.ranked_holds),
    "payback": Endpoint(draw.pay_table_return),
    "slips": Endpoint(house.slips),
    "edge": Endpoint(house.edge, may_be_long=True),
    "choices": Endpoint(house.hand_choices, may_be_long=True),
}


def create_app() -> ASGIApp:
    # Some Windows registries call scripts plain text, which browsers refuse to run.
    mimetypes.add_type("text/javascript", ".js")
    routes = [Route(f"/api/{name}", end, methods=["POST"]) for name, end in _ENDPOINTS.items()]
    files = StaticFiles(directory=Path(__file__).with_name("static"), html=True)
    return guarded(Starlette(routes=[*routes, Mount("/", files)]))
