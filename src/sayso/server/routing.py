"""What every application shares: JSON bodies, refusals, pages, guards and timing."""

from collections.abc import Collection, Mapping
from importlib.metadata import version
from importlib.resources.abc import Traversable

import msgspec
from fastapi import FastAPI, Request, Response
from starlette.exceptions import HTTPException
from starlette.middleware.cors import CORSMiddleware
from starlette.types import ASGIApp

from sayso.errors import SaysoError
from sayso.server import pages
from sayso.server.guards import Access, Guard, Refuse, plain_refusal
from sayso.server.metrics import Metrics
from sayso.text.exact_json import to_json


def new_api(files: Mapping[str, Traversable]) -> FastAPI:
    """One that serves `files`, by path."""
    api = FastAPI(title="Sayso", version=version("sayso"), docs_url=None, redoc_url=None)
    for path, file in files.items():
        api.add_route(path, pages.endpoint(file), include_in_schema=False)
    return api


async def read_body[Body](request: Request, shape: type[Body]) -> Body:
    try:
        return msgspec.json.decode(await request.body(), type=shape)
    except msgspec.ValidationError as error:
        raise HTTPException(422, f"{error}. /docs lists the fields and their limits.") from error
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError) as error:
        raise HTTPException(400, f"The body must be JSON in UTF-8: {error}.") from error


def json_response(body: object, status: int = 200) -> Response:
    return Response(to_json(body), status, media_type="application/json")


def guarded(
    api: FastAPI,
    metrics: Metrics,
    access: Access,
    max_requests: int,
    public: frozenset[str],
    token_in_body: Collection[str] = (),
    refuse: Refuse = plain_refusal,
) -> ASGIApp:
    """`api` behind its guards. The last four arguments are those of `Guard`."""

    async def explain(request: Request, error: Exception) -> Response:
        if not isinstance(error, HTTPException):
            error = HTTPException(422, str(error))
        response = refuse(request.scope["path"], error.status_code, error.detail)
        response.headers.update(error.headers or {})
        return response

    api.add_exception_handler(HTTPException, explain)
    api.add_exception_handler(SaysoError, explain)
    app: ASGIApp = Guard(
        api,
        access,
        max_requests=max_requests,
        public=public,
        token_in_body=token_in_body,
        refuse=refuse,
    )
    if access.origins:
        app = CORSMiddleware(app, access.origins, ["GET", "POST"], allow_headers=["Authorization"])
    return metrics.timing(app, {*api.openapi()["paths"], *public})
