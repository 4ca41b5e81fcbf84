"""The routes of `sayso serve` for a responder, and their bodies."""

import sys
from functools import partial
from importlib.resources import files
from typing import Annotated

from fastapi import Request, Response
from msgspec import Meta, Struct
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp

from sayso import responder
from sayso.responder.responder import Decision
from sayso.server import pages
from sayso.server.bodies import MAX_BATCH, Health, Text, about
from sayso.server.guards import LOCAL, MAX_REQUESTS, Access
from sayso.server.metrics import Metrics
from sayso.server.openapi import Description
from sayso.server.routing import guarded, json_response, new_api, read_body
from sayso.server.workload import Workload
from sayso.text.exact_json import to_json

_PAGES = pages.PAGES | {"/": files("sayso.server") / "static" / "ask.html"}
_PUBLIC = frozenset({*_PAGES, "/health", "/openapi.json"})
_ASKED, _STORED = "what time do you open", "What are your opening hours?"
_Question = Annotated[Text, about("What was asked.", _ASKED)]


class AnswerRequest(Struct, forbid_unknown_fields=True):
    question: _Question


class AnswersRequest(Struct, forbid_unknown_fields=True):
    questions: Annotated[
        list[Text], Meta(max_length=MAX_BATCH), about(f"Up to {MAX_BATCH:,} questions.", [_ASKED])
    ]


class Answer(Struct):
    question: _Question
    answer: Annotated[str | None, about("The stored answer, if it is sure.", "From 9 to 6.")]
    answer_type: Annotated[str, about("The kind of answer that was asked for.", "time")]
    source: Annotated[str | None, about("The stored question of `answer`.", _STORED)]
    nearest: Annotated[str | None, about("The first of `suggestions`.", None)]
    made_up: Annotated[bool, about("Always false: the server never generates.", False)]
    decision: Annotated[
        Decision, about("Show `answer`, offer `suggestions`, or neither.", "answer")
    ]
    confidence: Annotated[float, about("That the likeliest stored answer is right.", 0.93)]
    suggestions: Annotated[list[str], about("Up to three stored questions to offer.", [])]


class Answers(Struct):
    answers: Annotated[list[Answer], about("One for each question, in order.")]


def create_app(
    source: responder.Responder,
    access: Access = LOCAL,
    max_requests: int = MAX_REQUESTS,
    log_commands: bool = False,
) -> ASGIApp:
    """The guarded application. Each route's docstring describes it in the OpenAPI document."""
    api, metrics, description, workload = new_api(_PAGES), Metrics(), Description(), Workload()

    async def answers_to(questions: list[str]) -> list[responder.Answer]:
        with workload.admitting(len(questions)):
            replies = [await workload.aside(partial(source.answer, each)) for each in questions]
        for reply in replies:
            metrics.count_decision(reply.decision)
            if log_commands:
                print(to_json(reply), file=sys.stderr, flush=True)
        return replies

    @api.post("/answer", **description.route("Questions", Answer, AnswerRequest))
    async def answer(request: Request) -> Response:
        """Answer one question from the stored pairs."""
        (reply,) = await answers_to([(await read_body(request, AnswerRequest)).question])
        return json_response(reply)

    @api.post("/answer/batch", **description.route("Questions", Answers, AnswersRequest))
    async def answer_batch(request: Request) -> Response:
        """Answer many questions. Each result is the same as from /answer."""
        body = await read_body(request, AnswersRequest)
        return json_response({"answers": await answers_to(body.questions)})

    @api.get("/health", **description.route("Server", Health))
    async def health() -> Response:
        """Answers once the responder is loaded, even under load."""
        return json_response(Health())

    @api.get("/metrics", response_class=PlainTextResponse, **description.route("Server", None))
    async def counts() -> Response:
        """Counts and times, for Prometheus."""
        return Response(metrics.text(), media_type="text/plain; version=0.0.4")

    purpose = "Answers questions from stored pairs, or says that it does not know."
    description.complete(api, access.token is not None, _PUBLIC, purpose)
    return guarded(api, metrics, access, max_requests, _PUBLIC)
