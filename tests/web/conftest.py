import subprocess
import sys

import pytest


@pytest.fixture(scope="module")
def address():
    """Of a real `handrank serve`, which must not log a failure."""
    command = [sys.executable, "-m", "handrank", "serve", "--port", "0", "--no-browser"]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen(command, text=True, **pipes) as server:
        try:
            yield server.stdout.readline().strip()
        finally:
            server.terminate()
        assert "Traceback" not in server.stderr.read()
