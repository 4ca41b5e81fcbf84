"""The `sayso` command. Each subcommand is a module, imported only when it is called."""

from importlib import import_module
from typing import Any

import click

from sayso.cli.streams import Mistake, utf8_streams
from sayso.errors import SaysoError

_MODULES = {
    "init": "init",
    "check": "check",
    "train": "train",
    "info": "info",
    "parse": "parse",
    "resolve": "resolve",
    "shell": "shell",
    "evaluate": "evaluate",
    "review": "review",
    "compare": "compare",
    "generate": "generate",
    "import": "import_source",
    "serve": "serve",
    "desk": "desk",
    "responder": "responder",
    "answer": "answer",
}


class _Commands(click.Group):
    def main(self, *args: Any, **kwargs: Any) -> Any:
        with utf8_streams():
            return super().main(*args, **kwargs)

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_MODULES)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in _MODULES:
            return None
        command: click.Command = import_module(f"sayso.cli.{_MODULES[cmd_name]}").command
        return command

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except SaysoError as error:
            raise Mistake(error) from error


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="sayso")
def main() -> None:
    """Turn what people type into typed, checked commands."""
