"""Who may call a server, and with how much: Host, Origin, token, and bodies' size and number."""

import hmac
import ipaddress
import socket
from collections.abc import AsyncIterator, Callable, Collection
from contextlib import asynccontextmanager
from dataclasses import dataclass
from functools import lru_cache
from urllib.parse import parse_qs

import msgspec
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect
from starlette.responses import JSONResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from sayso.errors import SaysoError
from sayso.server.workload import overloaded

MAX_BODY = 1 << 20
MAX_REQUESTS = 256
_MAX_HELD = 32 * MAX_BODY  # bytes of all the bodies in progress

Refuse = Callable[[str, int, str], Response]  # path, status and cause -> the response


def _address(host: str) -> ipaddress.IPv4Address | ipaddress.IPv6Address | None:
    try:
        return ipaddress.ip_address(host.strip("[]"))
    except ValueError:
        return None


def is_loopback(host: str) -> bool:
    address = _address(host)
    return address.is_loopback if address else host.lower() == "localhost"


def _without_port(authority: str) -> str:
    name, colon, port = authority.rpartition(":")
    return (name if colon and port.isdecimal() else authority).lower()


@dataclass(frozen=True)
class Access:
    """Where a server listens, and whom it answers."""

    host: str = "127.0.0.1"
    token: str | None = None
    hosts: tuple[str, ...] = ()  # further names that it goes by, as behind a proxy
    origins: tuple[str, ...] = ()  # other sites whose pages may call it

    def __post_init__(self) -> None:
        token = self.token
        if token is not None and not (token and all("!" <= char <= "~" for char in token)):
            raise SaysoError("the token must be visible ASCII characters, with no space.")
        if token is None and not is_loopback(self.host):
            raise SaysoError(
                f"other machines can reach '{self.host}', so it needs a token. "
                "Set SAYSO_TOKEN to a long random secret, or serve on 127.0.0.1."
            )

    def is_own(self, authority: str) -> bool:
        """Whether a Host header names this server. A hostile site can point its own name here."""
        name = _without_port(authority)
        if is_loopback(name) or name in map(_without_port, self.hosts):
            return True
        own_names = self.host.lower(), socket.gethostname().lower()
        return not is_loopback(self.host) and (name in own_names or _address(name) is not None)


LOCAL = Access()


def plain_refusal(path: str, status: int, cause: str) -> Response:
    return JSONResponse({"detail": cause}, status)


class Guard:
    """ASGI middleware. The application sees a request only once its whole body has passed."""

    def __init__(
        self,
        app: ASGIApp,
        access: Access = LOCAL,
        max_body: int = MAX_BODY,
        max_requests: int = MAX_REQUESTS,
        public: Collection[str] = (),
        token_in_body: Collection[str] = (),
        refuse: Refuse = plain_refusal,
    ) -> None:
        """The paths in `public` need no token. Those in `token_in_body` also take it in JSON.

        A request with a body counts towards `max_requests` from its headers to its answer.
        """
        self._app, self._max_body, self._max_requests = app, max_body, max_requests
        self._public, self._token_in_body, self._refuse = public, token_in_body, refuse
        self._token, self._origins = access.token, access.origins
        self._is_own = lru_cache(maxsize=16)(access.is_own)
        self._requests = self._held = 0

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            return await self._app(scope, receive, send)
        headers: dict[bytes, bytes] = dict(scope["headers"])
        try:
            self._check_sender(headers)
            admitted = self._admits(scope, headers)
            if not admitted and (
                scope["type"] != "http" or scope["path"] not in self._token_in_body
            ):
                raise _no_token()
            if scope["type"] == "websocket":
                return await self._app(scope, receive, send)
            async with self._upload(headers, receive) as body:
                if not admitted and not self._is_token(_token_field(body)):
                    raise _no_token()
                await self._app(scope, _replaying(body, receive), send)
        except ClientDisconnect:
            pass
        except HTTPException as refusal:
            if scope["type"] == "websocket":
                return await send({"type": "websocket.close", "code": 1008})
            response = self._refuse(scope["path"], refusal.status_code, refusal.detail)
            response.headers.update(refusal.headers or {})
            await response(scope, receive, send)

    def _check_sender(self, headers: dict[bytes, bytes]) -> None:
        host = headers.get(b"host", b"").decode("latin-1")
        if not self._is_own(host):
            raise HTTPException(403, "The Host header does not name this server. See --allow-host.")
        if (sender := headers.get(b"origin")) is not None:
            origin = sender.decode("latin-1").lower()
            if origin.partition("://")[2] != host.lower() and origin not in self._origins:
                cause = "Pages of other sites may not call this server. See --allow-origin."
                raise HTTPException(403, cause)

    def _admits(self, scope: Scope, headers: dict[bytes, bytes]) -> bool:
        if self._token is None or scope["path"] in self._public:
            return True
        scheme, _, token = headers.get(b"authorization", b"").decode("latin-1").partition(" ")
        if scheme.lower() != "bearer":  # Rasa's clients send ?token=
            token = parse_qs(scope["query_string"].decode("latin-1")).get("token", [""])[0]
        return self._is_token(token)

    def _is_token(self, given: str) -> bool:
        return hmac.compare_digest(given.strip().encode(), (self._token or "").encode())

    @asynccontextmanager
    async def _upload(self, headers: dict[bytes, bytes], receive: Receive) -> AsyncIterator[bytes]:
        """The body, which counts towards the limits until the block ends."""
        length = headers.get(b"content-length", b"0")
        self._check_size(int(length) if length.isdigit() else 0)
        counts = length != b"0" or b"transfer-encoding" in headers  # so /health always answers
        if counts and self._requests >= self._max_requests:
            raise overloaded()
        self._requests += counts
        body, more = bytearray(), True
        try:
            while more:
                message = await receive()
                if message["type"] == "http.disconnect":
                    raise ClientDisconnect
                chunk, more = message.get("body", b""), message.get("more_body", False)
                self._check_size(len(body) + len(chunk))
                if self._held + len(chunk) > _MAX_HELD:
                    raise overloaded()
                self._held += len(chunk)
                body += chunk
            yield bytes(body)
        finally:
            self._requests -= counts
            self._held -= len(body)

    def _check_size(self, size: int) -> None:
        if size > self._max_body:
            cause = f"The body is over the limit of {self._max_body:,} bytes. Send less."
            raise HTTPException(413, cause)


class _Credentials(msgspec.Struct):
    token: str


def _token_field(body: bytes) -> str:
    try:
        return msgspec.json.decode(body, type=_Credentials).token
    except msgspec.DecodeError, UnicodeDecodeError, RecursionError:
        return ""


def _no_token() -> HTTPException:
    cause = "This server needs its token. Send 'Authorization: Bearer TOKEN'."
    return HTTPException(401, cause, {"WWW-Authenticate": "Bearer"})


def _replaying(body: bytes, receive: Receive) -> Receive:
    unread: list[Message] = [{"type": "http.request", "body": body}]

    async def replay() -> Message:
        return unread.pop() if unread else await receive()

    return replay
