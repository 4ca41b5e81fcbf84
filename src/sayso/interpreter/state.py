"""What a conversation remembers between steps.

It holds only what was typed or a fallback gave, and when. Values are read again at each step, so
they stay exact through JSON, whatever their type, and no edit can slip one past its checks.
"""

import json
from datetime import datetime
from hashlib import blake2b
from typing import Annotated, Any

import msgspec
from msgspec import Meta, Struct

from sayso.decision.doubts import Code
from sayso.text.words import MAX_TEXT_LENGTH

MAX_ANSWERS = 100
Text = Annotated[str, Meta(max_length=MAX_TEXT_LENGTH)]
Instant = Annotated[int, Meta(ge=0, le=10**14)]  # milliseconds since 1970


class SlotAnswer(Struct, frozen=True, omit_defaults=True):
    slot: str
    nth: int  # which of a repeating slot's values it is
    text: Text
    at: Instant
    choice: Annotated[int, Meta(ge=0)] | None = None  # which of the text's readings was picked
    is_json: bool = False  # `text` is a tool call's argument


class Pending(Struct, frozen=True, omit_defaults=True):
    """A command that has not run yet."""

    id: str
    text: Text
    at: Instant
    doubts: tuple[Code, ...] = ()  # those that a parse of `text` alone would not show
    answers: Annotated[tuple[SlotAnswer, ...], Meta(max_length=MAX_ANSWERS)] = ()
    dropped: tuple[str, ...] = ()  # slots whose values in `text` were corrected
    intent: str | None = None  # the one that the person chose, if they were asked
    typed: Text | None = None  # what the person typed, where that is not `text`
    is_call: bool = False  # a fallback read `text`: `intent` and `answers` are all there is


class State(Struct, frozen=True, omit_defaults=True):
    commands: Annotated[tuple[Pending, ...], Meta(min_length=1, max_length=20)]
    asked: Instant  # when the question was put
    check: str  # a digest of the rest, and of what the commands meant then
    offers: Annotated[tuple[Pending, ...], Meta(max_length=5)] = ()  # to choose one command from


class Context(Struct, frozen=True):
    """The command that ran last."""

    command: Pending
    at: Instant
    check: str


def instant(now: datetime) -> int:
    return int(now.timestamp() * 1000)


def moment(at: int, now: datetime) -> datetime:
    """An earlier instant, in the zone of `now`."""
    return datetime.fromtimestamp(at / 1000, now.tzinfo)


def digest(*parts: object) -> str:
    return blake2b(json.dumps(msgspec.to_builtins(parts)).encode(), digest_size=16).hexdigest()


def as_json(record: State | Context) -> dict[str, Any]:
    plain: dict[str, Any] = json.loads(json.dumps(msgspec.to_builtins(record)))
    return plain
