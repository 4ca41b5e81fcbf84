"""Rasa's `POST /model/parse`, so that its clients need only a new URL."""

from http import HTTPStatus
from importlib.metadata import version
from typing import Annotated, Any

from msgspec import UNSET, Meta, Struct, UnsetType

from sayso.runtime.model import Model
from sayso.runtime.parse import Decision, Parse, Slot
from sayso.text.words import Sentence
from sayso.values.dates.shapes import Interval

PATH = "/model/parse"
_FALLBACK = "nlu_fallback"
_VERSION = version("sayso")


class RasaRequest(Struct):
    text: str | Annotated[list[str], Meta(min_length=1, description="Only the first is read.")]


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
    response_selector: dict[str, Any] | UnsetType = UNSET


class RasaError(Struct):
    version: str
    status: str
    message: str
    reason: str
    details: dict[str, Any]
    help: str | None
    code: int


def error(status: int, message: str) -> RasaError:
    reason = "NotAuthenticated" if status == 401 else HTTPStatus(status).phrase.replace(" ", "")
    return RasaError(_VERSION, "failure", message, reason, {}, None, status)


def translate(parse: Parse, model: Model) -> RasaParse:
    # The slots can lift a runner-up to first place, and Rasa's ranking starts with the winner.
    ranked = sorted(parse.ranking, key=lambda entry: entry[0] != parse.intent)
    ranking = [_intent(name, chance) for name, chance in ranked]
    if ranking and parse.intent is None:
        ranking.insert(0, RasaIntent(_FALLBACK, model.thresholds.reject))
    elif _needs_consent(parse, model):
        ranking.insert(0, RasaIntent(_FALLBACK, model.thresholds.risky))
    intent = ranking[0] if ranking else RasaIntent(None, 0.0)
    sentence = Sentence(parse.text)
    result = RasaParse(
        parse.text,
        intent,
        [_entity(slot, parse.confidence) for slot in parse.slots],
        list(zip(sentence.starts, sentence.ends, strict=True)),
        ranking,
        parse.decision,
        parse.reasons,
    )
    if intent.name and intent.full_retrieval_intent_name is not UNSET:
        response = {
            "intent_response_key": intent.full_retrieval_intent_name,
            "confidence": intent.confidence,
        }
        result.response_selector = {intent.name: {"response": response}}
    return result


def _needs_consent(parse: Parse, model: Model) -> bool:
    """A Rasa client would act on any intent it is given. It asks for missing slots by itself."""
    risky = parse.intent is not None and model.schema.intents[parse.intent].risky
    return risky and len(parse.reasons) > len(parse.missing)


def _intent(name: str, chance: float) -> RasaIntent:
    base, slash, _ = name.partition("/")
    return RasaIntent(base, chance, name if slash else UNSET)


def _entity(slot: Slot, confidence: float) -> RasaEntity:
    name, _, role = slot.name.partition(".")
    value = slot.text if slot.value is None else slot.value
    if isinstance(value, Interval):
        value = {"from": value.start, "to": value.end}
    entity = RasaEntity(name, slot.start, slot.end, value, confidence)
    if role:
        entity.role, entity.confidence_role = role, confidence
    return entity
