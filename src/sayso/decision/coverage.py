"""The second check: what a text says outside its slots is accounted for.

A risky intent must prove that. For any other, it is enough that nothing looks harmful.
"""

from collections.abc import Iterator
from itertools import groupby

from sayso.decision.clauses import clause_heads, cues_in
from sayso.decision.contract import Contract
from sayso.decision.doubts import Code, Doubt, Hypothesis
from sayso.decision.proof import Prover, cuts, sign_places
from sayso.decision.wording import Wording
from sayso.domain.phrasebook import PAUSES, Phrasebook, phrases_at
from sayso.domain.schema import Schema
from sayso.text.document import Document, covered_words
from sayso.values.specs import MoneySpec, NumberSpec, is_closed_list, is_free

_CLAUSE_ENDS = PAUSES | {*";:?()"}
_MOST_WORDS_SEARCHED = 24
_LONGEST_LABEL = 2  # words: "water damage", "invoice 2231"
_REMOVING = {"remove", "hide"}


class Coverage:
    def __init__(
        self, schema: Schema, wording: Wording, book: Phrasebook, contract: Contract, prover: Prover
    ) -> None:
        self._schema, self._wording, self._book = schema, wording, book
        self._contract, self._prover = contract, prover
        self._known = wording.openers.union(*(own.words for own in wording.intents.values()))

    def doubts(self, hypothesis: Hypothesis, named: set[int]) -> list[Doubt]:
        """`named` has the words that are in a slot or have a doubt. Each word gets one at most."""
        document, intent = hypothesis.document, hypothesis.intent
        if not self._schema.intents[intent].risky:
            return [] if hypothesis.is_own else list(self._harms(hypothesis, named))
        doubts = [*self._within_free_text(hypothesis), *self._not_skippable(hypothesis)]
        less = named - covered_words(hypothesis.spans)
        if hypothesis.is_own or self._prover.proves(
            document.sentence, intent, hypothesis.spans, less
        ):
            return doubts
        named |= self.courtesies(document)
        doubts += [*self._second_command(hypothesis, named), *self._cues(hypothesis, named)]
        doubts += self._contract.unused(hypothesis, named)
        if self._wording.intents[intent].recombination is None:
            return [*doubts, Doubt("no_wording")]
        doubts += self._left_over(hypothesis, named)
        return doubts or [self._obstacle(hypothesis)]

    def later_commands(self, document: Document, used: set[int]) -> list[tuple[int, str]]:
        """Where another command seems to begin, and the word that heads it."""
        words, openers = document.words, self._wording.openers
        if self._book.joins.isdisjoint(words) and not document.sentence.line_starts():
            return []
        names = [c for c in document.candidates if not document.is_ordinary(*c[1:], openers)]
        heads = clause_heads(document, used | covered_words(names), self._book)
        return [(start, words[head]) for start, head in heads if start and words[head] in openers]

    # Doubts that any intent may have

    def _second_command(self, hypothesis: Hypothesis, named: set[int]) -> Iterator[Doubt]:
        document, spans = hypothesis.document, hypothesis.spans
        own = self._wording.intents[hypothesis.intent]
        for start, head in self.later_commands(document, covered_words(spans)):
            said = (word for at, word in enumerate(document.words[:start]) if at not in named)
            follows_one = not self._wording.openers.isdisjoint(said) or any(
                s.start < start for s in spans
            )
            has_command = not own.commands.isdisjoint(document.words[:start])
            if (
                head not in own.continuations
                and follows_one
                and (has_command or head not in own.commands)
            ):
                named.update(range(start, len(document.words)))
                yield hypothesis.doubt("second_command", start, len(document.words))
                return

    def _cues(self, hypothesis: Hypothesis, named: set[int]) -> Iterator[Doubt]:
        words, spans = hypothesis.document.words, hypothesis.spans
        own, risky = (
            self._wording.intents[hypothesis.intent],
            self._schema.intents[hypothesis.intent].risky,
        )
        for kind, start, stop in cues_in(words, self._book):
            is_usual = kind in own.loose or own.words.issuperset(words[start:stop])
            is_idle = (
                (kind in ("part", "choice") and not spans)
                or (kind == "correction" and not (spans and spans[0].start < start))
                or (kind == "retraction" and start == 0 and not risky)
            )
            if is_idle or (is_usual and not risky) or not named.isdisjoint(range(start, stop)):
                continue
            if kind in ("condition", "exception"):  # it runs on to the end of its clause
                ends = _CLAUSE_ENDS | (own.commands if start == 0 else set())
                stop = next((at for at in range(stop, len(words)) if words[at] in ends), len(words))
            named.update(range(start, stop))
            yield hypothesis.doubt(kind, start, stop)

    # Harm to an intent that is not risky

    def _harms(self, hypothesis: Hypothesis, named: set[int]) -> Iterator[Doubt]:
        document, book = hypothesis.document, self._book
        words, own = document.words, self._wording.intents[hypothesis.intent]
        named |= self.courtesies(document)
        yield from self._second_command(hypothesis, named)
        yield from self._cues(hypothesis, named)
        yield from self._contract.unused(hypothesis, named)
        yield from self._other_verbs(hypothesis, named)
        spans, wording = hypothesis.spans, self._wording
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
                is_shift = any(
                    self._is_amount(hypothesis, s) and f"{word} _" not in own.places.get(s, ())
                    for s in leads
                )
                if is_turned or (is_shift and book.is_content(word)):
                    yield hypothesis.doubt("opposite", index, index + 1)
            elif book.is_content(word) and word not in own.words:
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

    def _is_free(self, hypothesis: Hypothesis, slot: str) -> bool:
        return is_free(self._schema.spec_of(hypothesis.intent, slot))

    def _is_amount(self, hypothesis: Hypothesis, slot: str) -> bool:
        return isinstance(self._schema.spec_of(hypothesis.intent, slot), NumberSpec | MoneySpec)

    # What stands in the way of a risky intent's proof

    def _not_skippable(self, hypothesis: Hypothesis) -> Iterator[Doubt]:
        """What a proof passes over, yet means something: a line break, "vitamin a", "5 tea, 6"."""
        sentence, spans, book = hypothesis.document.sentence, hypothesis.spans, self._book
        words, used = sentence.words, covered_words(spans)
        own, intent = (
            self._wording.intents[hypothesis.intent],
            self._schema.intents[hypothesis.intent],
        )
        for start in sorted(sentence.line_starts())[:1]:
            yield hypothesis.doubt("second_command", start, len(words))
        for index, slot, sign in sign_places(sentence, spans, self._schema.language):
            if sign == "," and slot not in intent.required and sign not in own.signs.get(slot, ()):
                yield hypothesis.doubt("guessed", index + 1, index + 2)
        for _, _, stop in spans:
            is_article = stop < len(words) and words[stop] in book.ones
            has_noun = stop + 1 in used or any(map(book.is_content, words[stop + 1 : stop + 2]))
            if is_article and stop not in used and not has_noun:
                yield hypothesis.doubt("unproven", stop, stop + 1)

    def _within_free_text(self, hypothesis: Hypothesis) -> Iterator[Doubt]:
        """Free text takes any words, so it could hide anything. Only a bare label is trusted."""
        document, intent, book = hypothesis.document, hypothesis.intent, self._book
        words, slots = document.words, self._schema.intents[intent].slots
        values = covered_words(
            found
            for found in document.candidates
            if any(
                found.type == slot.type and not self._is_free(hypothesis, name)
                for name, slot in slots.items()
            )
            and words[found.start].isalpha()
        )
        for slot, start, stop in hypothesis.spans:
            is_known = (slots[slot].type, start, stop) in document.candidates
            is_known |= stop in self._prover.own_texts(slots[slot].type, words, start)
            if is_known or not self._is_free(hypothesis, slot):
                continue
            said = [
                word for word in words[start:stop] if word in PAUSES or word not in book.skipped
            ]
            is_label = (
                0 < len(said) <= _LONGEST_LABEL
                and book.is_content(said[0])
                and all(book.is_content(word) or word.isdecimal() for word in said)
                and book.question_words.isdisjoint(said)
                and values.isdisjoint(range(start, stop))
            )
            cues = [cue for cue in cues_in(words, book) if cue[1] < stop and start < cue[2]]
            if cues and cues[0][0] in ("condition", "time") and cues[0][1] <= start:
                yield hypothesis.doubt(cues[0][0], cues[0][1], stop)  # it is no text at all
            elif cues or not is_label:
                yield hypothesis.doubt("guessed", start, stop, slot)

    def courtesies(self, document: Document) -> set[int]:
        """The words of those at the text's ends."""
        words, book = document.sentence.words, self._book
        kept = [index for index, word in enumerate(words) if word not in book.skipped]
        starts, stops = cuts([words[index] for index in kept], book)
        return {*kept[: max(starts)], *kept[min(stops) :]} if max(starts) < min(stops) else set()

    def _left_over(self, hypothesis: Hypothesis, named: set[int]) -> list[Doubt]:
        """Each stretch outside the slots that has words which the intent never says."""
        document, own = hypothesis.document, self._wording.intents[hypothesis.intent]
        words, book, doubts = document.sentence.words, self._book, []
        has_command, other_verb = self._command_word(hypothesis, named)

        def is_open(index: int) -> bool:
            is_known = words[index] in own.words and book.is_content(words[index])
            return not (index in named or is_known or words[index] in _CLAUSE_ENDS)

        for run in (list(run) for is_left, run in groupby(range(len(words)), is_open) if is_left):
            if strange := [
                at for at in run if not (words[at] in own.words or words[at] in book.skipped)
            ]:
                is_mended = all(document.words[at] in own.words for at in strange)
                code: Code = "verb" if other_verb in run else "guessed" if is_mended else "unproven"
                doubts.append(
                    hypothesis.doubt(code, strange[0] if is_mended else run[0], strange[-1] + 1)
                )
        if not has_command and all(doubt.code != "verb" for doubt in doubts):
            doubts.append(Doubt("verb"))
        if words[-1] == "?" and len(words) - 1 not in named:
            doubts.append(hypothesis.doubt("question", len(words) - 1, len(words)))
        return doubts

    def _command_word(self, hypothesis: Hypothesis, named: set[int]) -> tuple[bool, int | None]:
        """Whether the first verb is one of this intent's, and if not, what stands in its place."""
        words, own = hypothesis.document.words, self._wording.intents[hypothesis.intent]
        order = range(len(words))[:: -1 if self._book.verb_is_last else 1]
        free = [at for at in order if at not in named and self._book.is_content(words[at])]
        for at in free:
            forms = (frame.verbs.get(words[at]) for frame in self._book.frames)
            if words[at] in own.commands or not own.commands.isdisjoint(forms):
                return True, None
            if words[at] in self._wording.openers and words[at] not in own.words:
                return False, at
        return False, next(iter(free), None)

    def _obstacle(self, hypothesis: Hypothesis) -> Doubt:
        """All the words are known. Name the fewest without which the proof would hold."""
        sentence, spans = hypothesis.document.sentence, hypothesis.spans
        used, count = covered_words(spans), len(sentence.words)
        for size in range(1, 4) if count <= _MOST_WORDS_SEARCHED else ():
            for less in (range(start, start + size) for start in range(count - size + 1)):
                if used.isdisjoint(less) and self._prover.proves(
                    sentence, hypothesis.intent, spans, less
                ):
                    return hypothesis.doubt("unproven", less.start, less.stop)
        return Doubt("unproven")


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
