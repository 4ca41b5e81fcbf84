"""`sayso shell`."""

import sys
from collections.abc import Iterator
from pathlib import Path

import click

import sayso
from sayso.cli.display import described
from sayso.cli.options import PATH
from sayso.errors import TextTooLongError, printable, suggest

_COMMANDS = {
    ":intents": "list the intents and their slots (* required, ... repeats)",
    ":json": "show the last result as JSON",
    ":help": "show this list",
    ":quit": "leave, as does Ctrl+D",
}
_RUNNERS_UP = 3


@click.command()
@click.argument("model", type=PATH)
@click.option("--no-history", is_flag=True, help="Keep what is typed off the disk.")
def command(model: Path, no_history: bool) -> None:
    """Try commands, and see how the model reads them."""
    loaded = sayso.load(model)
    parses: list[sayso.Parse] = []
    for line in map(str.strip, _lines(loaded, no_history)):
        if line == ":quit":
            return
        if line.startswith(":"):
            click.echo(_shell_command(line, loaded, parses))
        elif line:
            try:
                parses = loaded.parse_all(line)
            except TextTooLongError as error:
                click.echo(f"Error: {error}", err=True)
            else:
                click.echo("\n".join(map(_explained, parses)) + "\n")


def _lines(model: sayso.Model, no_history: bool) -> Iterator[str]:
    if not sys.stdin.isatty():
        return (line.decode("utf-8-sig", "replace") for line in sys.stdin.buffer)
    from sayso.cli.prompting import typed_lines

    click.echo(
        "Type a command to see how it is read. Tab completes a name; :help for more.",
        err=True,
    )
    history = None if no_history else Path(click.get_app_dir("sayso")) / "shell-history"
    return typed_lines(model, _COMMANDS, history)


def _explained(parse: sayso.Parse) -> str:
    others = [(name, chance) for name, chance in parse.ranking if name != parse.intent]
    listed = ", ".join(f"{name} {chance:.1%}" for name, chance in others[:_RUNNERS_UP])
    if not listed:
        return described(parse)
    heading = "runners-up" if parse.intent else "nearest"
    ranking = click.style(printable(f"{heading}: {listed}"), dim=True)
    return f"{described(parse)}\n{' ' * 10}{ranking}"


def _shell_command(line: str, model: sayso.Model, parses: list[sayso.Parse]) -> str:
    if line == ":json":
        return "\n".join(printable(parse.to_json()) for parse in parses) or "Type a command first."
    if line == ":help":
        return "\n".join(f"{name:<10}{purpose}" for name, purpose in _COMMANDS.items())
    if line != ":intents":
        return printable(f"There is no {line}. {suggest(line, _COMMANDS)}")
    rows = []
    for name, intent in model.schema.intents.items():
        slots = [
            slot + "*" * (slot in intent.required) + "..." * spec.repeats
            for slot, spec in intent.slots.items()
        ]
        rows.append(printable(f"{name}({', '.join(slots)}){'  risky' * intent.risky}"))
    return "\n".join(rows)
