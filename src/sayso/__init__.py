"""Sayso turns what people type into typed, checked commands."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from sayso.api import train
from sayso.decision.doubts import Doubt
from sayso.errors import ModelFileError, SaysoError, SourceError, TextTooLongError
from sayso.runtime.model import Model, load
from sayso.runtime.parse import Parse, Slot
from sayso.text.words import MAX_TEXT_LENGTH, Sentence
from sayso.values.base import Resolution, ValueType
from sayso.values.registry import resolve

if TYPE_CHECKING:
    from sayso.interpreter import Command, Dialogue, Interpreter, Reply
    from sayso.sources import App
    from sayso.values.dates.shapes import Interval, Repeat
    from sayso.values.money import Money

__all__ = [
    "MAX_TEXT_LENGTH",
    "App",
    "Command",
    "Dialogue",
    "Doubt",
    "Interpreter",
    "Interval",
    "Model",
    "ModelFileError",
    "Money",
    "Parse",
    "Repeat",
    "Reply",
    "Resolution",
    "SaysoError",
    "Sentence",
    "Slot",
    "SourceError",
    "TextTooLongError",
    "ValueType",
    "load",
    "resolve",
    "train",
]

# Imported on first use, since a program that only parses does not need them.
_LATE = {
    **dict.fromkeys(["Command", "Dialogue", "Interpreter", "Reply"], "sayso.interpreter"),
    **dict.fromkeys(["Interval", "Repeat"], "sayso.values.dates.shapes"),
    "App": "sayso.sources",
    "Money": "sayso.values.money",
}

if not TYPE_CHECKING:

    def __getattr__(name: str) -> Any:
        if name not in _LATE:
            raise AttributeError(f"module 'sayso' has no attribute '{name}'")
        return getattr(import_module(_LATE[name]), name)
