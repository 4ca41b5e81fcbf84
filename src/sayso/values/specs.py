"""Slot types as plain data, the way a domain declares them and a model file stores them."""

from collections.abc import Callable
from decimal import Decimal
from typing import Literal

from msgspec import Struct

from sayso.languages import load_language
from sayso.values.money import Money
from sayso.values.numbers.length import from_iso

Shape = Literal["day", "moment", "span", "open", "repeat"]  # open: a span that lacks one end


class _Spec(Struct, frozen=True, tag_field="kind", omit_defaults=True):
    pass


class ListSpec(_Spec, frozen=True, tag="list"):
    values: dict[str, tuple[str, ...]]  # canonical value -> its other names
    open: bool = False  # other values may occur, and resolve to their text
    labels: dict[str, str] = {}  # canonical value -> how it is read back, where that differs


class NumberSpec(_Spec, frozen=True, tag="number"):
    min: Decimal | None = None
    max: Decimal | None = None
    integer: bool = False

    def misfit(self, value: Decimal, language: str = "en") -> str | None:
        """Why `value` is outside these bounds, if it is."""
        outside = _outside(value, self.min, self.max, language, Decimal, "{:f}".format)
        if not outside and self.integer and value != int(value):
            return load_language(language).say("numbers", "not_whole", value=f"{value:f}")
        return outside


class PatternSpec(_Spec, frozen=True, tag="pattern"):
    pattern: str


class PlainSpec(_Spec, frozen=True, tag="plain"):
    """A built-in type, by name. Those that have settings are its subclasses."""

    name: str


class MoneySpec(PlainSpec, frozen=True, tag="money"):
    name: str = "money"
    min: Decimal | None = None
    max: Decimal | None = None

    def misfit(self, value: Money, language: str = "en") -> str | None:
        """Why an amount is outside these bounds, if it is. They hold in any currency."""
        return _outside(value.amount, self.min, self.max, language, Decimal, "{:f}".format)


class DurationSpec(PlainSpec, frozen=True, tag="duration"):
    name: str = "duration"
    min: str | None = None  # ISO 8601, as its values are
    max: str | None = None
    codes: bool = False  # whether the unit's letter may lead, as in M15: only if examples show it

    def misfit(
        self, value: str, language: str = "en", describe: Callable[[str], str] = str
    ) -> str | None:
        """Why an ISO 8601 duration is outside these bounds, if it is."""
        return _outside(value, self.min, self.max, language, _seconds, describe)


class DateTimeSpec(PlainSpec, frozen=True, tag="datetime"):
    name: str = "datetime"
    prefer: Literal["past", "future"] | None = None
    shapes: tuple[Shape, ...] = ("day", "moment", "span")


class CustomSpec(_Spec, frozen=True, tag="custom"):
    """A type that the application supplies in Python, at training and at loading."""


TypeSpec = (
    ListSpec
    | NumberSpec
    | PatternSpec
    | PlainSpec
    | MoneySpec
    | DurationSpec
    | DateTimeSpec
    | CustomSpec
)


def _seconds(iso: str) -> Decimal:
    return from_iso(iso).rough_seconds()


def _outside[T](
    value: T,
    low: T | None,
    high: T | None,
    language: str,
    size: Callable[[T], Decimal],
    describe: Callable[[T], str],
) -> str | None:
    if low is not None and size(value) < size(low):
        key, bound = "below", low
    elif high is not None and size(value) > size(high):
        key, bound = "above", high
    else:
        return None
    return load_language(language).say("numbers", key, value=describe(value), bound=describe(bound))


def is_closed_list(spec: TypeSpec) -> bool:
    return isinstance(spec, ListSpec) and not spec.open


def is_open_list(spec: TypeSpec) -> bool:
    return isinstance(spec, ListSpec) and spec.open


def is_free(spec: TypeSpec) -> bool:
    """Whether any words can be a value of the type."""
    return spec.open if isinstance(spec, ListSpec) else spec == PlainSpec("text")


BUILT_IN: dict[str, TypeSpec] = {
    "number": NumberSpec(),
    "ordinal": PlainSpec("ordinal"),
    "duration": DurationSpec(),
    "text": PlainSpec("text"),
    "money": MoneySpec(),
    "percent": PlainSpec("percent"),
    "datetime": DateTimeSpec(),
}
