"""Options that replace the thresholds set in training."""

from collections.abc import Callable
from typing import Any

import click

_MEANINGS = {
    "act": "Confirm a parse that is less confident than this.",
    "risky": "The same, for a risky intent.",
    "reject": "Reject a text that is less likely than this to be a command.",
}


def threshold_options[Command: Callable[..., Any]](command: Command) -> Command:
    """The keyword arguments of `Model.with_thresholds`."""
    for name, meaning in reversed(_MEANINGS.items()):
        explained = f"{meaning} Default: the model's."
        option = click.option(f"--{name}", type=click.FloatRange(0, 1), metavar="P", help=explained)
        command = option(command)
    return command
