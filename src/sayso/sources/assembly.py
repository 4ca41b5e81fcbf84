"""Making a Domain of what was read: inferring what was not declared, and checking the rest."""

import re
from collections import Counter, defaultdict
from dataclasses import dataclass, field
from decimal import Decimal

from babel import Locale, UnknownLocaleError
from msgspec.structs import replace

from sayso.domain.domain import Domain
from sayso.domain.schema import Intent, Schema, SlotSpec
from sayso.domain.templates import MAX_SAMPLE_LENGTH, Rule
from sayso.errors import Location, SourceError, suggest
from sayso.sources.material import Material, Name
from sayso.sources.value_lists import ListBuilder
from sayso.text.examples import Example
from sayso.values.specs import BUILT_IN, ListSpec, TypeSpec

_ISO_DURATION = re.compile(r"P(?=T?\d)([\d.]+[YMWD])*(T([\d.]+[HMS])+)?")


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
    examples = [example for example in material.examples if example.text.strip()]
    _check_lengths(examples)
    types = dict(declared.types)
    intents = declared.intents or _infer_intents(material, types)
    _check_intents(material, intents, declared, source)
    for intent in intents.values():
        for slot in intent.slots.values():
            types.setdefault(slot.type, BUILT_IN.get(slot.type, ListSpec({}, open=True)))
    notes = list(material.notes)
    for name, values in _fill_lists(material, declared, intents, types, notes).items():
        types[name] = replace(types[name], values=values.values())
    return Domain(
        Schema(check_language(material.language or "en", source), types, intents),
        tuple(examples),
        tuple(material.templates),
        tuple(dict.fromkeys(notes)),
        declared.rules,
        declared.type_origins,
    )


def check_language(code: str, where: Location | None) -> str:
    """The code in its usual spelling, such as `en` or `pt_BR`."""
    try:
        return str(Locale.parse(code.strip().replace("-", "_")))
    except (ValueError, UnknownLocaleError, OSError) as error:
        raise SourceError(
            f"'{code}' is not a known language code. Use one such as en, fr, de, zh or pt-BR.",
            where,
        ) from error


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
    if too_long := [example for example in examples if len(example.text) > MAX_SAMPLE_LENGTH]:
        raise SourceError(
            f"this example is over the limit of {MAX_SAMPLE_LENGTH:,} characters "
            f"({len(too_long):,} in all). Shorten or remove it.",
            too_long[0].origin,
        )


def _infer_intents(material: Material, types: dict[str, TypeSpec]) -> dict[str, Intent]:
    """Intents with the slots seen in them. The source's own types join `types` as they are used."""
    most: dict[str, Counter[str]] = defaultdict(Counter)
    values: dict[str, list[object]] = defaultdict(list)
    for example in material.examples:
        if example.intent is not None:
            most[example.intent] |= Counter(span.name for span in example.slots)
            for span in example.slots:
                values[span.name] += [] if span.value is None else [span.value]
    for template in material.templates:
        most[template.intent] |= template.slot_counts
    inferred = {
        slot: slot if slot in types else _type_shown(slot, values[slot])
        for slot in set().union(*most.values())
    }
    intents = {}
    for name, counts in most.items():
        slots = {}
        for slot, count in counts.items():
            type_name = material.slot_types.get((name, slot), inferred[slot])
            if type_name in material.types:
                types.setdefault(type_name, material.types[type_name])
            slots[slot] = SlotSpec(type_name, repeats=count > 1)
        intents[name] = Intent(slots)
    return intents


def _type_shown(slot: str, values: list[object]) -> str:
    """The built-in type that all of a slot's labelled values have, or else a list of its own."""
    if values and all(isinstance(value, Decimal) for value in values):
        return "number"
    if values and all(isinstance(v, str) and _ISO_DURATION.fullmatch(v) for v in values):
        return "duration"
    return own_type_name(slot)


def own_type_name(name: str) -> str:
    """The name for a type made from data, which must not hide a built-in one."""
    return f"{name}_list" if name in BUILT_IN else name


def _check_intents(
    material: Material, intents: dict[str, Intent], declared: Declared, source: Location
) -> None:
    if not intents:
        raise SourceError("there are no intents. Add labelled examples or templates.", source)
    uses = [(e.intent, Counter(s.name for s in e.slots), e.origin) for e in material.examples]
    uses += [(t.intent, t.slot_counts, t.origin) for t in material.templates]
    for name, counts, origin in uses:
        if name is None:
            continue
        if name not in intents:
            raise SourceError(
                f"the intent '{name}' is not declared in {source.path}. "
                f"{suggest(name, intents)} Or add it under 'intents'.",
                origin,
            )
        for slot, count in counts.items():
            if problem := slot_problem(name, intents[name], slot, count):
                raise SourceError(problem, origin)
    taught = {name for name, _, _ in uses}
    for name, origin in declared.intent_origins.items():
        if name not in taught:
            raise SourceError(
                f"the intent '{name}' has no examples and no templates. Add some, or remove it.",
                origin,
            )


def _fill_lists(
    material: Material,
    declared: Declared,
    intents: dict[str, Intent],
    types: dict[str, TypeSpec],
    notes: list[str],
) -> dict[str, ListBuilder]:
    """Each list's declared values, then those that the data names, then those it only shows."""
    lists = {name: ListBuilder() for name, spec in types.items() if isinstance(spec, ListSpec)}

    def add(type_name: str, name: Name) -> None:
        if not (owner := lists[type_name].add(name)):
            return
        clash = (
            f"in the list '{type_name}', '{owner.text}' would name both '{name.value}' and "
            f"'{owner.value}' ({owner.origin})."
        )
        if type_name in declared.types:
            raise SourceError(f"{clash} Keep the name for one of them.", name.origin)
        notes.append(f"{name.origin}: {clash} It was kept for '{owner.value}'.")

    for type_name, names in declared.names.items():
        for name in names:
            add(type_name, name)
    found = sorted(
        _names_in_data(material, intents), key=lambda pair: pair[1].value == pair[1].text
    )
    for type_name, name in found:
        if type_name in lists:
            known = lists[type_name].owner(name.value)  # a label may use any name of the value
            add(type_name, name._replace(value=known.value) if known else name)
    for type_name, spec in declared.types.items():
        if isinstance(spec, ListSpec) and not lists[type_name].values():
            raise SourceError(
                f"the list '{type_name}' has no values. Add some, or use the type 'text'.",
                declared.type_origins[type_name],
            )
    return lists


def _names_in_data(material: Material, intents: dict[str, Intent]) -> list[tuple[str, Name]]:
    """Every name that the data gives, with the type of the slot that it was given for."""
    same_types = {
        (theirs, intents[intent].slots[slot].type): None
        for (intent, slot), theirs in material.slot_types.items()
        if intent in intents and slot in intents[intent].slots
    }
    found = [(ours, name) for theirs, ours in same_types for name in material.names.get(theirs, ())]
    for example in material.examples:
        for span in example.slots:
            text = example.text[span.start : span.end]
            value = str(span.value).strip() if isinstance(span.value, str | Decimal) else ""
            type_name = intents[example.intent or ""].slots[span.name].type
            found.append((type_name, Name(value or text, text, example.origin)))
    return found
