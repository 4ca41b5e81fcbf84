"""Sayso turns what people type into typed, checked commands."""

from sayso.api import train
from sayso.errors import ModelFileError, SaysoError, SourceError, TextTooLongError
from sayso.runtime.model import Model, load
from sayso.runtime.parse import Parse, Slot
from sayso.runtime.reading import MAX_TEXT_LENGTH
from sayso.text.words import Sentence
from sayso.values.base import Resolution, ValueType

__all__ = [
    "MAX_TEXT_LENGTH",
    "Model",
    "ModelFileError",
    "Parse",
    "Resolution",
    "SaysoError",
    "Sentence",
    "Slot",
    "SourceError",
    "TextTooLongError",
    "ValueType",
    "load",
    "train",
]
