"""`sayso resolve`."""

import click

from sayso.cli.streams import utf8_argument
from sayso.errors import printable
from sayso.text.exact_json import to_json
from sayso.text.examples import read_now
from sayso.values.registry import built_in, resolve


@click.command(context_settings={"ignore_unknown_options": True})  # TEXT may start with "-"
@click.argument("type_name", metavar="TYPE")
@click.argument("text")
@click.option("--language", default="en", show_default=True, help="A code such as de.")
@click.option("--now", help="The reference time, in ISO 8601.")
@click.option("--json", "as_json", is_flag=True, help="The value, doubt and alternatives as JSON.")
def command(type_name: str, text: str, language: str, now: str | None, as_json: bool) -> None:
    """Read TEXT as a built-in TYPE, with no model.

    TYPE is number, ordinal, percent, money, duration or datetime. The exit status is 1 if the
    text has no value.
    """
    resolution = resolve(type_name, utf8_argument(text), language, read_now(now) if now else None)
    value, doubt, alternatives = resolution
    if as_json:
        click.echo(to_json(resolution._asdict()))
    else:
        describe = getattr(built_in(type_name, language), "describe", str)
        click.echo("unresolved" if value is None else printable(describe(value)))
        if doubt:
            click.echo(f"  doubt: {printable(doubt)}")
        if alternatives:
            click.echo(f"  alternatives: {', '.join(map(describe, alternatives))}")
    if value is None:
        raise SystemExit(1)
