"""What the page's server adds to a library call."""

import http.client
import json
import random
import subprocess
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from statistics import median
from urllib.parse import urlsplit

import handrank as hr
from benchmarks.measure import HANDRANK, Figure, duration, seconds

DEALS = 200
STREETS = {"before the flop": 0, "on the flop, with outs": 3}


def figures(folder: Path, deals: int = DEALS) -> Iterator[Figure]:
    command = [HANDRANK, "serve", "--port", "0", "--no-browser"]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL}
    with subprocess.Popen(command, text=True, **pipes) as server:
        try:
            connection = http.client.HTTPConnection(urlsplit(server.stdout.readline()).netloc)
            for street, shared in STREETS.items():
                yield _added_time(connection, street, shared, deals)
        finally:
            server.terminate()


def _added_time(
    connection: http.client.HTTPConnection, street: str, shared: int, deals: int
) -> Figure:
    def over_http(players: list[str], board: str) -> None:
        question = {"game": "holdem", "players": players, "boards": [board]}
        connection.request("POST", "/api/table", json.dumps(question).encode())
        assert json.load(connection.getresponse())["exact"]

    deck, shuffler = list(map(str, hr.game("holdem").deck.cards)), random.Random(shared)
    times = []
    for _ in range(deals):
        cards = shuffler.sample(deck, 4 + shared)
        deal = [" ".join(cards[:2]), " ".join(cards[2:4])], " ".join(cards[4:])
        times.append([seconds(partial(side, *deal)) for side in (over_http, hr.equity)])
    page, library = map(median, zip(*times, strict=True))
    detail = f"{duration(page)} against {duration(library)}; medians of {deals} deals"
    name = f"Heads-up over HTTP, more than `equity`, {street}"
    return Figure(name, 1e3 * (page - library), " ms", most=10, detail=detail)
