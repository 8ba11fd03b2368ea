"""The program that a worker runs: it answers the tasks on its standard input."""

import pickle
import sys

from handrank.formats.histories import audit, record, text_log  # noqa: F401


def serve() -> None:
    # The caller is loading the same things meanwhile, so its first task finds them ready.
    record.engine_named("holdem")
    while True:  # until the pipe closes, and the error ends the process
        work, task = pickle.load(sys.stdin.buffer)
        sys.stdout.buffer.write(pickle.dumps(work(task), pickle.HIGHEST_PROTOCOL))
        sys.stdout.buffer.flush()
