"""JSON in a user's file, both ways, with its numbers exact."""

import re
from decimal import Decimal
from typing import Any

import msgspec

from sayso.errors import Location, SourceError
from sayso.sources.reading import check_item_count
from sayso.text.exact_json import from_json, to_json

EXAMPLE_SHAPE = '{"text": "...", "intent": "..." or null, "slots": [{"name", "start", "end"}]}'


def decode_json(text: str, where: Location) -> Any:
    """Fractions are read as Decimal."""
    check_item_count(text, ",[", where)
    try:
        return from_json(text)
    except (msgspec.DecodeError, RecursionError, ArithmeticError) as error:
        if where.line:
            raise SourceError(
                f"{error}. Labelled text in JSON is {EXAMPLE_SHAPE}", where
            ) from error
        at = re.search(r"byte (\d+)", str(error))
        line = text.encode().count(b"\n", 0, int(at[1])) + 1 if at else None
        raise SourceError(f"{error}. Mend the JSON there.", Location(where.path, line)) from error


def encode_json(content: Any) -> str:
    """On one line, with Decimal as an exact number."""
    return msgspec.json.format(to_json(content), indent=0)


def exact(value: Any) -> Any:
    """Whole numbers become Decimal, as the others already are."""
    if isinstance(value, dict):
        return {key: Decimal(part) if type(part) is int else part for key, part in value.items()}
    return Decimal(value) if type(value) is int else value
