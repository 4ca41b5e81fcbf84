"""A domain as its author gave it: the schema, and the material to learn it from."""

from dataclasses import dataclass

from sayso.domain.schema import Schema
from sayso.domain.templates import Template
from sayso.text.examples import Example


@dataclass(frozen=True)
class Domain:
    schema: Schema
    examples: tuple[Example, ...] = ()  # out-of-scope lines have no intent
    templates: tuple[Template, ...] = ()
    notes: tuple[str, ...] = ()  # what the source held that could not be carried over
