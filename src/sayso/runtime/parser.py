"""The parse itself: words, own wording or network, decoding, values, decision."""

from collections.abc import Collection, Mapping, Sequence
from copy import copy
from datetime import datetime
from itertools import islice
from math import exp, log

from msgspec.structs import replace

from sayso.decision.clauses import cues_in
from sayso.decision.doubts import Code, Doubt, Hypothesis
from sayso.decision.judge import Judge, Thresholds
from sayso.decision.reasons import reason_for
from sayso.errors import SaysoError, suggest
from sayso.languages import load_language
from sayso.runtime.corrections import rewriting
from sayso.runtime.decoding import Decoded, Decoder, tag_count
from sayso.runtime.encodings.base import Encoding, Scores
from sayso.runtime.manifest import Manifest
from sayso.runtime.matching import Match, Matcher
from sayso.runtime.parse import Parse, Slot
from sayso.runtime.preprocessor import Preprocessor
from sayso.runtime.session import Run
from sayso.text.document import Document, covered_words
from sayso.text.words import Sentence
from sayso.values.base import ValueType
from sayso.values.specs import ListSpec, is_open_list

Ranking = tuple[tuple[str, float], ...]
_RANKED = 10
_FOCUSED = 5  # of the likeliest intents; with fewer, honest toss-ups would be rejected
_OWN_CONFIDENCE = 0.99  # of a text that the author wrote, and that can be read in one way only


class Parser:
    def __init__(
        self,
        manifest: Manifest,
        encoding: Encoding,
        run: Run,
        custom_types: Mapping[str, ValueType] | None = None,
    ) -> None:
        schema, wording = manifest.schema, manifest.wording
        self.language = load_language(schema.language)
        self._use(
            manifest,
            Preprocessor(
                schema, wording.vocabulary, encoding.is_word, custom_types, wording.separators
            ),
        )
        self._encoding = encoding
        self._run = run
        leads = {name: own.leads for name, own in wording.intents.items()}
        self._decoder = Decoder(schema, wording.ordinary, leads)
        self._intent_names = list(schema.intents)
        self._with_open_list = {
            name
            for name, intent in schema.intents.items()
            if any(is_open_list(schema.spec_of(name, slot)) for slot in intent.slots)
        }
        self._repeating = {
            name: tuple(slot for slot, spec in intent.slots.items() if spec.repeats)
            for name, intent in schema.intents.items()
        }

    def _use(self, manifest: Manifest, preprocessor: Preprocessor) -> None:
        self.manifest, self.preprocessor = manifest, preprocessor
        self.judge = Judge(manifest.schema, manifest.wording, manifest.phrasebook)
        self._matcher = Matcher(manifest, preprocessor, self.judge)

    def changed(self, lists: Mapping[str, ListSpec], thresholds: Thresholds) -> Parser:
        """One with these lists in place of its own, and these thresholds. It shares all else."""
        other, schema = copy(self), self.manifest.schema
        schema = replace(schema, types={**schema.types, **lists})
        manifest = replace(self.manifest, schema=schema, thresholds=thresholds)
        other._use(manifest, self.preprocessor.with_lists(lists))
        return other

    def parse(self, text: str, intents: Collection[str] | None, now: datetime | None) -> Parse:
        return self.parse_many([text], intents, now)[0]

    def parse_many(
        self, texts: Sequence[str], intents: Collection[str] | None, now: datetime | None
    ) -> list[Parse]:
        """Stage by stage, which keeps each stage's code and data in the processor's caches."""
        for name in intents or ():
            if name not in self.manifest.schema.intents:
                raise SaysoError(
                    f"the model has no intent '{name}'. {suggest(name, self._intent_names)}"
                )
        documents = list(map(self.preprocessor.read, texts))
        settled = [self._without_network(document, intents, now) for document in documents]
        unsettled = [each for each, parse in zip(documents, settled, strict=True) if not parse]
        scores = iter(self.score_many(unsettled))
        parses = [
            parse or self.decide(document, next(scores), intents, now)
            for document, parse in zip(documents, settled, strict=True)
        ]
        return [
            parse
            if known or parse.decision == "act"
            else self._corrected(document, intents, now) or parse
            for document, parse, known in zip(documents, parses, settled, strict=True)
        ]

    def _corrected(
        self, document: Document, intents: Collection[str] | None, now: datetime | None
    ) -> Parse | None:
        """The parse of what the text says once its own correction is applied."""
        rewritten = rewriting(document, self.manifest.phrasebook)
        if not rewritten or not (parse := self.parse(rewritten.text, intents, now)).intent:
            return None
        parse = rewritten.restored(parse)
        is_needed = not rewritten.is_clear or self.manifest.schema.intents[str(parse.intent)].risky
        is_marked = any(doubt.code == "corrected" for doubt in parse.doubts)
        return self.with_doubt(parse, Doubt("corrected")) if is_needed and not is_marked else parse

    def with_doubt(self, parse: Parse, doubt: Doubt) -> Parse:
        reasons = (reason_for(doubt, parse.text, self.language), *parse.reasons)
        return replace(parse, decision="confirm", doubts=(doubt, *parse.doubts), reasons=reasons)

    def parse_as(self, text: str, intent: str, now: datetime | None) -> Parse:
        """The text's slots, given that a person has chosen its intent."""
        document = self.preprocessor.read(text)
        match = self._matcher.match(document, [intent])
        if not (match and match.intent):
            tags = self.score(document).tags
            spans = [] if tags is None else self._decoder.decode(tags, intent, document).spans
            match = Match(intent, spans)
        return self.judged(document, match, 1.0, now)

    def _without_network(
        self, document: Document, intents: Collection[str] | None, now: datetime | None
    ) -> Parse | None:
        if not self._encoding.fits(document):
            return self._rejected(document, "too_long", 1.0)
        if not any(word[0].isalnum() for word in document.words):
            is_unread = document.sentence.words and not document.words
            return self._rejected(document, "too_long" if is_unread else "off_topic", 1.0)
        match = self._matcher.match(document, intents)
        if match is None:
            return None
        if match.intent is None:
            is_denied = any(
                kind == "negation"
                for kind, _, _ in cues_in(document.words, self.manifest.phrasebook)
            )
            return self._rejected(
                document, "no_request" if is_denied else "off_topic", _OWN_CONFIDENCE
            )
        others = (name for name in intents or self._intent_names if name != match.intent)
        ranking = ((match.intent, 1.0), *((name, 0.0) for name in islice(others, _RANKED - 1)))
        return self.judged(document, match, _OWN_CONFIDENCE, now, ranking)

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
        return self.score_many([document])[0]

    def score_many(self, documents: Sequence[Document]) -> list[Scores]:
        outputs = list(map(self._run, list(map(self._encoding.inputs, documents))))
        return list(map(self._encoding.scores, outputs, documents, strict=True))

    def decide(
        self,
        document: Document,
        scores: Scores,
        intents: Collection[str] | None = None,
        now: datetime | None = None,
    ) -> Parse:
        """The parse that the network's scores make."""
        calibration = self.manifest.calibration
        best_logit, ranking = self._rank(scores, intents)
        off_topic, no_request = scores.rejection_logits.tolist()
        on_topic, request = calibration.gates(off_topic, no_request, best_logit)
        if intents is not None:  # a command for an intent that was ruled out is no command here
            on_topic *= min(1.0, 2 * sum(probability for _, probability in ranking))
        command = on_topic * request
        # A text that is a little like many intents is none of them.
        focus = sum(share for _, share in ranking[:_FOCUSED]) if intents is None else 1.0
        if command * focus < self.manifest.thresholds.reject or not ranking:
            code: Code = "no_request" if request < on_topic * focus else "off_topic"
            return self._rejected(document, code, round(1 - command * focus, 4), ranking)

        intent, probability, decoded = self._choose(document, scores, ranking)
        match = self._matcher.completed(document, intent, decoded.spans)
        if match.spans != decoded.spans:  # the wording has settled what the tags left open
            probability = dict(ranking)[intent]
        strays = self._stray_words(document, match)
        confidence = round(calibration.confidence(command * probability, strays), 4)
        more = [
            Doubt("unused", document.sentence.starts[start], document.sentence.ends[stop - 1], slot)
            for slot, start, stop in ([] if match.is_own else decoded.surplus)
        ]
        if scores.tags is None and self.manifest.schema.intents[intent].slots:
            more.append(Doubt("unsure"))  # this architecture reads no slots
        return self.judged(document, match, confidence, now, ranking, more)

    def _stray_words(self, document: Document, match: Match) -> int | None:
        """How many words could be a missed value of an open list. None if none can be."""
        if match.is_own or match.intent not in self._with_open_list:
            return None
        used, known = covered_words(match.spans), self.manifest.wording.vocabulary
        unknown = (at for at, word in enumerate(document.words) if word not in known)
        return sum(at not in used and document.words[at].isalnum() for at in unknown)

    def judged(
        self,
        document: Document,
        match: Match,
        confidence: float,
        now: datetime | None,
        ranking: Ranking = (),
        more: Sequence[Doubt] = (),
    ) -> Parse:
        """Resolve the values and run the checks. `more` are doubts that the caller has already."""
        intent, sentence, schema = str(match.intent), document.sentence, self.manifest.schema
        slots, resolutions = [], []
        of_values: dict[object, str | None] = {}
        for name, first, stop in match.spans:
            start, end = sentence.starts[first], sentence.ends[stop - 1]
            resolution = self.preprocessor.resolve(
                schema.type_of(intent, name), document, first, stop, now
            )
            resolutions.append(resolution)
            value, of_values[start, end], alternatives = resolution
            slots.append(Slot(name, start, end, sentence.text[start:end], value, alternatives))
        hypothesis = Hypothesis(
            document, intent, match.spans, resolutions, match.is_own, match.is_example, now
        )
        doubts = self.judge.doubts(hypothesis, confidence, self.manifest.thresholds, more)
        reasons = [
            reason_for(
                each,
                sentence.text,
                self.language,
                of_values.get((each.start, each.end)) if each.slot else None,
            )
            for each in doubts
        ]
        return Parse(
            sentence.text,
            intent,
            confidence,
            "confirm" if doubts else "act",
            tuple(reasons),
            tuple([str(each.slot) for each in doubts if each.code == "missing"]),
            tuple(slots),
            ranking,
            self._repeating[intent],
            tuple(doubts),
        )

    def _rejected(
        self, document: Document, code: Code, confidence: float, ranking: Ranking = ()
    ) -> Parse:
        text, doubt = document.sentence.text, Doubt(code)
        reasons = (reason_for(doubt, text, self.language),)
        return Parse(text, None, confidence, "reject", reasons, ranking=ranking, doubts=(doubt,))

    def _rank(self, scores: Scores, intents: Collection[str] | None) -> tuple[float, Ranking]:
        """The best intent's logit, and the likeliest of `intents` with their probabilities."""
        names, logits = self._intent_names, scores.intents.tolist()
        order = sorted(range(len(names)), key=logits.__getitem__, reverse=True)
        best, temperature = logits[order[0]], self.manifest.calibration.temperature
        weights = [exp((logit - best) / temperature) for logit in logits]
        if intents is not None:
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
