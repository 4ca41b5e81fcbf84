"""Coverage where a mistake is cheap: new wording runs, unless something in it looks harmful."""

from collections.abc import Iterator
from functools import cached_property

from sayso.decision.clauses import clause_heads, cues_in
from sayso.decision.coverage import Coverage
from sayso.decision.doubts import Doubt, Hypothesis
from sayso.domain.phrasebook import PAUSES, Phrasebook, phrases_at
from sayso.values.specs import DurationSpec, MoneySpec, NumberSpec, is_closed_list

_REMOVING = {"remove", "hide"}


class HarmCheck(Coverage):
    @cached_property
    def _known(self) -> frozenset[str]:
        return self._wording.openers.union(*(own.words for own in self._wording.intents.values()))

    def doubts(self, hypothesis: Hypothesis, named: set[int]) -> Iterator[Doubt]:
        words = hypothesis.document.words
        for kind, start, stop in cues_in(words, self._book):  # free text may have swallowed one
            if kind == "retraction" and start in named and PAUSES.issuperset(words[stop:]):
                named.update(range(start, stop))
                yield hypothesis.doubt(kind, start, stop)
        if hypothesis.is_own:
            return
        named |= self.courtesies(hypothesis.document)
        yield from self._second_command(hypothesis, named)
        yield from self._cues(hypothesis, named)
        yield from self._contract.unused(hypothesis, named)
        yield from self._other_verbs(hypothesis, named)
        yield from self._odd_words(hypothesis, named)

    def _odd_words(self, hypothesis: Hypothesis, named: set[int]) -> Iterator[Doubt]:
        """Opposites, unknown names, and unknown words that touch a value."""
        document = hypothesis.document
        spans = hypothesis.spans
        wording = self._wording
        book = self._book
        words, own = document.words, wording.intents[hypothesis.intent]
        absent = own.places.keys() - {span.slot for span in spans}
        absent -= set(self._schema.intents[hypothesis.intent].required)  # those are asked for
        for index, word in enumerate(words) if own.verb_classes else ():
            if index in named:
                continue
            leads = [span.slot for span in spans if span.start == index + 1]
            if word in book.opposites:
                is_turned = (
                    own.words.isdisjoint(_kin(word, book)) and own.words & book.opposites[word]
                )
                is_particle = index > 0 and words[index - 1] in own.commands  # "pull up"
                alike = {f"{each} _" for each in _kin(word, book)}
                is_shift = any(
                    self._is_amount(hypothesis, s) and alike.isdisjoint(own.places.get(s, ()))
                    for s in leads
                )
                if is_turned or (is_shift and book.is_content(word) and not is_particle):
                    yield hypothesis.doubt("opposite", index, index + 1)
            elif word in own.words:
                continue
            elif any(
                isinstance(self._schema.spec_of(hypothesis.intent, s), DurationSpec) for s in leads
            ):
                if word in book.function_words and word not in book.skipped:
                    yield hypothesis.doubt("time", index, index + 1)  # "in", where it knows "for"
            elif book.is_content(word):
                here = places_of(words, index, index + 1, book)
                names = sorted(
                    s for s in absent if self._is_name(hypothesis, s) and own.places[s] & here
                )
                follows = [
                    s.slot
                    for s in spans
                    if s.stop == index and not self._is_free(hypothesis, s.slot)
                ]
                if names and document.sentence.words[index] not in wording.ordinary:
                    yield hypothesis.doubt("unknown_name", index, index + 1, names[0])
                elif word not in self._known and (
                    follows or any(self._is_name(hypothesis, s) for s in leads)
                ):
                    yield hypothesis.doubt("unused", index, index + 1)  # more of a name, or a unit

    def _other_verbs(self, hypothesis: Hypothesis, named: set[int]) -> Iterator[Doubt]:
        """A verb of another class. An intent that removes things must know its verb's class."""
        document, own = hypothesis.document, self._wording.intents[hypothesis.intent]
        mostly_removes = not _REMOVING.isdisjoint(own.verb_classes[:1])
        for first, head in clause_heads(document, named, self._book) if own.verb_classes else ():
            start, stop, classes = verb_at(document.words, first, head, self._book)
            is_strange = mostly_removes and first == 0 and document.words[head] not in own.words
            if classes.isdisjoint(own.verb_classes) if classes else is_strange:
                named.update(range(start, stop))
                yield hypothesis.doubt("verb", start, stop)

    def _is_name(self, hypothesis: Hypothesis, slot: str) -> bool:
        return is_closed_list(self._schema.spec_of(hypothesis.intent, slot))

    def _is_amount(self, hypothesis: Hypothesis, slot: str) -> bool:
        return isinstance(self._schema.spec_of(hypothesis.intent, slot), NumberSpec | MoneySpec)


def verb_at(words: list[str], first: int, head: int, book: Phrasebook) -> tuple[int, int, set[str]]:
    """The start, stop and classes of the verb that opens a clause, which may be before its head."""
    for start in range(first, head + 1):
        if found := list(phrases_at(book.verbs, words, start)):
            return start, found[0][0], {name for stop, name in found if stop == found[0][0]}
    return head, head + 1, set()


def places_of(words: list[str], start: int, stop: int, book: Phrasebook) -> set[str]:
    """The word before a stretch as "word _", and a content word after it as "_ word"."""
    before = next((word for word in reversed(words[:start]) if word not in book.skipped), "")
    after = [word for word in words[stop : stop + 1] if book.is_content(word)]
    return {*[f"{before} _"] * bool(before), *(f"_ {word}" for word in after)}


def _kin(word: str, book: Phrasebook) -> frozenset[str]:
    """The words on the same side as this one."""
    return frozenset().union(*(book.opposites[other] for other in book.opposites[word]))
