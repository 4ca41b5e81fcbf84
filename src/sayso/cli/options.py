"""Options that more than one command takes."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import click

PATH = click.Path(path_type=Path)

language_option = click.option(
    "--language", metavar="CODE", help="The language, if SOURCE does not name it."
)
now_option = click.option(
    "--now",
    metavar="TIME",
    help="What dates are relative to where a line has no `now`, such as 2026-03-31T09:30+02:00.",
)

_TRAINING = [
    click.option(
        "--arch",
        default="transformer",
        show_default=True,
        help="transformer, compact, word-lstm, hierarchical-lstm, char-lstm, char-tagger, "
        "char-mtl, seq2seq or seq2seq-mtl.",
    ),
    click.option("--seed", type=click.IntRange(0, 2**32), default=0, help="Same seed, same model."),
    click.option("--language", help="A code such as de. Default: the source's own, or en."),
    click.option(
        "--size",
        type=click.Choice(["small", "large"]),
        default="small",
        help="large: a bigger encoder, for accuracy above all.",
    ),
    click.option("--encoder", help="A pretrained encoder: its Hugging Face name, or a folder."),
    click.option("--vectors", type=PATH, help="Word vectors, as GloVe text."),
    click.option("--hidden", type=click.IntRange(1, 4096), help="Units of a recurrent network."),
    click.option("--epochs", type=click.IntRange(1), help="Default: as many as the data needs."),
    click.option("--sharing", type=click.Choice(["hard", "soft"]), help="For char-mtl."),
]


def training_options[Command: Callable[..., Any]](command: Command) -> Command:
    """The keyword arguments of `sayso.train`."""
    for option in reversed(_TRAINING):
        command = option(command)
    return command
