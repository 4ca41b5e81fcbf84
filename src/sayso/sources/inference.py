"""Intents, slots and types as the data shows them, where no domain file declares them."""

import re
from collections import Counter, defaultdict
from datetime import UTC, datetime
from decimal import Decimal

from sayso.domain.schema import Intent, SlotSpec
from sayso.sources.material import Material
from sayso.values.registry import build_types
from sayso.values.specs import BUILT_IN, ListSpec, PatternSpec, TypeSpec

_COUNT = r"(\d{1,20}(?:\.\d{1,20})?)"
ISO_DURATION = re.compile(
    rf"P(?=.)(?:{_COUNT}Y)?(?:{_COUNT}M)?(?:{_COUNT}W)?(?:{_COUNT}D)?"
    rf"(?:T(?=.)(?:{_COUNT}H)?(?:{_COUNT}M)?(?:{_COUNT}S)?)?",
    re.ASCII,
)
_LEADING_ZERO = re.compile(r"0\d")
_ANY_TIME = datetime(2024, 6, 12, 12, tzinfo=UTC)  # only whether a text resolves matters
_TEXTS_TRIED = 200
_SHARE_RESOLVED = 0.9  # of the labelled texts, for a built-in type; real data has typos


def infer_intents(
    material: Material, types: dict[str, TypeSpec], language: str
) -> dict[str, Intent]:
    """Each intent with the slots seen in it. The types that those need are added to `types`."""
    most: dict[str, Counter[str]] = defaultdict(Counter)
    seen: dict[str, list[tuple[str, object]]] = defaultdict(list)  # by the source's type
    for example in material.examples:
        if example.intent is not None:
            most[example.intent] |= Counter(span.name for span in example.slots)
            for span in example.slots:
                theirs = material.type_of(example.intent, span.name)
                seen[theirs].append((example.text[span.start : span.end], span.value))
    for template in material.templates:
        most[template.intent] |= template.slot_counts

    ours = {name: name for name in types}
    intents = {}
    for intent, counts in most.items():
        slots = {}
        for slot, count in counts.items():
            theirs = material.type_of(intent, slot)
            if theirs not in ours:
                spec = _spec(theirs, seen[theirs], material, language)
                ours[theirs] = _type_name(theirs, spec)
                types.setdefault(ours[theirs], spec)
            slots[slot] = SlotSpec(ours[theirs], repeats=count > 1)
        intents[intent] = Intent(slots)
    return intents


def _spec(name: str, seen: list[tuple[str, object]], material: Material, language: str) -> TypeSpec:
    if name in material.types:
        return material.types[name]
    texts = list(dict.fromkeys(text for text, _ in seen))
    values = [value for _, value in seen if value is not None]
    if proposal := material.proposals.get(name):
        if not material.names.get(name) and _fits(proposal, texts, language):
            return proposal
        material.notes.append(
            f"The entity '{name}' became an open list: its "
            f"{'regex' if isinstance(proposal, PatternSpec) else 'built-in type'} "
            "does not cover its labelled texts, lookups and synonyms."
        )
    if values and not material.names.get(name):
        if all(isinstance(value, Decimal) for value in values):
            return BUILT_IN["percent" if _are_percentages(texts, language) else "number"]
        if all(isinstance(value, dict) and "currency" in value for value in values):
            return BUILT_IN["money"]
        if all(isinstance(value, str) and ISO_DURATION.fullmatch(value) for value in values):
            return BUILT_IN["duration"]
    return ListSpec({}, open=True)


def _are_percentages(texts: list[str], language: str) -> bool:
    number, percent = BUILT_IN["number"], BUILT_IN["percent"]
    return not _fits(number, texts, language) and _fits(percent, texts, language)


def _fits(spec: TypeSpec, texts: list[str], language: str) -> bool:
    """Whether a type reads the labelled texts. An entity 'number' may well hold phone numbers."""
    if spec == BUILT_IN["number"] and any(map(_LEADING_ZERO.match, texts)):
        return False
    value_type = build_types({"": spec}, language)[""]
    tried = texts[:_TEXTS_TRIED]
    resolved = sum(value_type.resolve(text, _ANY_TIME).value is not None for text in tried)
    return resolved >= len(tried) * (1 if isinstance(spec, PatternSpec) else _SHARE_RESOLVED)


def _type_name(theirs: str, spec: TypeSpec) -> str:
    """A built-in type has its own name, which no inferred one may hide."""
    for name, built_in in BUILT_IN.items():
        if spec == built_in:
            return name
    if theirs in BUILT_IN:
        return f"{theirs}_{'pattern' if isinstance(spec, PatternSpec) else 'list'}"
    return theirs
