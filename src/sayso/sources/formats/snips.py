"""Snips NLU datasets, in JSON and in YAML."""

import re
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import msgspec

from sayso.domain.templates import Grammar, escape
from sayso.errors import Location, SourceError
from sayso.sources.material import Material, Name, labelled
from sayso.sources.yaml_nodes import Node
from sayso.text.examples import Segment, join_segments
from sayso.values.specs import BUILT_IN, ListSpec

_BUILT_IN_NAMES = {
    "snips/amountOfMoney": "money",
    "snips/duration": "duration",
    "snips/number": "number",
    "snips/ordinal": "ordinal",
    "snips/percentage": "percent",
    **{f"snips/{n}": "datetime" for n in ("date", "datePeriod", "datetime", "time", "timePeriod")},
}
_SLOT = re.compile(r"\[(?P<slot>[^][:]+)(?::(?P<entity>[^][]+))?\](?:\((?P<text>[^)\[]*)\))?")


class _Chunk(msgspec.Struct):
    text: str
    entity: str | None = None
    slot_name: str | None = None


class _Utterance(msgspec.Struct):
    data: list[_Chunk]


class _Intent(msgspec.Struct):
    utterances: list[_Utterance]


class _Value(msgspec.Struct):
    value: str | int
    synonyms: list[str | int] = []


class _Entity(msgspec.Struct):
    data: list[_Value] = []
    use_synonyms: bool = True
    automatically_extensible: bool = True
    matching_strictness: float = 1.0


class _Dataset(msgspec.Struct):
    intents: dict[str, _Intent]
    entities: dict[str, _Entity] = {}
    language: str | None = None


def read_snips_json(content: Any, path: Path) -> Material:
    try:
        dataset = msgspec.convert(content, _Dataset)
    except msgspec.ValidationError as error:
        raise SourceError(f"this is not a Snips dataset: {error}.", Location(path)) from error
    material = Material(data_language=dataset.language)
    for name, entity in dataset.entities.items():
        _add_entity(material, name, entity, Location(f"{path}, entity {name}"))
    for name, intent in dataset.intents.items():
        if not intent.utterances:
            material.notes.append(f"{path}: the intent '{name}' has no utterances; left out.")
        for number, utterance in enumerate(intent.utterances, 1):
            origin = Location(f"{path}, intent {name}, utterance {number}")
            for chunk in utterance.data:
                if chunk.slot_name:
                    _set_type(material, name, chunk.slot_name, chunk.entity or chunk.slot_name)
            text, spans = join_segments(
                Segment(c.text, c.slot_name or None) for c in utterance.data
            )
            material.examples.append(labelled(text, name, spans, origin))
    return material


def read_snips_yaml(documents: Iterable[Node]) -> Material:
    material = Material()
    for document in documents:
        name = document.get("name").text("'name'")
        match document.get("type").text("'type'"):
            case "entity":
                _add_entity(material, name, _yaml_entity(document), document.where)
            case "intent":
                _read_yaml_intent(material, name, document)
            case _:
                raise document.error("'type' must be 'intent' or 'entity'.")
    return material


def _yaml_entity(document: Node) -> _Entity:
    values = []
    for item in document.get("values").items("'values'"):
        if names := [name.text("a value") for name in item.items("a value and its synonyms")]:
            values.append(_Value(names[0], list(names[1:])))
    return _Entity(
        values,
        document.get("use_synonyms").flag("'use_synonyms'", True),
        document.get("automatically_extensible").flag("'automatically_extensible'", True),
        float(document.get("matching_strictness").number("'matching_strictness'") or 1),
    )


def _read_yaml_intent(material: Material, intent: str, document: Node) -> None:
    for slot in document.get("slots").items("'slots'"):
        name, entity = (slot.get(key).text(f"a slot's '{key}'") for key in ("name", "entity"))
        _set_type(material, intent, name, entity)
    utterances = document.get("utterances").items("'utterances'")
    if not utterances:
        material.notes.append(f"{document.where}: '{intent}' has no utterances; left out.")
    for item in utterances:
        line, segments, position = item.text("an utterance"), [], 0
        for match in _SLOT.finditer(line):
            name = match["slot"].strip()
            segments += [
                Segment(line[position : match.start()]),
                Segment(match["text"] or "", name),
            ]
            position = match.end()
            if match["entity"]:
                _set_type(material, intent, name, match["entity"].strip())
        segments.append(Segment(line[position:]))
        if all(segment.text.strip() for segment in segments if segment.slot is not None):
            text, spans = join_segments(segments)
            material.examples.append(labelled(text, intent, spans, item.where))
        else:  # a slot without text is to be filled, as in a template
            text = "".join(f"{{{p.slot}}}" if p.slot else escape(p.text) for p in segments)
            material.templates.append(Grammar().template(text, intent, item.where))


def _set_type(material: Material, intent: str, slot: str, entity: str) -> None:
    material.slot_types[intent, slot] = entity
    if entity in _BUILT_IN_NAMES:
        material.types[entity] = BUILT_IN[_BUILT_IN_NAMES[entity]]
    elif entity.startswith("snips/") and entity not in material.types:
        material.types[entity] = ListSpec({}, open=True)
        material.notes.append(
            f"There is no built-in type for {entity}. It became an open list of the texts seen."
        )


def _add_entity(material: Material, name: str, entity: _Entity, origin: Location) -> None:
    if not name.startswith("snips/"):
        material.types[name] = ListSpec({}, open=entity.automatically_extensible)
    names = material.names.setdefault(name, [])
    for entry in entity.data:
        if value := str(entry.value).strip():
            names.append(Name(value, value, origin))
            for text in filter(None, (str(synonym).strip() for synonym in entry.synonyms)):
                names.append(Name(value if entity.use_synonyms else None, text, origin))
    if entity.matching_strictness != 1:
        material.notes.append(f"{origin}: 'matching_strictness' of '{name}' was left out.")
