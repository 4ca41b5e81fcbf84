"""Every error that Sayso raises on purpose. Each message names the cause and the remedy."""

import re
from collections.abc import Iterable
from os import PathLike
from typing import NamedTuple


class Location(NamedTuple):
    """A place in a user's file. Lines count from 1."""

    path: str | PathLike[str]
    line: int | None = None

    def __str__(self) -> str:
        return f"{self.path}:{self.line}" if self.line else str(self.path)


class SaysoError(Exception):
    """A mistake that the user can mend."""

    def __init__(self, message: str, where: Location | None = None) -> None:
        super().__init__(f"{where}: {message}" if where else message)
        self.where = where


class SourceError(SaysoError):
    """A domain file, list or data file cannot be read."""


class ModelFileError(SaysoError):
    """A model file is missing, damaged, foreign or too new."""


class TextTooLongError(SaysoError):
    """A text is over the limit. It is refused whole, never cut short."""


class MissingExtraError(SaysoError):
    """A feature needs packages that the base install leaves out."""

    def __init__(self, feature: str, extra: str) -> None:
        super().__init__(
            f"{feature} needs the '{extra}' extra. In Sayso's folder, run: pip install '.[{extra}]'"
        )


def printable(text: str) -> str:
    """Control characters as escapes, so that a user's text cannot steer a terminal."""
    return re.sub(
        r"[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]", lambda match: repr(match[0])[1:-1], text
    )


def suggest(name: str, known: Iterable[str]) -> str:
    """The remedy for an unknown name: the nearest known one, or the first few."""
    from difflib import get_close_matches

    names = sorted(known)
    if close := get_close_matches(name, names, n=1):
        return f"Did you mean '{close[0]}'?"
    if not names:
        return "None is defined."
    return f"Choose from: {', '.join(names[:20])}{', ...' if len(names) > 20 else ''}."
