"""The OpenAPI document. FastAPI lists the routes, and msgspec describes their bodies."""

from typing import Any

import msgspec
from fastapi import FastAPI

from sayso.server.bodies import (
    MAX_BATCH,
    BatchRequest,
    Error,
    ModelSummary,
    ParseRequest,
    StepRequest,
)
from sayso.server.guards import MAX_BODY
from sayso.text.words import MAX_TEXT_LENGTH

Schema = dict[str, Any]

_REFERENCE = "#/components/schemas/{name}"
_TOKEN = "A server with a `SAYSO_TOKEN` needs the header `Authorization: Bearer TOKEN`."
_PURPOSE = "Turns what people type into typed, checked commands."
_LIMITS = f"""Limits: {MAX_TEXT_LENGTH:,} characters in a text, {MAX_BATCH:,} texts in a batch, \
{MAX_BODY:,} bytes in a body.

"""
_BODY_REFUSALS = {
    400: "The body is not JSON in UTF-8.",
    413: f"The body is over {MAX_BODY:,} bytes.",
    422: "A field is missing, unknown or over its limit, or names something unknown.",
    503: "The server is overloaded. Try again after `Retry-After` seconds.",
}
_ACCESS_REFUSALS = {401: "The token is missing or wrong.", 403: "The Host or Origin is foreign."}


class Description:
    def __init__(self) -> None:
        self._schemas: dict[str, Schema] = {}

    def route(
        self, group: str, response: type | None, request: type | None = None, error: type = Error
    ) -> dict[str, Any]:
        """Keyword arguments that describe a FastAPI route which reads and writes its own JSON.

        `response` is None for one that answers in plain text.
        """
        responses = {
            200: {"description": "Success.", **(self._content(response) if response else {})}
        }
        refusals = _ACCESS_REFUSALS | (_BODY_REFUSALS if request else {})
        for status, cause in sorted(refusals.items()):
            responses[status] = {"description": cause, **self._content(error)}
        options = {"tags": [group], "responses": responses}
        if request is None:
            return options
        body = {"required": True, **self._content(request)}
        return options | {"openapi_extra": {"requestBody": body}}

    def name_choices(self, model: ModelSummary) -> None:
        """Limit the fields that name a part of the model to its names, and show its commands."""
        if commands := [text for intent in model.intents.values() for text in intent.examples]:
            for typed in (ParseRequest, StepRequest):
                self._schemas[typed.__name__]["properties"]["text"]["examples"] = commands[:1]
            self._schemas["BatchRequest"]["properties"]["texts"]["examples"] = [commands[:2]]
        for request in (ParseRequest, BatchRequest):
            intents = self._schemas[request.__name__]["properties"]["intents"]
            intents["anyOf"][0]["items"]["enum"] = names = list(model.intents)
            intents["examples"] = [names[:2]]
        for body in (ParseRequest, BatchRequest, StepRequest):
            values = self._schemas[body.__name__]["properties"]["values"]["anyOf"][0]
            values["propertyNames"] = {"enum": list(model.lists)}
        if lists := list(model.lists):
            self._schemas["ListRequest"]["properties"]["name"] |= {"enum": lists, "examples": lists}

    def complete(
        self, app: FastAPI, needs_token: bool, public: frozenset[str], purpose: str = _PURPOSE
    ) -> None:
        document = app.openapi()  # FastAPI keeps this object, and serves it
        access = "Give it under Authorize." if needs_token else "This one has none."
        document["info"]["description"] = f"{purpose}\n\n{_LIMITS}{_TOKEN} {access}"
        document["components"] = {"schemas": self._schemas}
        for schema in self._schemas.values():
            for field in schema["properties"].values():
                field["examples"] = [self._example(field)]
        for methods in document["paths"].values():
            for operation in methods.values():
                operation["summary"] = operation.pop("description")
                for content in operation.get("requestBody", {}).get("content", {}).values():
                    content["example"] = self._example(content["schema"], only_required=True)
        if needs_token:
            document["components"]["securitySchemes"] = {
                "token": {"type": "http", "scheme": "bearer", "description": _TOKEN}
            }
            for path in document["paths"].keys() - public:
                for operation in document["paths"][path].values():
                    operation["security"] = [{"token": []}]

    def _content(self, body: type) -> dict[str, Any]:
        (schema,), used = msgspec.json.schema_components([body], ref_template=_REFERENCE)
        self._schemas |= used
        return {"content": {"application/json": {"schema": schema}}}

    def _example(self, schema: Schema, only_required: bool = False) -> Any:
        if "examples" in schema:
            return schema["examples"][0]
        if "items" in schema:
            return [self._example(schema["items"])]
        if "additionalProperties" in schema:
            return {"name": self._example(schema["additionalProperties"])}
        struct = self._schemas[schema["$ref"].rpartition("/")[2]]
        names = struct["required" if only_required else "properties"]
        return {name: self._example(struct["properties"][name]) for name in names}
