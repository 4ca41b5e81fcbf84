"""Snips NLU with its default English configuration."""

from __future__ import annotations

import os
from pathlib import Path

import common
from common import Parser, Prediction, Row, Types

BUILT_IN = {"number": "snips/number", "money": "snips/amountOfMoney", "datetime": "snips/datetime"}


def entity_of(slot: str, types: Types) -> tuple[str, dict]:
    """A built-in entity, or the slot's own extensible one."""
    kind = types.get(slot, {})
    if isinstance(kind, str):
        return BUILT_IN[kind], {}
    return slot, {
        "data": [{"value": value, "synonyms": names} for value, names in kind.items()],
        "use_synonyms": True,
        "automatically_extensible": True,
        "matching_strictness": 1.0,
    }


def train(rows: list[Row], types: Types, folder: Path) -> None:
    from snips_nlu import SnipsNLUEngine, load_resources
    from snips_nlu.default_configs import CONFIG_EN

    intents, entities = {}, {}
    for row in rows:
        text, at, chunks = row["text"], 0, []
        for name, start, end in common.spans(row):
            entity, entities[entity] = entity_of(name, types)
            slot = {"text": text[start:end], "entity": entity, "slot_name": name}
            chunks += [{"text": text[at:start]}, slot]
            at = end
        chunks.append({"text": text[at:]})
        utterances = intents.setdefault(row["intent"], {"utterances": []})["utterances"]
        utterances.append({"data": [chunk for chunk in chunks if chunk["text"]]})
    resources = load_resources(os.environ["SNIPS_RESOURCES"])
    engine = SnipsNLUEngine(config=CONFIG_EN, resources=resources, random_state=42)
    engine.fit({"language": "en", "intents": intents, "entities": entities})
    engine.persist(folder / "engine")


def load(folder: Path) -> Parser:
    from snips_nlu import SnipsNLUEngine

    engine = SnipsNLUEngine.from_path(folder / "engine")

    def parse(text: str) -> Prediction:
        found = engine.parse(text)
        slots = [(s["slotName"], s["range"]["start"], s["range"]["end"]) for s in found["slots"]]
        return found["intent"]["intentName"], slots

    return parse


if __name__ == "__main__":
    common.main(train, load)
