"""The three checks together."""

from collections.abc import Sequence

from msgspec import Struct

from sayso.decision.contract import Contract
from sayso.decision.doubts import Doubt, Hypothesis
from sayso.decision.harm import HarmCheck
from sayso.decision.proof import Prover
from sayso.decision.unproven import ProofCheck
from sayso.decision.wording import Wording
from sayso.domain.phrasebook import Phrasebook
from sayso.domain.schema import Schema
from sayso.text.document import covered_words


class Thresholds(Struct, frozen=True):
    act: float = 0.77  # a less confident parse is confirmed first
    risky: float = 0.8  # the same for a risky intent
    reject: float = 0.5  # a text less likely than this to be a command is rejected


class Judge:
    def __init__(self, schema: Schema, wording: Wording, book: Phrasebook) -> None:
        self._schema = schema
        self.prover = Prover(schema, wording, book)
        self.contract = Contract(schema, wording, book)
        self.coverage = HarmCheck(schema, wording, book, self.contract, self.prover)
        self._if_risky = ProofCheck(schema, wording, book, self.contract, self.prover)

    def doubts(
        self,
        hypothesis: Hypothesis,
        confidence: float,
        thresholds: Thresholds,
        more: Sequence[Doubt] = (),
    ) -> list[Doubt]:
        """Empty if the command may run. `more` are doubts that the caller has already."""
        intent, sentence = self._schema.intents[hypothesis.intent], hypothesis.document.sentence
        doubts = [*self.contract.doubts(hypothesis), *more]
        if not hypothesis.is_example:
            named = covered_words(hypothesis.spans)
            for doubt in doubts:
                named.update(sentence.words_within(doubt.start or 0, doubt.end or 0))
            doubts += (self._if_risky if intent.risky else self.coverage).doubts(hypothesis, named)
        if confidence < (thresholds.risky if intent.risky else thresholds.act):
            doubts.append(Doubt("unsure"))
        given = [span.slot for span in hypothesis.spans]
        values = zip(
            given, (resolution.value for resolution in hypothesis.resolutions), strict=True
        )
        doubts += self.contract.policy_doubts(hypothesis.intent, values)
        doubts += [Doubt("missing", slot=slot) for slot in intent.required if slot not in given]
        return list(dict.fromkeys(doubts))
