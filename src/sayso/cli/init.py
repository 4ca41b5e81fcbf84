"""`sayso init`: copy a bundled example domain into a folder."""

import shlex
from importlib.resources import files
from pathlib import Path

import click

from sayso.cli.options import PATH
from sayso.errors import SaysoError, suggest
from sayso.files import write_new_files

# Each example's model file name, and a command to try on it.
_EXAMPLES = {
    "starter": ("home.sayso", "set the bedroom to 19 degrees"),
    "trading": ("desk.sayso", "buy 5 @ 295.9 tsla"),
}


@click.command()
@click.argument("name")
@click.argument("folder", metavar="DIR", type=PATH)
def command(name: str, folder: Path) -> None:
    """Copy a bundled example domain into DIR.

    NAME is 'starter', a small smart home to make your own, or 'trading', a full trading desk.
    No existing file is overwritten.
    """
    if name not in _EXAMPLES:
        raise SaysoError(f"there is no example named {name!r}. {suggest(name, _EXAMPLES)}")
    example = files("sayso") / "examples" / name
    contents = {file.name: file.read_bytes() for file in example.iterdir()}
    write_new_files(folder, contents)

    model, text = _EXAMPLES[name]
    train = shlex.join(["sayso", "train", str(folder / "domain.yaml"), "-o", model])
    click.echo(f"Wrote {', '.join(sorted(contents))} in {folder}. Next:\n")
    click.echo(f'  {train}\n  sayso parse {model} "{text}"')
