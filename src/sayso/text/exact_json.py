"""JSON in which a `Decimal` is a number with all its digits."""

from decimal import Decimal
from typing import Any

import msgspec

_ENCODER = msgspec.json.Encoder(decimal_format="number")
_DECODER = msgspec.json.Decoder(float_hook=Decimal)


def to_json(value: object) -> str:
    """One line."""
    return _ENCODER.encode(value).decode()


def from_json(text: str) -> Any:
    return _DECODER.decode(text)


def as_text(value: object) -> str:
    """A value's JSON, less the quotes around a string or a date."""
    return value if isinstance(value, str) else to_json(value).strip('"')
