"""Nothing that is given on the command line is dropped."""

import errno
import shlex
from importlib import import_module

import pytest

from handrank.cli.commands import COMMANDS
from handrank.cli.options import Parser
from tests.support_cli import run

VALUES = {
    "--format": ("json", "csv"),
    "--plot": ("a.png", "b.png"),
    "--pay": ("flush=1", "straight=2"),
}


class Built(Exception):
    pass


class Unread(Parser):
    def parse_intermixed_args(self, arguments):
        raise Built


def parser_of(name):
    parser = Unread(name, "")
    with pytest.raises(Built):
        import_module(f"handrank.cli.{COMMANDS[name][0]}").command(parser, [])
    return parser


@pytest.mark.parametrize("name", COMMANDS)
def test_every_option_adds_up_its_repeats_or_refuses_them(name, capsys):
    parser = parser_of(name)
    needed = ["x" for action in parser._actions if action.required and not action.option_strings]
    for action in parser._actions:
        if not action.option_strings or action.nargs == 0:
            continue
        flag = action.option_strings[-1]
        first, second = VALUES.get(flag, ("11", "12"))
        try:
            both = parser.parse_known_args([*needed, flag, first, flag, second])[0]
        except SystemExit:
            assert f"{flag}: is given twice" in capsys.readouterr().err
        else:
            kept = str(getattr(both, action.dest))
            assert first.split("=")[0] in kept
            assert second.split("=")[0] in kept


@pytest.mark.parametrize(
    ("repeated", "once"),
    [
        ("census --holding Ah --holding Kh --dead 2c --dead 3c",
         "census --holding AhKh --dead 2c3c"),
        ("best AhKh --dead Qh --dead As", "best AhKh --dead QhAs"),
        ("best 99 -g digits --game digits", "best 99 -g digits"),
    ],
)  # fmt: skip
def test_repeats_give_what_one_option_would(repeated, once):
    result = run(*shlex.split(repeated))
    assert (result.status, result) == (0, run(*shlex.split(once)))


@pytest.mark.parametrize(("platform", "status"), [("win32", 141), ("linux", 1)])
def test_an_invalid_write_is_a_closed_pipe_only_on_windows(platform, status, monkeypatch):
    def fail(*_):
        raise OSError(errno.EINVAL, "Invalid argument")

    monkeypatch.setattr("handrank.cli.middle_index.show", fail)
    monkeypatch.setattr("sys.platform", platform)
    result = run("middle-index", 1)
    assert (result.status, bool(result.err)) == (status, status == 1)
