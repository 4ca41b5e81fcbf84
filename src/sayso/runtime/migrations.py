"""Bringing the files of earlier releases up to today's format, as they are opened."""

from typing import Any

import msgspec

from sayso.decision.wording import HOME_CURRENCY
from sayso.domain.phrasebook import Phrasebook, phrasebook_for

# A stored graph is never rewritten, so format 1's inputs are fed under their old names.
INPUT_NAMES = {"pieces": "subwords", "marks": "features", "firsts": "word_starts"}


def migrated(parts: dict[str, bytes], version: int) -> dict[str, bytes]:
    """An archive's parts, with each manifest in today's format. A responder's is in a folder."""
    if version == 1:
        for name in [name for name in parts if name.endswith("manifest.json")]:
            try:
                parts[name] = msgspec.json.encode(_from_format_1(msgspec.json.decode(parts[name])))
            except (AttributeError, TypeError) as error:
                raise ValueError("not a manifest of format 1") from error
    return parts


def _from_format_1(manifest: dict[str, Any]) -> dict[str, Any]:
    if manifest["encoding"] == "pieces":
        manifest["encoding"] = "subwords"
    for spec in manifest["schema"]["types"].values():
        if spec["kind"] == "plain" and spec["name"] in ("money", "duration", "datetime"):
            spec["kind"] = spec.pop("name")
        if spec["kind"] == "duration":
            spec["codes"] = True  # every such network was trained on them
    book = manifest["phrasebook"] = phrasebook_for(manifest["schema"]["language"])
    manifest["wording"] = _wording_of(manifest.pop("habits"), manifest["schema"]["types"], book)
    return manifest


def _wording_of(habits: dict[str, Any], types: dict[str, Any], book: Phrasebook) -> dict[str, Any]:
    """Its habits hold all that parsing needs, but no sentence to prove a risky command with."""
    signs = dict.fromkeys(habits["priced"], (HOME_CURRENCY, *habits.get("currencies", ())))
    # Its dates did not include a word such as "until", so its network leaves that outside.
    own = {word for each in habits["intents"].values() for word in each.get("words", ())}
    outside = [word for word in own if ([word], "condition") in book.cues.get(word, ())]
    return habits | {
        "intents": {name: each | {"signs": signs} for name, each in habits["intents"].items()},
        "separators": {name: outside for name, spec in types.items() if spec["kind"] == "datetime"},
    }
