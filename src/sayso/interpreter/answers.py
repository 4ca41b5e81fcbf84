"""What a text means while a question is open: an answer, a refusal, a change or a new command."""

from collections.abc import Sequence
from datetime import datetime

from msgspec import Struct
from msgspec.structs import replace

from sayso.decision.doubts import Code
from sayso.decision.reasons import as_sentence
from sayso.interpreter.amendments import MOST_OFFERS, amended, pronouns_in, refers_back
from sayso.interpreter.draft import Draft, Gap
from sayso.interpreter.signals import leading_signal, position_in, without_courtesies
from sayso.interpreter.state import Pending, SlotAnswer, instant
from sayso.interpreter.wording import say
from sayso.runtime.parse import Parse
from sayso.runtime.parser import Parser
from sayso.text.words import MAX_TEXT_LENGTH, words_of
from sayso.values.specs import BUILT_IN, MoneySpec, NumberSpec, is_closed_list, is_free


class Confirmed(Struct):
    pass


class Declined(Struct):
    advice: str = ""


class Amended(Struct):
    """The command as it now stands, or each that the text may have made of it."""

    options: Sequence[Pending]
    is_chosen: bool = False  # it was picked from a list, in full


class Replaced(Struct):
    """The text is a new command."""

    may_be_an_answer: bool


class Unclear(Struct):
    problem: str = ""


Meaning = Confirmed | Declined | Amended | Replaced | Unclear


def after_a_read_back(text: str, drafts: Sequence[Draft], parser: Parser, now: datetime) -> Meaning:
    signal, alone = leading_signal(text, parser.language)
    if alone:
        return Confirmed() if signal == "yes" else Declined()
    if signal == "yes" and not drafts[1:] and _only_repeats(text, drafts[0], parser):
        return Confirmed()
    parse = parser.parse(text, None, now)
    is_a_command = parse.decision == "act" and not parse.slots
    if not (drafts[1:] or is_a_command) and (change := _change(text, drafts[0], parser, now)):
        return change
    if signal in ("yes", "no") and parse.decision != "act":  # "yes but not yet"
        return Declined(say(parser.language, "retype"))
    if parse.intent:
        return Replaced(signal in ("yes", "no") or _opens_with_a_value(parse))
    return Declined() if signal else Unclear(say(parser.language, "yes_or_no"))


def after_offers(text: str, offers: Sequence[Draft], parser: Parser, now: datetime) -> Meaning:
    """A "yes" picks none of them."""
    labels = [words_of(offer.description) for offer in offers]
    index = position_in(text, len(offers), parser.language)
    if index is not None or words_of(text) in labels:
        chosen = offers[labels.index(words_of(text)) if index is None else index]
        return Amended([chosen.pending], is_chosen=True)
    signal, alone = leading_signal(text, parser.language)
    if alone:
        return Unclear() if signal == "yes" else Declined()
    changes = filter(None, (_change(text, offer, parser, now) for offer in offers))
    if not text.strip().isdecimal() and (options := [each for c in changes for each in c.options]):
        return Amended(options[:MOST_OFFERS])
    parse = parser.parse(text, None, now)
    return (
        Replaced(_opens_with_a_value(parse)) if parse.intent else Unclear(" ".join(parse.reasons))
    )


def after_a_question(text: str, draft: Draft, parser: Parser, now: datetime) -> Meaning:
    return _GapFiller(text, draft, parser, now).meaning()


def _only_repeats(text: str, draft: Draft, parser: Parser) -> bool:
    """Whether a yes goes on with nothing but the command's own verb: "yes, cancel it"."""
    document, manifest = parser.preprocessor.read(text), parser.manifest
    idle = parser.judge.coverage.courtesies(document).union(
        *(range(*each) for each in pronouns_in(document, parser))
    )
    said = [
        w
        for at, w in enumerate(document.words)
        if at and at not in idle and w not in manifest.phrasebook.skipped
    ]
    return len(said) == 1 and said[0] in manifest.wording.intents[draft.intent].commands


def _change(text: str, draft: Draft, parser: Parser, now: datetime) -> Amended | None:
    options = amended(parser.preprocessor.read(text), draft, parser, instant(now), "corrected")
    changed = [each for each in options if each.answers != draft.pending.answers]
    return Amended(changed) if changed else None


class _GapFiller:
    def __init__(self, text: str, draft: Draft, parser: Parser, now: datetime) -> None:
        self._text, self._draft, self._parser, self._now = text, draft, parser, now
        self._gap: Gap = draft.gaps[0]
        self._spec = spec = parser.manifest.schema.spec_of(draft.intent, self._gap.slot)
        self._answer = SlotAnswer(self._gap.slot, self._gap.nth, text.strip(), instant(now))
        self._resolution = draft.resolve(self._answer)
        is_whole = self._resolution.value is not None and not self._resolution.doubt
        if spec != BUILT_IN["text"] and (is_free(spec) or not is_whole):
            self._answer = replace(self._answer, text=without_courtesies(text, parser.language))
            self._resolution = draft.resolve(self._answer)

    def meaning(self) -> Meaning:
        return self._as_signal() or self._as_choice() or self._as_value_or_command()

    def _as_signal(self) -> Meaning | None:
        signal, alone = leading_signal(self._text, self._parser.language)
        if not alone:
            return None
        if signal == "yes" and len(self._gap.options) == 1:
            return self._chosen(0)
        value, doubt, _ = self._resolution
        if is_closed_list(self._spec) and value is not None and not doubt and signal != "cancel":
            return self._amended(self._answer, "crossed")  # "no" may be Norway
        return Unclear() if signal == "yes" else Declined()

    def _as_choice(self) -> Meaning | None:
        options, value = self._gap.options, self._resolution.value
        if value is not None and not self._resolution.alternatives and value in options:
            return None if self._resolution.doubt else self._chosen(options.index(value))
        narrowed = [at for at, each in enumerate(options) if each in self._resolution.alternatives]
        if len(narrowed) == 1 and is_closed_list(self._spec):  # "lopez", between two Marias
            return self._chosen(narrowed[0])
        labels = [label.casefold() for label in self._draft.labels(self._gap)]
        if (typed := self._answer.text.casefold()) in labels:
            return self._chosen(labels.index(typed))
        if (index := position_in(self._text, len(options), self._parser.language)) is None:
            return None
        is_a_value_too = value is not None and isinstance(self._spec, NumberSpec | MoneySpec)
        return self._chosen(index, "crossed" if is_a_value_too else None)

    def _as_value_or_command(self) -> Meaning:
        value, doubt, options = self._resolution
        parser, takes_anything = self._parser, is_free(self._spec)
        document = parser.preprocessor.read(self._text)
        parse = parser.parse(self._text, None, self._now)
        change = _change(self._text, self._draft, parser, self._now)
        if change and refers_back(document, parser):
            return change
        # A name alone may be a command, but after "Which one?" it is an answer.
        only_a_value = any(slot.text in (self._answer.text, self._text) for slot in parse.slots)
        is_command = parse.intent is not None and not only_a_value
        is_sure_command = is_command and parse.decision == "act"
        if value is not None or options:
            if is_sure_command and (doubt or takes_anything):
                return Replaced(may_be_an_answer=True)
            in_doubt = is_sure_command or (is_command and takes_anything)
            return self._amended(self._answer, "crossed" if in_doubt else None)
        continued = self._continued()
        if continued and not (is_sure_command and continued.codes - self._draft.codes):
            return Amended([continued.pending])
        if change and not (self._gap.options and self._answer.text.isdecimal()):
            return change
        if is_command and not _opens_with_a_value(parse):
            return Replaced(may_be_an_answer=False)
        return (
            Replaced(may_be_an_answer=True)
            if is_sure_command
            else Unclear(as_sentence(doubt or ""))
        )

    def _continued(self) -> Draft | None:
        """Read an answer such as "20 seats at 300" as the rest of the command."""
        draft, pending = self._draft, self._draft.pending
        text = f"{pending.text} {self._text.strip()}"
        if self._gap.given or len(text) > MAX_TEXT_LENGTH:
            return None
        longer = Draft.of(self._parser, replace(pending, text=text), self._now)
        if not longer or longer.intent != draft.intent:
            return None
        before, slots = draft.parse.slots, longer.parse.slots
        added = {slot.name for slot in slots[len(before) :]}
        is_new = added and not any(answer.slot in added for answer in pending.answers)
        is_about_it = self._gap.slot in added or not longer.codes - draft.codes
        return longer if slots[: len(before)] == before and is_new and is_about_it else None

    def _chosen(self, index: int, doubt: Code | None = None) -> Amended:
        assert self._gap.given is not None
        return self._amended(replace(self._gap.given, choice=index), doubt)

    def _amended(self, answer: SlotAnswer, doubt: Code | None) -> Amended:
        pending, place = self._draft.pending, (answer.slot, answer.nth)
        others = [other for other in pending.answers if (other.slot, other.nth) != place]
        doubts = tuple(dict.fromkeys([*pending.doubts, doubt])) if doubt else pending.doubts
        return Amended([replace(pending, answers=(*others, answer), doubts=doubts)])


def _opens_with_a_value(parse: Parse) -> bool:
    """As "20 apples" does, which may be an answer. "sell 20 apples" is plainly a command."""
    return any(not words_of(parse.text[: slot.start]) for slot in parse.slots[:1])
