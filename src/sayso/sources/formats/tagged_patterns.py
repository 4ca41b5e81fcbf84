"""The `intents.json` of chatbot tutorials: each intent has a tag and patterns."""

from pathlib import Path
from typing import Any

import msgspec

from sayso.errors import Location, SourceError
from sayso.sources.material import Material, labelled


class _Intent(msgspec.Struct):
    tag: str
    patterns: list[str] = []


def tagged_intents(content: Any) -> list[Any]:
    """Empty if it is other JSON."""
    items = content.get("intents") if isinstance(content, dict) else content
    if not (isinstance(items, list) and items and isinstance(items[0], dict)):
        return []
    return items if items[0].keys() >= {"tag", "patterns"} else []


def read_tagged_patterns(items: list[Any], path: Path) -> Material:
    try:
        intents = msgspec.convert(items, list[_Intent])
    except msgspec.ValidationError as error:
        raise SourceError(
            f"{error}. Give each intent a 'tag' and a list of 'patterns'.", Location(path)
        ) from error
    material = Material()
    for intent in intents:
        lines = [(n, text) for n, text in enumerate(intent.patterns, 1) if text.strip()]
        if not lines:
            material.notes.append(f"{path}: the intent '{intent.tag}' has no patterns; left out.")
        for number, text in lines:
            origin = Location(f"{path}, intent {intent.tag}, pattern {number}")
            material.examples.append(labelled(text, intent.tag, (), origin))
    if others := sorted({key for item in items for key in item if item[key]} - {"tag", "patterns"}):
        material.notes.append(f"{path}: only tags and patterns are read, not: {', '.join(others)}.")
    return material
