"""The JSON of requests and responses. The OpenAPI document is made from these types alone."""

from datetime import datetime
from typing import Annotated, Any
from zoneinfo import available_timezones

from msgspec import Meta, Struct

from sayso.decision.doubts import Code
from sayso.interpreter.reply import Status
from sayso.runtime import parse
from sayso.runtime.request_lists import MAX_NAMES
from sayso.text.words import MAX_TEXT_LENGTH

MAX_BATCH = 1000
LIST_PAGE = 100
_ORDER = "order 5 apples"
_ID = "b14fd3ef31a156a3833e409a96d9a011"


def about(description: str, *examples: Any) -> Meta:
    """A field that holds other structs needs no example: it gets theirs."""
    return Meta(description=description, examples=list(examples) or None)


Text = Annotated[str, Meta(max_length=MAX_TEXT_LENGTH)]
Typed = Annotated[Text, about(f"What was typed: up to {MAX_TEXT_LENGTH:,} characters.", _ORDER)]
_ZoneName = Annotated[str, Meta(extra_json_schema={"enum": sorted(available_timezones())})]
_Moment = Annotated[
    datetime, Meta(extra_json_schema={"format": "date-time", "pattern": "^(19|[2-8])"})
]
_Whole = Annotated[float, Meta(multiple_of=1)]  # JSON Schema's integers include 5.0
Zone = Annotated[
    _ZoneName | None, about("An IANA time zone, for dates. Default: the server's.", "Europe/Oslo")
]
Start = Annotated[int, about("Where it starts in the text, in code points from 0.", 6)]
End = Annotated[int, about("The first code point after it.", 11)]
Decision = Annotated[
    parse.Decision,
    about("`act`: run it. `confirm`: ask the person first. `reject`: do nothing.", "confirm"),
]
Reasons = Annotated[
    tuple[str, ...],
    about("Each doubt, in words for people.", ["The quantity is missing."]),
]


class Labelled(Struct, forbid_unknown_fields=True):
    label: Annotated[str, about("How the value is read back. It is a name too.", "Maria Lopez")]
    names: Annotated[list[str], about("What else people may type for it.", ["maria"])] = []


Lists = Annotated[
    dict[str, dict[str, list[str] | Labelled]] | None,
    about(
        "Lists of `/model` to replace for this request alone: each value with its names. "
        f"Up to {MAX_NAMES:,} names in all.",
        None,
    ),
]


class Options(Struct, kw_only=True, forbid_unknown_fields=True):
    intents: Annotated[
        list[str] | None,
        about("Consider only these intents of `/model`. Default: all.", ["order", "cancel"]),
    ] = None
    now: Annotated[
        _Moment | None,
        about(
            "What dates are relative to: an RFC 3339 date and time, from 1900 to 8999. "
            "Without an offset it is in `timezone`. Default: the present.",
            "2027-03-10T14:30:00+01:00",
        ),
    ] = None
    timezone: Zone = None
    values: Lists = None


class ParseRequest(Options):
    text: Typed


class BatchRequest(Options):
    texts: Annotated[
        list[Text],
        Meta(max_length=MAX_BATCH),
        about(f"Up to {MAX_BATCH:,} texts, each read as one command.", [_ORDER, "price of pears"]),
    ]


class StepRequest(Struct, forbid_unknown_fields=True):
    text: Typed
    state: Annotated[
        dict[str, Any] | None, about("The last reply's `state`, unchanged. Null at first.", None)
    ] = None
    context: Annotated[
        dict[str, Any] | None, about("The last reply's `context`, for follow-ups.", None)
    ] = None
    request_id: Annotated[
        Text | None, about("Repeat it in a retry, to get the same command IDs.", "message-17")
    ] = None
    timezone: Zone = None
    values: Lists = None


class ListRequest(Struct, forbid_unknown_fields=True):
    name: Annotated[Text, about("One of the `lists` of `/model`.", "fruit")]
    search: Annotated[Text, about("Only values with a name that contains this.", "tes")] = ""
    offset: Annotated[_Whole, Meta(ge=0), about("How many values to skip.", 0)] = 0


class Slot(Struct):
    """A value found in the text."""

    name: Annotated[str, about("The slot's name.", "fruit")]
    start: Start
    end: End
    text: Annotated[str, about("The value as it was typed.", "apples")]
    value: Annotated[
        Any,
        about(
            "Null if unresolved. A number, percent or ordinal is a number with all its digits. "
            "A list's value, pattern or text is a string. A date, time or duration is in ISO 8601. "
            "Money is `{amount, currency}`. A span of time is `{start, end}`, with null for an "
            "open end. A time that repeats is `{rule, start}`, with an RFC 5545 RRULE.",
            "APPLE",
        ),
    ]
    alternatives: Annotated[list[Any], about("Its readings, if it is ambiguous.", [])] = []


class Doubt(Struct):
    """A reason not to act."""

    code: Annotated[
        Code, about("Its kind. Programs read this, and people read `reasons`.", "missing")
    ]
    start: Annotated[int | None, about("Where its words start. Null if it is about none.", None)]
    end: Annotated[int | None, about("The first code point after them, or null.", None)]
    slot: Annotated[str | None, about("The slot that it is about, if any.", "quantity")]


class Parse(Struct):
    """A command, and whether to act on it."""

    text: Typed
    intent: Annotated[str | None, about("Null if the text is rejected.", "order")]
    confidence: Annotated[
        float, about("The probability that the intent and every slot are right.", 0.97)
    ]
    decision: Decision
    reasons: Reasons
    doubts: Annotated[list[Doubt], about("Why not to act: one for each of `reasons`, in order.")]
    missing: Annotated[list[str], about("Required slots that were not given.", ["quantity"])]
    slots: Annotated[list[Slot], about("The values found, in the text's order.")]
    parent: Annotated[str, about("Only for an intent named `PARENT:child`.", "trade")] = ""


class Batch(Struct):
    parses: Annotated[list[Parse], about("One for each text or part, in order.")]


class Command(Struct):
    """A command that is complete, and confirmed if it needed to be."""

    id: Annotated[str, about("The same when a request is repeated. Run each ID once.", _ID)]
    intent: Annotated[str, about("What to do.", "order")]
    values: Annotated[
        dict[str, Any],
        about("Each slot given. One that repeats is a list.", {"quantity": 5, "fruit": "APPLE"}),
    ]
    text: Typed
    description: Annotated[str, about("The command in plain words.", "Order 5 APPLE")]


class Step(Struct):
    """Run `commands` in order whatever the status, show `message`, and send `state` back."""

    status: Annotated[Status, about("`ask` and `confirm` wait for an answer.", "done")]
    message: Annotated[str, about("Plain text for the person.", "Order 5 APPLE.")]
    state: Annotated[
        dict[str, Any] | None, about("For the next step. Null if no question is open.", None)
    ]
    context: Annotated[
        dict[str, Any] | None, about("For the next step: the command that ran last, or null.", None)
    ]
    commands: Annotated[list[Command], about("Those that are ready to run.")]
    options: Annotated[list[str], about("Answers to offer as buttons.", ["yes", "no"])]
    parses: Annotated[list[Parse], about("The text's parts. Empty if it was an answer.")]


class IntentSummary(Struct):
    description: Annotated[str | None, about("What it does, if the domain says.", "Buy shares.")]
    examples: Annotated[
        tuple[str, ...], about("A few commands. Empty for a model file of format 1.", [_ORDER])
    ]
    slots: Annotated[
        dict[str, str],
        about("Each slot's type; `[type]` if it repeats.", {"quantity": "number"}),
    ]
    required: Annotated[tuple[str, ...], about("The slots that must be given.", ["quantity"])]
    risky: Annotated[bool, about("Whether acting on it takes stricter checks.", True)]


class Thresholds(Struct):
    act: Annotated[float, about("A less confident parse is confirmed first.", 0.77)]
    risky: Annotated[float, about("The same, for a risky intent.", 0.8)]
    reject: Annotated[float, about("A text less likely to be a command is rejected.", 0.5)]


class ModelSummary(Struct):
    arch: Annotated[str, about("The network's architecture.", "transformer")]
    language: Annotated[str, about("The code of the domain's language.", "en")]
    max_text_length: Annotated[int, about("The most characters in a text.", MAX_TEXT_LENGTH)]
    thresholds: Annotated[Thresholds, about("Those in force.")]
    intents: Annotated[dict[str, IntentSummary], about("Each intent, by name.")]
    lists: Annotated[
        dict[str, list[str]],
        about("Each list's first values. `/list` has all.", {"fruit": ["APPLE", "PEAR"]}),
    ]


class ListValue(Struct):
    value: Annotated[str, about("What a slot resolves to.", "APPLE")]
    label: Annotated[str, about("How it is read back to people.", "Tesla")]
    names: Annotated[tuple[str, ...], about("What else people may type for it.", ["apples"])]


class ListPage(Struct):
    total: Annotated[int, about("How many values fit the search.", 1)]
    values: Annotated[list[ListValue], about(f"Up to {LIST_PAGE} of them, from `offset`.")]


class Health(Struct):
    status: Annotated[str, about("Always `ok`.", "ok")] = "ok"


class Error(Struct):
    detail: Annotated[str, about("The cause and the remedy.", "The body must be JSON in UTF-8.")]
