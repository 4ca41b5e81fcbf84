"""Each labelled line beside its parse."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from decimal import Decimal
from functools import cached_property
from typing import Any

import msgspec

from sayso.errors import TextTooLongError
from sayso.runtime.model import Model
from sayso.runtime.parse import Parse, Slot, to_json
from sayso.text.examples import Example, Span

Place = tuple[str, int, int]


@dataclass(frozen=True)
class Outcome:
    example: Example
    parse: Parse
    risky: bool  # whether the parsed intent is

    @property
    def intent_is_right(self) -> bool:
        return self.example.intent == self.parse.intent

    @property
    def wanted_spans(self) -> set[Place]:
        return {(span.name, span.start, span.end) for span in self.example.slots}

    @property
    def found_spans(self) -> set[Place]:
        return {(slot.name, slot.start, slot.end) for slot in self.parse.slots}

    @cached_property
    def is_exact(self) -> bool:
        """The intent and every slot's value are right; its span, where no value is labelled."""
        if not self.intent_is_right:
            return False
        wanted = Counter(_identity(span, span.value is not None) for span in self.example.slots)
        unvalued = {identity for identity in wanted if len(identity) == 3}
        found = Counter(
            _identity(slot, _identity(slot, False) not in unvalued) for slot in self.parse.slots
        )
        return wanted == found


def _identity(slot: Span | Slot, by_value: bool) -> tuple[Any, ...]:
    if not by_value:
        return slot.name, slot.start, slot.end
    return slot.name, repr(_comparable(_DECODER.decode(to_json(slot.value))))


_DECODER = msgspec.json.Decoder(float_hook=Decimal)


def _comparable(value: Any) -> Any:
    """A JSON value in which 5 and 5.0 are the same."""
    if isinstance(value, dict):
        return sorted((key, _comparable(item)) for key, item in value.items())
    return Decimal(value).normalize() if isinstance(value, int | Decimal) else value


def outcomes_of(model: Model, examples: Iterable[Example]) -> list[Outcome]:
    outcomes = []
    for example in examples:
        try:
            parse = model.parse(example.text)
        except TextTooLongError as error:
            raise TextTooLongError(str(error), example.origin) from error
        risky = parse.intent is not None and model.schema.intents[parse.intent].risky
        outcomes.append(Outcome(example, parse, risky))
    return outcomes
