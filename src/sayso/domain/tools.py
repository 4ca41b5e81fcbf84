"""Intents as a language model's tools, and commands as calls of them."""

import json
import re
from collections.abc import Mapping
from decimal import Decimal
from typing import Any, Literal, get_args
from zlib import crc32

from sayso.domain.schema import Intent, Schema, spoken
from sayso.errors import SaysoError, suggest
from sayso.text.exact_json import to_json
from sayso.values.specs import (
    DateTimeSpec,
    ListSpec,
    MoneySpec,
    NumberSpec,
    PatternSpec,
    PlainSpec,
    TypeSpec,
)

Format = Literal["openai", "anthropic", "mcp"]
Json = dict[str, Any]

BOOLEANS = {"true": True, "false": False}  # a list of just these is JSON's boolean
_WEEKDAY, _NTH = "(MO|TU|WE|TH|FR|SA|SU)", "([1-9]|[12][0-9]|3[01])"
RULE = (  # the parts of an RRULE that a read-back shows
    "^FREQ=(SECOND|MINUTE|HOUR|DAI|WEEK|MONTH|YEAR)LY(;INTERVAL=[1-9][0-9]{0,3})?"
    f"(;BYDAY=((-1|[1-5]){_WEEKDAY}|{_WEEKDAY}(,{_WEEKDAY})*)|;BYMONTHDAY=(-1|{_NTH}(,{_NTH})*))?"
    "(;UNTIL=[0-9]{8}(T[0-9]{6}Z)?)?$"
)
_MOST_LISTED = 250  # providers limit an enum; a longer list's values are given by name
_PLAIN: dict[str, Json] = {
    "ordinal": {"type": "integer"},
    "percent": {"type": "number", "description": "In percent: 12.5 is 12.5%."},
    "duration": {"type": "string", "format": "duration"},
}
_DAY, _MOMENT = {"type": "string", "format": "date"}, {"type": "string", "format": "date-time"}


def tool_name(intent: str) -> str:
    """Providers take up to 64 letters, digits, hyphens and underscores."""
    plain = re.sub(r"[^A-Za-z0-9_-]", "_", intent)[:64]
    return plain if plain == intent else f"{plain[:55]}_{crc32(intent.encode()):08x}"


def tool_for(schema: Schema, name: str, format: Format = "openai") -> Json:
    intent = schema.intents[name]
    properties = {slot: _property(schema, intent, slot) for slot in intent.slots}
    parameters = _object(properties, *intent.required)
    head = {"name": tool_name(name), "description": intent.description or spoken(name).capitalize()}
    hints = {"destructiveHint": intent.risky}
    tools = {
        "openai": {"type": "function", "function": {**head, "parameters": parameters}},
        "anthropic": {**head, "input_schema": parameters},
        "mcp": {**head, "inputSchema": parameters, "annotations": hints},
    }
    return _in_format(tools, format)


def call_for(
    schema: Schema, intent: str, values: Mapping[str, Any], id: str, format: Format = "openai"
) -> Json:
    def argument(slot: str, value: Any) -> Any:
        if isinstance(value, list) and schema.intents[intent].slots[slot].repeats:
            return [argument(slot, each) for each in value]
        return BOOLEANS[value] if is_boolean(schema.spec_of(intent, slot)) else value

    text = to_json({slot: argument(slot, value) for slot, value in values.items()})
    name, arguments = tool_name(intent), json.loads(text)
    calls = {
        "openai": {"id": id, "type": "function", "function": {"name": name, "arguments": text}},
        "anthropic": {"id": id, "type": "tool_use", "name": name, "input": arguments},
        "mcp": {"name": name, "arguments": arguments},
    }
    return _in_format(calls, format)


def is_boolean(spec: TypeSpec) -> bool:
    return isinstance(spec, ListSpec) and not spec.open and spec.values.keys() == BOOLEANS.keys()


def _in_format(forms: Mapping[str, object], format: str) -> Json:
    if format not in forms:
        raise SaysoError(f"there is no format '{format}'. {suggest(format, get_args(Format))}")
    own: Json = json.loads(to_json(forms[format]))  # plain, and the caller's to change
    return own


def _property(schema: Schema, intent: Intent, name: str) -> Json:
    slot = intent.slots[name]
    shape = json_schema(schema.types[slot.type])
    about = slot.description or intent.ask.get(name)
    if text := " ".join(filter(None, [about, shape.get("description")])):
        shape = {**shape, "description": text}
    return {"type": "array", "items": shape} if slot.repeats else shape


def json_schema(spec: TypeSpec) -> Json:
    match spec:
        case ListSpec() if is_boolean(spec):
            return {"type": "boolean"}
        case ListSpec() if not spec.open and 0 < len(spec.values) <= _MOST_LISTED:
            labels = "; ".join(f"{value}: {label}" for value, label in spec.labels.items())
            about = {"description": f"({labels})"} if labels else {}
            return {"type": "string", "enum": list(spec.values), **about}
        case NumberSpec():
            return {"type": "integer" if spec.integer else "number", **_bounds(spec)}
        case MoneySpec():
            amount = {"type": "number", **_bounds(spec)}
            currency = {"type": ["string", "null"], "description": "ISO 4217, if one is named."}
            return _object({"amount": amount, "currency": currency}, "amount")
        case PatternSpec():
            return {"type": "string", "pattern": f"^(?:{spec.pattern})$"}
        case DateTimeSpec():
            return _any_of([_date_shape(shape) for shape in spec.shapes])
        case PlainSpec() if spec.name in _PLAIN:
            return _PLAIN[spec.name]
    return {"type": "string"}


def _date_shape(shape: str) -> Json:
    either = _any_of([_DAY, _MOMENT])
    optional = _any_of([_DAY, _MOMENT, {"type": "null"}])
    return {
        "day": _DAY,
        "moment": _MOMENT,
        "span": _object({"start": either, "end": either}, "start", "end"),
        "open": _object({"start": optional, "end": optional}),
        "repeat": _object({"rule": {"type": "string", "pattern": RULE}, "start": optional}, "rule"),
    }[shape]


def _bounds(spec: NumberSpec | MoneySpec) -> dict[str, Decimal]:
    bounds = {"minimum": spec.min, "maximum": spec.max}
    return {key: bound for key, bound in bounds.items() if bound is not None}


def _any_of(shapes: list[Json]) -> Json:
    return {"anyOf": shapes} if shapes[1:] else shapes[0]


def _object(properties: Json, *required: str) -> Json:
    shape = {"type": "object", "properties": properties, "required": list(required)}
    return {**shape, "additionalProperties": False}
