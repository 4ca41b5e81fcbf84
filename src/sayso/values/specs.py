"""Slot types as plain data, the way a domain declares them and a model file stores them."""

from decimal import Decimal

from msgspec import Struct


class _Spec(Struct, frozen=True, tag_field="kind", omit_defaults=True):
    pass


class ListSpec(_Spec, frozen=True, tag="list"):
    values: dict[str, tuple[str, ...]]  # canonical value -> its other names
    open: bool = False  # other values may occur, and resolve to their text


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
    """A built-in type that has no settings."""

    name: str


class CustomSpec(_Spec, frozen=True, tag="custom"):
    """A type that the application supplies in Python, at training and at loading."""


TypeSpec = ListSpec | NumberSpec | PatternSpec | PlainSpec | CustomSpec


def is_closed_list(spec: TypeSpec) -> bool:
    return isinstance(spec, ListSpec) and not spec.open


def is_free(spec: TypeSpec) -> bool:
    """Whether any words can be a value of the type."""
    return spec.open if isinstance(spec, ListSpec) else spec == PlainSpec("text")


BUILT_IN: dict[str, TypeSpec] = {
    "number": NumberSpec(),
    **{name: PlainSpec(name) for name in ("duration", "text", "money", "percent", "datetime")},
}
