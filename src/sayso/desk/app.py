"""The desk over HTTP. Every route is async, so the session sees one request at a time."""

from importlib.resources import files
from pathlib import Path
from typing import Annotated

import msgspec
from fastapi import FastAPI, HTTPException, Request
from fastapi.responses import FileResponse, Response
from fastapi.staticfiles import StaticFiles
from msgspec import Meta, Struct
from starlette.types import ASGIApp

from sayso.desk.refusal import RefusalError
from sayso.desk.session import Session
from sayso.desk.timeframes import timeframe_of
from sayso.server.guards import Access, Guard

_STATIC = Path(__file__).with_name("static")
_MAX_BODY = 16_384
# Plotly writes inline styles. No other site may frame the page, to trick a click on "yes".
_POLICY = "default-src 'self'; style-src 'self' 'unsafe-inline'; frame-ancestors 'none'"


class _Typing(Struct):
    text: str


class _Message(Struct):
    text: str
    request_id: Annotated[str, Meta(min_length=1, max_length=100)]


class _ChartChoice(Struct):
    symbol: str
    timeframe: str | None = None


def create_app(session: Session) -> ASGIApp:
    app = FastAPI(openapi_url=None)
    app.mount("/static", StaticFiles(directory=_STATIC))

    @app.get("/")
    async def page() -> Response:
        return FileResponse(_STATIC / "index.html", headers={"Content-Security-Policy": _POLICY})

    @app.get("/plotly.min.js")
    async def plotly() -> Response:
        return FileResponse(str(files("plotly") / "package_data" / "plotly.min.js"))

    @app.get("/api/picture")
    async def picture() -> Response:
        return _json(session.picture())

    @app.post("/api/preview")
    async def preview(request: Request) -> Response:
        return _json(session.preview((await _read(request, _Typing)).text))

    @app.post("/api/command")
    async def command(request: Request) -> Response:
        message = await _read(request, _Message)
        session.say(message.text, message.request_id)
        return _json({"picture": session.picture(), "spotlight": session.desk.spotlight})

    @app.post("/api/chart")
    async def chart(request: Request) -> Response:
        """A click on a quote, a tab or a timeframe."""
        choice = await _read(request, _ChartChoice)
        try:
            timeframe = timeframe_of(choice.timeframe) if choice.timeframe else None
            session.desk.charts.choose(choice.symbol, timeframe)
        except RefusalError as refusal:
            raise HTTPException(422, str(refusal)) from refusal
        return _json(session.picture())

    return Guard(app, Access(), _MAX_BODY)


async def _read[Body: Struct](request: Request, shape: type[Body]) -> Body:
    try:
        return msgspec.json.decode(await request.body(), type=shape)
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError) as error:
        raise HTTPException(422, str(error)) from error


def _json(content: object) -> Response:
    """NaN, an indicator's missing value, becomes null."""
    body = msgspec.json.encode(content)
    return Response(body, media_type="application/json", headers={"Cache-Control": "no-store"})
