"""How much work a call may take, and on how many threads; and its seed."""

import math
import os

from handrank.errors import LimitError, whole_number

# Work is counted in nanoseconds of one core, as the kernel estimates them.
MAX_WORK = 24 * 3.6e12
_WORK_FOR_A_THREAD = 500_000


def thread_count(threads: int | None, work: float = 1e9) -> int:
    """None is the cores that the process may use, as far as the work is worth them."""
    if threads is not None:
        return min(whole_number(threads, "threads", 1, 1_000_000), 256)
    if work < 2 * _WORK_FOR_A_THREAD:
        return 1
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return int(min(cores or 1, work / _WORK_FOR_A_THREAD))


def check_work(work: float, what: str, advice: str) -> None:
    if work > MAX_WORK:
        hours = work / 3.6e12
        size = f"about {hours:{',.0f' if hours < 1e12 else '.0e'}} hours of work"
        if work == math.inf:
            size = "more ways than can be counted"
        raise LimitError(
            f"{what} is {size}, and the limit is {MAX_WORK / 3.6e12:.0f} hours; {advice}"
        )


def checked_seed(seed: int | None) -> int:
    if seed is None:
        return int.from_bytes(os.urandom(8))
    return whole_number(seed, "seed", 0, 2**64 - 1)
