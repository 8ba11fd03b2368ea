"""The command line. It watches each target from outside, to catch crashes and hangs."""

import argparse
import faulthandler
import multiprocessing
import os
import sys
import tempfile
import time
import traceback
from itertools import count, islice
from typing import Any

from fuzz.targets import TARGETS, THREADED, run_case
from handrank.kernel import native

HANG_SECONDS = 120  # far above any case, with sanitizers on a busy machine too


def _work(target: str, options: argparse.Namespace, current: Any) -> None:
    faulthandler.enable()
    deadline = time.monotonic() + options.seconds
    for case in islice(count(options.first), options.cases):
        current.value = case
        faulthandler.dump_traceback_later(HANG_SECONDS, exit=True)
        try:
            run_case(target, options.seed, case)
        except Exception:
            traceback.print_exc()
            sys.exit(1)
        if options.cases is None and time.monotonic() > deadline:
            break


def _survives(target: str, options: argparse.Namespace) -> bool:
    """Runs in a process of its own, so that the case is still known after a crash."""
    context = multiprocessing.get_context("spawn")
    current = context.RawValue("q", options.first)
    worker = context.Process(target=_work, args=(target, options, current), daemon=True)
    worker.start()
    worker.join()
    if worker.exitcode:
        path = "" if native.vector_path() else "HANDRANK_PORTABLE=1 "
        again = f"{path}python -m fuzz --seed {options.seed} --first {current.value} --cases 1"
        print(f"{target:<10} FAILED with status {worker.exitcode}; rerun: {again} {target}")
    else:
        print(f"{target:<10} {current.value - options.first + 1:>8,} cases passed")
    sys.stdout.flush()
    return not worker.exitcode


def main() -> int:
    parser = argparse.ArgumentParser("python -m fuzz", description="Fuzz handrank.")
    parser.add_argument("targets", nargs="*", metavar="TARGET", help=", ".join(TARGETS))
    parser.add_argument("--seed", type=int, default=int.from_bytes(os.urandom(4)))
    length = parser.add_mutually_exclusive_group()
    length.add_argument("--seconds", type=float, default=10, help="for each target (default: 10)")
    length.add_argument("--cases", type=int, help="for each target")
    parser.add_argument("--first", type=int, default=0, help="the number of the first case")
    parser.add_argument("--threaded", action="store_true", help="the targets that start threads")
    options = parser.parse_args()
    if unknown := set(options.targets) - set(TARGETS):
        parser.error(f"unknown target {min(unknown)!r}; choose from {', '.join(TARGETS)}")
    if options.cases is not None and options.cases < 1:
        parser.error("--cases is at least 1")
    path = "vector" if native.vector_path() else "portable"
    print(f"seed {options.seed}, {path} path of {native.__file__}", flush=True)
    targets = options.targets or (THREADED if options.threaded else TARGETS)
    with tempfile.TemporaryDirectory(prefix="handrank-fuzz-") as cache:
        os.environ["HANDRANK_CACHE_DIR"] = cache
        passed = [_survives(target, options) for target in targets]
    return 0 if all(passed) else 1
