"""What a reader finds in a data file, before it is checked against a schema."""

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import pairwise
from typing import NamedTuple

from msgspec.structs import replace

from sayso.domain.templates import Template
from sayso.errors import Location, SourceError
from sayso.text.examples import Example, Span
from sayso.text.words import fold
from sayso.values.specs import TypeSpec

_OUT_OF_SCOPE = re.compile(r"(out[ _-]?of[ _-]?scope|nlu_fallback)(/.*)?", re.IGNORECASE)


class Name(NamedTuple):
    """One way to say a value of a list."""

    value: str | None  # None: whichever value the text already names, or else itself
    text: str
    origin: Location | None
    is_label: bool = False  # whether the value is read back by this name


@dataclass
class Material:
    examples: list[Example] = field(default_factory=list)
    templates: list[Template] = field(default_factory=list)
    language: str | None = None  # as the domain file or the caller states it
    data_language: str | None = None  # as another engine's files do, often by default
    types: dict[str, TypeSpec] = field(default_factory=dict)  # a list's values are in `names`
    names: dict[str, list[Name]] = field(default_factory=dict)  # by type
    slot_types: dict[tuple[str, str], str] = field(default_factory=dict)  # by intent and slot
    proposals: dict[str, TypeSpec] = field(default_factory=dict)  # types, if the examples fit
    notes: list[str] = field(default_factory=list)

    def type_of(self, intent: str, slot: str) -> str:
        """The source's own name for a slot's type."""
        return self.slot_types.get((intent, slot), slot)

    def add(self, other: Material) -> None:
        self.examples += other.examples
        self.templates += other.templates
        self.language = self.language or other.language
        self.data_language = self.data_language or other.data_language
        self.types = other.types | self.types
        self.slot_types = other.slot_types | self.slot_types
        self.proposals = other.proposals | self.proposals
        self.notes += other.notes
        for type_name, names in other.names.items():
            self.names.setdefault(type_name, []).extend(names)


def with_one_spelling(material: Material) -> Material:
    """Labels that differ only in case, Unicode form or a full stop take the commonest spelling."""
    if material.slot_types:  # another engine's file, in which they are different intents
        return material
    counts = Counter(example.intent for example in material.examples if example.intent)
    usual: dict[str, str] = {}
    renamed = {}
    for name in sorted(counts, key=lambda name: (-counts[name], name != _plain(name))):
        if usual.setdefault(_plain(name), name) != name:
            renamed[name] = usual[_plain(name)]
            material.notes.append(f"The label '{name}' was read as '{renamed[name]}'.")
    material.examples = [
        replace(example, intent=renamed[example.intent]) if example.intent in renamed else example
        for example in material.examples
    ]
    return material


def _plain(label: str) -> str:
    return " ".join(fold(label).split()).removesuffix(".")


def is_out_of_scope(intent: str) -> bool:
    """Whether a label is one of the usual names for having no intent."""
    return bool(_OUT_OF_SCOPE.fullmatch(intent))


def labelled(
    text: str,
    intent: str | None,
    spans: Iterable[Span],
    origin: Location,
    kind: str | None = None,
) -> Example:
    """An example whose spans are in order, apart, within the text and trimmed of white space."""
    if intent is not None and not (intent := intent.strip()):
        raise SourceError("the intent is empty. Name it, or write 'out_of_scope'.", origin)
    if intent is None or is_out_of_scope(intent):
        return Example(text, None, (), kind, origin)
    if not text.strip():
        raise SourceError(f"this example of '{intent}' has no text. Add it, or remove it.", origin)
    tidy = sorted((_trimmed(text, span, origin) for span in spans), key=lambda span: span.start)
    for before, after in pairwise(tidy):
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
