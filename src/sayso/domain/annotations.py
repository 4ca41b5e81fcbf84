"""What a Python annotation allows, as JSON Schema."""

import inspect
from collections.abc import Collection, Iterable, Iterator, Sequence
from datetime import date, datetime, timedelta
from decimal import Decimal
from enum import Enum
from types import NoneType
from typing import Annotated, Any, Literal, TypeAliasType, Union, get_args, get_origin

from sayso.domain.schema import spoken
from sayso.domain.tools import BOOLEANS, Json, json_schema
from sayso.values.dates.shapes import Interval, Repeat
from sayso.values.money import Money
from sayso.values.specs import DateTimeSpec, DurationSpec, MoneySpec, NumberSpec, TypeSpec

_LISTS = (list, Sequence, Collection, Iterable)
_SPECS: dict[object, TypeSpec] = {
    **dict.fromkeys([Decimal, float], NumberSpec()),
    int: NumberSpec(integer=True),
    Money: MoneySpec(),
    timedelta: DurationSpec(),
    date: DateTimeSpec(shapes=("day",)),
    datetime: DateTimeSpec(shapes=("moment",)),
    Interval: DateTimeSpec(shapes=("span",)),
    Repeat: DateTimeSpec(shapes=("repeat",)),
}
# As msgspec's Meta, pydantic's Field and annotated-types all name them.
_CONSTRAINTS = {
    **{"ge": "minimum", "gt": "exclusiveMinimum", "le": "maximum", "lt": "exclusiveMaximum"},
    **{name: name for name in ("pattern", "description", "examples")},
}


def _unaliased(annotation: Any) -> Any:
    """What a `type` statement stands for."""
    if isinstance(alias := get_origin(annotation) or annotation, TypeAliasType):
        value, arguments = alias.__value__, get_args(annotation)
        return _unaliased(value[arguments] if arguments else value)
    return annotation


def members_of(annotation: Any) -> list[Any]:
    """The types that an annotation allows, besides None."""
    annotation = _unaliased(annotation)
    if annotation in (Any, inspect.Parameter.empty):
        return [object]
    if get_origin(annotation) is Annotated:
        return members_of(get_args(annotation)[0])
    if get_origin(annotation) is Union:
        return [member for part in get_args(annotation) for member in members_of(part)]
    return [] if annotation is NoneType else [annotation]


def item_of(member: Any) -> Any:
    """What a list's annotation says of its items. None, if it is no list."""
    return (*get_args(member), Any)[0] if (get_origin(member) or member) in _LISTS else None


def choices_of(member: Any) -> dict[str, Any]:
    """The values of a `Literal`, an `Enum` or `bool`, by the text that a list knows each by."""
    if member is bool:
        return dict(BOOLEANS)
    if isinstance(member, type) and issubclass(member, Enum):
        return {e.value if isinstance(e.value, str) else e.name.lower(): e for e in member}
    values = get_args(member) if get_origin(member) is Literal else ()
    return {str(value): value for value in values if value is not None}


def schema_of(annotation: Any) -> Json:
    """An empty one, where no slot gives such values."""
    options = [_schema_of_member(member) for member in members_of(annotation)]
    schema: Json = {"anyOf": options} if options[1:] else next(iter(options), {})
    constraints = dict(_constraints(annotation))
    if members_of(annotation) == [Money]:
        schema["properties"]["amount"] |= constraints
    return schema | constraints


def _schema_of_member(member: Any) -> Json:
    if (item := item_of(member)) is not None:
        # No slot holds a list of lists, and an alias may nest them without end.
        is_nested = any(item_of(each) is not None for each in members_of(item))
        return {"type": "array", "items": {} if is_nested else schema_of(item)}
    if member in (str, bool):
        return {"type": "string" if member is str else "boolean"}
    if get_origin(member) is Literal:
        return {"enum": list(get_args(member))}
    if choices := choices_of(member):
        names = {text: spoken(each.name) for text, each in choices.items()}
        names = {text: name for text, name in names.items() if name != spoken(text)}
        return {"enum": list(choices), "x-name": member.__name__, "x-names": names}
    return json_schema(_SPECS[member]) if member in _SPECS else {}


def _constraints(annotation: Any) -> Iterator[tuple[str, object]]:
    annotation = _unaliased(annotation)
    if get_origin(annotation) is Union:
        yield from (each for part in get_args(annotation) for each in _constraints(part))
    for note in get_args(annotation)[1:] if get_origin(annotation) is Annotated else ():
        yield from [("description", note)] * isinstance(note, str)
        for holder in (note, *getattr(note, "metadata", ())):
            found = ((key, getattr(holder, name, None)) for name, key in _CONSTRAINTS.items())
            yield from ((key, value) for key, value in found if value is not None)
