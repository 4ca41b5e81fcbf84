"""A trained responder: its pairs, its encoder, its generator and any classifier, in one file."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from itertools import compress
from typing import Any, Literal, NamedTuple

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from sayso.errors import SaysoError, TextTooLongError
from sayso.files import FilePath
from sayso.responder.answer_types import Classifier, Prediction, probed
from sayso.responder.calibration import ANSWER_FROM, Calibration
from sayso.responder.generator import Generator
from sayso.responder.pairs import PAIRS, Pair, checked
from sayso.responder.questions import Question, QuestionEncoder
from sayso.responder.retriever import Retriever
from sayso.responder.store import Store
from sayso.runtime.archive import open_archive, write_archive
from sayso.runtime.model import Model
from sayso.text.words import MAX_TEXT_LENGTH, Sentence, words_of
from sayso.values.base import ValueType

Decision = Literal["answer", "suggest", "unknown"]
SETTINGS, CLASSIFIER = "settings.json", "classifier/"
_MOST_SUGGESTIONS = 3
_CLASSIFIER_WEIGHT = 0.5  # log-odds; one trained on TREC mistypes many everyday questions
_PUNCTUATION = frozenset('.,;:!?"`()[]¿¡。、')


class Stored(NamedTuple):
    question: str
    answer: str
    answer_type: str


class Settings(Struct, frozen=True):
    language: str
    encoder: str  # its name and version
    calibration: Calibration


class Answer(Struct, frozen=True):
    question: str
    answer: str | None  # None: it does not know, or is not sure
    answer_type: str
    source: str | None = None  # the stored question that `answer` belongs to
    nearest: str | None = None  # the first of `suggestions`
    made_up: bool = False
    decision: Decision = "unknown"
    confidence: float = 0.0  # that the likeliest stored answer is right
    suggestions: tuple[str, ...] = ()  # with no answer: stored questions that may have been meant


class Responder:
    """Immutable, thread-safe, and picklable for worker processes."""

    def __init__(
        self, parts: Mapping[str, bytes], types: Mapping[str, ValueType] | None = None
    ) -> None:
        """Use `train_responder` or `load_responder`."""
        self._parts, self._types = dict(parts), types
        own = {n.removeprefix(CLASSIFIER): p for n, p in parts.items() if n.startswith(CLASSIFIER)}
        self.classifier = Model(own, types) if own else None
        self._classifier = Classifier(self.classifier) if self.classifier else None
        self._generator = Generator(parts)
        self._stored = msgspec.json.decode(parts[PAIRS], type=list[Stored])
        wordings = [wording_of(stored.question) for stored in self._stored]
        self._by_wording = {wording: pair for pair, wording in reversed([*enumerate(wordings)])}
        self._answers = _joined_answers(wordings, self._stored)
        # A file of format 1 has a classifier but no encoder, so it knows its own questions only.
        self.settings, self._retriever = None, None
        if SETTINGS in parts or not own:
            self.settings = msgspec.json.decode(parts[SETTINGS], type=Settings)
            encoder = QuestionEncoder(parts, self.settings.language)
            store = Store.from_parts(parts, encoder.width)
            self._retriever = Retriever(encoder, store, self._answers)

    def __reduce__(self) -> tuple[Any, ...]:
        return Responder, (self._parts, self._types)

    @property
    def pairs(self) -> list[Pair]:
        return [Pair(stored.question, stored.answer) for stored in self._stored]

    def save(self, path: FilePath) -> None:
        write_archive(path, "responder", self._parts)

    def answer(self, question: str) -> Answer:
        """The stored answer if it is sure, or else stored questions that may have been meant."""
        sentence = _read(question)
        # The same words are the same question, whatever the networks make of them.
        if (pair := self._by_wording.get(wording_of(question))) is not None:
            return self._answered(question, self._stored[pair].answer_type, pair, 1.0)
        asked = self._retriever.encode(sentence) if self._retriever else None
        prediction = self._predict(sentence, asked)
        if not (asked and self._retriever and self.settings):
            return Answer(question, None, prediction.answer_type)
        classifier, stored = self._classifier, self._stored

        def against(pair: int) -> float:
            assert classifier
            return _CLASSIFIER_WEIGHT * classifier.disagreement(
                prediction, stored[pair].answer_type
            )

        calibration = self.settings.calibration
        match = self._retriever.match(asked, calibration, against if classifier else None)
        if match.confidence >= ANSWER_FROM:
            return self._answered(question, prediction.answer_type, match.pair, match.confidence)
        suggestions = tuple(stored[pair].question for pair in match.related[:_MOST_SUGGESTIONS])
        return Answer(
            question,
            None,
            prediction.answer_type,
            nearest=next(iter(suggestions), None),
            decision="suggest" if suggestions else "unknown",
            confidence=round(match.confidence, 4),
            suggestions=suggestions,
        )

    def _answered(self, question: str, answer_type: str, pair: int, confidence: float) -> Answer:
        return Answer(
            question,
            self._answers[pair],
            answer_type,
            source=self._stored[pair].question,
            decision="answer",
            confidence=round(confidence, 4),
        )

    def _predict(self, sentence: Sentence, asked: Question | None) -> Prediction:
        if self._classifier:
            return self._classifier.predict(sentence.text)
        return probed(sentence.words, asked.terms if asked else None)

    def generate(self, question: str) -> Answer:
        """Words that look like an answer. They are made up, and rarely true."""
        sentence, retriever = _read(question), None if self._classifier else self._retriever
        prediction = self._predict(sentence, retriever.encode(sentence) if retriever else None)
        if not any(map(str.isalnum, question)):
            return Answer(question, None, prediction.answer_type)
        words = self._generator.answer(prediction)
        return Answer(question, words, prediction.answer_type, made_up=True, decision="answer")

    def with_pairs(self, pairs: Iterable[tuple[str, str]]) -> Responder:
        """One that has these pairs too, in place of any with the same question. Nothing trains."""
        if not (self._retriever and self.settings):
            raise SaysoError(
                "this responder has no encoder, as an earlier Sayso made it. Rebuild it first: "
                "sayso responder train OLD -o NEW"
            )
        added, encoder = checked(pairs), self._retriever.encoder
        more = Store.of(added, encoder, lambda done: None)
        replaced = {wording_of(pair.question) for pair in added}
        kept = [wording_of(stored.question) not in replaced for stored in self._stored]
        predictions = predictions_for(added, more, self._classifier)
        stored = [*compress(self._stored, kept), *typed(added, predictions)]
        store = self._retriever.store.joined(kept, more)
        parts = self._parts | pair_parts(stored, store, encoder, self.settings)
        return Responder(parts, self._types)


def predictions_for(
    pairs: Sequence[Pair], store: Store, classifier: Classifier | None
) -> list[Prediction]:
    """Each question's answer type, by the classifier or else by the encoder's probe."""
    return [
        classifier.predict(pair.question) if classifier else probed(words_of(pair.question), terms)
        for pair, terms in zip(pairs, store.terms, strict=True)
    ]


def typed(pairs: Sequence[Pair], predictions: Sequence[Prediction]) -> list[Stored]:
    return [Stored(*pair, each.answer_type) for pair, each in zip(pairs, predictions, strict=True)]


def pair_parts(
    stored: Sequence[Stored], store: Store, encoder: QuestionEncoder, settings: Settings
) -> dict[str, bytes]:
    """The parts of a file that depend on its pairs, with the calibration adapted to them."""
    answers = _joined_answers([wording_of(each.question) for each in stored], stored)
    calibration = Retriever(encoder, store, answers).adapted(settings.calibration)
    return {
        PAIRS: msgspec.json.encode(stored),
        SETTINGS: msgspec.json.encode(replace(settings, calibration=calibration)),
        **store.parts(),
    }


def wording_of(question: str) -> str:
    """Its folded words, without punctuation."""
    return " ".join(word for word in words_of(question) if word not in _PUNCTUATION)


def _joined_answers(wordings: Sequence[str], stored: Sequence[Stored]) -> list[str]:
    """Each pair's reply. A question that is stored with several answers gets them all."""
    answers: dict[str, dict[str, None]] = defaultdict(dict)
    for wording, each in zip(wordings, stored, strict=True):
        answers[wording][each.answer] = None
    joined = {wording: "; ".join(own) for wording, own in answers.items()}
    return [joined[wording] for wording in wordings]


def _read(question: str) -> Sentence:
    if len(question) > MAX_TEXT_LENGTH:
        raise TextTooLongError(
            f"the question has {len(question):,} characters, and the limit is "
            f"{MAX_TEXT_LENGTH:,}. Ask one question at a time."
        )
    return Sentence(question)


def load_responder(path: FilePath, types: Mapping[str, ValueType] | None = None) -> Responder:
    """Open a responder file. `types` supplies its classifier's custom types."""
    with open_archive(path, "responder") as parts:
        return Responder(parts, types)
