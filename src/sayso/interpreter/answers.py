"""What a text means while a question is open: an answer, a refusal, or a new command."""

from datetime import datetime

from msgspec import Struct
from msgspec.structs import replace

from sayso.interpreter.draft import Draft, Gap
from sayso.interpreter.signals import leading_signal, position_in, without_courtesies
from sayso.interpreter.state import Pending, SlotAnswer, instant, moment
from sayso.runtime.model import Model
from sayso.runtime.parse import Parse
from sayso.text.words import MAX_TEXT_LENGTH, Sentence
from sayso.values.specs import BUILT_IN, ListSpec, is_closed_list


class Confirmed(Struct):
    pass


class Declined(Struct):
    advice: str = ""


class Amended(Struct):
    pending: Pending


class Replaced(Struct):
    """The text is a new command."""

    may_be_an_answer: bool


class Unclear(Struct):
    problem: str = ""


Meaning = Confirmed | Declined | Amended | Replaced | Unclear


def meaning_of(text: str, draft: Draft, model: Model, now: datetime) -> Meaning:
    if not text.strip():
        return Unclear()
    if draft.gaps:
        return _AnswerReader(text, draft, model, now).meaning()
    signal, alone = leading_signal(text, model.schema.base_language)
    if alone:
        return Confirmed() if signal == "yes" else Declined()
    parse = model.parse(text, now=now)
    if signal in ("yes", "no") and parse.decision != "act":  # "yes but only 5"
        return Declined("To change it, type the whole command again.")
    if parse.intent:
        return Replaced(signal in ("yes", "no") or _opens_with_a_value(parse))
    return Declined() if signal else Unclear("that is neither yes nor no")


class _AnswerReader:
    def __init__(self, text: str, draft: Draft, model: Model, now: datetime) -> None:
        self._text, self._draft, self._model, self._now = text, draft, model, now
        self._gap: Gap = draft.gaps[0]
        self._spec = spec = draft.spec(self._gap.slot)
        self._takes_anything = spec == BUILT_IN["text"] or (
            isinstance(spec, ListSpec) and spec.open
        )
        bare = text.strip() if spec == BUILT_IN["text"] else without_courtesies(text)
        self._answer = SlotAnswer(self._gap.slot, self._gap.nth, bare, instant(now))
        self._resolution = draft.resolve(self._answer)

    def meaning(self) -> Meaning:
        return self._as_signal() or self._as_choice() or self._as_value_or_command()

    def _as_signal(self) -> Meaning | None:
        signal, alone = leading_signal(self._text, self._model.schema.base_language)
        if not alone:
            return None
        if signal == "yes" and len(self._gap.options) == 1:
            return self._chosen(0)
        value, doubt, _ = self._resolution
        listed = is_closed_list(self._spec) and value is not None and not doubt
        if listed and self._answer.text.lower() != "cancel":  # "no" may be Norway
            return self._amended(self._answer, self._if_risky(f"read '{self._text}' as {value}"))
        return Unclear() if signal == "yes" else Declined()

    def _as_choice(self) -> Meaning | None:
        options, value = self._gap.options, self._resolution.value
        if value is not None and not self._resolution.alternatives and value in options:
            return None if self._resolution.doubt else self._chosen(options.index(value))
        labels = [label.casefold() for label in self._draft.labels(self._gap)]
        if (typed := self._answer.text.casefold()) in labels:
            return self._chosen(labels.index(typed))
        if (index := position_in(self._text, len(options))) is None:
            return None
        also_a_value = value is not None and not self._takes_anything
        return self._chosen(index, f"read '{self._text}' as an option" if also_a_value else None)

    def _as_value_or_command(self) -> Meaning:
        value, doubt, options = self._resolution
        parse = self._model.parse(self._text, now=self._now)
        # "tesla" alone may be a command, but after "Which stock?" it is an answer.
        only_a_value = any(slot.text in (self._answer.text, self._text) for slot in parse.slots)
        is_command = parse.intent is not None and not only_a_value
        is_sure_command = is_command and parse.decision == "act"
        if value is not None or options:
            if is_sure_command and (doubt or self._takes_anything):
                return Replaced(may_be_an_answer=True)
            in_doubt = is_sure_command or (is_command and self._takes_anything)
            warning = f"'{self._text}' may be a new command" if in_doubt else None
            return self._amended(self._answer, warning)
        if is_command and not _opens_with_a_value(parse):
            return Replaced(may_be_an_answer=False)
        if continued := self._continued():
            return continued
        if is_sure_command:
            return Replaced(may_be_an_answer=True)
        return Unclear(doubt or "")

    def _continued(self) -> Amended | None:
        """Read an answer such as "20 shares at 300" as the rest of the command."""
        draft, pending = self._draft, self._draft.pending
        text = f"{pending.text} {self._text.strip()}"
        if self._gap.given or len(text) > MAX_TEXT_LENGTH:
            return None
        parse, before = self._model.parse(text, now=moment(pending.at, self._now)), draft.parse
        added = {slot.name for slot in parse.slots[len(before.slots) :]}
        if (
            parse.intent != draft.intent
            or parse.slots[: len(before.slots)] != before.slots
            or self._gap.slot not in added
            or any(answer.slot in added for answer in pending.answers)
        ):
            return None
        doubts = draft.doubts if parse.decision == "act" else pending.doubts
        return Amended(replace(pending, text=text, doubts=doubts))

    def _if_risky(self, doubt: str) -> str | None:
        return doubt if self._draft.contract.risky else None

    def _chosen(self, index: int, doubt: str | None = None) -> Amended:
        assert self._gap.given is not None
        return self._amended(replace(self._gap.given, choice=index), doubt)

    def _amended(self, answer: SlotAnswer, doubt: str | None) -> Amended:
        pending, place = self._draft.pending, (answer.slot, answer.nth)
        others = [other for other in pending.answers if (other.slot, other.nth) != place]
        doubts = (*pending.doubts, doubt) if doubt else pending.doubts
        return Amended(replace(pending, answers=(*others, answer), doubts=doubts))


def _opens_with_a_value(parse: Parse) -> bool:
    """As "20 tesla" does, which may be a correction. "sell 20 tesla" is plainly a command."""
    return any(not Sentence(parse.text[: slot.start]).words for slot in parse.slots[:1])
