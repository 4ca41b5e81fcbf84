"""The routes of `sayso serve`."""

import sys
from datetime import datetime
from functools import cache, partial
from typing import Any, cast
from zoneinfo import ZoneInfo

from fastapi import Request, Response
from starlette.exceptions import HTTPException
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp

from sayso.files import FilePath
from sayso.interpreter.dialogue import Dialogue
from sayso.interpreter.log import Event
from sayso.runtime.model import Model
from sayso.runtime.parse import Parse
from sayso.runtime.request_lists import Lists
from sayso.server import bodies, catalog, pages, rasa
from sayso.server.guards import LOCAL, MAX_REQUESTS, Access
from sayso.server.metrics import Metrics
from sayso.server.openapi import Description
from sayso.server.routing import guarded, json_response, new_api, read_body
from sayso.server.workload import Workload
from sayso.text.exact_json import to_json

# These tell nothing about the model.
_PUBLIC = frozenset({*pages.PAGES, "/health", "/version", "/openapi.json"})
_SHORT = 100  # characters that parse in a few milliseconds
_FEW_VALUES = 300  # that are indexed as quickly


def create_app(
    model: Model,
    access: Access = LOCAL,
    max_requests: int = MAX_REQUESTS,
    log_commands: bool = False,
    model_file: str | None = None,
    log: FilePath | None = None,
) -> ASGIApp:
    """The guarded application. `max_requests` may be in progress at once."""
    api = new_api(pages.PAGES)
    metrics, description = Metrics(), Description()
    routes = _Routes(Dialogue(model, log=log), metrics, log_commands, model_file)
    body_of = partial(description.route, "Commands")
    api.post("/parse", **body_of(bodies.Parse, bodies.ParseRequest))(routes.parse)
    api.post("/parse/all", **body_of(bodies.Batch, bodies.ParseRequest))(routes.parse_all)
    api.post("/parse/batch", **body_of(bodies.Batch, bodies.BatchRequest))(routes.parse_batch)
    api.post("/step", **body_of(bodies.Step, bodies.StepRequest))(routes.step)
    body_of = partial(description.route, "Model and server")
    api.get("/model", **body_of(bodies.ModelSummary))(routes.model)
    api.post("/list", **body_of(bodies.ListPage, bodies.ListRequest))(routes.list_values)
    api.get("/health", **body_of(bodies.Health))(routes.health)
    api.get("/metrics", response_class=PlainTextResponse, **body_of(None))(routes.metrics)
    body_of = partial(description.route, "For Rasa clients", error=rasa.RasaError)
    api.post(rasa.PARSE, **body_of(rasa.RasaParse, rasa.RasaRequest))(routes.rasa_parse)
    api.get("/status", **body_of(rasa.RasaStatus))(routes.rasa_status)
    api.get("/version", **body_of(rasa.RasaVersion))(routes.rasa_version)
    if access.token is None:  # the document is public
        description.name_choices(catalog.summary(model))
    description.complete(api, access.token is not None, _PUBLIC)
    return guarded(api, metrics, access, max_requests, _PUBLIC, {rasa.PARSE}, _refusal)


class _Routes:
    """Each route's docstring is its description in the OpenAPI document."""

    def __init__(
        self, dialogue: Dialogue, metrics: Metrics, log_commands: bool, model_file: str | None
    ) -> None:
        self._model, self._dialogue, self._workload = dialogue.model, dialogue, Workload()
        self._metrics, self._log_commands = metrics, log_commands
        self._status = cache(partial(rasa.status, self._model, model_file))

    async def parse(self, request: Request) -> Response:
        """Read one command."""
        body = await read_body(request, bodies.ParseRequest)
        (parse,) = await self._parses([body.text], body)
        return json_response(parse.to_dict())

    async def parse_all(self, request: Request) -> Response:
        """Read each command in one text, such as "cancel my order and send 5 apples"."""
        body = await read_body(request, bodies.ParseRequest)
        now = _clock(body.now, body.timezone)
        job = partial(self._model.parse_all, body.text, body.intents, now, _lists(body))
        with self._workload.admitting():
            parses = await self._workload.aside(job)
        return json_response({"parses": [self._record(parse).to_dict() for parse in parses]})

    async def parse_batch(self, request: Request) -> Response:
        """Read many commands. Each result is the same as from /parse."""
        body = await read_body(request, bodies.BatchRequest)
        parses = await self._parses(body.texts, body)
        return json_response({"parses": [parse.to_dict() for parse in parses]})

    async def rasa_parse(self, request: Request) -> Response:
        """Read one command, and answer as Rasa does."""
        if "emulation_mode" in request.query_params:
            raise HTTPException(400, "Sayso answers in Rasa's format only. Drop emulation_mode.")
        text = (await read_body(request, rasa.RasaRequest)).text
        text = text if isinstance(text, str) else text[0]
        if pressed := rasa.read_payload(text, self._model):
            self._log({"text": text, "intent": pressed.intent.name})
            return json_response(pressed)
        (parse,) = await self._parses([text], bodies.Options())
        return json_response(rasa.translate(parse, self._model))

    async def rasa_status(self) -> Response:
        """Which model is loaded, as Rasa tells it."""
        return json_response(await self._workload.aside(self._status))

    async def rasa_version(self) -> Response:
        """Sayso's version, as Rasa tells its own."""
        return json_response(rasa.VERSION)

    async def step(self, request: Request) -> Response:
        """Take one message of a conversation. Returns the commands to run, and what to ask."""
        body = await read_body(request, bodies.StepRequest)
        now = _clock(None, body.timezone)
        step = partial(
            self._dialogue.step,
            body.text,
            body.state,
            body.request_id,
            now,
            body.context,
            _lists(body),
        )
        with self._workload.admitting():
            reply = await self._workload.aside(step)  # a step may take many parses
        for parse in reply.parses:
            self._metrics.count(parse)
        self._log({"text": body.text, "status": reply.status, "commands": reply.commands})
        fields = {name: getattr(reply, name) for name in bodies.Step.__struct_fields__}
        return json_response(fields | {"parses": [parse.to_dict() for parse in reply.parses]})

    async def model(self) -> Response:
        """The model's intents, with their slots and examples."""
        return json_response(catalog.summary(self._model))

    async def list_values(self, request: Request) -> Response:
        """Look through one of the model's lists."""
        body = await read_body(request, bodies.ListRequest)
        return json_response(
            await self._workload.aside(partial(catalog.list_page, self._model, body))
        )

    async def health(self) -> Response:
        """Answers once the model is loaded, even under load."""
        return json_response(bodies.Health())

    async def metrics(self) -> Response:
        """Counts and times, for Prometheus."""
        return Response(self._metrics.text(), media_type="text/plain; version=0.0.4")

    async def _parses(self, texts: list[str], options: bodies.Options) -> list[Parse]:
        parses = list[Parse]()
        now = _clock(options.now, options.timezone)
        parser = self._model.parser
        with self._workload.admitting(len(texts)):
            if lists := _lists(options):
                is_long = sum(map(len, lists.values())) > _FEW_VALUES
                queue = self._workload.aside if is_long else self._workload.in_turn
                parser = await queue(partial(self._model.parser_for, lists))
            for text in texts:
                queue = self._workload.in_turn if len(text) <= _SHORT else self._workload.aside
                parse = await queue(partial(parser.parse, text, options.intents, now))
                parses.append(self._record(parse))
        return parses

    def _record(self, parse: Parse) -> Parse:
        self._metrics.count(parse)
        self._log(parse.to_dict())
        if self._dialogue.log:
            self._dialogue.log.record([Event(parse, "parsed")])
        return parse

    def _log(self, fields: dict[str, Any]) -> None:
        if self._log_commands:
            print(to_json(fields), file=sys.stderr, flush=True)


def _lists(body: bodies.Options | bodies.StepRequest) -> Lists:
    return cast(Lists, body.values or {})  # a `Labelled` has the same JSON as a mapping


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


def _refusal(path: str, status: int, cause: str) -> Response:
    return json_response(
        rasa.error(status, cause) if path in rasa.PATHS else bodies.Error(cause), status
    )
