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
from sayso.runtime.parse import Decision, Parse, Slot
from sayso.server.bodies import Text
from sayso.text.words import Sentence
from sayso.values.dates.shapes import Interval

PARSE = "/model/parse"
PATHS = frozenset({PARSE, "/status", "/version"})
_FALLBACK = "nlu_fallback"
_PAYLOAD = re.compile(
    r"\s*/(?P<intent>[^\s{@]+)\s*(?:@(?P<confidence>\d*\.?\d+))?(?P<entities>\{.*?)?\s*", re.DOTALL
)
_ENTITIES = msgspec.json.Decoder(dict[str, Any], float_hook=Decimal)


class RasaRequest(Struct):
    text: Text | Annotated[list[Text], Meta(min_length=1, description="Only the first is read.")]


class RasaIntent(Struct):
    name: str | None
    confidence: float
    full_retrieval_intent_name: str | UnsetType = UNSET


class RasaEntity(Struct):
    entity: str
    start: int
    end: int
    value: Any
    confidence_entity: float
    extractor: str = "Sayso"
    role: str | UnsetType = UNSET
    confidence_role: float | UnsetType = UNSET


class RasaParse(Struct):
    """`decision` and `reasons` are Sayso's additions."""

    text: str
    intent: RasaIntent
    entities: list[RasaEntity]
    text_tokens: list[tuple[int, int]]
    intent_ranking: list[RasaIntent]
    decision: Decision
    reasons: tuple[str, ...]
    response_selector: dict[str, Any]


class RasaError(Struct):
    version: str
    status: str
    message: str
    reason: str
    details: dict[str, Any]
    help: str | None
    code: int


class RasaStatus(Struct):
    model_file: str | None
    model_id: str
    num_active_training_jobs: int


class RasaVersion(Struct):
    version: str
    minimum_compatible_version: str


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
    except (msgspec.DecodeError, ArithmeticError, RecursionError):
        # Rasa would go on without the entities, and so close every position in place of one.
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
    risky = parse.intent is not None and model.schema.intents[parse.intent].risky
    return risky and len(parse.reasons) > len(parse.missing)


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
