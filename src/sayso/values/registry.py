"""Turning declared types into working ones."""

from collections.abc import Mapping

from sayso.errors import SaysoError, suggest
from sayso.values.base import ValueType
from sayso.values.duration import DurationType
from sayso.values.free_text import TextType
from sayso.values.listed import ListType
from sayso.values.number import NumberType
from sayso.values.specs import (
    BUILT_IN,
    DateTimeSpec,
    DurationSpec,
    ListSpec,
    NumberSpec,
    PatternSpec,
    PlainSpec,
    TypeSpec,
)


def build_types(
    specs: Mapping[str, TypeSpec], language: str, custom: Mapping[str, ValueType] | None = None
) -> dict[str, ValueType]:
    """A working type for each spec. `custom` supplies those declared with `custom: true`."""
    return {name: _build(name, spec, language, custom or {}) for name, spec in specs.items()}


def _build(name: str, spec: TypeSpec, language: str, custom: Mapping[str, ValueType]) -> ValueType:
    match spec:
        case ListSpec():
            return ListType(spec)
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
        case PlainSpec():
            return _build_plain(spec.name, language)
    if name not in custom:
        raise SaysoError(
            f"The type '{name}' is custom, so your program must supply it: "
            f"pass types={{'{name}': YourType()}} to sayso.train and sayso.load."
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
        case "money":
            from sayso.values.money import MoneyType

            return MoneyType(language)
        case "percent":
            from sayso.values.percent import PercentType

            return PercentType(language)
    raise SaysoError(f"There is no built-in type '{name}'. {suggest(name, BUILT_IN)}")
