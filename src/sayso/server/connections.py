"""Dropping the connections of clients that keep the server waiting.

uvicorn times only the pause between two requests, and asyncio accepts connections until no file
descriptor is left.
"""

import asyncio
import os
import socket
from collections.abc import Collection
from typing import Any

from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol

PATIENCE = 5.0  # seconds for which a client may do nothing
_PATIENCE_WHEN_FULL = 0.5
_MIN_RATE = 4096  # bytes a second, so that a trickle does not pass for progress
_MAX_HEAD = 1 << 16  # bytes of a request's line and headers
_MAX_PIPELINED = 256
_SPARE_DESCRIPTORS = 16  # for imports, time zones and metrics


class Connection(HttpToolsProtocol):
    """While it is the client's turn, to send or to read, a clock runs. Each byte puts it back."""

    _unsent: int  # bytes that the client had yet to read, at the last look

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        self._head: int | None = 0  # bytes of the next request's head; None in its body
        self._restart_clock()
        self._timer = self.loop.call_later(PATIENCE, self._watch)

    def connection_lost(self, exc: Exception | None) -> None:
        self._timer.cancel()
        super().connection_lost(exc)

    def data_received(self, data: bytes | memoryview) -> None:
        self._credit(len(data))
        if self._head is not None:
            self._head += len(data)
        super().data_received(data)
        if (self._head or 0) > _MAX_HEAD or len(self.pipeline) > _MAX_PIPELINED:
            self.transport.abort()

    def on_message_begin(self) -> None:
        super().on_message_begin()
        if not self.transport.get_write_buffer_size():
            self._restart_clock()

    def on_headers_complete(self) -> None:
        super().on_headers_complete()
        self._head = None

    def on_message_complete(self) -> None:
        super().on_message_complete()
        self._head = 0

    def on_response_complete(self) -> None:
        super().on_response_complete()
        self._restart_clock()

    def drop_after(self, patience: float) -> None:
        """Drop the connection if its client has kept the server waiting for so many seconds."""
        unsent = self.transport.get_write_buffer_size()
        self._credit(max(self._unsent - unsent, 0))
        self._unsent = unsent
        if not unsent and self._is_answering():
            self._restart_clock()
        elif self.loop.time() - self._since >= patience:
            self.transport.abort()  # close() would wait for the client to read

    def _is_answering(self) -> bool:
        cycle = self.cycle  # the newest request
        return bool(self.pipeline or (cycle and not (cycle.more_body or cycle.response_complete)))

    def _restart_clock(self) -> None:
        self._since, self._unsent = self.loop.time(), self.transport.get_write_buffer_size()

    def _credit(self, size: int) -> None:
        self._since = min(self._since + size / _MIN_RATE, self.loop.time())

    def _watch(self) -> None:
        self.drop_after(PATIENCE)
        self._timer = self.loop.call_at(self._since + PATIENCE, self._watch)


class _Listener(socket.socket):
    """When descriptors run short, new clients wait in the backlog and idle ones make room."""

    def __init__(self, listener: socket.socket, connections: Collection[Connection]) -> None:
        super().__init__(fileno=listener.dup().detach())
        self._connections = connections

    def accept(self) -> tuple[socket.socket, Any]:
        lowest_free = os.dup(self.fileno())
        os.close(lowest_free)
        if lowest_free < os.sysconf("SC_OPEN_MAX") - _SPARE_DESCRIPTORS:
            return super().accept()
        for connection in self._connections:
            connection.drop_after(_PATIENCE_WHEN_FULL)
        raise BlockingIOError  # asyncio asks again on its next turn


class Loop(asyncio.SelectorEventLoop):
    """For POSIX. uvloop accepts one connection a turn, which would hide an overload."""

    async def create_server(self, factory: Any, *, sock: socket.socket, **options: Any) -> Any:  # type: ignore[override]
        listener = _Listener(sock, factory().connections)  # uvicorn's protocols share that set
        return await super().create_server(factory, sock=listener, **options)
