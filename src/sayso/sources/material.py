"""What a reader finds in a data file, before it is checked against a schema."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

from sayso.domain.templates import Template
from sayso.errors import Location, SourceError
from sayso.text.examples import Example, Span
from sayso.values.specs import TypeSpec


class Name(NamedTuple):
    """One way to say a value of a list."""

    value: str
    text: str
    origin: Location | None


@dataclass
class Material:
    examples: list[Example] = field(default_factory=list)
    templates: list[Template] = field(default_factory=list)
    language: str | None = None
    types: dict[str, TypeSpec] = field(default_factory=dict)  # a list's values are in `names`
    names: dict[str, list[Name]] = field(default_factory=dict)  # by type
    slot_types: dict[tuple[str, str], str] = field(default_factory=dict)  # by intent and slot
    notes: list[str] = field(default_factory=list)

    def add(self, other: "Material") -> None:
        self.examples += other.examples
        self.templates += other.templates
        self.language = self.language or other.language
        self.types = other.types | self.types
        self.slot_types = other.slot_types | self.slot_types
        self.notes += other.notes
        for type_name, names in other.names.items():
            self.names.setdefault(type_name, []).extend(names)


def labelled(
    text: str,
    intent: str | None,
    spans: Iterable[Span],
    origin: Location,
    kind: str | None = None,
) -> Example:
    """An example whose spans are in order, apart, within the text and trimmed of white space."""
    intent = (intent or "").strip() or None
    if intent is None:
        return Example(text, None, (), kind, origin)
    if not text.strip():
        raise SourceError(f"this example of '{intent}' has no text. Add it, or remove it.", origin)
    tidy = sorted((_trimmed(text, span, origin) for span in spans), key=lambda span: span.start)
    for before, after in zip(tidy, tidy[1:], strict=False):
        if after.start < before.end:
            raise SourceError(
                f"the slots '{before.name}' and '{after.name}' overlap. Keep one of them.", origin
            )
    return Example(text, intent, tuple(tidy), kind, origin)


def _trimmed(text: str, span: Span, origin: Location) -> Span:
    if not span.name.strip():
        raise SourceError("a slot has no name. Give it one.", origin)
    covered = text[span.start : span.end]
    if not 0 <= span.start < span.end <= len(text) or not covered.strip():
        raise SourceError(
            f"the slot '{span.name}' ({span.start} to {span.end}) is empty or outside the text's "
            f"{len(text)} characters. Offsets count code points from 0, and 'end' is exclusive.",
            origin,
        )
    start = span.end - len(covered.lstrip())
    return Span(span.name.strip(), start, start + len(covered.strip()), span.value)
