"""Giving generated examples the values that a labelled file holds."""

from collections.abc import Iterable

from msgspec.structs import replace

from sayso.domain.schema import Schema
from sayso.text.examples import Example, Span
from sayso.values.registry import build_types
from sayso.values.specs import DateTimeSpec, is_closed_list


def with_values(examples: Iterable[Example], schema: Schema) -> list[Example]:
    """Dates get none, since they depend on the day. A misspelt name gets the value it is near."""
    specs = {
        name: spec for name, spec in schema.types.items() if not isinstance(spec, DateTimeSpec)
    }
    types = build_types(specs, schema.language)

    def resolved(example: Example, span: Span) -> Span:
        name = schema.type_of(example.intent, span.name)
        if span.value is not None or name not in types:
            return span
        value, doubt, _ = types[name].resolve(example.text[span.start : span.end], None)
        return replace(span, value=value) if is_closed_list(specs[name]) or not doubt else span

    return [replace(e, slots=tuple(resolved(e, span) for span in e.slots)) for e in examples]
