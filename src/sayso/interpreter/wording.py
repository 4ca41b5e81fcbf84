"""Commands, values and questions in plain words."""

import re
from collections.abc import Mapping, Sequence
from datetime import date, datetime
from decimal import Decimal
from string import Formatter
from typing import Any

from sayso.domain.schema import Intent, Schema, spoken
from sayso.values.dates.shapes import Interval
from sayso.values.money import Money
from sayso.values.specs import PlainSpec, TypeSpec

_DATE_UNITS = {"Y": "year", "M": "month", "W": "week", "D": "day"}
_TIME_UNITS = {"H": "hour", "M": "minute", "S": "second"}


def sentence(text: str) -> str:
    """A clause with a capital and a full stop."""
    return text[:1].upper() + text[1:] + ("" if text.endswith((".", "?", "!", "。")) else ".")


def value_in_words(value: Any, spec: TypeSpec) -> str:
    kind = spec.name if isinstance(spec, PlainSpec) else None
    match value:
        case list():
            return " and ".join(value_in_words(item, spec) for item in value)
        case Decimal():
            return f"{value:f}{'%' if kind == 'percent' else ''}"
        case Money():
            return f"{value.amount:f} {value.currency or ''}".strip()
        case Interval():
            return f"{value_in_words(value.start, spec)} to {value_in_words(value.end, spec)}"
        case datetime():
            return f"{value:%Y-%m-%d %H:%M}{f':{value:%S}' if value.second else ''}"
        case date():
            return value.isoformat()
        case str() if kind == "duration":
            return _duration_in_words(value)
        case str() if kind == "text":
            return f'"{value}"'
    return str(value)


def _duration_in_words(iso: str) -> str:
    days, _, time = iso.partition("T")
    return " ".join(
        f"{count} {units[letter]}{'' if count == '1' else 's'}"
        for part, units in ((days, _DATE_UNITS), (time, _TIME_UNITS))
        for count, letter in re.findall(r"([\d.]+)([A-Z])", part)
    )


def read_back(schema: Schema, name: str, values: Mapping[str, Any]) -> str:
    """The command with every value that it has, whatever the author's sentence leaves out."""
    intent = schema.intents[name]
    shown = {
        slot: value_in_words(values[slot], schema.types[spec.type])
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
        or (slot == intent.slots[slot].type and types.count(slot) == 1)
        or spoken(name).endswith(f" {spoken(slot)}")
    ]
    return " ".join([spoken(name).capitalize(), *(shown[slot] for slot in bare)]), set(bare)


def question_for(intent: Intent, slot: str) -> str:
    return intent.ask.get(slot) or f"What is the {spoken(slot)}?"


def choice_between(options: Sequence[str]) -> str:
    if len(options) == 1:
        return f"Did you mean {options[0]}?"
    numbered = [f"({number}) {option}" for number, option in enumerate(options, 1)]
    return f"Did you mean {', '.join(numbered[:-1])} or {numbered[-1]}?"


def not_done(descriptions: Sequence[str]) -> str:
    return f"Not done: {'; '.join(descriptions)}."
