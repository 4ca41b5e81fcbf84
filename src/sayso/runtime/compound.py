"""Splitting a text that holds several commands, which then stand or fall together."""

from collections.abc import Collection
from datetime import datetime
from itertools import combinations, pairwise

from sayso.decision.clauses import cues_in
from sayso.decision.doubts import Doubt
from sayso.runtime.parse import Parse
from sayso.runtime.parser import Parser
from sayso.text.document import Document, WordSpan, covered_words
from sayso.text.words import Sentence
from sayso.values.specs import DateTimeSpec, ListSpec, is_free

MAX_COMMANDS = 12  # a text that seems to hold more stays whole, and is asked about
_PLAUSIBLE = 0.25  # the confidence from which a parse is taken seriously
_OF_THE_WHOLE = ("condition", "time", "exception", "correction", "retraction")


def parse_commands(
    parser: Parser, text: str, intents: Collection[str] | None, now: datetime | None
) -> list[Parse]:
    """Split only where both sides are commands of their own. Elsewhere the text stays whole."""
    whole = parser.parse(text, intents, now)
    document, manifest = parser.preprocessor.read(text), parser.manifest
    later = dict(parser.judge.coverage.later_commands(document, set()))
    is_settled = whole.decision == "act" or Doubt("corrected") in whole.doubts
    is_settled &= all(doubt.code != "second_command" for doubt in whole.doubts)
    if is_settled or not 0 < len(later) < MAX_COMMANDS:
        return [whole]

    def parse(start: int, stop: int) -> Parse:
        while (
            start + 1 < stop < len(document.words)
            and document.words[stop - 1] in manifest.phrasebook.joins
        ):
            stop -= 1
        return parser.parse(document.sentence.typed(start, stop), intents, now)

    parts, first = [parse(0, min(later))], 0
    for start, stop in pairwise([*later, len(document.words)]):
        left, right, joined = parts[-1], parse(start, stop), parse(first, stop)
        is_own_line = start in document.sentence.line_starts() and left.intent and right.intent
        if not is_own_line and _is_one_command(parser, left, right, joined, later[start]):
            parts[-1] = joined
        else:
            parts.append(right)
            first = start
    if not (parts[1:] and all(part.intent for part in parts)):
        return [whole]
    return _held_together(parser, parts, document)


def _is_one_command(parser: Parser, left: Parse, right: Parse, joined: Parse, head: str) -> bool:
    if not (left.intent and right.intent) or min(left.confidence, right.confidence) < _PLAUSIBLE:
        return True
    schema = parser.manifest.schema
    for last in left.slots[-1:]:  # free text, or a row of names, may well go on
        kind, is_at_end = schema.type_of(left.intent, last.name), last.end == len(left.text)
        next_kinds = [schema.type_of(right.intent, s.name) for s in right.slots[:1] if s.start == 0]
        is_row = isinstance(schema.types[kind], ListSpec) and next_kinds == [kind]
        if is_at_end and (is_row or is_free(schema.types[kind])):
            return True
    goes_on = head in parser.manifest.wording.intents[left.intent].continuations
    if goes_on and right.decision != "act":
        return True
    if left.intent == right.intent:  # two commands give one slot twice
        return {slot.name for slot in left.slots}.isdisjoint(slot.name for slot in right.slots)
    # One command, if together they read a value on the right as a slot that it is not alone.
    shift = len(joined.text) - len(right.text)
    alone = {(slot.name, slot.start + shift) for slot in right.slots}
    adds = any(s.start >= shift and (s.name, s.start) not in alone for s in joined.slots)
    is_plausible = goes_on or joined.confidence >= _PLAUSIBLE
    return joined.intent == left.intent and adds and is_plausible and right.decision != "act"


def _held_together(parser: Parser, parts: list[Parse], document: Document) -> list[Parse]:
    """What may govern the whole text holds back every part, and any doubt the risky ones."""
    schema = parser.manifest.schema
    risky = [schema.intents[str(part.intent)].risky for part in parts]
    holds_all = any(doubt.code in _OF_THE_WHOLE for part in parts for doubt in part.doubts)
    if any(risky):  # then even a cue that one part has a use for
        cues = cues_in(document.words, parser.manifest.phrasebook)
        specs = [schema.spec_of(part.intent, slot.name) for part in parts for slot in part.slots]
        holds_all |= any(kind in _OF_THE_WHOLE for kind, _, _ in cues)
        holds_all |= bool(document.sentence.line_starts())  # it may have been pasted
        holds_all |= any(isinstance(spec, DateTimeSpec) for spec in specs)
        holds_all |= any(_are_entangled(parser, *pair) for pair in combinations(parts, 2))
        holds_all |= not all(
            is_risky or part.doubts or _is_plainly_a_command(parser, part)
            for part, is_risky in zip(parts, risky, strict=True)
        )
    is_doubtful = any(part.doubts for part in parts)
    together, held = Doubt("together"), Doubt("held")
    return [
        parser.with_doubt(part, together if holds_all else held)
        if holds_all or (is_doubtful and is_risky and not part.doubts)
        else part
        for part, is_risky in zip(parts, risky, strict=True)
    ]


def _is_plainly_a_command(parser: Parser, part: Parse) -> bool:
    """A phrase that qualifies a risky command ("in my pension") may pass for a harmless one."""
    sentence, intent, book = Sentence(part.text), str(part.intent), parser.manifest.phrasebook
    own, words = parser.manifest.wording.intents[intent], sentence.words
    places = [(slot.name, sentence.words_within(slot.start, slot.end)) for slot in part.slots]
    spans = [WordSpan(name, place.start, place.stop) for name, place in places]
    used = covered_words(spans)
    content = [at for at, word in enumerate(words) if at in used or book.is_content(word)]
    return parser.judge.prover.is_own(words, intent, spans) or (
        any(words[at] in own.commands for at in content[:1] + content[-1:] * book.verb_is_last)
        and own.words.issuperset(words[at] for at in content if at not in used)
    )


def _are_entangled(parser: Parser, one: Parse, other: Parse) -> bool:
    """Whether a risky command has another's name, or lacks one that may be meant for both."""
    schema = parser.manifest.schema
    intents = [schema.intents[str(part.intent)] for part in (one, other)]
    if not any(intent.risky for intent in intents):
        return False
    first, second = (
        {
            s.value: s.name
            for s in part.slots
            if isinstance(schema.spec_of(part.intent, s.name), ListSpec)
        }
        for part in (one, other)
    )
    lacks_one = any(
        intent.risky and slot in intent.slots and slot not in (*intent.required, *own.values())
        for intent, own, others in zip(intents, (first, second), (second, first), strict=True)
        for slot in others.values()
    )
    is_repeated = not first | second and one.intent == other.intent
    return lacks_one or is_repeated or bool(first.keys() & second.keys())
