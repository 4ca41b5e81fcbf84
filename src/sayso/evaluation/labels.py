"""Whether a parsed value is the one that a label gives."""

import re
from datetime import date, datetime
from decimal import Decimal
from typing import Any

from msgspec.structs import asdict

from sayso.runtime.model import Model
from sayso.text.exact_json import from_json, to_json
from sayso.values.dates.shapes import Interval, Repeat
from sayso.values.money import Money
from sayso.values.specs import ListSpec, MoneySpec, NumberSpec

_PLAIN_NUMBER = re.compile(r"-?\d+(\.\d+)?")


def in_models_terms(label: Any, intent: str, slot: str, model: Model) -> Any:
    """A label may give any name of a listed value, and a number in quotes."""
    contract = model.schema.intents.get(intent)
    if not (contract and slot in contract.slots and isinstance(label, str | Decimal)):
        return label
    text = str(label)
    match model.schema.types[contract.slots[slot].type]:
        case NumberSpec() | MoneySpec() if _PLAIN_NUMBER.fullmatch(text):
            return Decimal(text)
        case ListSpec(values=values) if text not in values:
            resolution = model.resolve(intent, slot, text)
            return text if resolution.doubt else resolution.value
        case ListSpec():
            return text
    return label


def agrees(label: Any, value: Any) -> bool:
    """A plain number gives money's amount, and says nothing of its currency."""
    if isinstance(value, Money) and isinstance(label, int | Decimal):
        return value.amount == label
    if isinstance(value, date | Interval | Repeat):
        return _same_time(read_time(label), value)
    return bool(_as_json(label) == _as_json(value))


def read_time(label: Any) -> date | Interval | Repeat | None:
    """The value of a datetime slot from its JSON, or None if `label` is no such thing."""
    label = _as_json(label)
    try:
        match label:
            case {"rule": str(rule)} if label.keys() <= {"rule", "start"}:
                return Repeat(rule, _day_or_moment(label.get("start")))
            case dict() if label and label.keys() <= {"start", "end"}:
                return Interval(*(_day_or_moment(label.get(end)) for end in ("start", "end")))
            case str() if "FREQ=" in label.upper():
                return Repeat(label)
        return _day_or_moment(label)
    except TypeError, ValueError:
        return None


def _day_or_moment(text: Any) -> date | None:
    if text is None:
        return None
    return (datetime if ":" in text else date).fromisoformat(text)


def _same_time(wanted: Any, found: Any) -> bool:
    """A moment with no offset is compared by the clock. A day is never a moment."""
    if type(wanted) is not type(found):
        return False
    match found:
        case Repeat():
            same_start = wanted.start is None or _same_time(wanted.start, found.start)
            return same_start and _rule_parts(wanted.rule) == _rule_parts(found.rule)
        case Interval():
            ends = asdict(wanted).values(), asdict(found).values()
            return all(map(_same_time, *ends, strict=True))
        case datetime() if wanted.tzinfo is None:
            return bool(wanted == found.replace(tzinfo=None))
        case datetime():
            return bool(wanted.timestamp() == found.timestamp())  # == fails in a repeated hour
    return bool(wanted == found)


def _rule_parts(rule: str) -> dict[str, set[str]]:
    """RFC 5545 gives a rule's parts and lists no order, and INTERVAL a default."""
    parts = (part.partition("=") for part in rule.upper().removeprefix("RRULE:").split(";") if part)
    return {"INTERVAL": {"1"}} | {name: set(values.split(",")) for name, _, values in parts}


def _as_json(value: Any) -> Any:
    return from_json(to_json(value))
