"""Rasa's default NLU pipeline (DIET, 100 epochs), with a fixed seed. Its fallback is no intent."""

from __future__ import annotations

import json
from pathlib import Path

import common
from common import Parser, Prediction, Row, Types

SOLE_INTENT = "sole-intent.txt"  # DIET cannot classify one intent, so it then learns entities alone


def training_data(rows: list[Row], types: Types) -> dict:
    examples = [
        {
            "text": row["text"],
            "intent": row["intent"],
            "entities": [
                {"entity": name, "start": start, "end": end, "value": row["text"][start:end]}
                for name, start, end in common.spans(row)
            ],
        }
        for row in rows
    ]
    lookups = [
        {"name": slot, "elements": [name for value in kind for name in (value, *kind[value])]}
        for slot, kind in types.items()
        if isinstance(kind, dict)
    ]
    has_numbers = any(kind in ("number", "money") for kind in types.values())
    regexes = [{"name": "number", "pattern": r"\d+(?:[.,]\d+)*"}] if has_numbers else []
    return {"common_examples": examples, "lookup_tables": lookups, "regex_features": regexes}


def train(rows: list[Row], types: Types, folder: Path) -> None:
    import rasa
    from rasa.model_training import train_nlu
    from rasa.shared.utils.io import read_yaml_file, write_yaml

    defaults = Path(rasa.__file__).parent / "engine/recipes/config_files/default_config.yml"
    config = read_yaml_file(defaults)
    del config["policies"]
    config["assistant_id"] = "peer"
    diet = next(step for step in config["pipeline"] if step["name"] == "DIETClassifier")
    diet["random_seed"] = 42
    if len({row["intent"] for row in rows}) == 1:
        diet["intent_classification"] = False
        config["pipeline"] = [s for s in config["pipeline"] if s["name"] != "FallbackClassifier"]
        (folder / SOLE_INTENT).write_text(rows[0]["intent"], "utf-8")
    write_yaml(config, "config.yml")  # the working folder is fresh, so Rasa's cache is empty
    Path("nlu.json").write_text(json.dumps({"rasa_nlu_data": training_data(rows, types)}))
    if not train_nlu("config.yml", "nlu.json", str(folder), fixed_model_name="nlu"):
        raise SystemExit("Rasa trained no model")


def load(folder: Path) -> Parser:
    import asyncio

    from rasa.core.agent import Agent
    from rasa.utils.log_utils import configure_structlog

    configure_structlog(30)  # otherwise every parse prints a debug line
    agent, loop = Agent.load(str(folder / "nlu.tar.gz")), asyncio.new_event_loop()
    sole = (folder / SOLE_INTENT).exists() and (folder / SOLE_INTENT).read_text("utf-8")

    def parse(text: str) -> Prediction:
        found = loop.run_until_complete(agent.parse_message(text))
        intent = sole or found["intent"]["name"]
        slots = [(each["entity"], each["start"], each["end"]) for each in found["entities"]]
        return None if intent == "nlu_fallback" else intent, slots

    return parse


if __name__ == "__main__":
    common.main(train, load)
