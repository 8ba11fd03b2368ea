"""The exported ES module in Node, against pokersolver and phe, and its size and time to load."""

import gzip
import json
import shutil
import subprocess
from collections.abc import Iterator
from pathlib import Path

import handrank as hr
from benchmarks.measure import ROUNDS, Figure, duration, versus

PEERS = ("pokersolver@2.1.4", "phe@0.6.0")
HANDS = 50_000

_LOAD = """
const start = performance.now();
const { score } = await import("./holdem.js");
score("AhKh", "Qh Jh Th");
console.log((performance.now() - start) / 1000);
"""


def _node(folder: Path, *arguments: object) -> str:
    return subprocess.check_output(["node", *map(str, arguments)], cwd=folder, text=True)


def figures(folder: Path, hands: int = HANDS) -> Iterator[Figure]:
    (folder / "package.json").write_text('{"type": "module"}')
    install = ["npm", "install", "--silent", "--no-audit", "--no-fund", "--ignore-scripts"]
    subprocess.run([*install, *PEERS], cwd=folder, check=True)
    hr.export("holdem", folder / "holdem.js")
    shutil.copy(Path(__file__).with_name("export_race.js"), folder)
    took = json.loads(_node(folder, "export_race.js", hands, ROUNDS))

    seven = "from arrays of seven texts"
    yield versus(f"`score` {seven}, against pokersolver", took["score"], took["pokersolver"], 20)
    yield versus("`evaluate`, against pokersolver", took["evaluate"], took["pokersolver"], 8)
    yield versus("`score`, against phe", took["score"], took["phe"])
    yield versus("`evaluate`, against phe", took["evaluate"], took["phe"])
    yield versus("`score` from card numbers, against phe", took["numbers"], took["pheNumbers"])
    yield versus("`score` from one text, against phe", took["text"], took["pheText"])
    yield versus(
        "`winners` heads-up, against pokersolver", took["winners"], took["pokersolverWinners"]
    )

    module = (folder / "holdem.js").read_bytes()
    packed, detail = len(gzip.compress(module, 6)), f"{len(module) / 1e3:,.0f} kB before"
    yield Figure("Hold'em's module, gzipped", packed / 1e3, " kB", most=150, detail=detail)
    (folder / "load.js").write_text(_LOAD)
    loads = [float(_node(folder, "load.js")) for _ in range(ROUNDS)]
    name = "Loading it in a new process, with a first score"
    yield Figure(name, 1e3 * min(loads), " ms", most=50, detail=f"at worst {duration(max(loads))}")
