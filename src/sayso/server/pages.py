"""The files of the playground and the API page. None of them loads anything from elsewhere."""

from collections.abc import Callable
from importlib.resources import files
from importlib.resources.abc import Traversable
from pathlib import PurePath

from starlette.requests import Request
from starlette.responses import Response

_OWN = files("sayso.server") / "static"
_SWAGGER_UI = files("fastapi_offline") / "static"
_MEDIA_TYPES = {".html": "text/html", ".css": "text/css", ".js": "text/javascript"}
_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; img-src data:; frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
}

PAGES: dict[str, Traversable] = {
    "/": _OWN / "playground.html",
    "/docs": _OWN / "docs.html",
    "/static/swagger-ui.css": _SWAGGER_UI / "swagger-ui.css",
    "/static/swagger-ui-bundle.js": _SWAGGER_UI / "swagger-ui-bundle.js",
    **{
        f"/static/{file.name}": file for file in _OWN.iterdir() if file.name.endswith(("css", "js"))
    },
}


def endpoint(file: Traversable) -> Callable[[Request], Response]:
    content, media_type = file.read_bytes(), _MEDIA_TYPES[PurePath(file.name).suffix]
    return lambda request: Response(content, headers=_HEADERS, media_type=media_type)
