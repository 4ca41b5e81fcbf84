"""A tool call's argument as a slot's value. It comes from outside, so nothing in it is trusted."""

import re
from contextlib import suppress
from datetime import date, datetime
from decimal import Decimal
from typing import Any

from sayso.domain.tools import RULE, is_boolean
from sayso.interpreter.wording import value_in_words
from sayso.runtime.parser import Parser
from sayso.text.exact_json import from_json
from sayso.values.base import Resolution
from sayso.values.dates.shapes import Interval, Repeat
from sayso.values.money import Money
from sayso.values.numbers.claims import MAX_DIGITS
from sayso.values.numbers.currencies import current_currencies
from sayso.values.numbers.length import from_iso, to_iso
from sayso.values.specs import (
    BUILT_IN,
    DateTimeSpec,
    DurationSpec,
    ListSpec,
    MoneySpec,
    NumberSpec,
    TypeSpec,
)

_DURATION = re.compile(r"P(?=.)(\d+Y)?(\d+M)?(\d+W)?(\d+D)?(T(?=.)(\d+H)?(\d+M)?(\d+(\.\d+)?S)?)?")


def resolve_argument(parser: Parser, kind: str, argument: str, now: datetime) -> Resolution:
    """`argument` is JSON. What is not in its type's exact form is read as if it were typed."""
    spec, given = parser.manifest.schema.types[kind], None
    with suppress(ValueError, TypeError, ArithmeticError, LookupError, RecursionError):
        given = from_json(argument)
        if (value := _exact(spec, given, now)) is not None:
            value_in_words(parser, kind, value)  # what cannot be read back is no value
            if isinstance(spec, NumberSpec | MoneySpec | DurationSpec):
                return Resolution(value, spec.misfit(value, parser.language.code))
            return Resolution(value)
        if isinstance(given, str) and given.strip():
            return parser.preprocessor.resolve_alone(kind, given, now)
        if type(given) is int:
            return parser.preprocessor.resolve_alone(kind, argument, now)
    return Resolution(None, parser.language.say("doubts", "unusable"))


def _exact(spec: TypeSpec, given: Any, now: datetime) -> Any:
    """None if `given` is in another form. It raises if it is in this form, and wrong."""
    if isinstance(given, bool):
        return str(given).lower() if is_boolean(spec) else None
    if isinstance(given, str):
        if isinstance(spec, ListSpec) and given in spec.values:
            return given
        if isinstance(spec, DurationSpec) and _DURATION.fullmatch(given):
            return to_iso(from_iso(given))
        is_iso = re.match(r"\d{4}-\d\d-\d\d", given)
        return _timing(spec, given, now) if is_iso and isinstance(spec, DateTimeSpec) else None
    if isinstance(spec, DateTimeSpec):
        return _timing(spec, given, now)
    if isinstance(spec, MoneySpec):
        return _money(**given) if isinstance(given, dict) else _money(given)
    if spec == BUILT_IN["ordinal"]:
        return given if isinstance(given, int) and given > 0 else None
    return _number(given) if isinstance(spec, NumberSpec) or spec == BUILT_IN["percent"] else None


def _number(given: Any) -> Decimal:
    if type(given) not in (int, Decimal) or abs(Decimal(given).adjusted()) > MAX_DIGITS:
        raise ValueError
    return Decimal(given)


def _money(amount: Any, currency: Any = None) -> Money:
    if currency is not None and (currency := str(currency).upper()) not in current_currencies():
        raise ValueError
    return Money(_number(amount), currency)


def _timing(spec: DateTimeSpec, given: Any, now: datetime) -> date | Interval | Repeat:
    def point(text: str | None) -> Any:
        if text is None or len(text) == len("yyyy-mm-dd"):
            return text and date.fromisoformat(text)
        moment = datetime.fromisoformat(text)
        return moment.replace(tzinfo=moment.tzinfo or now.tzinfo).astimezone(now.tzinfo)

    value: date | Interval | Repeat
    if isinstance(given, str):
        value = point(given)
        shape = "moment" if isinstance(value, datetime) else "day"
    elif "rule" in (fields := dict(given)):
        value, shape = Repeat(**fields | {"start": point(fields.get("start"))}), "repeat"
        if not re.fullmatch(RULE, value.rule):
            raise ValueError
    else:
        ends = {key: point(end) for key, end in fields.items() if end is not None}
        value, shape = Interval(**{"start": None, "end": None} | ends), "open"
        if not ends or (value.start and value.end and value.start > value.end):
            raise ValueError
        shape = "span" if value.start and value.end else shape
    if shape not in spec.shapes:
        raise ValueError
    return value
