"""Commands, values and questions in plain words."""

from collections.abc import Mapping, Sequence
from string import Formatter
from typing import Any

from sayso.domain.schema import Intent, spoken
from sayso.languages import Language
from sayso.runtime.parser import Parser
from sayso.values.specs import BUILT_IN


def say(language: Language, key: str, **fields: object) -> str:
    return language.say("dialogue", key, **fields)


def value_in_words(parser: Parser, kind: str, value: Any) -> str:
    if isinstance(value, list):
        return say(parser.language, "and").join(
            value_in_words(parser, kind, item) for item in value
        )
    if parser.manifest.schema.types[kind] == BUILT_IN["text"]:
        return f'"{value}"'
    return parser.preprocessor.describe(kind, value)


def read_back(parser: Parser, name: str, values: Mapping[str, Any]) -> str:
    """The command with every value that it has, whatever the author's sentence leaves out."""
    intent = parser.manifest.schema.intents[name]
    shown = {
        slot: value_in_words(parser, spec.type, values[slot])
        for slot, spec in intent.slots.items()
        if slot in values
    }
    opening = _authors_sentence(intent, shown) or _default_sentence(name, intent, shown)
    text, used = opening
    rest = [f"{spoken(slot)} {value}" for slot, value in shown.items() if slot not in used]
    if not rest:
        return text
    return f"{text}{', ' if used else ': '}{', '.join(rest)}"


def _authors_sentence(intent: Intent, shown: Mapping[str, str]) -> tuple[str, set[str]] | None:
    """The `confirm` sentence and the slots it shows, unless it needs one that was not given."""
    if not intent.confirm:
        return None
    parts = list(Formatter().parse(intent.confirm.rstrip(" .?。？")))
    used = {field for _, field, _, _ in parts if field}
    if not used <= shown.keys():
        return None
    return "".join(words + (shown[field] if field else "") for words, field, _, _ in parts), used


def _default_sentence(name: str, intent: Intent, shown: Mapping[str, str]) -> tuple[str, set[str]]:
    """Values go without their slot's name where none can pass for another: "Buy 5 TSLA"."""
    required = [intent.slots[slot].type for slot in intent.required]
    types = [spec.type for spec in intent.slots.values()]
    bare = [
        slot
        for slot in shown
        if (slot in intent.required and len(set(required)) == len(required))
        or (
            slot == intent.slots[slot].type and types.count(slot) == 1 and shown[slot][:1].isalpha()
        )
        or spoken(name).endswith(f" {spoken(slot)}")
    ]
    if sum(shown[slot][:1].isdigit() for slot in bare) > 1:  # two numbers would run together
        bare = [slot for slot in bare if not shown[slot][:1].isdigit()]
    return " ".join([spoken(name).capitalize(), *(shown[slot] for slot in bare)]), set(bare)


def numbered(options: Sequence[str], language: Language) -> str:
    *rest, last = (f"({number}) {option}" for number, option in enumerate(options, 1))
    return say(language, "or").join(filter(None, [", ".join(rest), last]))


def not_done(descriptions: Sequence[str], language: Language) -> str:
    return say(language, "not_done", commands="; ".join(descriptions))
