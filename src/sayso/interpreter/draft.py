"""A command on its way to being complete: its parse, with the answers given since."""

from collections import Counter
from datetime import datetime
from decimal import Decimal
from typing import Any, NamedTuple

from sayso.domain.schema import spoken
from sayso.interpreter import wording
from sayso.interpreter.reply import Command
from sayso.interpreter.state import Pending, SlotAnswer, moment
from sayso.runtime.model import Model
from sayso.runtime.parse import Parse
from sayso.values.base import Resolution
from sayso.values.specs import ListSpec, NumberSpec, TypeSpec


class Gap(NamedTuple):
    """A slot that needs an answer."""

    slot: str
    nth: int
    given: SlotAnswer | None = None  # what was typed for it, if anything
    problem: str | None = None
    options: tuple[Any, ...] = ()


class Draft:
    def __init__(self, model: Model, pending: Pending, parse: Parse, now: datetime) -> None:
        """`parse` is that of the pending command's text, and has an intent."""
        assert parse.intent is not None
        self.pending, self.parse, self.intent = pending, parse, parse.intent
        self.contract = model.schema.intents[parse.intent]
        self.values: dict[str, Any] = {}
        self.gaps: list[Gap] = []
        self._model, self._now = model, now

        doubts = [*pending.doubts, *parse.reasons[: len(parse.reasons) - len(parse.missing)]]
        answers = {(answer.slot, answer.nth): answer for answer in pending.answers}
        value_doubts, seen = [], Counter[str]()
        for slot in parse.slots:
            typed = SlotAnswer(slot.name, seen[slot.name], slot.text, pending.at)
            seen[slot.name] += 1
            # A value's own doubt goes when an answer replaces the value.
            own = self.resolve(typed).doubt or f"'{slot.text}' is not a known {slot.name}"
            doubts = [doubt for doubt in doubts if doubt != own]
            value_doubts += self._take(answers.get((typed.slot, typed.nth), typed))
        for name in parse.missing:
            if answer := answers.get((name, 0)):
                value_doubts += self._take(answer)
            else:
                self.gaps.append(Gap(name, 0))
        self.doubts = tuple(dict.fromkeys([*value_doubts, *doubts]))

    @property
    def is_ready(self) -> bool:
        return not self.gaps and not self.doubts

    @property
    def description(self) -> str:
        return wording.read_back(self._model.schema, self.intent, self.values)

    def command(self) -> Command:
        pending = self.pending
        return Command(pending.id, self.intent, self.values, pending.text, self.description)

    def spec(self, slot: str) -> TypeSpec:
        return self._model.schema.types[self.contract.slots[slot].type]

    def labels(self, gap: Gap) -> tuple[str, ...]:
        return tuple(wording.value_in_words(option, self.spec(gap.slot)) for option in gap.options)

    def resolve(self, answer: SlotAnswer) -> Resolution:
        then = moment(answer.at, self._now)
        return self._model.resolve(self.intent, answer.slot, answer.text, then)

    def _take(self, answer: SlotAnswer) -> list[str]:
        """Enter a slot's text as a value or as a gap. Returns the doubt about it, if one counts."""
        slot, spec = answer.slot, self.spec(answer.slot)
        value, doubt, options = self.resolve(answer)
        if value is not None and options and value not in options:
            options = (value, *options)
        if answer.choice is not None and answer.choice < len(options):
            value, doubt = options[answer.choice], None
        elif value is not None and isinstance(spec, ListSpec) and not self.contract.risky:
            doubt = None  # a mended name is good enough here, as it is for the parser
        elif value is None or (doubt and options) or _is_out_of_bounds(value, spec):
            problem = doubt or f"'{answer.text}' is not a known {spoken(slot)}"
            self.gaps.append(Gap(slot, answer.nth, answer, problem, options))
            return []
        if self.contract.slots[slot].repeats:
            self.values.setdefault(slot, []).append(value)
        else:
            self.values[slot] = value
        return [doubt] if doubt else []


def _is_out_of_bounds(value: Decimal, spec: TypeSpec) -> bool:
    """The bounds are the author's, so no "yes" overrides them."""
    return isinstance(spec, NumberSpec) and spec.misfit(value) is not None
