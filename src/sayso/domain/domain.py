"""A domain as its author gave it: the schema, and the material to learn it from."""

from dataclasses import dataclass, field

from sayso.domain.schema import Schema
from sayso.domain.templates import Rule, Template
from sayso.errors import Location
from sayso.text.examples import Example


@dataclass(frozen=True)
class Domain:
    schema: Schema
    examples: tuple[Example, ...] = ()  # out-of-scope lines have no intent
    templates: tuple[Template, ...] = ()
    notes: tuple[str, ...] = ()  # what the source held that could not be carried over
    rules: tuple[Rule, ...] = ()
    type_origins: dict[str, Location] = field(default_factory=dict)  # of the declared types
