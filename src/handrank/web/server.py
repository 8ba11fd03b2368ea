"""Listens on loopback, and runs the app there."""

import errno
import os
import socket
import threading
import webbrowser

import uvicorn

from handrank.errors import HandrankError
from handrank.web.app import create_app
from handrank.web.work import warnings_sent_to_jobs

_LOOPBACK = "127.0.0.1"


def listen(port: int) -> socket.socket:
    try:
        listener = socket.create_server((_LOOPBACK, port))
    except OSError as error:
        in_use = error.errno == errno.EADDRINUSE
        reason = "it is in use" if in_use else os.strerror(error.errno or 0).lower()
        raise HandrankError(
            f"cannot listen on port {port}: {reason}; give another with --port, "
            "or --port 0 for any free one"
        ) from None
    # Connections inherit this. Without it, each answer's body waits 40 ms behind its headers.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def address_of(listener: socket.socket) -> str:
    return f"http://{_LOOPBACK}:{listener.getsockname()[1]}/"


def open_browser(address: str) -> None:
    """On a thread, since some browsers return only when they are closed."""
    threading.Thread(target=webbrowser.open, args=[address], daemon=True).start()


def serve(listener: socket.socket) -> None:
    config = uvicorn.Config(
        create_app(),
        log_level="warning",
        lifespan="off",
        ws="none",
        proxy_headers=False,
        timeout_graceful_shutdown=1,
    )
    with warnings_sent_to_jobs():
        uvicorn.Server(config).run([listener])
