"""Examples and their domain's lists and patterns as Rasa 3 NLU data."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from typing import Any

from msgspec.structs import replace

from sayso.domain.schema import Schema
from sayso.sources.markup import write_markup
from sayso.sources.yaml_output import Block, dump_yaml
from sayso.text.examples import Example, join_segments, split_segments
from sayso.values.specs import ListSpec, PatternSpec


def write_rasa(schema: Schema, examples: Iterable[Example]) -> tuple[str, list[Example]]:
    """The YAML text, and the examples that Rasa's markup cannot express."""
    entities: dict[tuple[str, str], str] = {}  # by intent and slot
    entity_types: dict[tuple[str, str], None] = {}
    for name, intent in schema.intents.items():
        for slot_name, slot in intent.slots.items():
            has_role = slot_name.startswith(f"{slot.type}.")
            entities[name, slot_name] = slot.type if has_role else slot_name
            entity_types[entities[name, slot_name], slot.type] = None

    lines: dict[str, list[str]] = defaultdict(list)
    left_out = []
    for example in examples:
        own = {span.name: entities[str(example.intent), span.name] for span in example.slots}
        if line := write_markup(_for_rasa(example, schema), own):
            lines[example.intent or "out_of_scope"].append(line)
        else:
            left_out.append(example)
    items = [_item("intent", name, texts) for name, texts in lines.items()]
    items += _synonyms(schema)
    for entity, type_name in entity_types:
        match schema.types[type_name]:
            case ListSpec(values=values) if values:
                names = (text for value, others in values.items() for text in (value, *others))
                items.append(_item("lookup", entity, names))
            case PatternSpec(pattern=pattern):
                items.append(_item("regex", entity, [pattern]))
    return dump_yaml({"version": "3.1", "nlu": items}), left_out


def _for_rasa(example: Example, schema: Schema) -> Example:
    """On one line, and with values only from lists: Rasa makes a global synonym of each."""
    segments = []
    for segment in split_segments(example):
        listed = segment.slot and isinstance(schema.spec_of(example.intent, segment.slot), ListSpec)
        value = segment.value if listed and segment.value != segment.text else None
        segments.append(replace(segment, text=_one_line(segment.text), value=value))
    text, spans = join_segments(segments)
    return Example(text, example.intent, spans)


def _synonyms(schema: Schema) -> Iterator[dict[str, Any]]:
    """Rasa has one table for all entities, so a name with a value in each of two lists has none."""
    names: dict[str, dict[str, None]] = defaultdict(dict)
    for spec in schema.types.values():
        if isinstance(spec, ListSpec):
            for value, others in spec.values.items():
                names[value] |= dict.fromkeys(others)
    owners = Counter(t for value in names for t in {n.lower() for n in (value, *names[value])})
    for value, texts in names.items():
        if sure := [text for text in texts if owners[text.lower()] == 1]:
            yield _item("synonym", value, sure)


def _item(kind: str, name: str, texts: Iterable[str]) -> dict[str, Any]:
    return {kind: name, "examples": Block("".join(f"- {_one_line(t).strip()}\n" for t in texts))}


def _one_line(text: str) -> str:
    return "".join(" " if character.isspace() else character for character in text)
