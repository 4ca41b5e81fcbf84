"""The second check: what a text says outside its slots is accounted for.

This has what may be wrong with any command. `harm.py` and `unproven.py` have the rest.
"""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator

from sayso.decision.clauses import clause_heads, cues_in
from sayso.decision.contract import Contract
from sayso.decision.doubts import Doubt, Hypothesis
from sayso.decision.proof import Prover, cuts
from sayso.decision.wording import Wording
from sayso.domain.phrasebook import PAUSES, Phrasebook, phrases_at
from sayso.domain.schema import Schema
from sayso.text.document import Document, covered_words
from sayso.values.specs import is_free

CLAUSE_ENDS = PAUSES | {*";:?()"}


class Coverage(ABC):
    def __init__(
        self, schema: Schema, wording: Wording, book: Phrasebook, contract: Contract, prover: Prover
    ) -> None:
        self._schema, self._wording, self._book = schema, wording, book
        self._contract, self._prover = contract, prover

    @abstractmethod
    def doubts(self, hypothesis: Hypothesis, named: set[int]) -> Iterable[Doubt]:
        """`named` has the words that are in a slot or have a doubt. Each word gets one at most."""

    def later_commands(self, document: Document, used: set[int]) -> list[tuple[int, str]]:
        """Where another command seems to begin, and the word that heads it."""
        words, openers = document.words, self._wording.openers
        if self._book.joins.isdisjoint(words) and not document.sentence.line_starts():
            return []
        names = [c for c in document.candidates if not document.is_ordinary(*c[1:], openers)]
        heads = clause_heads(document, used | covered_words(names), self._book)
        return [(start, words[head]) for start, head in heads if start and words[head] in openers]

    def courtesies(self, document: Document) -> set[int]:
        """The words of those at the text's ends."""
        words, book = document.sentence.words, self._book
        kept = [index for index, word in enumerate(words) if word not in book.skipped]
        starts, stops = cuts([words[index] for index in kept], book)
        return {*kept[: max(starts)], *kept[min(stops) :]} if max(starts) < min(stops) else set()

    def _second_command(self, hypothesis: Hypothesis, named: set[int]) -> Iterator[Doubt]:
        document, spans = hypothesis.document, hypothesis.spans
        own = self._wording.intents[hypothesis.intent]
        for start, head in self.later_commands(document, covered_words(spans)):
            if any(
                kind == "retraction"
                for _, kind in phrases_at(self._book.cues, document.words, start)
            ):
                continue  # "forget it" is no command, though its verb may begin one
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
        own = self._wording.intents[hypothesis.intent]
        risky = self._schema.intents[hypothesis.intent].risky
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
                ends = CLAUSE_ENDS | (own.commands if start == 0 else set())
                stop = next((at for at in range(stop, len(words)) if words[at] in ends), len(words))
            named.update(range(start, stop))
            yield hypothesis.doubt(kind, start, stop)

    def _is_free(self, hypothesis: Hypothesis, slot: str) -> bool:
        return is_free(self._schema.spec_of(hypothesis.intent, slot))
