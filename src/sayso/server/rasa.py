"""Rasa's routes, so that its clients need only a new URL."""

import re
from decimal import Decimal
from hashlib import blake2b
from http import HTTPStatus
from importlib.metadata import version
from typing import Annotated, Any

import msgspec
from msgspec import UNSET, Meta, Struct, UnsetType

from sayso.runtime.model import Model
from sayso.runtime.parse import Parse, Slot
from sayso.server.bodies import Decision, End, Reasons, Start, Text, Typed, about
from sayso.text.words import Sentence
from sayso.values.dates.shapes import Interval

PARSE = "/model/parse"
PATHS = frozenset({PARSE, "/status", "/version"})
_FALLBACK = "nlu_fallback"
_ASKED_BY_AUTHOR = frozenset({"always_confirm", "large_amount"})
_PAYLOAD = re.compile(
    r"\s*/(?P<intent>[^\s{@]+)\s*(?:@(?P<confidence>\d*\.?\d+))?(?P<entities>\{.*?)?\s*", re.DOTALL
)
_ENTITIES = msgspec.json.Decoder(dict[str, Any], float_hook=Decimal)


_Version = Annotated[str, about("Sayso's version.", "0.1.0")]


class RasaRequest(Struct):
    text: Annotated[
        Text | Annotated[list[Text], Meta(min_length=1)],
        about("A command, or a button's `/intent{...}`. Of a list, the first.", "order 5 apples"),
    ]
    token: Annotated[str | None, about("The token, in place of the header.", "TOKEN")] = None


class RasaIntent(Struct):
    name: Annotated[
        str | None,
        about("`nlu_fallback` if rejected, or risky and in doubt. Null for an empty text.", "faq"),
    ]
    confidence: Annotated[float, about("The intent's probability.", 0.97)]
    full_retrieval_intent_name: Annotated[
        str | UnsetType, about("Only for an intent named `base/response`.", "faq/hours")
    ] = UNSET


class RasaEntity(Struct):
    entity: Annotated[str, about("The slot's name, up to any dot.", "city")]
    start: Start
    end: End
    value: Annotated[
        Any, about("As in `/parse`, or the text if unresolved. A span is `{from, to}`.", "OSL")
    ]
    confidence_entity: Annotated[float, about("The confidence of the whole parse.", 0.97)]
    extractor: Annotated[str, about("Always `Sayso`.", "Sayso")] = "Sayso"
    role: Annotated[str | UnsetType, about("What follows the dot in `city.to`.", "to")] = UNSET
    confidence_role: Annotated[float | UnsetType, about("As `confidence_entity`.", 0.97)] = UNSET


class RasaParse(Struct):
    """`decision` and `reasons` are Sayso's additions."""

    text: Typed
    intent: Annotated[RasaIntent, about("The first of `intent_ranking`.")]
    entities: Annotated[list[RasaEntity], about("The values found.")]
    text_tokens: Annotated[
        list[tuple[int, int]], about("Each word's start and end.", [[0, 3], [4, 5], [6, 11]])
    ]
    intent_ranking: Annotated[list[RasaIntent], about("The likeliest intents, best first.")]
    decision: Decision
    reasons: Reasons
    response_selector: Annotated[
        dict[str, Any],
        about(
            "The retrieval intents. If `intent` is one, its `response` is under its name.",
            {
                "all_retrieval_intents": ["faq"],
                "faq": {"response": {"utter_action": "utter_faq/hours"}},
            },
        ),
    ]


class RasaError(Struct):
    version: _Version
    status: Annotated[str, about("Always `failure`.", "failure")]
    message: Annotated[str, about("The cause and the remedy.", "This server needs its token.")]
    reason: Annotated[str, about("The status code's name.", "NotAuthenticated")]
    details: Annotated[dict[str, Any], about("Always empty.", {})]
    help: Annotated[str | None, about("Always null.", None)]
    code: Annotated[int, about("The HTTP status code.", 401)]


class RasaStatus(Struct):
    model_file: Annotated[str | None, about("The name of the model's file.", "desk.sayso")]
    model_id: Annotated[str, about("A digest of the model.", "9f2c41d07be35a6688d1c0e4a7b3f519")]
    num_active_training_jobs: Annotated[int, about("Always 0.", 0)]


class RasaVersion(Struct):
    version: _Version
    minimum_compatible_version: Annotated[str, about("The oldest whose models open.", "0.1.0")]


VERSION = RasaVersion(version("sayso"), "0.1.0")


def error(status: int, message: str) -> RasaError:
    reason = "NotAuthenticated" if status == 401 else HTTPStatus(status).phrase.replace(" ", "")
    return RasaError(VERSION.version, "failure", message, reason, {}, None, status)


def status(model: Model, model_file: str | None) -> RasaStatus:
    digest = blake2b(b"".join(model.parts().values()), digest_size=16)
    return RasaStatus(model_file, digest.hexdigest(), 0)


def translate(parse: Parse, model: Model) -> RasaParse:
    # The slots can lift a runner-up to first place, and Rasa's ranking starts with the winner.
    ranked = sorted(parse.ranking, key=lambda entry: entry[0] != parse.intent)
    ranking = [_intent(name, probability) for name, probability in ranked]
    if parse.intent is None and parse.text.strip():
        ranking.insert(0, RasaIntent(_FALLBACK, model.thresholds.reject))
    elif _needs_consent(parse, model):
        ranking.insert(0, RasaIntent(_FALLBACK, model.thresholds.risky))
    entities = [_entity(slot, parse.confidence) for slot in parse.slots]
    return _result(parse, ranking, entities, model)


def read_payload(text: str, model: Model) -> RasaParse | None:
    """A button's `/intent@confidence{"entity": value}`, or None for any other text.

    The intent is one of the assistant's, such as `restart`, so the model need not know it.
    """
    match = _PAYLOAD.fullmatch(text)
    if match is None:
        return None
    try:
        given = _ENTITIES.decode(match["entities"] or "{}")
    except msgspec.DecodeError, ArithmeticError, RecursionError:
        # Rasa would go on without the entities, and so act on everything in place of one thing.
        refusal = Parse(text, None, 0.0, "reject", reasons=("the payload's JSON is malformed",))
        return translate(refusal, model)
    confidence = min(float(match["confidence"] or 1), 1.0)
    entities = [
        RasaEntity(name, *match.span("entities"), value, 1.0)
        for name, values in given.items()
        for value in (values if isinstance(values, list) else [values])
    ]
    parse = Parse(text, match["intent"], confidence, "act")
    return _result(parse, [_intent(match["intent"], confidence)], entities, model)


def _result(
    parse: Parse, ranking: list[RasaIntent], entities: list[RasaEntity], model: Model
) -> RasaParse:
    intent = ranking[0] if ranking else RasaIntent(None, 0.0)
    sentence = Sentence(parse.text)
    tokens = list(zip(sentence.starts, sentence.ends, strict=True))
    selector = _response_selector(intent, model)
    return RasaParse(
        parse.text, intent, entities, tokens, ranking, parse.decision, parse.reasons, selector
    )


def _response_selector(intent: RasaIntent, model: Model) -> dict[str, Any]:
    """Names the response to `faq/hours`. Its text is in the assistant's own domain."""
    retrieval = sorted({name.partition("/")[0] for name in model.schema.intents if "/" in name})
    selector: dict[str, Any] = {"all_retrieval_intents": retrieval}
    if intent.name and (key := intent.full_retrieval_intent_name) is not UNSET:
        choice = {"intent_response_key": key, "confidence": intent.confidence}
        response = choice | {"utter_action": f"utter_{key}"}
        selector[intent.name] = {"response": response, "ranking": [choice]}
    return selector


def _needs_consent(parse: Parse, model: Model) -> bool:
    """A Rasa client would act on any intent it is given. It asks for missing slots by itself."""
    codes = {doubt.code for doubt in parse.doubts} - {"missing"}
    risky = parse.intent is not None and model.schema.intents[parse.intent].risky
    return bool(codes if risky else codes & _ASKED_BY_AUTHOR)


def _intent(name: str, probability: float) -> RasaIntent:
    base, slash, _ = name.partition("/")
    return RasaIntent(base, probability, name if slash else UNSET)


def _entity(slot: Slot, confidence: float) -> RasaEntity:
    name, _, role = slot.name.partition(".")
    value = slot.text if slot.value is None else slot.value
    if isinstance(value, Interval):
        value = {"from": value.start, "to": value.end}
    entity = RasaEntity(name, slot.start, slot.end, value, confidence)
    if role:
        entity.role, entity.confidence_role = role, confidence
    return entity
