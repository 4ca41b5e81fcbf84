"""Who may call a server, and with how much: Host, Origin, token and body size."""

import hmac
import ipaddress
import socket
from collections.abc import Callable, Collection
from dataclasses import dataclass
from functools import lru_cache
from urllib.parse import parse_qs

from starlette.responses import JSONResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from sayso.errors import SaysoError

MAX_BODY = 1 << 20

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
        public: Collection[str] = (),
        refuse: Refuse = plain_refusal,
    ) -> None:
        """The paths in `public` need no token."""
        self._app, self._max_body, self._public, self._refuse = app, max_body, public, refuse
        self._token = access.token.encode() if access.token else None
        self._origins = access.origins
        self._is_own = lru_cache(maxsize=16)(access.is_own)
        self._too_large = 413, f"The body is over the limit of {max_body:,} bytes. Send less."

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            return await self._app(scope, receive, send)
        objection = self._objection(scope)
        if scope["type"] == "websocket":
            if objection:
                return await send({"type": "websocket.close", "code": 1008})
            return await self._app(scope, receive, send)

        body, more = bytearray(), True
        while more and not objection:
            message = await receive()
            if message["type"] == "http.disconnect":
                return None
            body += message.get("body", b"")
            more = message.get("more_body", False)
            if len(body) > self._max_body:
                objection = self._too_large
        if objection:
            response = self._refuse(scope["path"], *objection)
            if response.status_code == 401:
                response.headers["WWW-Authenticate"] = "Bearer"
            return await response(scope, receive, send)

        unread: list[Message] = [{"type": "http.request", "body": bytes(body)}]

        async def replay() -> Message:
            return unread.pop() if unread else await receive()

        return await self._app(scope, replay, send)

    def _objection(self, scope: Scope) -> tuple[int, str] | None:
        headers: dict[bytes, bytes] = dict(scope["headers"])
        host = headers.get(b"host", b"").decode("latin-1")
        if not self._is_own(host):
            return 403, "The Host header does not name this server. See --allow-host."
        if (sender := headers.get(b"origin")) is not None:
            origin = sender.decode("latin-1").lower()
            if origin.partition("://")[2] != host.lower() and origin not in self._origins:
                return 403, "Pages of other sites may not call this server. See --allow-origin."
        if self._token and scope["path"] not in self._public:
            scheme, _, token = headers.get(b"authorization", b"").partition(b" ")
            if scheme.lower() != b"bearer":  # Rasa's clients send ?token=
                token = (
                    parse_qs(scope["query_string"].decode("latin-1")).get("token", [""])[0].encode()
                )
            if not hmac.compare_digest(token.strip(), self._token):
                return 401, "This server needs its token. Send 'Authorization: Bearer TOKEN'."
        length = headers.get(b"content-length", b"")
        return self._too_large if length.isdigit() and int(length) > self._max_body else None
