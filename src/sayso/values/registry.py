"""Turning declared types into working ones."""

from collections.abc import Mapping
from datetime import datetime
from functools import lru_cache

from sayso.errors import SaysoError, TextTooLongError, suggest
from sayso.text.words import MAX_TEXT_LENGTH
from sayso.values.base import Resolution, ValueType
from sayso.values.free_text import TextType
from sayso.values.names.listed import ListType
from sayso.values.numbers.duration import DurationType
from sayso.values.numbers.number import NumberType
from sayso.values.specs import (
    BUILT_IN,
    DateTimeSpec,
    DurationSpec,
    ListSpec,
    MoneySpec,
    NumberSpec,
    PatternSpec,
    PlainSpec,
    TypeSpec,
)


def resolve(type: str, text: str, language: str = "en", now: datetime | None = None) -> Resolution:
    """Read a whole text as one built-in type, with no model.

    `now` is the reference time and zone for dates. The default is the machine's.
    """
    value_type = built_in(type, language)
    if len(text) > MAX_TEXT_LENGTH:
        raise TextTooLongError(
            f"the text has {len(text):,} characters, and the limit is {MAX_TEXT_LENGTH:,}. "
            "Give one value at a time."
        )
    return value_type.resolve(text.strip(), now)


@lru_cache(maxsize=256)
def built_in(name: str, language: str) -> ValueType:
    if name not in BUILT_IN:
        raise SaysoError(f"There is no built-in type '{name}'. {suggest(name, BUILT_IN)}")
    return _build(name, BUILT_IN[name], language, {})


def build_types(
    specs: Mapping[str, TypeSpec], language: str, custom: Mapping[str, ValueType] | None = None
) -> dict[str, ValueType]:
    """A working type for each spec. `custom` supplies those declared with `custom: true`."""
    return {name: _build(name, spec, language, custom or {}) for name, spec in specs.items()}


def _build(name: str, spec: TypeSpec, language: str, custom: Mapping[str, ValueType]) -> ValueType:
    match spec:
        case ListSpec():
            return ListType(spec, language)
        case NumberSpec():
            return NumberType(spec, language)
        case PatternSpec():
            from sayso.values.pattern import PatternType

            try:
                return PatternType(spec)
            except ValueError as error:
                raise SaysoError(f"In the type '{name}', {error}.") from None
        case DurationSpec():
            return DurationType(spec, language)
        case DateTimeSpec():
            from sayso.values.dates.date_time import DateTimeType

            return DateTimeType(spec, language)
        case MoneySpec():
            from sayso.values.numbers.money import MoneyType

            return MoneyType(spec, language)
        case PlainSpec():
            return _build_plain(spec.name, language)
    if name not in custom:
        raise SaysoError(
            f"The type '{name}' is custom, so your program must supply it: "
            f"pass types={{'{name}': YourType()}} to sayso.train and sayso.load, "
            "or --types MODULE:APP to sayso serve."
        )
    for method in ("find", "resolve", "samples"):
        if isinstance(custom[name], type) or not hasattr(custom[name], method):
            raise SaysoError(
                f"The custom type '{name}' must be an object with the methods "
                "find, resolve and samples. See sayso.ValueType."
            )
    return custom[name]


def _build_plain(name: str, language: str) -> ValueType:
    match name:
        case "text":
            return TextType()
        case "ordinal":
            from sayso.values.numbers.ordinal import OrdinalType

            return OrdinalType(language)
        case "percent":
            from sayso.values.numbers.percent import PercentType

            return PercentType(language)
    raise SaysoError(f"There is no built-in type '{name}'. {suggest(name, BUILT_IN)}")
