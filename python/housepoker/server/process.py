"""Listening on a port until told to stop."""

from __future__ import annotations

import gc
import os
import signal
import socket
import sys
import threading
from contextlib import suppress
from ipaddress import ip_address

import uvicorn

from housepoker.errors import InputError
from housepoker.ledger.database import Database
from housepoker.server.api import connections
from housepoker.server.app import create_app
from housepoker.server.casino import Casino
from housepoker.server.limits import MAX_MESSAGE_BYTES
from housepoker.server.logs import log
from housepoker.server.settings import Settings

FINISH_SECONDS, STOP_SECONDS = 7, 10
"""After a signal: for the requests in progress, and for everything."""
UNREAD_SECONDS = 60
MAX_CONNECTIONS = 20_000
_BACKLOG = 2048


class _Server(uvicorn.Server):
    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        # The process holds nothing that the database does not, so no stuck thread is waited for.
        last_resort = threading.Timer(STOP_SECONDS, os._exit, [0])
        last_resort.daemon = True
        last_resort.start()
        await super().shutdown(sockets)


def run(location: str, settings: Settings, host: str, port: int, proxies: list[str]) -> None:
    with _listen(host, port) as listener:
        casino = Casino(Database(location, create=True), settings)
        casino.open()
        config = uvicorn.Config(
            create_app(casino),
            http=connections.Connection,
            h11_max_incomplete_event_size=connections.MAX_HEAD_BYTES,
            limit_concurrency=MAX_CONNECTIONS,
            log_config=None,
            access_log=False,
            server_header=False,
            ws_max_size=MAX_MESSAGE_BYTES,
            ws_per_message_deflate=False,
            proxy_headers=bool(proxies),
            forwarded_allow_ips=proxies,
            timeout_graceful_shutdown=FINISH_SECONDS,
            backlog=_BACKLOG,
        )
        server = _Server(config)
        # Uvicorn raises the signal again once it has stopped; a clean stop should exit with 0.
        for number in (signal.SIGINT, signal.SIGTERM):
            signal.signal(number, lambda *_: setattr(server, "should_exit", True))
        _allow_many_sockets()
        # Play makes many short-lived objects and few cycles; the collector need not look so often.
        gc.freeze()
        gc.set_threshold(50_000)
        # An action needs the GIL several times, and each time waits for a thread that reads.
        sys.setswitchinterval(0.001)
        url = _url(listener)
        log("started", url=url, database=casino.database.name, games=len(settings.games))
        print(f"The casino is open at {url} (Ctrl+C closes it)", flush=True)
        server.run([listener])


def _listen(host: str, port: int) -> socket.socket:
    try:
        found = socket.getaddrinfo(host.strip("[]"), port, type=socket.SOCK_STREAM)
        family, *_, address = min(found, key=lambda entry: entry[0] != socket.AF_INET)
        listener = socket.create_server(address, family=family, backlog=_BACKLOG)
    except (OSError, UnicodeError) as error:
        cause = str(getattr(error, "strerror", None) or error).partition(" (")[0]
        raise InputError(f"cannot listen on {host} port {port}: {cause}") from None
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    if sys.platform == "linux":
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_USER_TIMEOUT, UNREAD_SECONDS * 1000)
    return listener


def _url(listener: socket.socket) -> str:
    host, port = listener.getsockname()[:2]
    if ip_address(host).is_unspecified:
        host = "::1" if ":" in host else "127.0.0.1"
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def _allow_many_sockets() -> None:
    """The usual limit of 1,024 open files is less than a thousand players need."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = 65_536 if hard == resource.RLIM_INFINITY else min(hard, 65_536)
        with suppress(OSError, ValueError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, wanted), hard))
