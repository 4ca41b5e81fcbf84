"""Each labelled line beside its parse."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property

from msgspec.structs import replace

from sayso.decision.judge import Thresholds
from sayso.errors import TextTooLongError
from sayso.evaluation.labels import agrees, in_models_terms
from sayso.runtime.model import Model
from sayso.runtime.parse import Parse, Slot
from sayso.text.examples import Example, Span, Unplaced
from sayso.values.specs import DateTimeSpec

Place = tuple[str, int, int]
Label = Span | Unplaced


@dataclass(frozen=True)
class Outcome:
    example: Example
    parse: Parse
    risky: bool  # whether the parsed intent is
    could_act: bool = False  # whether it gets `act` once the confidence thresholds allow
    intent_is_known: bool = True  # whether the model has the labelled intent
    unknown_slots: tuple[str, ...] = ()  # labelled slots that the model's intent lacks
    dates: tuple[Label, ...] = ()  # the labels of datetime slots
    thresholds: Thresholds | None = None  # the model's

    @property
    def intent_is_right(self) -> bool:
        return self.example.intent == self.parse.intent

    @property
    def wanted_spans(self) -> set[Place]:
        """A label with no offsets has those of the slot with its value, or else none at all."""
        return {
            _place(label if isinstance(label, Span) else slot or Span(label.name, ~index, ~index))
            for index, (label, slot) in enumerate(self._pairs)
        }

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

    def unmatched_slots(self) -> list[Label | Slot]:
        """The labelled slots that were not found, then the found ones that were not labelled."""
        paired = [slot for _, slot in self._pairs]
        missed = (label for label, slot in self._pairs if slot is None)
        return [*missed, *(slot for slot in self.parse.slots if slot not in paired)]

    @cached_property
    def _pairs(self) -> list[tuple[Label, Slot | None]]:
        """Each label with a slot of its own. An unresolved slot is no label's."""
        free = [slot for slot in self.parse.slots if slot.value is not None]
        labels: list[Label] = [*self.example.slots, *self.example.unplaced]
        pairs = []
        for label in sorted(labels, key=_looseness):
            slot = next((slot for slot in free if _fits(label, slot)), None)
            free = [other for other in free if other is not slot]
            pairs.append((label, slot))
        return pairs


def outcomes_of(
    model: Model, examples: Iterable[Example], now: datetime | None = None
) -> list[Outcome]:
    """Dates are relative to a line's own `now`, or else to this one, or else to the present."""
    eager = model.with_thresholds(act=0, risky=0)
    return [_outcome(replace(line, now=line.now or now), model, eager) for line in examples]


def _outcome(example: Example, model: Model, eager: Model) -> Outcome:
    try:
        parse = model.parse(example.text, now=example.now)
    except TextTooLongError as error:
        raise TextTooLongError(str(error), example.origin) from error
    is_held = parse.decision == "confirm"
    unhindered = eager.parse(example.text, now=example.now) if is_held else parse
    intent, schema = example.intent or "", model.schema
    slots, unplaced = (
        tuple(replace(x, value=in_models_terms(x.value, intent, x.name, model)) for x in labels)
        for labels in (example.slots, example.unplaced)
    )
    meant = schema.intents.get(intent)
    specs = {name: schema.types[slot.type] for name, slot in meant.slots.items()} if meant else {}
    return Outcome(
        replace(example, slots=slots, unplaced=unplaced),
        parse,
        risky=parse.intent is not None and schema.intents[parse.intent].risky,
        could_act=unhindered.decision == "act",
        intent_is_known=example.intent is None or meant is not None,
        unknown_slots=tuple(x.name for x in slots + unplaced if meant and x.name not in specs),
        dates=tuple(x for x in slots + unplaced if isinstance(specs.get(x.name), DateTimeSpec)),
        thresholds=model.thresholds,
    )


def _looseness(label: Label) -> int:
    """Those that fit the fewest slots choose first: a span, money with its currency, the rest."""
    return 0 if label.value is None else 1 if isinstance(label.value, dict) else 2


def _fits(label: Label, slot: Slot) -> bool:
    if isinstance(label, Span) and label.value is None:
        return _place(label) == _place(slot)
    return label.name == slot.name and agrees(label.value, slot.value)


def _place(slot: Span | Slot) -> Place:
    return slot.name, slot.start, slot.end
