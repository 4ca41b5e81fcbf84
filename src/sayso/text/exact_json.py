"""JSON in which a `Decimal` is a number with all its digits."""

import msgspec

_ENCODER = msgspec.json.Encoder(decimal_format="number")


def to_json(value: object) -> str:
    """One line."""
    return _ENCODER.encode(value).decode()
