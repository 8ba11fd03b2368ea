"""Timing, peak memory, and the record of each figure against its goal."""

import os
import subprocess
import sys
import time
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple

HANDRANK = str(Path(sys.executable).with_name("handrank"))
ROUNDS = 7

# A child's peak memory starts from its parent's, so a small process starts the one measured.
_PEAK = """
import os, subprocess, sys
child = subprocess.Popen(sys.argv[1:], stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
_, status, usage = os.wait4(child.pid, 0)
print(usage.ru_maxrss * 1024 if status == 0 else "failed")
"""


class Figure(NamedTuple):
    name: str
    value: float
    unit: str
    least: float | None = None
    most: float | None = None
    detail: str = ""

    @property
    def missed(self) -> bool:
        too_low = self.least is not None and self.value < self.least
        return too_low or (self.most is not None and self.value > self.most)

    def row(self) -> str:
        goal = f"≥ {self.least:,g}" if self.least else f"≤ {self.most:,g}" if self.most else ""
        value = f"{self.value:,.0f}" if self.value >= 100 else f"{self.value:.3g}"
        verdict = " **missed**" if self.missed else ""
        return f"| {self.name} | {value}{self.unit} | {goal}{verdict} | {self.detail} |"


def seconds(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def race(*sides: Callable[[], object], rounds: int = ROUNDS) -> list[float]:
    """Each side's best time. They take turns, so that a slow spell hits them alike."""
    times = [[seconds(side) for side in sides] for _ in range(rounds)]
    return [min(column) for column in zip(*times, strict=True)]


def process(*command: object, **environment: str) -> Callable[[], object]:
    return lambda: subprocess.run(
        list(map(str, command)),
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
        env=os.environ | environment,
        check=True,
    )


def peak_megabytes(command: Sequence[object], **environment: str) -> float:
    arguments = [sys.executable, "-c", _PEAK, *map(str, command)]
    return int(subprocess.check_output(arguments, env=os.environ | environment)) / 1e6


def duration(time_taken: float) -> str:
    for unit, scale in (("s", 1.0), ("ms", 1e3), ("µs", 1e6)):
        if time_taken * scale >= 1:
            return f"{time_taken * scale:.3g} {unit}"
    return f"{time_taken * 1e9:.3g} ns"


def versus(name: str, ours: float, theirs: float, least: float | None = None) -> Figure:
    detail = f"{duration(ours)} against {duration(theirs)}"
    return Figure(name, theirs / ours, "×", least, detail=detail)
