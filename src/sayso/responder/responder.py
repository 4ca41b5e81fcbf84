"""A trained responder: its pairs, its classifier and its generator, in one file."""

from collections import defaultdict
from collections.abc import Mapping
from functools import cache
from typing import NamedTuple

import msgspec
from msgspec import Struct
from rapidfuzz import fuzz, process

from sayso.files import FilePath
from sayso.responder.answer_types import Classifier
from sayso.responder.generator import Generator
from sayso.responder.gist import gist_of, wording_of
from sayso.runtime.archive import open_archive, write_archive
from sayso.runtime.model import Model
from sayso.values.base import ValueType

PAIRS, CLASSIFIER = "pairs.json", "classifier/"
_LEAST_LIKENESS = 70  # out of 100, for a stored question to be worth a mention


class Stored(NamedTuple):
    question: str
    answer: str
    answer_type: str


class Answer(Struct, frozen=True):
    question: str
    answer: str | None  # None: it does not know
    answer_type: str
    source: str | None = None  # the stored question that `answer` belongs to
    nearest: str | None = None  # with no answer: a stored question that the asker may have meant
    made_up: bool = False


class Responder:
    def __init__(
        self, parts: Mapping[str, bytes], types: Mapping[str, ValueType] | None = None
    ) -> None:
        """Use `train_responder` or `load_responder`."""
        self._parts = dict(parts)
        own = {n.removeprefix(CLASSIFIER): p for n, p in parts.items() if n.startswith(CLASSIFIER)}
        self._classifier = Classifier(Model(own, types))
        self._generator = Generator(parts)
        self._by_wording: dict[str, list[Stored]] = defaultdict(list)
        self._by_type: dict[str, list[Stored]] = defaultdict(list)
        for stored in msgspec.json.decode(parts[PAIRS], type=list[Stored]):
            self._by_wording[wording_of(stored.question)].append(stored)
            self._by_type[stored.answer_type].append(stored)
        self._stored_gist = cache(gist_of)

    def save(self, path: FilePath) -> None:
        write_archive(path, "responder", self._parts)

    def answer(self, question: str) -> Answer:
        """The answer of the nearest stored question of the same type, if it asks the same."""
        answer_type = self._classifier.predict(question).answer_type
        # The same words are the same question, even if case or a "?" sways the classifier.
        if same := self._by_wording.get(wording_of(question)):
            answers = "; ".join(dict.fromkeys(stored.answer for stored in same))
            return Answer(question, answers, same[0].answer_type, source=same[0].question)
        asked = gist_of(question)
        gists = {
            each: self._stored_gist(each.question) for each in self._by_type.get(answer_type, [])
        }
        matches = [stored for stored, gist in gists.items() if gist.agrees_with(asked)]
        if len({stored.answer for stored in matches}) == 1:
            best = max(matches, key=lambda stored: fuzz.ratio(stored.question, question))
            return Answer(question, best.answer, answer_type, source=best.question)
        near = process.extractOne(
            " ".join(asked.terms),
            {stored.question: " ".join(gist.terms) for stored, gist in gists.items()},
            scorer=fuzz.token_sort_ratio,
            score_cutoff=_LEAST_LIKENESS,
        )
        return Answer(question, None, answer_type, nearest=near[2] if near else None)

    def generate(self, question: str) -> Answer:
        """Words that look like an answer. They are made up, and rarely true."""
        prediction = self._classifier.predict(question)
        if not any(map(str.isalnum, question)):
            return Answer(question, None, prediction.answer_type)
        words = self._generator.answer(prediction)
        return Answer(question, words, prediction.answer_type, made_up=True)


def load_responder(path: FilePath, types: Mapping[str, ValueType] | None = None) -> Responder:
    """Open a responder file. `types` supplies its classifier's custom types."""
    with open_archive(path, "responder") as parts:
        return Responder(parts, types)
