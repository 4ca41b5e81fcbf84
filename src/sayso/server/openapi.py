"""The OpenAPI document. FastAPI lists the routes, and msgspec describes their bodies."""

from typing import Any

import msgspec
from fastapi import FastAPI

from sayso.server.bodies import Error

_REFERENCE = "#/components/schemas/{name}"
_REFUSALS = {
    400: "The body is not JSON.",
    401: "The token is missing or wrong.",
    403: "The Host or Origin is foreign.",
    413: "The body is too large.",
    422: "A field is missing, unknown or over its limit.",
    503: "The server is overloaded.",
}


class Description:
    def __init__(self) -> None:
        self._schemas: dict[str, Any] = {}

    def route(
        self, response: type, request: type | None = None, error: type = Error
    ) -> dict[str, Any]:
        """Keyword arguments that describe a FastAPI route which reads and writes its own JSON."""
        responses = {200: {"description": "Success.", **self._content(response)}}
        if request is None:
            return {"responses": responses}
        for status, cause in _REFUSALS.items():
            responses[status] = {"description": cause, **self._content(error)}
        body = {"requestBody": {"required": True, **self._content(request)}}
        return {"responses": responses, "openapi_extra": body}

    def complete(self, app: FastAPI, needs_token: bool, public: frozenset[str]) -> None:
        document = app.openapi()  # FastAPI keeps this object, and serves it
        document["components"] = {"schemas": self._schemas}
        if needs_token:
            document["components"]["securitySchemes"] = {
                "token": {"type": "http", "scheme": "bearer"}
            }
            for path in document["paths"].keys() - public:
                for operation in document["paths"][path].values():
                    operation["security"] = [{"token": []}]

    def _content(self, body: type) -> dict[str, Any]:
        (schema,), used = msgspec.json.schema_components([body], ref_template=_REFERENCE)
        self._schemas |= used
        return {"content": {"application/json": {"schema": schema}}}
