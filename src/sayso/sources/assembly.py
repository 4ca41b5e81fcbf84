"""Making a Domain of what was read, and checking it against what was declared."""

from collections import Counter
from dataclasses import dataclass, field
from decimal import Decimal

from msgspec.structs import replace

from sayso.domain.domain import Domain
from sayso.domain.schema import Intent, Schema
from sayso.domain.templates import Rule, Template
from sayso.errors import Location, SourceError, printable, suggest
from sayso.sources.described import derived_templates, made_up_shares, with_sampled_text
from sayso.sources.inference import infer_intents
from sayso.sources.language import language_of
from sayso.sources.lists import ListBuilder
from sayso.sources.material import Material, Name
from sayso.text.examples import Example, Span
from sayso.text.words import MAX_TEXT_LENGTH
from sayso.values.registry import build_types
from sayso.values.specs import BUILT_IN, DurationSpec, ListSpec, TypeSpec


@dataclass
class Declared:
    """What a domain file states. Without one, all of it is empty."""

    types: dict[str, TypeSpec] = field(default_factory=dict)  # a list's values are in `names`
    names: dict[str, list[Name]] = field(default_factory=dict)
    type_origins: dict[str, Location] = field(default_factory=dict)
    intents: dict[str, Intent] = field(default_factory=dict)
    intent_origins: dict[str, Location] = field(default_factory=dict)
    rules: tuple[Rule, ...] = ()


def assemble(material: Material, declared: Declared, source: Location) -> Domain:
    language = language_of(material, source, is_declared=bool(declared.intents or declared.types))
    examples = [example for example in material.examples if example.text.strip()]
    _check_lengths(examples)
    types = dict(declared.types)
    intents = declared.intents or infer_intents(material, types, language)
    _check_intents(material, intents, declared, source)
    for intent in intents.values():
        types |= {s.type: BUILT_IN[s.type] for s in intent.slots.values() if s.type not in types}
    schema = Schema(language, types, intents)
    lists = _fill_lists(material, declared, schema)
    for name, builder in lists.items():
        types[name] = replace(types[name], values=builder.values(), labels=builder.labels)
    types |= _durations_with_codes(examples, schema)
    templates = []
    for template in material.templates:
        if not (slot := _unfillable_slot(template, schema, lists)):
            templates.append(template)
        elif declared.intents:
            raise SourceError(f"no value is known for '{slot}'. List some.", template.origin)
        else:
            material.notes.append(f"{template.origin}: left out: no value is known for '{slot}'.")
    shares = made_up_shares(intents, material)
    templates += derived_templates(schema, shares, declared.intent_origins)
    taught = {example.intent for example in examples} | {t.intent for t in templates}
    intents = {name: intent for name, intent in intents.items() if name in taught}
    if not intents:
        problem = "there are no intents. Add labelled examples or templates."
        raise SourceError(" ".join([problem, *map(printable, material.notes[:3])]), source)
    return Domain(
        with_sampled_text(Schema(language, types, intents), material, shares),
        tuple(_with_listed_values(example, schema, lists) for example in examples),
        tuple(templates),
        tuple(dict.fromkeys(map(printable, material.notes))),
        declared.rules,
        declared.type_origins,
    )


def slot_problem(name: str, intent: Intent, slot: str, count: int = 1) -> str | None:
    """Why a sentence of this intent cannot hold `count` of this slot, if it cannot."""
    if slot not in intent.slots:
        return (
            f"the intent '{name}' has no slot '{slot}'. {suggest(slot, intent.slots)} "
            "Or add it to the intent's 'slots'."
        )
    if count > 1 and not intent.slots[slot].repeats:
        return (
            f"the slot '{slot}' can occur {count} times here, but '{name}' takes it once. "
            f"To let it repeat, declare it as {slot}: [{intent.slots[slot].type}]"
        )
    return None


def _check_lengths(examples: list[Example]) -> None:
    if too_long := [example for example in examples if len(example.text) > MAX_TEXT_LENGTH]:
        raise SourceError(
            f"this example is over the limit of {MAX_TEXT_LENGTH:,} characters "
            f"({len(too_long):,} in all). Shorten or remove it.",
            too_long[0].origin,
        )


def _check_intents(
    material: Material, intents: dict[str, Intent], declared: Declared, source: Location
) -> None:
    taught = set()

    def check(name: str, counts: Counter[str], origin: Location | None) -> None:
        if name not in intents:
            raise SourceError(
                f"the intent '{name}' is not declared in {source.path}. "
                f"{suggest(name, intents)} Or add it under 'intents'.",
                origin,
            )
        for slot, count in counts.items():
            if problem := slot_problem(name, intents[name], slot, count):
                raise SourceError(problem, origin)
        taught.add(name)

    for template in material.templates:
        check(template.intent, template.slot_counts, template.origin)
    for example in material.examples:
        if example.intent is not None:
            check(example.intent, Counter(span.name for span in example.slots), example.origin)
    for name, origin in declared.intent_origins.items():
        if name not in taught and not intents[name].description:
            raise SourceError(
                f"the intent '{name}' has no examples and no templates. "
                "Add some or a description, or remove it.",
                origin,
            )


def _durations_with_codes(examples: list[Example], schema: Schema) -> dict[str, TypeSpec]:
    """The duration types that some example writes with the unit's letter first, as in M15."""
    coded: dict[str, TypeSpec] = {}
    for name, spec in schema.types.items():
        if not isinstance(spec, DurationSpec):
            continue
        both = {"plain": DurationSpec(), "coded": DurationSpec(codes=True)}
        plain, with_codes = build_types(both, schema.language).values()
        texts = {
            example.text[span.start : span.end]
            for example in examples
            for span in example.slots
            if schema.type_of(example.intent, span.name) == name
        }
        if any(plain.resolve(t, None).value != with_codes.resolve(t, None).value for t in texts):
            coded[name] = replace(spec, codes=True)
    return coded


def _fill_lists(material: Material, declared: Declared, schema: Schema) -> dict[str, ListBuilder]:
    found = _names_in_data(material, schema)
    lists = {}
    for name, spec in schema.types.items():
        if not isinstance(spec, ListSpec):
            continue
        lists[name] = builder = ListBuilder(name)
        if name not in declared.types:
            material.notes += builder.infer(found.get(name, []))
            continue
        builder.declare(declared.names[name], found.get(name, []))
        if builder.is_empty and not spec.open:
            raise SourceError(
                f"the list '{name}' has no values. Add some, or make it 'open: true'.",
                declared.type_origins[name],
            )
    return lists


def _names_in_data(material: Material, schema: Schema) -> dict[str, list[Name]]:
    """Every name that the data gives, by the type of the slot that it was given for."""
    found: dict[str, list[Name]] = {}
    same_types = {
        (material.type_of(intent, name), slot.type): None
        for intent in schema.intents
        for name, slot in schema.intents[intent].slots.items()
    }
    for theirs, ours in same_types:
        found.setdefault(ours, []).extend(material.names.get(theirs, ()))
    for example in material.examples:
        for span in example.slots:
            ours = schema.type_of(example.intent, span.name)
            found[ours].append(_name(example, span))
    return found


def _name(example: Example, span: Span) -> Name:
    value = str(span.value).strip() if isinstance(span.value, str | Decimal) else None
    return Name(value or None, example.text[span.start : span.end], example.origin)


def _with_listed_values(example: Example, schema: Schema, lists: dict[str, ListBuilder]) -> Example:
    """A label may give any name of a value. The example gets the value itself."""
    spans = []
    for span in example.slots:
        builder = lists.get(schema.type_of(example.intent, span.name))
        if builder and span.value is not None:
            span = replace(span, value=builder.value_of(_name(example, span)))
        spans.append(span)
    return replace(example, slots=tuple(spans))


def _unfillable_slot(
    template: Template, schema: Schema, lists: dict[str, ListBuilder]
) -> str | None:
    for slot in template.slot_counts:
        builder = lists.get(schema.type_of(template.intent, slot))
        if builder and builder.is_empty:
            return slot
    return None
