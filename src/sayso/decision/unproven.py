"""Coverage for a risky intent: it is proven, or else what stands in the way is named."""

from collections.abc import Iterator
from itertools import groupby, zip_longest

from sayso.decision.clauses import cues_in
from sayso.decision.coverage import CLAUSE_ENDS, Coverage
from sayso.decision.doubts import Code, Doubt, Hypothesis
from sayso.decision.proof import article_before, is_rate, sign_places
from sayso.decision.wording import DEFINITE, INDEFINITE
from sayso.domain.phrasebook import phrases_at
from sayso.text.document import covered_words

_MOST_WORDS_SEARCHED = 24


class ProofCheck(Coverage):
    def doubts(self, hypothesis: Hypothesis, named: set[int]) -> list[Doubt]:
        document, intent, spans = hypothesis.document, hypothesis.intent, hypothesis.spans
        doubts = [*self._within_free_text(hypothesis), *self._not_skippable(hypothesis)]
        less = named - covered_words(spans)
        if hypothesis.is_own or self._prover.proves(document.sentence, intent, spans, less):
            return doubts
        named |= self.courtesies(document)
        doubts += [*self._second_command(hypothesis, named), *self._cues(hypothesis, named)]
        doubts += self._contract.unused(hypothesis, named)
        if self._wording.intents[intent].recombination is None:
            return [*doubts, Doubt("no_wording")]
        doubts += self._left_over(hypothesis, named)
        return doubts or [self._obstacle(hypothesis)]

    def _within_free_text(self, hypothesis: Hypothesis) -> Iterator[Doubt]:
        """Free text could hide anything. Only an own value or one plain word is trusted."""
        document, book = hypothesis.document, self._book
        words = document.words
        for slot, start, stop in hypothesis.spans:
            kind = self._schema.type_of(hypothesis.intent, slot)
            is_known = (kind, start, stop) in document.candidates
            is_known |= stop in self._prover.own_texts(kind, words, start)
            if is_known or not self._is_free(hypothesis, slot):
                continue
            word, *more = words[start + (words[start] in book.skipped and stop > start + 1) : stop]
            is_plain = book.is_content(word) and word not in book.question_words
            is_plain &= all(map(str.isdecimal, more)) and len(more) < 2  # "invoice 2231"
            is_plain &= not any(
                c.start <= stop - 1 - len(more) < c.stop for c in document.candidates
            )
            cues = [cue for cue in cues_in(words, book) if cue[1] < stop and start < cue[2]]
            if cues and cues[0][0] in ("condition", "time") and cues[0][1] <= start:
                yield hypothesis.doubt(cues[0][0], cues[0][1], stop)  # it is no text at all
            elif cues or not is_plain:
                yield hypothesis.doubt("guessed", start, stop, slot)

    def _not_skippable(self, hypothesis: Hypothesis) -> Iterator[Doubt]:
        """What a proof passes over, yet means something: a line break, "5 tea, 6"."""
        sentence, spans = hypothesis.document.sentence, hypothesis.spans
        words = sentence.words
        own = self._wording.intents[hypothesis.intent]
        intent = self._schema.intents[hypothesis.intent]
        if words[-3:] == [*"..."]:  # it trails off
            yield Doubt("unproven")
        for start in sorted(sentence.line_starts())[:1]:
            yield hypothesis.doubt("second_command", start, len(words))
        for index, slot, sign in sign_places(sentence, spans, self._schema.language):
            if sign == "," and slot not in intent.required and sign not in own.signs.get(slot, ()):
                yield hypothesis.doubt("guessed", index + 1, index + 2)
        yield from self._telling_articles(hypothesis)

    def _telling_articles(self, hypothesis: Hypothesis) -> Iterator[Doubt]:
        """Articles that are not idle: "vitamin a", "the 2026 bonus", "a lot of", "a stop at 9"."""
        words, spans, book = hypothesis.document.sentence.words, hypothesis.spans, self._book
        used, signs = covered_words(spans), self._wording.intents[hypothesis.intent].signs
        for (slot, start, stop), following in zip_longest(spans, spans[1:]):
            is_article = stop < len(words) and words[stop] in book.ones
            has_noun = stop + 1 in used or any(map(book.is_content, words[stop + 1 : stop + 2]))
            if is_article and stop not in used and not has_noun:
                yield hypothesis.doubt("unproven", stop, stop + 1)
            usual = {DEFINITE, INDEFINITE} & signs.get(slot, set())
            if usual == {INDEFINITE} and article_before(words, start, book) == DEFINITE:
                yield hypothesis.doubt("guessed", start - 1, stop, slot)
            if stop == start + 1 and words[start] in book.ones:  # it was read as the number 1
                leads_on = following and following.start > stop and start - 1 in used
                leads_on = leads_on or is_rate(hypothesis.document, start, self._schema.language)
                if leads_on or any(phrases_at(book.cues, words, start)):
                    yield hypothesis.doubt("guessed", start, stop + 1, slot)

    def _left_over(self, hypothesis: Hypothesis, named: set[int]) -> list[Doubt]:
        """Each stretch outside the slots that has words which the intent never says."""
        document, own = hypothesis.document, self._wording.intents[hypothesis.intent]
        words, book, doubts = document.sentence.words, self._book, []
        has_command, other_verb = self._command_word(hypothesis, named)

        def is_open(index: int) -> bool:
            is_known = words[index] in own.words and book.is_content(words[index])
            return not (index in named or is_known or words[index] in CLAUSE_ENDS)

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
