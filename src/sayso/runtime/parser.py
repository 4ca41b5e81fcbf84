"""The parse itself: words, network, decoding, values, decision."""

from collections.abc import Collection, Mapping, Sequence
from datetime import datetime
from math import exp, log

from sayso.domain.schema import spoken
from sayso.errors import SaysoError, suggest
from sayso.runtime.decoding import Decoded, Decoder, tag_count
from sayso.runtime.doubts import Doubts
from sayso.runtime.encodings.base import Encoding, Scores
from sayso.runtime.manifest import Manifest
from sayso.runtime.parse import Parse, Slot
from sayso.runtime.preprocessor import Document, Preprocessor
from sayso.runtime.session import Run
from sayso.text.words import Sentence
from sayso.values.base import ValueType

Ranking = tuple[tuple[str, float], ...]
_RANKED = 10


class Parser:
    def __init__(
        self,
        manifest: Manifest,
        encoding: Encoding,
        run: Run,
        custom_types: Mapping[str, ValueType] | None = None,
    ) -> None:
        schema = manifest.schema
        self.manifest = manifest
        self.preprocessor = Preprocessor(
            schema, manifest.habits.vocabulary, encoding.is_word, custom_types
        )
        self.doubts = Doubts(schema, manifest.habits)
        self._encoding = encoding
        self._run = run
        leads = {name: own.leads for name, own in manifest.habits.intents.items()}
        self._decoder = Decoder(schema, manifest.habits.ordinary, leads)
        self._intent_names = list(schema.intents)
        self._repeating = {
            name: tuple(slot for slot, spec in intent.slots.items() if spec.repeats)
            for name, intent in schema.intents.items()
        }

    def parse(self, text: str, intents: Collection[str] | None, now: datetime | None) -> Parse:
        return self.parse_many([text], intents, now)[0]

    def parse_many(
        self, texts: Sequence[str], intents: Collection[str] | None, now: datetime | None
    ) -> list[Parse]:
        """Stage by stage, which keeps each stage's code and data in the processor's caches."""
        documents = list(map(self.preprocessor.read, texts))
        inputs = [
            self._encoding.inputs(each) if self._is_readable(each) else None for each in documents
        ]
        outputs = [self._run(given) if given else None for given in inputs]
        return [
            self.decide(document, self._encoding.scores(output, document), intents, now)
            if output
            else Parse(document.sentence.text, None, 1.0, "reject")
            for document, output in zip(documents, outputs, strict=True)
        ]

    def _is_readable(self, document: Document) -> bool:
        return any(word[0].isalnum() for word in document.words) and self._encoding.fits(document)

    def check_network(self) -> None:
        """Raise ValueError unless the network takes this model's inputs and scores its labels."""
        sentence = Sentence("a")
        try:
            scores = self.score(Document(sentence, sentence.words, []))
        except Exception as error:  # ONNX Runtime's errors share no narrower base
            raise ValueError("the network takes other inputs") from error
        if scores.intents.shape != (len(self._intent_names),) or (
            scores.tags is not None and scores.tags.shape != (1, tag_count(self.manifest.schema))
        ):
            raise ValueError("the network scores other labels")

    def score(self, document: Document) -> Scores:
        return self._encoding.scores(self._run(self._encoding.inputs(document)), document)

    def decide(
        self,
        document: Document,
        scores: Scores,
        intents: Collection[str] | None = None,
        now: datetime | None = None,
    ) -> Parse:
        calibration, thresholds = self.manifest.calibration, self.manifest.thresholds
        sentence = document.sentence
        best_logit, ranking = self._rank(scores, intents)
        off_topic, no_request = scores.rejection_logits.tolist()
        command = calibration.command_probability(off_topic, no_request, best_logit)
        if intents is not None:  # a command for an intent that was ruled out is no command here
            command *= min(1.0, 2 * sum(probability for _, probability in ranking))
        if command < thresholds.reject or not ranking:
            return Parse(sentence.text, None, round(1 - command, 4), "reject", ranking=ranking)

        intent, probability, decoded = self._choose(document, scores, ranking)
        contract = self.manifest.schema.intents[intent]
        slots, resolutions = [], []
        for name, first, stop in decoded.spans:
            start, end = sentence.starts[first], sentence.ends[stop - 1]
            typed = sentence.text[start:end]
            resolution = self.preprocessor.resolve(
                contract.slots[name].type, document, first, stop, now
            )
            resolutions.append(resolution)
            slots.append(Slot(name, start, end, typed, resolution.value, resolution.alternatives))

        confidence = round(calibration.confidence(command * probability), 4)
        reasons = self.doubts.reasons(document, intent, decoded, resolutions, scores.tags)
        given = {slot.name for slot in slots}
        missing = tuple([name for name in contract.required if name not in given])
        if confidence < (thresholds.risky if contract.risky else thresholds.act):
            reasons.append(f"only {confidence:.0%} sure of this reading")
        reasons += [f"no {spoken(name)} was given" for name in missing]
        return Parse(
            sentence.text,
            intent,
            confidence,
            "confirm" if reasons else "act",
            tuple(reasons),
            missing,
            tuple(slots),
            ranking,
            self._repeating[intent],
        )

    def _rank(self, scores: Scores, intents: Collection[str] | None) -> tuple[float, Ranking]:
        """The best intent's logit, and the likeliest of `intents` with their probabilities."""
        names, logits = self._intent_names, scores.intents.tolist()
        order = sorted(range(len(names)), key=logits.__getitem__, reverse=True)
        best, temperature = logits[order[0]], self.manifest.calibration.temperature
        weights = [exp((logit - best) / temperature) for logit in logits]
        if intents is not None:
            for name in intents:
                if name not in self.manifest.schema.intents:
                    raise SaysoError(f"the model has no intent '{name}'. {suggest(name, names)}")
            order = [index for index in order if names[index] in intents]
        total = sum(weights)
        return best, tuple([(names[index], weights[index] / total) for index in order[:_RANKED]])

    def _choose(
        self, document: Document, scores: Scores, ranking: Ranking
    ) -> tuple[str, float, Decoded]:
        """The intent that is likeliest together with its slots, and that joint probability."""
        if scores.tags is None:
            return *ranking[0], Decoded([], 0.0)
        options: list[tuple[float, str, Decoded]] = []
        for intent, probability in ranking[:3]:
            own = log(max(probability, 1e-30))
            if options and own < max(option[0] for option in options):
                break
            decoded = self._decoder.decode(scores.tags, intent, document)
            options.append((own + decoded.score / 2, intent, decoded))
        total, intent, decoded = max(options, key=lambda option: option[0])
        return intent, exp(total + decoded.score / 2), decoded
