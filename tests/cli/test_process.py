"""What only a process of its own can show: pipes, signals, terminals and limits."""

import os
import select
import subprocess
import sys
import time
from subprocess import DEVNULL, PIPE
from threading import Timer

import pytest

from tests.support_cli import BEST, COMMAND, INTERRUPTIBLE, WORST, press_ctrl_c

DEAL, ANSWER = f"{WORST} {BEST}\n".encode(), f"{BEST}\n".encode()
PATIENCE = 60


@pytest.fixture
def start():
    started = []

    def start(*arguments, **streams):
        streams = {"stdin": PIPE, "stdout": PIPE, "stderr": PIPE} | streams
        process = subprocess.Popen([*COMMAND, *arguments], bufsize=0, **streams)
        deadline = Timer(2 * PATIENCE, process.kill)  # so that no read waits for ever
        deadline.start()
        started.append((process, deadline))
        return process

    yield start
    for process, deadline in started:
        deadline.cancel()
        with process:
            process.kill()


@pytest.fixture
def terminal():
    if sys.platform == "win32":
        pytest.skip("Windows has no pseudo-terminal files")
    ends = os.openpty()
    yield ends
    for end in ends:
        os.close(end)


def read_until(descriptor, wanted):
    seen = b""
    while wanted not in seen:
        assert select.select([descriptor], [], [], PATIENCE)[0], seen
        more = os.read(descriptor, 4096)
        assert more, seen
        seen += more
    return seen


@pytest.mark.parametrize(
    ("head", "line"),
    [(b"", DEAL), (b"", DEAL[:-1] + b"\r"), (b"id,a,b\n", f"1,{WORST},{BEST}\n".encode())],
    ids=["line", "carriage return", "row"],
)
def test_a_line_piped_in_is_answered_at_once(start, head, line):
    process = start("winners")
    for data in (head + line, line, line):
        process.stdin.write(data)
        assert process.stdout.readline() == ANSWER
    process.stdin.close()
    assert process.wait(PATIENCE) == 0


def test_a_closed_pipe_ends_it_quietly(start, tmp_path):
    (tmp_path / "deals").write_bytes(DEAL * 100_000)
    process = start("winners", tmp_path / "deals")
    assert process.stdout.readline() == ANSWER
    process.stdout.close()
    assert (process.wait(PATIENCE), process.stderr.read()) == (141, b"")


def test_ctrl_c_ends_a_wait_for_input_quietly(start):
    process = start("winners", **INTERRUPTIBLE)
    process.stdin.write(DEAL)
    assert process.stdout.readline() == ANSWER
    time.sleep(0.5)  # Python puts off a signal that comes just as a read is starting
    press_ctrl_c(process)
    if sys.platform == "win32":
        process.stdin.close()  # a read there ends only when the key has stopped the writer too
    assert (process.wait(PATIENCE), process.stderr.read()) == (130, b"")


def test_ctrl_c_ends_long_work_quietly(start):
    process = start("equity", "random", "random", "--trials", str(10**11), **INTERRUPTIBLE)
    assert process.stderr.readline()  # it says that this will take long
    press_ctrl_c(process)
    assert (process.wait(PATIENCE), process.stderr.read()) == (130, b"")


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux has /dev/full")
@pytest.mark.parametrize("arguments", [["winners"], ["games"]])
def test_a_full_disk_gives_one_message_and_status_1(start, arguments):
    with open("/dev/full", "wb") as full:
        process = start(*arguments, stdout=full)
    message = b"handrank: cannot write the results: no space left on device\n"
    assert (process.communicate(DEAL, PATIENCE)[1], process.returncode) == (message, 1)


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux has /dev/full")
@pytest.mark.parametrize(
    ("options", "data", "out", "status"),
    [([], ANSWER * 2, ANSWER * 2, 0), (["--keep-going"], DEAL + b"Ah Zz\n" + DEAL, ANSWER * 2, 1)],
    ids=["a note", "an error"],
)
def test_a_full_standard_error_costs_no_result(start, options, data, out, status):
    with open("/dev/full", "wb") as full:
        process = start("winners", *options, stderr=full)
    assert (process.communicate(data, PATIENCE)[0], process.returncode) == (out, status)


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces the cap")
def test_an_endless_line_is_refused_under_a_memory_cap(start):
    import resource

    def cap():
        resource.setrlimit(resource.RLIMIT_AS, (2 << 30, 2 << 30))

    process = start("winners", preexec_fn=cap)
    out, err = process.communicate(DEAL + b"Ah" * 5_000_000, PATIENCE)
    assert (process.returncode, out) == (1, ANSWER)
    assert err.startswith(b"<stdin>:2:1: the line is longer than the limit")


def test_on_a_terminal_it_says_what_it_waits_for(start, terminal):
    process = start("winners", stdin=terminal[1])
    assert b"Waiting for deals" in read_until(process.stderr.fileno(), b"\n")
    os.write(terminal[0], DEAL + b"\x04")
    assert (process.wait(PATIENCE), process.stdout.read()) == (0, ANSWER)


def test_a_long_run_shows_progress_on_a_terminal(start, terminal):
    process = start("winners", stdout=DEVNULL, stderr=terminal[1])
    for _ in range(10 * PATIENCE):
        process.stdin.write(DEAL)
        if select.select([terminal[0]], [], [], 0.1)[0]:
            break
    assert read_until(terminal[0], b"lines").startswith(b"\rreading ")
    process.stdin.close()
    assert process.wait(PATIENCE) == 0
    read_until(terminal[0], b" \r")  # it is wiped at the end


def test_plain_lines_load_no_heavy_module():
    command = [sys.executable, "-X", "importtime", *COMMAND[1:], "winners"]
    for _ in range(2):  # the first run may have to compile the game
        done = subprocess.run(command, input=DEAL, capture_output=True, check=True)
    loaded = {line.split("|")[-1].strip() for line in done.stderr.decode().splitlines()}
    assert "handrank.formats.line_reader" in loaded
    assert not loaded & {"numpy", "matplotlib", "csv", "json", "gzip", "handrank.analysis"}
