"""`sayso serve`."""

import os
from collections.abc import Mapping
from functools import partial
from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryDirectory

import click

import sayso
from sayso.cli.options import PATH
from sayso.cli.thresholds import threshold_options
from sayso.errors import MissingExtraError
from sayso.values.base import ValueType


@click.command()
@click.argument("model", type=PATH)
@click.option("--types", metavar="MODULE:APP", help="The app that has the model's custom types.")
@click.option("--host", default="127.0.0.1", show_default=True, help="Others need a token.")
@click.option(
    "--port", type=click.IntRange(0, 65535), default=8000, show_default=True, help="0: a free one."
)
@click.option("--workers", type=click.IntRange(1), default=1, help="Processes; each uses a core.")
@click.option("--token", envvar="SAYSO_TOKEN", show_envvar=True, help="What callers must send.")
@click.option("--allow-host", multiple=True, help="A further name that the server goes by.")
@click.option("--allow-origin", multiple=True, help="A site whose pages may call the server.")
@click.option(
    "--max-requests",
    type=click.IntRange(1),
    help="Requests in progress in a worker, past which it answers 503.  [default: 256]",
)
@click.option("--log-commands", is_flag=True, help="Write each text and result to standard error.")
@click.option(
    "--log",
    type=PATH,
    help="Append each text, its parse and its outcome to a file.",
)
@threshold_options
def command(
    model: Path,
    types: str | None,
    host: str,
    port: int,
    workers: int,
    token: str | None,
    allow_host: tuple[str, ...],
    allow_origin: tuple[str, ...],
    max_requests: int | None,
    log_commands: bool,
    log: Path | None,
    act: float | None,
    risky: float | None,
    reject: float | None,
) -> None:
    """Serve a model or a responder over HTTP, with a playground at its root."""
    if not all(
        map(find_spec, ("fastapi", "fastapi_offline", "httptools", "prometheus_client", "uvicorn"))
    ):
        raise MissingExtraError("Serving", "serve")
    from sayso.interpreter.log import UseLog
    from sayso.responder import is_responder, load_responder
    from sayso.server import responder
    from sayso.server.app import create_app
    from sayso.server.guards import MAX_REQUESTS, Access
    from sayso.server.metrics import SHARED_FOLDER
    from sayso.server.serving import serve

    origins = tuple(origin.rstrip("/").lower() for origin in allow_origin)
    access = Access(host, token, allow_host, origins)
    limit = max_requests or MAX_REQUESTS
    if is_responder(model):
        unheeded = {"types": types, "log": log, "act": act, "risky": risky, "reject": reject}
        for name, given in unheeded.items():
            if given is not None:
                raise click.UsageError(f"--{name} does not apply to a responder. Leave it out.")
        make_app = partial(responder.create_app, load_responder(model), access, limit, log_commands)
    else:
        loaded = sayso.load(model, types=_types_of(types)).with_thresholds(act, risky, reject)
        if log:
            UseLog(log)  # to refuse it here, rather than in each worker
        make_app = partial(create_app, loaded, access, limit, log_commands, model.name, log)
    if workers == 1:
        serve(make_app, access, port)
        return
    with TemporaryDirectory(prefix="sayso-metrics-") as folder:
        os.environ[SHARED_FOLDER] = folder
        serve(make_app, access, port, workers)


def _types_of(app: str | None) -> Mapping[str, ValueType] | None:
    if not app:
        return None
    from sayso.sources.functions.loading import load_app

    return load_app(app).types
