"""A command on its way to being complete: its parse, with the answers given since."""

from collections import Counter
from collections.abc import Iterator
from datetime import datetime
from typing import Any, NamedTuple

from sayso.decision.doubts import Code, Doubt
from sayso.decision.reasons import reason_for
from sayso.interpreter import wording
from sayso.interpreter.arguments import resolve_argument
from sayso.interpreter.reply import Command
from sayso.interpreter.state import Pending, SlotAnswer, moment
from sayso.runtime.parse import Parse
from sayso.runtime.parser import Parser
from sayso.values.base import Resolution

_NEED_AN_ANSWER = ("unresolved", "ambiguous", "out_of_bounds")  # no "yes" overrides these
_JUDGED_AGAIN = ("missing", "always_confirm", "large_amount", "held", "together")
_ONLY_IF_RISKY = ("corrected", "borrowed", "crossed")


class Gap(NamedTuple):
    """A slot that needs an answer."""

    slot: str
    nth: int
    given: SlotAnswer | None = None  # what was typed for it, if anything
    problem: str = ""
    options: tuple[Any, ...] = ()


class Draft:
    def __init__(self, parser: Parser, pending: Pending, parse: Parse, now: datetime) -> None:
        """`parse` is that of the pending command's text, and has an intent."""
        self.pending, self.parse, self.intent = pending, parse, str(parse.intent)
        self.contract = parser.manifest.schema.intents[self.intent]
        self.values: dict[str, Any] = {}
        self.gaps: list[Gap] = []
        self.doubts: list[tuple[Code, str]] = []  # each with its wording
        self._parser, self._now = parser, now

        answers = {(each.slot, each.nth): each for each in pending.answers}
        unsettled = dict(zip(parse.doubts, parse.reasons, strict=True))
        for typed, resolution, own in self._typed_values():
            doubts = [(doubt.code, unsettled.pop(doubt)) for doubt in own]
            if answer := answers.pop((typed.slot, typed.nth), None):
                self._take_answer(answer)
            elif typed.slot not in pending.dropped:
                self._take(typed, resolution, doubts)
        for answer in answers.values():
            self._take_answer(answer)
        asked = {*self.values, *(gap.slot for gap in self.gaps)}
        self.gaps += [Gap(name, 0) for name in self.contract.required if name not in asked]

        self.doubts += [
            (d.code, why) for d, why in unsettled.items() if d.code not in _JUDGED_AGAIN
        ]
        if pending.answers:  # they were not only asking
            self.doubts = [doubt for doubt in self.doubts if doubt[0] != "question"]
        own = [Doubt(c) for c in pending.doubts if self.contract.risky or c not in _ONLY_IF_RISKY]
        values = [
            (slot, each)
            for slot, value in self.values.items()
            for each in self._listed(slot, value)
        ]
        for doubt in [*own, *parser.judge.contract.policy_doubts(self.intent, values)]:
            self.doubts.append((doubt.code, reason_for(doubt, "", parser.language)))

    @classmethod
    def of(cls, parser: Parser, pending: Pending, now: datetime) -> Draft | None:
        """None if the text is no command, or no longer has the slots that were answered."""
        then, intents = moment(pending.at, now), parser.manifest.schema.intents
        if pending.is_call:
            intent = pending.intent if pending.intent in intents else None
            parse = Parse(pending.text, intent, 1.0, "act")
        elif pending.intent in intents:
            parse = parser.parse_as(pending.text, str(pending.intent), then)
        else:
            parse = parser.parse(pending.text, None, then)
        if not parse.intent or any(
            a.slot not in intents[parse.intent].slots for a in pending.answers
        ):
            return None
        return cls(parser, pending, parse, now)

    @property
    def is_ready(self) -> bool:
        return not self.gaps and not self.doubts

    @property
    def codes(self) -> set[Code]:
        return {code for code, _ in self.doubts}

    @property
    def description(self) -> str:
        return wording.read_back(self._parser, self.intent, self.values)

    def command(self) -> Command:
        pending = self.pending
        typed = pending.typed or pending.text
        return Command(pending.id, self.intent, self.values, typed, self.description)

    def labels(self, gap: Gap) -> tuple[str, ...]:
        kind = self.contract.slots[gap.slot].type
        return tuple(wording.value_in_words(self._parser, kind, each) for each in gap.options)

    def resolve(self, answer: SlotAnswer) -> Resolution:
        kind, then = self.contract.slots[answer.slot].type, moment(answer.at, self._now)
        if answer.is_json:
            return resolve_argument(self._parser, kind, answer.text, then)
        return self._parser.preprocessor.resolve_alone(kind, answer.text, then)

    def _typed_values(self) -> Iterator[tuple[SlotAnswer, Resolution, list[Doubt]]]:
        """Each value in the text with its doubts, but for any in a condition that is left out."""
        doubts, seen = self.parse.doubts, Counter[str]()
        for slot in self.parse.slots:
            around = [
                each
                for each in doubts
                if (each.start or 0) <= slot.start < slot.end <= (each.end or 0)
            ]
            is_left_out = any(each.code in ("condition", "time") for each in around)
            if not is_left_out or slot.name in self.contract.required:
                typed = SlotAnswer(slot.name, seen[slot.name], slot.text, self.pending.at)
                seen[slot.name] += 1
                own = [each for each in around if each.slot == slot.name]
                yield typed, Resolution(slot.value, None, slot.alternatives), own

    def _take_answer(self, answer: SlotAnswer) -> None:
        """An answer passes the same check as a value in a command."""
        resolution, parser = self.resolve(answer), self._parser
        doubts: list[tuple[Code, str]] = []
        text = answer.text.strip('"') if answer.is_json else answer.text
        contract, now = parser.judge.contract, moment(answer.at, self._now)
        if code := contract.value_doubt(self.intent, answer.slot, text, resolution, now):
            doubt = Doubt(code, 0, len(text), answer.slot)
            doubts.append((code, reason_for(doubt, text, parser.language, resolution.doubt)))
        self._take(answer, resolution, doubts)

    def _take(
        self, given: SlotAnswer, resolution: Resolution, doubts: list[tuple[Code, str]]
    ) -> None:
        """Enter a slot's text as a value or as a gap."""
        value, _, options = resolution
        if value is not None and options and value not in options:
            options = (value, *options)
        problems = [why for code, why in doubts if code in _NEED_AN_ANSWER]
        if given.choice is not None and given.choice < len(options):
            value, doubts, problems = options[given.choice], [], []
        if problems:
            self.gaps.append(Gap(given.slot, given.nth, given, problems[0], options))
            return
        self.doubts += doubts
        if self.contract.slots[given.slot].repeats:
            self.values.setdefault(given.slot, []).append(value)
        else:
            self.values[given.slot] = value

    def _listed(self, slot: str, value: Any) -> list[Any]:
        return value if self.contract.slots[slot].repeats else [value]
