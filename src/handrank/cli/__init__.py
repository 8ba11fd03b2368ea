"""The `handrank` command: picks the subcommand, and turns errors into messages and statuses."""

import errno
import gc
import io
import os
import sys
import warnings
from collections.abc import Sequence
from importlib import import_module
from typing import NoReturn, TextIO

from handrank import __version__
from handrank.cli.commands import COMMANDS
from handrank.cli.options import Parser
from handrank.errors import HandrankError, quoted, suggestion

_EXAMPLES = """examples:
  echo "4S 5S 6S 7S 8S KS KC KH 2S 3D" | handrank winners
  handrank showdown AsKd AcQd --board "Ah 9c 9d 4s 2h"
  handrank equity AhKh "TT+, AQs+"

For a command's options and examples: handrank COMMAND --help"""
_INTERRUPTED, _CLOSED_PIPE = 130, 141  # as shells report those signals


def _dispatch(arguments: Sequence[str]) -> int:
    if arguments and arguments[0] in COMMANDS:
        name = arguments[0]
        module, summary = COMMANDS[name]
        parser = Parser(f"handrank {name}", summary[0].upper() + summary[1:] + ".")
        return int(import_module(f"handrank.cli.{module}").command(parser, arguments[1:]))
    listing = "\n".join(f"  {name:<14}{summary}" for name, (_, summary) in COMMANDS.items())
    about = "Which poker hand wins, how rare it is, and what it may become, under any rules."
    parser = Parser("handrank", f"{about}\n\ncommands:\n{listing}")
    parser.usage, parser.epilog = "handrank COMMAND [OPTIONS]", _EXAMPLES
    parser.add_argument("--version", action="version", version=f"handrank {__version__}")
    if not arguments:
        parser.print_help(sys.stderr)
        return 2
    if not arguments[0].startswith("-"):
        parser.error(
            f"unknown command {quoted(arguments[0])}; {suggestion(arguments[0], list(COMMANDS))}"
        )
    parser.parse_known_args(arguments)
    parser.error("the command comes first, and its options after it")


def _complain(message: str) -> None:
    from handrank.display.cells import tell

    tell(message)


def _is_closed_pipe(error: OSError) -> bool:
    as_windows_says = sys.platform == "win32" and error.errno == errno.EINVAL
    return isinstance(error, BrokenPipeError) or (as_windows_says and error.filename is None)


def main(arguments: Sequence[str]) -> int:
    """Returns 0, 1 for bad data, or 2 for bad usage."""
    if sys.stdout is None:
        _complain("handrank: standard output is closed")
        return 1
    try:
        with warnings.catch_warnings():
            warnings.showwarning = lambda message, *_, **__: _complain(f"warning: {message}")
            try:
                return _dispatch(arguments)
            finally:
                sys.stdout.flush()
    except SystemExit as leaving:
        return int(leaving.code or 0)
    except HandrankError as error:
        _complain(str(error))
    except KeyboardInterrupt:
        return _INTERRUPTED
    except OSError as error:
        if _is_closed_pipe(error):
            return _CLOSED_PIPE
        _complain(f"handrank: cannot write the results: {(error.strerror or str(error)).lower()}")
    except MemoryError:
        _complain("handrank: out of memory")
    return 1


def run() -> NoReturn:
    # NumPy's linear algebra is never used, and its threads would claim memory as it loads.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    gc.set_threshold(50_000)  # collecting while modules load would only slow the start
    if sys.platform == "win32" and isinstance(sys.stderr, io.TextIOWrapper):
        # As the results are. In a pipe or a file, it would be a code page that lacks most letters.
        sys.stderr.reconfigure(encoding="utf-8", errors="backslashreplace")
    status = main(sys.argv[1:])
    gc.freeze()  # and a last collection would slow the exit
    if status and sys.stdout is not None:
        _drop_unwritten(sys.stdout)
    if sys.stderr is not None:
        try:
            sys.stderr.flush()
        except OSError:
            _drop_unwritten(sys.stderr)
    sys.exit(status)


def _drop_unwritten(stream: TextIO) -> None:
    """Or Python would try again as it exits, complain, and change the status."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
