"""Every target. A case depends only on the seed, the target's name and the case's number."""

import tempfile
import warnings
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from random import Random

from fuzz import arrays, cache, draws, files, house, kernel, logs, notation, rows, threads, walks
from handrank import HandrankError

TARGETS: dict[str, Callable[[Random, Path], None]] = {
    "lines": files.lines,
    "tables": files.tables,
    "records": files.records,
    "histories": files.histories,
    "logs": logs.logs,
    "cards": notation.cards,
    "ranges": notation.ranges,
    "rules": notation.rules,
    "cache": cache.damaged,
    "arrays": arrays.numbers,
    "objects": arrays.objects,
    "columns": arrays.columns,
    "walks": walks.walks,
    "rows": rows.rows,
    "draws": draws.draws,
    "house": house.house,
    "kernel": kernel.private_calls,
    "scanner": threads.scanner,
    "batches": threads.batches,
    "counts": threads.counts,
    "sharing": threads.sharing,
}
THREADED = ("scanner", "batches", "counts", "sharing")


def run_case(target: str, seed: int, case: int) -> None:
    with tempfile.TemporaryDirectory() as folder, warnings.catch_warnings():
        warnings.simplefilter("error")
        warnings.simplefilter("ignore", UserWarning)  # advice on ranges
        with suppress(HandrankError):
            TARGETS[target](Random(f"{seed} {target} {case}"), Path(folder))
