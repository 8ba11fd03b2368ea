"""Runs the command in this process, or in one of its own."""

import io
import json
import signal
import subprocess
import sys
from pathlib import Path
from typing import NamedTuple
from unittest import mock

from handrank.cli import main

COMMAND = [sys.executable, "-m", "handrank"]
ROOT = Path(__file__).parents[1]

BEST, WORST, MIDDLE = "4S 5S 6S 7S 8S", "KS KC KH 2S 3D", "2C 2D 9S 9H 9C"

# What Popen needs to start a process that Ctrl-C reaches, and reaches alone.
if sys.platform == "win32":
    INTERRUPTIBLE = {"creationflags": subprocess.CREATE_NO_WINDOW}
else:
    INTERRUPTIBLE = {"preexec_fn": lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)}

# On Windows the key goes to a whole console, and only a process on that console can press it.
_PRESS_ON_WINDOWS = """
import ctypes, sys
windows = ctypes.windll.kernel32
windows.FreeConsole()
assert windows.AttachConsole(int(sys.argv[1]))
windows.SetConsoleCtrlHandler(None, True)
assert windows.GenerateConsoleCtrlEvent(0, 0)
"""


def press_ctrl_c(process):
    if sys.platform == "win32":
        subprocess.run([sys.executable, "-c", _PRESS_ON_WINDOWS, str(process.pid)], check=True)
    else:
        process.send_signal(signal.SIGINT)


class Result(NamedTuple):
    status: int
    out: str
    err: str

    @property
    def lines(self):
        return self.out.splitlines()

    @property
    def records(self):
        assert self.status == 0, self.err
        return [json.loads(line) for line in self.lines]


def run(*arguments, stdin=b""):
    data = stdin.encode() if isinstance(stdin, str) else stdin
    streams = {
        "stdin": io.TextIOWrapper(io.BufferedReader(io.BytesIO(data))),
        "stdout": io.TextIOWrapper(io.BytesIO(), "utf-8", write_through=True),
        "stderr": io.StringIO(),
    }
    with mock.patch.multiple(sys, **streams):
        status = main([str(argument) for argument in arguments])
    out = streams["stdout"].buffer.getvalue().decode()
    return Result(status, out, streams["stderr"].getvalue())


def winners(text, *options):
    return run("winners", *options, stdin=text)


def deals(text, *options):
    """The JSON object of each deal."""
    return winners(text, "--format", "json", *options).records
