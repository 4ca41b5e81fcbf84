"""Giving generated examples the values that a labelled file holds."""

from collections.abc import Iterable

from msgspec.structs import replace

from sayso.domain.schema import Schema
from sayso.text.examples import Example, Span
from sayso.values.registry import build_types
from sayso.values.specs import BUILT_IN, ListSpec


def with_values(examples: Iterable[Example], schema: Schema) -> list[Example]:
    """Dates get none, since they depend on the day. A misspelt name gets the value it is near."""
    specs = {name: spec for name, spec in schema.types.items() if spec != BUILT_IN["datetime"]}
    types = build_types(specs, schema.language)

    def resolved(example: Example, span: Span) -> Span:
        name = schema.intents[str(example.intent)].slots[span.name].type
        if span.value is not None or name not in types:
            return span
        value, doubt, _ = types[name].resolve(example.text[span.start : span.end], None)
        is_closed_list = isinstance(spec := specs[name], ListSpec) and not spec.open
        return replace(span, value=value) if is_closed_list or not doubt else span

    return [replace(e, slots=tuple(resolved(e, span) for span in e.slots)) for e in examples]
