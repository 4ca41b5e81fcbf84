"""JSON Lines of labelled text, both ways."""

from pathlib import Path
from typing import Annotated, Any

import msgspec

from sayso.errors import Location, SourceError
from sayso.sources.json_values import EXAMPLE_SHAPE, decode_json, encode_json, exact
from sayso.sources.material import Material, labelled
from sayso.sources.reading import numbered_lines, read_text
from sayso.text.examples import Example, Span

_OTHER_KEYS = {"label": "intent", "entities": "slots", "entity": "name"}

_Offset = Annotated[float, msgspec.Meta(multiple_of=1)]  # pandas writes 4 as 4.0


class _Slot(msgspec.Struct):
    name: str
    start: _Offset
    end: _Offset
    value: Any = None
    text: str | None = None


class _Line(msgspec.Struct):
    text: str
    intent: str | int | None
    slots: list[dict[str, Any]] | None = None
    kind: str | None = None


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
    spans = [Span(s.name, int(s.start), int(s.end), exact(s.value)) for s in slots]
    for slot, span in zip(slots, spans, strict=True):
        if slot.text not in (None, covered := line.text[span.start : span.end]):
            raise SourceError(
                f"the slot '{slot.name}' says '{slot.text}', but its offsets cover '{covered}'. "
                "Offsets count code points from 0.",
                origin,
            )
    intent = None if line.intent is None else str(line.intent)
    return labelled(line.text, intent, spans, origin, line.kind)


def json_line(example: Example) -> str:
    record = {"text": example.text, "intent": example.intent, "slots": example.slots}
    if example.kind:
        record["kind"] = example.kind
    return encode_json(record)


def _usual_keys(record: Any) -> Any:
    if not isinstance(record, dict):
        return record
    record = {key.strip().lower(): value for key, value in record.items()}
    return {usual: record[key] for key, usual in _OTHER_KEYS.items() if key in record} | record
