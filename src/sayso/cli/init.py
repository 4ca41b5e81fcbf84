"""`sayso init`: copy a bundled example domain into a folder."""

import os
import shlex
from importlib.resources import files
from pathlib import Path

import click

from sayso.errors import Location, SaysoError, suggest
from sayso.files import replacing

# Each example's model file name, and a command to try on it.
_EXAMPLES = {
    "starter": ("home.sayso", "set the bedroom to 19 degrees"),
    "trading": ("desk.sayso", "buy 5 @ 295.9 tsla"),
}


@click.command()
@click.argument("name")
@click.argument("folder", metavar="DIR", type=click.Path(path_type=Path))
def command(name: str, folder: Path) -> None:
    """Copy a bundled example domain into DIR.

    NAME is 'starter', a small smart home to make your own, or 'trading', a full trading desk.
    No existing file is overwritten.
    """
    if name not in _EXAMPLES:
        raise SaysoError(f"there is no example named {name!r}. {suggest(name, _EXAMPLES)}")
    example = files("sayso") / "examples" / name
    contents = {folder / file.name: file.read_bytes() for file in example.iterdir()}
    _write_all(folder, contents)

    model, text = _EXAMPLES[name]
    train = shlex.join(["sayso", "train", str(folder / "domain.yaml"), "-o", model])
    click.echo(f"Wrote {', '.join(sorted(path.name for path in contents))} in {folder}. Next:\n")
    click.echo(f'  {train}\n  sayso parse {model} "{text}"')


def _write_all(folder: Path, contents: dict[Path, bytes]) -> None:
    """Write every file or none, and touch none that is already there."""
    if taken := sorted(path.name for path in contents if os.path.lexists(path)):
        raise SaysoError(
            f"the folder already holds {', '.join(taken)}, so nothing was written. "
            "Choose another folder, or move what is in the way.",
            Location(folder),
        )
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise SaysoError(
            f"cannot make the folder ({error.strerror}). Choose another.", Location(folder)
        ) from error
    written: list[Path] = []
    try:
        for path, content in contents.items():
            with replacing(path) as file:
                file.write(content)
            written.append(path)
    except SaysoError:
        for path in written:
            path.unlink()
        raise
