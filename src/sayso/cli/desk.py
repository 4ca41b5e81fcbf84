"""`sayso desk`."""

from importlib.util import find_spec
from pathlib import Path

import click

from sayso.cli.options import PATH
from sayso.errors import MissingExtraError


@click.command()
@click.option(
    "--model",
    type=PATH,
    metavar="MODEL",
    help="A model of the trading example, of any architecture. Default: train one at first use.",
)
@click.option(
    "--port", type=click.IntRange(0, 65535), default=8050, show_default=True, help="0: a free one."
)
@click.option("--seed", type=click.IntRange(0, 2**32), default=0, help="Same seed, same market.")
def command(model: Path | None, port: int, seed: int) -> None:
    """Trade a simulated market from a web page, by typing commands."""
    if not all(map(find_spec, ("fastapi", "platformdirs", "plotly", "talib", "uvicorn"))):
        raise MissingExtraError("The desk", "desk")
    from sayso.desk.app import create_app
    from sayso.desk.model import bundled_model, named_model
    from sayso.desk.session import Session
    from sayso.server.guards import Access
    from sayso.server.serving import serve

    app = create_app(Session(named_model(model) if model else bundled_model(_say), seed))
    serve(lambda: app, Access(), port, announce=_announce)


def _announce(url: str) -> None:
    _say(f"Open {url} in a browser. Prices and news are simulated. Ctrl+C stops the desk.")


def _say(line: str) -> None:
    click.echo(line, err=True)
