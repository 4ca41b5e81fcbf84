"""Reading a text by the author's own wording, which needs no network."""

from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple

from sayso.decision.clauses import cues_in
from sayso.decision.coverage import CLAUSE_ENDS
from sayso.decision.judge import Judge
from sayso.decision.proof import is_rate
from sayso.decision.wording import example_key
from sayso.domain.phrasebook import PAUSES
from sayso.runtime.manifest import Manifest
from sayso.runtime.preprocessor import Preprocessor
from sayso.runtime.readings import Walk, last_slots, walks
from sayso.text.document import Document, WordSpan, covered_words
from sayso.values.specs import BUILT_IN, ListSpec, NumberSpec

Reading = tuple[str, tuple[WordSpan, ...]]  # an intent, and its slots
_TELLING_WORDS = 2


class Match(NamedTuple):
    intent: str | None  # None: the author put this text out of scope
    spans: Sequence[WordSpan]
    is_own: bool = False
    is_example: bool = False


class Matcher:
    def __init__(self, manifest: Manifest, preprocessor: Preprocessor, judge: Judge) -> None:
        self._schema, self._wording = manifest.schema, manifest.wording
        self._book = manifest.phrasebook
        self._preprocessor, self._judge = preprocessor, judge
        self._numbers = [
            name for name, spec in self._schema.types.items() if isinstance(spec, NumberSpec)
        ]

    def match(self, document: Document, intents: Collection[str] | None) -> Match | None:
        """The text's labels, if it is an example, or is own wording in exactly one way."""
        words = document.sentence.words
        example = self._wording.examples.get(example_key(words))
        fits = example and all(span.stop <= len(words) for span in example[1])
        if example and fits and (intents is None or example[0] in (None, *intents)):
            return Match(*example, is_own=True, is_example=True)
        ones = self._ones(document)
        readings = self._readings(document, ones) if self._wording.automaton else set()
        if ones:  # "a" is a number only where one is needed
            readings = {
                r
                for r in readings
                if self._needs(r[0], [s for s in r[1] if s.start in ones and s.stop == s.start + 1])
            }
        if len(readings) > 1:
            readings = {r for r in readings if all(self._is_meant(document, r[0], s) for s in r[1])}
            readings = {r for r in readings if not self._missing(*r)} or readings
        if len(readings) != 1:
            return None
        [(intent, spans)] = readings
        may_only_ask = "?" in words and self._schema.intents[intent].risky
        if may_only_ask and not self._judge.prover.is_own(words, intent, spans):
            return None
        is_allowed = intents is None or intent in intents
        if is_allowed and all(self._is_meant(document, intent, span) for span in spans):
            return Match(intent, spans, is_own=True)
        return None

    def _readings(self, document: Document, ones: list[int]) -> set[Reading]:
        words, automaton = document.sentence.words, self._wording.automaton
        stops: dict[tuple[str, int], list[int]] = {}
        texts = self._wording.texts
        implied = ((kind, at, at + 1) for at in ones for kind in self._numbers)
        for kind, start, stop in (*document.candidates, *implied):
            stops.setdefault((kind, start), []).append(stop)

        def stops_of(kind: str, start: int) -> list[int]:
            if (kind, start) not in stops and kind in texts:
                stops[kind, start] = self._judge.prover.own_texts(kind, words, start)
            return stops.get((kind, start), [])

        steps, ends = walks(automaton, words, self._book, stops_of)
        whole = [step for step in steps if step.at in ends and step.said >= 0]
        if found := {
            (name, step.spans) for step in whole for name in automaton[step.state].intents
        }:
            return found
        # With enough of its own words, a sentence may lack its last value, or end in new free text.
        telling = [step for step in steps if step.said >= _TELLING_WORDS]
        return {
            (intent, step.spans)
            for step in steps
            if step.at in ends and step.said > 0 and step.said + len(step.spans) >= _TELLING_WORDS
            for intent, slot in last_slots(automaton, automaton[step.state])
            if slot in self._missing(intent, step.spans)
        } or {each for step in telling for each in self._with_new_text(document, step, min(ends))}

    def _with_new_text(self, document: Document, step: Walk, stop: int) -> Iterator[Reading]:
        """The rest as one free text, unless some of it could be a slot, a cue or a clause.

        After a colon, cues and clauses are part of the text.
        """
        automaton, words, start = self._wording.automaton, document.words, step.at
        while start < stop and words[stop - 1] in PAUSES:
            stop -= 1
        rest, book = words[start:stop], self._book
        if not rest or any(span.stop >= start for span in step.spans):
            return
        is_plain = (words[start - 1] == ":" and rest[0] not in PAUSES) or (
            (book.is_content(rest[0]) or rest[0] in book.skipped - PAUSES)
            and words[start - 1] not in book.skipped - PAUSES
            and CLAUSE_ENDS.isdisjoint(rest)
            and not self._judge.coverage.later_commands(document, set())
            and not any(cues_in(rest, book))
        )
        for slot, kind, to in automaton[step.state].slots if is_plain else ():
            if self._schema.types[kind] != BUILT_IN["text"]:
                continue
            for intent in automaton[to].intents:
                if book.is_content(rest[0]) and rest[0] in self._wording.intents[intent].words:
                    continue  # more of the command may come first
                given = {span.slot for span in step.spans}
                open_types = {
                    s.type
                    for name, s in self._schema.intents[intent].slots.items()
                    if name not in given
                }
                if not any(c.type in open_types and c.start >= start for c in document.candidates):
                    yield intent, (*step.spans, WordSpan(slot, start, stop))

    def completed(self, document: Document, intent: str, spans: Sequence[WordSpan]) -> Match:
        """The network's reading, with "a" or "one" as a number that it lacks, if that proves it."""
        prover, words = self._judge.prover, document.sentence.words
        for slot in self._missing(intent, spans):
            kind = self._schema.type_of(intent, slot)
            if kind not in self._numbers:
                continue
            found = [
                c[1:] for c in document.candidates if c.type == kind and words[c.start].isalpha()
            ]
            for start, stop in [*found, *((at, at + 1) for at in self._ones(document))][:4]:
                more = sorted([*spans, WordSpan(slot, start, stop)], key=lambda span: span.start)
                is_free = covered_words(spans).isdisjoint(range(start, stop))
                if is_free and prover.proves(document.sentence, intent, more):
                    spans = more
                    break
        return Match(intent, spans, prover.is_own(words, intent, spans))

    def _ones(self, document: Document) -> list[int]:
        if self._book.ones.isdisjoint(document.words):
            return []
        taken = covered_words(c for c in document.candidates if c.type == "number")
        return [
            at
            for at, word in enumerate(document.words)
            if word in self._book.ones
            and at not in taken
            and not is_rate(document, at, self._schema.language)
        ]

    def _missing(self, intent: str, spans: Sequence[WordSpan]) -> list[str]:
        given = [span.slot for span in spans]
        return [slot for slot in self._schema.intents[intent].required if slot not in given]

    def _needs(self, intent: str, spans: Sequence[WordSpan]) -> bool:
        return all(span.slot in self._schema.intents[intent].required for span in spans)

    def _is_meant(self, document: Document, intent: str, span: WordSpan) -> bool:
        """Whether an everyday word is surely a name. If not, the network must say."""
        kind, (_, start, stop) = self._schema.type_of(intent, span.slot), span
        spec = self._schema.types[kind]
        if not (
            isinstance(spec, ListSpec) and document.is_ordinary(start, stop, self._wording.ordinary)
        ):
            return True
        typed = document.sentence.typed(start, stop)
        value = self._preprocessor.types[kind].resolve(typed, None).value
        return value is not None and self._judge.contract.is_meant(typed, value, spec)
