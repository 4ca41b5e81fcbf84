"""Labelled text."""

from collections.abc import Iterable
from contextlib import suppress
from datetime import datetime
from typing import Any

from msgspec import Struct

from sayso.errors import Location, SourceError


class Span(Struct, frozen=True, omit_defaults=True):
    """A slot's place in a text, in code points, `end` exclusive. `value` is None if unlabelled."""

    name: str
    start: int
    end: int
    value: Any = None


class Unplaced(Struct, frozen=True):
    """A slot's value with no place in the text. It can be tested on, but not learned from."""

    name: str
    value: Any


class Example(Struct, frozen=True):
    """A text with its intent (None: nothing may be done) and its spans in order."""

    text: str
    intent: str | None
    slots: tuple[Span, ...] = ()
    kind: str | None = None  # what the line probes; scores are also given by kind
    origin: Location | None = None  # the line or template that it came from
    now: datetime | None = None  # what its dates are relative to
    unplaced: tuple[Unplaced, ...] = ()


class Segment(Struct, frozen=True):
    """A stretch of text that is either one slot or none. Editing segments keeps spans right."""

    text: str
    slot: str | None = None
    value: Any = None


def read_now(text: str, origin: Location | None = None) -> datetime:
    """A reference time, far enough from the calendar's ends to count from."""
    with suppress(ValueError):
        if 1900 <= (now := datetime.fromisoformat(text)).year < 3000:
            return now
    raise SourceError(
        f"'now' is '{text}'. Give a time such as 2026-03-31T09:30+02:00, from 1900 to 2999.", origin
    )


def require_offsets(example: Example) -> None:
    if example.unplaced:
        raise SourceError(
            f"the slot '{example.unplaced[0].name}' has no offsets, so this line can be tested on "
            "but not trained on. Add 'start' and 'end', or keep the line for `sayso evaluate`.",
            example.origin,
        )


def split_segments(example: Example) -> list[Segment]:
    """Plain text and slots in turn. The first and last segments are plain, and may be empty."""
    require_offsets(example)
    segments, position = [], 0
    for span in example.slots:
        segments.append(Segment(example.text[position : span.start]))
        segments.append(Segment(example.text[span.start : span.end], span.name, span.value))
        position = span.end
    return [*segments, Segment(example.text[position:])]


def join_segments(segments: Iterable[Segment]) -> tuple[str, tuple[Span, ...]]:
    """The text that the segments make, and the spans of those that are slots."""
    text, spans = "", []
    for segment in segments:
        if segment.slot is not None:
            spans.append(
                Span(segment.slot, len(text), len(text) + len(segment.text), segment.value)
            )
        text += segment.text
    return text, tuple(spans)
