"""JSON Lines of labelled text, both ways."""

from pathlib import Path
from typing import Annotated, Any

import msgspec
from msgspec.structs import replace

from sayso.errors import Location, SourceError
from sayso.sources.json_values import EXAMPLE_SHAPE, decode_json, encode_json, exact
from sayso.sources.material import Material, labelled
from sayso.sources.reading import numbered_lines, read_text
from sayso.text.examples import Example, Span, Unplaced, read_now

_OTHER_KEYS = {"label": "intent", "entities": "slots", "entity": "name"}

_Offset = Annotated[float, msgspec.Meta(multiple_of=1)]  # pandas writes 4 as 4.0


class _Slot(msgspec.Struct):
    name: str
    start: _Offset | None = None
    end: _Offset | None = None
    value: Any = None
    text: str | None = None


class _Line(msgspec.Struct):
    text: str
    intent: str | int | None
    slots: list[dict[str, Any]] | None = None
    kind: str | None = None
    now: str | None = None


def read_json_lines(path: Path) -> Material:
    lines = ((line, at) for line, at in numbered_lines(read_text(path), path) if line.strip())
    return Material([example_from_record(decode_json(line, at), at) for line, at in lines])


def example_from_record(record: Any, origin: Location) -> Example:
    try:
        line = msgspec.convert(_usual_keys(record), _Line)
        slots = [
            msgspec.convert(_usual_keys(slot), _Slot, strict=False) for slot in line.slots or ()
        ]
    except msgspec.ValidationError as error:
        raise SourceError(f"{error}. An example is {EXAMPLE_SHAPE}", origin) from error
    labels = [_label(slot, line.text, origin) for slot in slots]
    intent = None if line.intent is None else str(line.intent)
    spans = (label for label in labels if isinstance(label, Span))
    example = labelled(line.text, intent, spans, origin, line.kind)
    unplaced = tuple(label for label in labels if example.intent and isinstance(label, Unplaced))
    now = read_now(line.now, origin) if line.now else None
    return replace(example, now=now, unplaced=unplaced)


def _label(slot: _Slot, text: str, origin: Location) -> Span | Unplaced:
    if slot.start is None and slot.end is None and slot.value is not None:
        return Unplaced(slot.name.strip(), exact(slot.value))
    if slot.start is None or slot.end is None:
        raise SourceError(
            f"the slot '{slot.name}' needs both 'start' and 'end'. "
            "A test line may give a 'value' and neither.",
            origin,
        )
    span = Span(slot.name, int(slot.start), int(slot.end), exact(slot.value))
    if slot.text not in (None, covered := text[span.start : span.end]):
        raise SourceError(
            f"the slot '{slot.name}' says '{slot.text}', but its offsets cover '{covered}'. "
            "Offsets count code points from 0.",
            origin,
        )
    return span


def json_line(example: Example) -> str:
    slots = [*example.slots, *example.unplaced]
    record = {"text": example.text, "intent": example.intent, "slots": slots}
    if example.kind:
        record["kind"] = example.kind
    if example.now:
        record["now"] = example.now.isoformat()
    return encode_json(record)


def _usual_keys(record: Any) -> Any:
    if not isinstance(record, dict):
        return record
    record = {key.strip().lower(): value for key, value in record.items()}
    return {usual: record[key] for key, usual in _OTHER_KEYS.items() if key in record} | record
