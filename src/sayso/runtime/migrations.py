"""Bringing the files of earlier releases up to today's format, as they are opened."""

from typing import Any

import msgspec

from sayso.decision.wording import HOME_CURRENCY
from sayso.domain.phrasebook import phrasebook_for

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
    manifest["wording"] = _wording_of(manifest.pop("habits"))
    manifest["phrasebook"] = phrasebook_for(manifest["schema"]["language"])
    return manifest


def _wording_of(habits: dict[str, Any]) -> dict[str, Any]:
    """Its habits hold all that parsing needs, but no sentence to prove a risky command with."""
    currencies = [HOME_CURRENCY, *habits.get("currencies", ())]
    signs = dict.fromkeys(habits["priced"], currencies)
    return habits | {
        "intents": {name: own | {"signs": signs} for name, own in habits["intents"].items()}
    }
