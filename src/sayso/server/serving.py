"""Running an ASGI application until it is told to stop."""

import os
import signal
import socket
import sys
import threading
from collections.abc import Callable
from contextlib import suppress

import uvicorn
from starlette.types import ASGIApp
from uvicorn.supervisors import Multiprocess

from sayso.errors import SaysoError
from sayso.server import connections
from sayso.server.guards import Access

_GRACE = 60  # seconds that a stop waits for the requests in flight


def _announce(url: str) -> None:
    print(f"Serving on {url} (Ctrl+C to stop)", file=sys.stderr, flush=True)


def serve(
    make_app: Callable[[], ASGIApp],
    access: Access,
    port: int,
    workers: int = 1,
    announce: Callable[[str], None] = _announce,
) -> None:
    """Serve until SIGINT or SIGTERM, then finish the requests in flight. No request is logged.

    Each worker calls `make_app`, which must be picklable if there are several. Port 0 takes a free
    one. `announce` gets the URL once connections are accepted.
    """
    config = uvicorn.Config(
        make_app,
        factory=True,
        workers=workers,
        loop=f"{connections.__name__}:Loop" if os.name == "posix" else "asyncio",
        http=connections.Connection,
        ws="none",
        log_level="error",  # any client can cause a warning
        access_log=False,
        proxy_headers=False,
        server_header=False,
        timeout_graceful_shutdown=_GRACE,
        timeout_worker_healthcheck=_GRACE,
    )
    host = access.host.strip("[]")
    with _listen(host, port, config.backlog) as listener:
        announce(f"http://{f'[{host}]' if ':' in host else host}:{listener.getsockname()[1]}")
        if workers > 1:
            Multiprocess(config, sockets=[listener]).run()
            return
        if threading.current_thread() is threading.main_thread():
            signal.signal(signal.SIGTERM, signal.default_int_handler)
        with suppress(KeyboardInterrupt):  # uvicorn raises the signal again once it has stopped
            uvicorn.Server(config).run([listener])


def _listen(host: str, port: int, backlog: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        listener = socket.create_server((host, port), family=family, backlog=backlog)
    except OSError as error:
        cause = os.strerror(error.errno) if error.errno and error.errno > 0 else "Unknown host"
        raise SaysoError(
            f"cannot listen on {host}, port {port}: {cause}. Choose another --port or --host."
        ) from error
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)  # connections inherit it
    return listener
