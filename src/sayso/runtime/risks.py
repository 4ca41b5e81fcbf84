"""Doubts that are let pass elsewhere, but not where a mistake costs money or data."""

from collections.abc import Iterator, Sequence

from sayso.domain.schema import Schema, spoken
from sayso.runtime.cues import cues_for
from sayso.runtime.decoding import WordSpan
from sayso.runtime.habits import Habits, announcers
from sayso.runtime.preprocessor import Document

_MARKS = frozenset(".,;:!?'\"()-@#=")
_CONTRACTIONS = ("s", "d", "m", "t")


class Risks:
    def __init__(self, schema: Schema, habits: Habits) -> None:
        self._intents, self._habits = schema.intents, habits
        self._cues = cues_for(schema.base_language)

    def reasons(
        self, document: Document, intent: str, spans: Sequence[WordSpan], named: set[int]
    ) -> Iterator[str]:
        """`named` holds the words that are in a slot or already have a reason."""
        rest = [index for index in range(len(document.words)) if index not in named]
        yield from self._strange_words(document, intent, rest)
        yield from self._unannounced_slots(document, intent, spans, rest)
        contract = self._intents[intent]
        if contract.slots and not spans and not contract.required:
            slots = " or ".join(map(spoken, contract.slots))
            yield f"no {slots} was named, so this may apply to everything"

    def _strange_words(self, document: Document, intent: str, rest: list[int]) -> Iterator[str]:
        sentence, habits, unknown = document.sentence, self._habits.intents[intent], []
        for index in rest:
            word = document.words[index]
            if word != sentence.words[index]:
                yield f"read '{sentence.typed(index, index + 1)}' as '{word}'"
            elif word not in habits.words and not self._is_harmless(document, index):
                unknown.append(f"'{sentence.typed(index, index + 1)}'")
        if unknown:
            yield f"{', '.join(unknown)} may change what is meant"
        elif habits.telling and habits.telling.isdisjoint(document.words[index] for index in rest):
            yield f"no word says to {spoken(intent)}"

    def _is_harmless(self, document: Document, index: int) -> bool:
        word = document.words[index]
        if word in _CONTRACTIONS:  # alone, such a letter may abbreviate anything
            return index > 0 and document.words[index - 1] == "'"
        return word in self._habits.harmless or word in _MARKS

    def _unannounced_slots(
        self, document: Document, intent: str, spans: Sequence[WordSpan], rest: list[int]
    ) -> Iterator[str]:
        """A word without the slot that it brings in, or a slot without its word."""
        typed, habits = document.sentence.typed, self._habits.intents[intent]
        given = {span.slot for span in spans}
        for index in rest if spans else ():
            if (slot := habits.heralds.get(document.words[index])) and slot not in given:
                yield f"'{typed(index, index + 1)}' suggests a {spoken(slot)}, but none was read"
        if not given.isdisjoint(habits.leads):
            for (name, start, stop), words in announcers(document.words, spans, self._cues):
                if name in habits.leads and habits.leads[name].isdisjoint(words):
                    yield f"no word says that '{typed(start, stop)}' is the {spoken(name)}"
