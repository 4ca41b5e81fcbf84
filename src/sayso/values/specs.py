"""Slot types as plain data, the way a domain declares them and a model file stores them."""

from decimal import Decimal
from typing import Literal

from msgspec import Struct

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

    def misfit(self, value: Decimal) -> str | None:
        """Why `value` is outside these bounds, if it is."""
        if self.min is not None and value < self.min:
            return f"{value:f} is below the minimum of {self.min:f}"
        if self.max is not None and value > self.max:
            return f"{value:f} is above the maximum of {self.max:f}"
        if self.integer and value != int(value):
            return f"{value:f} is not a whole number"
        return None


class PatternSpec(_Spec, frozen=True, tag="pattern"):
    pattern: str


class PlainSpec(_Spec, frozen=True, tag="plain"):
    """A built-in type, by name. Those that have settings are its subclasses."""

    name: str


class MoneySpec(PlainSpec, frozen=True, tag="money"):
    name: str = "money"
    min: Decimal | None = None
    max: Decimal | None = None


class DurationSpec(PlainSpec, frozen=True, tag="duration"):
    name: str = "duration"
    min: str | None = None  # ISO 8601, as its values are
    max: str | None = None
    codes: bool = False  # whether the unit's letter may lead, as in M15: only if examples show it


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


def is_closed_list(spec: TypeSpec) -> bool:
    return isinstance(spec, ListSpec) and not spec.open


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
