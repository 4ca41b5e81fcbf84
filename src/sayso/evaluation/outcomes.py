"""Each labelled line beside its parse."""

import re
from collections import Counter
from collections.abc import Hashable, Iterable
from dataclasses import dataclass
from decimal import Decimal
from functools import cached_property
from typing import Any

import msgspec
from msgspec.structs import replace

from sayso.errors import TextTooLongError
from sayso.runtime.model import Model
from sayso.runtime.parse import Parse, Slot
from sayso.text.exact_json import to_json
from sayso.text.examples import Example, Span
from sayso.values.specs import ListSpec, NumberSpec

Place = tuple[str, int, int]

_DECODER = msgspec.json.Decoder(float_hook=Decimal)
_PLAIN_NUMBER = re.compile(r"-?\d+(\.\d+)?")


@dataclass(frozen=True)
class Outcome:
    example: Example
    parse: Parse
    risky: bool  # whether the parsed intent is
    could_act: bool = False  # whether it gets `act` once the confidence thresholds allow
    intent_is_known: bool = True  # whether the model has the labelled intent
    unknown_slots: tuple[str, ...] = ()  # labelled slots that the model's intent lacks

    @property
    def intent_is_right(self) -> bool:
        return self.example.intent == self.parse.intent

    @property
    def wanted_spans(self) -> set[Place]:
        return set(map(_place, self.example.slots))

    @property
    def found_spans(self) -> set[Place]:
        return set(map(_place, self.parse.slots))

    @cached_property
    def is_exact(self) -> bool:
        """The intent and every slot's value are right; its span, where no value is labelled."""
        return self.intent_is_right and not self.unmatched_slots()

    @property
    def is_wrong_act(self) -> bool:
        return self.parse.decision == "act" and not self.is_exact

    def unmatched_slots(self) -> list[Span | Slot]:
        """The labelled slots that were not found, then the found ones that were not labelled."""
        unvalued = {_place(span) for span in self.example.slots if span.value is None}

        def identity(slot: Span | Slot) -> Hashable:
            if _place(slot) in unvalued:
                return _place(slot)
            return slot.name, _comparable(_DECODER.decode(to_json(slot.value)))

        wanted = [(identity(span), span) for span in self.example.slots]
        found = [(identity(slot), slot) for slot in self.parse.slots]
        return [*_surplus(wanted, found), *_surplus(found, wanted)]


def outcomes_of(model: Model, examples: Iterable[Example]) -> list[Outcome]:
    intents, eager = model.schema.intents, model.with_thresholds(act=0, risky=0)
    outcomes = []
    for example in examples:
        try:
            parse = model.parse(example.text)
        except TextTooLongError as error:
            raise TextTooLongError(str(error), example.origin) from error
        unhindered = eager.parse(example.text) if parse.decision == "confirm" else parse
        meant = intents.get(example.intent or "")
        spans = tuple(_in_models_terms(span, example.intent or "", model) for span in example.slots)
        outcomes.append(
            Outcome(
                replace(example, slots=spans),
                parse,
                risky=parse.intent is not None and intents[parse.intent].risky,
                could_act=unhindered.decision == "act",
                intent_is_known=example.intent is None or meant is not None,
                unknown_slots=tuple(s.name for s in spans if meant and s.name not in meant.slots),
            )
        )
    return outcomes


def _in_models_terms(span: Span, intent: str, model: Model) -> Span:
    """A label may give any name of a listed value, and a number in quotes."""
    contract = model.schema.intents.get(intent)
    if not (contract and span.name in contract.slots and isinstance(span.value, str | Decimal)):
        return span
    label = str(span.value)
    match model.schema.types[contract.slots[span.name].type]:
        case NumberSpec() if _PLAIN_NUMBER.fullmatch(label):
            return replace(span, value=Decimal(label))
        case ListSpec(values=values) if label not in values:
            value, doubt, _ = model.resolve(intent, span.name, label)
            return replace(span, value=label if doubt else value)
        case ListSpec():
            return replace(span, value=label)
    return span


def _place(slot: Span | Slot) -> Place:
    return slot.name, slot.start, slot.end


def _comparable(value: Any) -> Any:
    """A JSON value that can be hashed."""
    if isinstance(value, dict):
        return frozenset((key, _comparable(item)) for key, item in value.items())
    return tuple(map(_comparable, value)) if isinstance(value, list) else value


def _surplus(
    slots: Iterable[tuple[Hashable, Span | Slot]], others: Iterable[tuple[Hashable, Span | Slot]]
) -> list[Span | Slot]:
    """The slots left over when each is paired with another of the same identity."""
    unpaired = Counter(identity for identity, _ in others)
    surplus = []
    for identity, slot in slots:
        unpaired[identity] -= 1
        if unpaired[identity] < 0:
            surplus.append(slot)
    return surplus
