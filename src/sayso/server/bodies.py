"""The JSON of requests and responses. The OpenAPI document is made from these types."""

from datetime import datetime
from typing import Annotated, Any

from msgspec import Meta, Struct

from sayso.interpreter.reply import Command, Status
from sayso.runtime.parse import Decision, Slot
from sayso.text.words import MAX_TEXT_LENGTH

MAX_BATCH = 1000

Text = Annotated[str, Meta(max_length=MAX_TEXT_LENGTH)]
Zone = Annotated[
    str | None, Meta(description="An IANA name such as Europe/Oslo. Default: the server's zone.")
]


class Options(Struct, kw_only=True, forbid_unknown_fields=True):
    intents: Annotated[frozenset[str] | None, Meta(description="Consider only these.")] = None
    now: Annotated[datetime | None, Meta(description="What dates are relative to.")] = None
    timezone: Zone = None


class ParseRequest(Options):
    text: Text


class BatchRequest(Options):
    texts: Annotated[list[Text], Meta(max_length=MAX_BATCH)]


class StepRequest(Struct, forbid_unknown_fields=True):
    text: Text
    state: Annotated[dict[str, Any] | None, Meta(description="From the last reply.")] = None
    request_id: Annotated[
        Text | None, Meta(description="Repeat it in a retry, to get the same command IDs.")
    ] = None
    timezone: Zone = None


class Parse(Struct):
    """A command, and whether to act on it."""

    text: str
    intent: str | None
    confidence: float
    decision: Decision
    reasons: list[str]
    missing: list[str]
    slots: list[Slot]
    parent: Annotated[str, Meta(description="Only for an intent named PARENT:child.")] = ""


class Batch(Struct):
    parses: list[Parse]


class Step(Struct):
    """Run `commands` in order whatever the status, show `message`, and send `state` back."""

    status: Status
    message: str
    state: dict[str, Any] | None
    commands: tuple[Command, ...]
    options: tuple[str, ...]
    parses: list[Parse]


class IntentSummary(Struct):
    slots: Annotated[dict[str, str], Meta(description="Each slot's type; [type] if it repeats.")]
    required: tuple[str, ...]
    risky: bool


class ModelSummary(Struct):
    arch: str
    language: str
    intents: dict[str, IntentSummary]
    lists: Annotated[dict[str, list[str]], Meta(description="The first values of each list.")]


class Health(Struct):
    status: str = "ok"


class Error(Struct):
    detail: str
