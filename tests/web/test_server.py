import asyncio
import socket
import subprocess
import sys
import threading

import httpx
import pytest
from starlette.requests import ClientDisconnect, Request

import handrank as hr
from handrank.cli import main, serve
from handrank.display.notes import warn
from handrank.web.server import listen
from handrank.web.work import run_while_wanted, warnings_sent_to_jobs
from tests.support_cli import INTERRUPTIBLE, press_ctrl_c


def test_it_prints_a_loopback_address_that_serves_the_page(address):
    assert address.startswith("http://127.0.0.1:")
    script = httpx.get(address + "main.js", trust_env=False)
    assert script.headers["content-type"].startswith("text/javascript")


def test_a_port_in_use_is_named(capsys):
    with listen(0) as taken:
        port = taken.getsockname()[1]
        assert main(["serve", "--port", str(port), "--no-browser"]) == 1
    assert f"port {port}: it is in use" in capsys.readouterr().err


def test_answers_are_sent_without_delay():
    with (
        listen(0) as listener,
        socket.create_connection(listener.getsockname()),
        listener.accept()[0] as connection,
    ):
        assert connection.getsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY)


def test_without_the_extra_it_says_what_to_install(monkeypatch, capsys):
    monkeypatch.setattr(serve, "find_spec", lambda name: None)
    assert main(["serve"]) == 1
    assert "handrank[web]" in capsys.readouterr().err


def test_hanging_up_stops_the_kernel():
    started, ended = threading.Event(), threading.Event()

    def endless():
        try:
            started.set()
            hr.equity(["random", "random"], trials=10**11, threads=1)
        finally:
            ended.set()

    async def hang_up():
        await asyncio.to_thread(started.wait)
        await asyncio.sleep(0.2)
        return {"type": "http.disconnect"}

    with pytest.raises(ClientDisconnect):
        asyncio.run(run_while_wanted(Request({"type": "http"}, hang_up), endless))
    assert ended.wait(30)


def test_each_job_hears_its_own_warnings_every_time():
    both = threading.Barrier(2, timeout=30)

    def job(own):
        def find():
            both.wait()
            warn(own)
            warn("shared")
            both.wait()
            return {}

        return run_while_wanted(Request({"type": "http"}, asyncio.Event().wait), find)

    async def together():
        return await asyncio.gather(job("one"), job("two"))

    with warnings_sent_to_jobs():
        answers = asyncio.run(together())
    assert answers == [{"warnings": ["one", "shared"]}, {"warnings": ["two", "shared"]}]


def test_ctrl_c_ends_it_quietly_with_a_request_open():
    command = [sys.executable, "-m", "handrank", "serve", "--port", "0", "--no-browser"]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen(command, text=True, **pipes, **INTERRUPTIBLE) as server:
        url = httpx.URL(server.stdout.readline().strip())
        with socket.create_connection((url.host, url.port)) as waiting:
            waiting.sendall(
                b"POST /api/table HTTP/1.1\r\nhost: localhost\r\ncontent-length: 9\r\n\r\n"
            )
            assert httpx.get(url, trust_env=False).status_code == 200  # it blocks nothing
            press_ctrl_c(server)
            assert "Traceback" not in server.communicate(timeout=30)[1]
