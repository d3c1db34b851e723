"""Take a port early, so that one in use is told of before a long build, and serve on it when ready."""

import errno
import ipaddress
import os
import socket
from collections.abc import Callable
from contextlib import suppress
from typing import Any, override
from urllib.parse import urlencode

import uvicorn

from doleances.errors import DoleancesError


def bind(host: str, port: int) -> socket.socket:
    # Named as TCP, or asyncio leaves Nagle's delay on each reply.
    listener = socket.socket(socket.AF_INET6 if ":" in host else socket.AF_INET, socket.SOCK_STREAM, socket.IPPROTO_TCP)
    if os.name == "posix":  # On Windows this option would share a port that is in use.
        listener.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
    try:
        listener.bind((host, port))
    except (OSError, TypeError) as error:
        listener.close()
        raise _refusal(error, host, port) from error
    return listener


def address_of(listener: socket.socket, host: str, **query: str | None) -> str:
    bound, port = listener.getsockname()[:2]
    name = "localhost" if ipaddress.ip_address(bound).is_unspecified else f"[{host}]" if ":" in host else host
    return f"http://{name}:{port}/?{urlencode({key: value for key, value in query.items() if value})}".rstrip("?")


def run(app: Any, listener: socket.socket, ready: Callable[[], None]) -> None:  # noqa: ANN401
    """Serve until interrupted."""

    class Server(uvicorn.Server):
        @override
        async def startup(self, sockets: list[socket.socket] | None = None) -> None:
            await super().startup(sockets)
            ready()

    try:
        listener.listen()
    except OSError as error:
        raise _refusal(error, *listener.getsockname()[:2]) from error
    # No access log: addresses hold search text and tokens.
    config = uvicorn.Config(
        app, log_level="warning", access_log=False, server_header=False, ws="none", timeout_graceful_shutdown=3
    )
    with suppress(KeyboardInterrupt):
        Server(config).run([listener])


def _refusal(error: Exception, host: str, port: int) -> DoleancesError:
    if getattr(error, "errno", None) == errno.EADDRINUSE:
        return DoleancesError(f"Port {port} is already in use: stop what runs there, or give another with --port.")
    cause = getattr(error, "strerror", error)
    return DoleancesError(f"Cannot listen on {host}, port {port} ({cause}): give another --host or --port.")
