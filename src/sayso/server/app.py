"""The routes of `sayso serve`."""

import asyncio
import sys
from collections.abc import Callable
from datetime import datetime
from functools import partial
from importlib.metadata import version
from itertools import islice
from pathlib import Path
from typing import Any, TypeVar
from zoneinfo import ZoneInfo

import msgspec
from fastapi import FastAPI, Request, Response
from starlette.exceptions import HTTPException
from starlette.middleware.cors import CORSMiddleware
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp

from sayso.errors import SaysoError
from sayso.interpreter.dialogue import Dialogue
from sayso.runtime.model import Model
from sayso.runtime.parse import Parse
from sayso.server import bodies, rasa
from sayso.server.guards import LOCAL, Access, Guard
from sayso.server.metrics import Metrics
from sayso.server.openapi import Description
from sayso.server.workload import MAX_REQUESTS, Workload
from sayso.text.exact_json import to_json
from sayso.values.specs import ListSpec

Body = TypeVar("Body")

_STATIC = Path(__file__).parent / "static"
_PAGES = {
    "/": ("playground.html", "text/html"),
    "/docs": ("docs.html", "text/html"),
    "/static/pages.css": ("pages.css", "text/css"),
    "/static/elements.js": ("elements.js", "text/javascript"),
    "/static/playground.js": ("playground.js", "text/javascript"),
    "/static/docs.js": ("docs.js", "text/javascript"),
}
_PAGE_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; img-src data:; frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
}
_PUBLIC = frozenset({*_PAGES, "/health", "/openapi.json"})  # they tell nothing about the model
_LISTED = 12


def create_app(
    model: Model,
    access: Access = LOCAL,
    max_requests: int = MAX_REQUESTS,
    log_commands: bool = False,
) -> ASGIApp:
    """The guarded application. `max_requests` may be in progress at once."""
    api = FastAPI(title="Sayso", version=version("sayso"), docs_url=None, redoc_url=None)
    metrics, description = Metrics(), Description()
    routes = _Routes(model, Workload(max_requests), metrics, log_commands)
    body_of = description.route
    api.post("/parse", **body_of(bodies.Parse, bodies.ParseRequest))(routes.parse)
    api.post("/parse/batch", **body_of(bodies.Batch, bodies.BatchRequest))(routes.parse_batch)
    api.post(rasa.PATH, **body_of(rasa.RasaParse, rasa.RasaRequest, rasa.RasaError))(routes.rasa)
    api.post("/step", **body_of(bodies.Step, bodies.StepRequest))(routes.step)
    api.get("/model", **body_of(bodies.ModelSummary))(routes.model)
    api.get("/health", **body_of(bodies.Health))(routes.health)
    api.get("/metrics", response_class=PlainTextResponse)(routes.metrics)
    for path, (name, media_type) in _PAGES.items():
        api.add_route(path, _page(name, media_type), include_in_schema=False)
    api.add_exception_handler(HTTPException, _explain)
    api.add_exception_handler(SaysoError, _explain)
    description.complete(api, access.token is not None, _PUBLIC)

    app: ASGIApp = Guard(api, access, public=_PUBLIC, refuse=_refusal)
    if access.origins:
        app = CORSMiddleware(app, access.origins, ["GET", "POST"], allow_headers=["Authorization"])
    return metrics.timing(app, {*api.openapi()["paths"], *_PUBLIC})


class _Routes:
    """Each route's docstring is its description in the OpenAPI document."""

    def __init__(
        self, model: Model, workload: Workload, metrics: Metrics, log_commands: bool
    ) -> None:
        self._model, self._dialogue = model, Dialogue(model)
        self._workload, self._metrics, self._log_commands = workload, metrics, log_commands

    async def parse(self, request: Request) -> Response:
        """Read one command."""
        body = await _read(request, bodies.ParseRequest)
        (parse,) = await self._parses([body.text], body.intents, _clock(body.now, body.timezone))
        return _json(parse.to_dict())

    async def parse_batch(self, request: Request) -> Response:
        """Read many commands. Each result is the same as from /parse."""
        body = await _read(request, bodies.BatchRequest)
        parses = await self._parses(body.texts, body.intents, _clock(body.now, body.timezone))
        return _json({"parses": [parse.to_dict() for parse in parses]})

    async def rasa(self, request: Request) -> Response:
        """Read one command, and answer as Rasa does."""
        if "emulation_mode" in request.query_params:
            raise HTTPException(400, "Sayso answers in Rasa's format only. Drop emulation_mode.")
        text = (await _read(request, rasa.RasaRequest)).text
        (parse,) = await self._parses([text] if isinstance(text, str) else text[:1])
        return _json(rasa.translate(parse, self._model))

    async def step(self, request: Request) -> Response:
        """Take one message of a conversation. Returns the commands to run, and what to ask."""
        body = await _read(request, bodies.StepRequest)
        now = _clock(None, body.timezone)
        with self._workload.admitting():  # in a thread, since a step may take many parses
            reply = await asyncio.to_thread(
                self._dialogue.step, body.text, body.state, body.request_id, now
            )
        for parse in reply.parses:
            self._metrics.count(parse)
        self._log({"text": body.text, "status": reply.status, "commands": reply.commands})
        fields = {name: getattr(reply, name) for name in bodies.Step.__struct_fields__}
        return _json(fields | {"parses": [parse.to_dict() for parse in reply.parses]})

    async def model(self) -> Response:
        """The model's intents and slots."""
        schema = self._model.schema
        intents = {
            name: bodies.IntentSummary(
                {key: f"[{s.type}]" if s.repeats else s.type for key, s in intent.slots.items()},
                intent.required,
                intent.risky,
            )
            for name, intent in schema.intents.items()
        }
        lists = {
            name: list(islice(spec.values, _LISTED))
            for name, spec in schema.types.items()
            if isinstance(spec, ListSpec)
        }
        return _json(bodies.ModelSummary(self._model.arch, schema.language, intents, lists))

    async def health(self) -> Response:
        """Answers once the model is loaded, even under load."""
        return _json(bodies.Health())

    async def metrics(self) -> Response:
        """Counts and times, for Prometheus."""
        return Response(self._metrics.text(), media_type="text/plain; version=0.0.4")

    async def _parses(
        self, texts: list[str], intents: frozenset[str] | None = None, now: datetime | None = None
    ) -> list[Parse]:
        parses = []
        with self._workload.admitting(len(texts)):
            for text in texts:
                parse = await self._workload.in_turn(partial(self._model.parse, text, intents, now))
                self._metrics.count(parse)
                self._log(parse.to_dict())
                parses.append(parse)
        return parses

    def _log(self, fields: dict[str, Any]) -> None:
        if self._log_commands:
            print(to_json(fields), file=sys.stderr, flush=True)


async def _read(request: Request, shape: type[Body]) -> Body:
    try:
        return msgspec.json.decode(await request.body(), type=shape)
    except msgspec.ValidationError as error:
        raise HTTPException(422, f"{error}. /docs lists the fields and their limits.") from error
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError) as error:
        raise HTTPException(400, f"The body must be JSON in UTF-8: {error}.") from error


def _clock(now: datetime | None, timezone: str | None) -> datetime | None:
    if now and not 1900 <= now.year < 9000:
        raise HTTPException(422, "`now` is out of range. Give a year from 1900 to 8999.")
    if timezone is None:
        return now
    try:
        zone = ZoneInfo(timezone)
    except (KeyError, ValueError, OSError) as error:
        raise HTTPException(422, "Unknown `timezone`. Give a name like Europe/Oslo.") from error
    if now is None:
        return datetime.now(zone)
    return now.astimezone(zone) if now.tzinfo else now.replace(tzinfo=zone)


def _json(body: object, status: int = 200) -> Response:
    return Response(to_json(body), status, media_type="application/json")


def _refusal(path: str, status: int, cause: str) -> Response:
    return _json(rasa.error(status, cause) if path == rasa.PATH else bodies.Error(cause), status)


async def _explain(request: Request, error: Exception) -> Response:
    if not isinstance(error, HTTPException):
        error = HTTPException(422, str(error))
    response = _refusal(request.scope["path"], error.status_code, error.detail)
    response.headers.update(error.headers or {})
    return response


def _page(name: str, media_type: str) -> Callable[[Request], Response]:
    content = (_STATIC / name).read_bytes()
    return lambda request: Response(content, headers=_PAGE_HEADERS, media_type=media_type)
