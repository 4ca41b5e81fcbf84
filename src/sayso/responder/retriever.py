"""Finding the stored answer that a question asks for. Pairs that share an answer are one class."""

from collections import Counter
from collections.abc import Callable, Container, Sequence
from functools import cache
from random import Random
from typing import NamedTuple

import numpy as np
from msgspec.structs import replace

from sayso.responder.calibration import SUGGEST_FROM, Calibration, shift_for
from sayso.responder.embedding import unit
from sayso.responder.index import Index
from sayso.responder.probes import clash
from sayso.responder.questions import Question, QuestionEncoder, Terms
from sayso.responder.specifics import Mentions, contradicts, omits
from sayso.responder.store import Store
from sayso.runtime.session import Array
from sayso.text.spelling import Speller
from sayso.text.words import Sentence

# Log-odds against a question of another answer type: the least, and more if its words are the same.
_CLASH, _CLASH_OF_TWINS = 1.0, 10.0
# The evidence without its last two columns: a question that differs in a word is worth a mention.
_BUT_FOR_A_WORD = np.array([1, 1, 1, 0, 0])
_MOST_LEFT_OUT = 2000


class Candidates(NamedTuple):
    """The answers nearest to a question."""

    groups: list[list[int]]  # each one's nearest pairs, nearest first
    evidence: Array  # [answers, features]
    against: Array  # [answers] log-odds, for another answer type
    agrees: list[bool]  # whether the question's names and numbers are its own


class Match(NamedTuple):
    pair: int
    confidence: float  # 0 if a name or number differs
    related: list[int]  # one pair for each answer that is worth a mention, likeliest first


class Retriever:
    def __init__(self, encoder: QuestionEncoder, store: Store, answers: Sequence[str]) -> None:
        """`answers` has one for each pair."""
        self.encoder, self.store, self._answers = encoder, store, answers
        numbers: dict[str, int] = {}
        self._labels = [numbers.setdefault(answer, len(numbers)) for answer in answers]
        self._index = Index(store.vectors, self._labels, [terms.words for terms in store.terms])
        self._types = np.array([terms.types for terms in store.terms])
        # A word that the pairs mostly use as no name is none, whatever the probe takes it for.
        uses = Counter(word for terms in store.terms for word in set(terms.words))
        named = Counter(word for terms in store.terms for word in terms.names)
        self._ordinary = frozenset(word for word, n in uses.items() if 2 * named[word] < n)
        self._terms = [
            replace(terms, names=tuple(name for name in terms.names if name not in self._ordinary))
            for terms in store.terms
        ]
        self._repair = Speller(self._ordinary).repair  # never a name: "Acne" is not "Acme"
        self._mentions = cache(self._mentions_in)

    def _mentions_in(self, answer: str) -> Mentions:
        sentence = Sentence(answer)
        return Mentions(frozenset(sentence.words), self.encoder.numbers(sentence)[0])

    def encode(self, sentence: Sentence) -> Question | None:
        return self.encoder.encode(sentence, self._ordinary, self._repair)

    def candidates(self, asked: Question, left_out: Container[int] = ()) -> Candidates:
        query = self._index.whitened(asked.vector)
        groups, agrees = self._index.search(query, left_out), []
        for place, group in enumerate(groups):
            agreeing = self._agreeing(asked, group)
            groups[place] = agreeing or group
            agrees.append(bool(agreeing))
        against = np.array([self._against(asked.terms, group) for group in groups])
        return Candidates(groups, self._index.evidence(asked, query, groups), against, agrees)

    def _agreeing(self, asked: Question, group: list[int]) -> list[int]:
        if not (asked.maybe_names or asked.terms.numbers):
            return group
        plural = self.encoder.phrasebook.plural_ending
        answer = self._mentions(self._answers[group[0]])
        return [pair for pair in group if not contradicts(asked, self._terms[pair], answer, plural)]

    def _against(self, asked: Terms, group: list[int]) -> float:
        """People ask for one thing in many ways, so a type counts most between near twins."""
        words, nearest = {*asked.words}, {*self._terms[group[0]].words}
        shared = min(1, len(words & nearest) / max(1, min(len(words), len(nearest)) - 1))
        if not nearest.isdisjoint(asked.names):  # both ask for a fact about one thing
            shared = 1
        every_one_clashes = clash(asked.types, self._types[group]).prod()
        return float(every_one_clashes) * (_CLASH + _CLASH_OF_TWINS * shared**2)

    def match(
        self,
        asked: Question,
        calibration: Calibration,
        more_against: Callable[[int], float] | None = None,
        left_out: Container[int] = (),
    ) -> Match:
        """`more_against` gives further log-odds against a pair."""
        groups, evidence, against, agrees = self.candidates(asked, left_out)
        if more_against:
            against = against + [min(map(more_against, group)) for group in groups]
        order = np.argsort(-calibration.logits(evidence, against), kind="stable").tolist()
        relevances = calibration.relevances(evidence * _BUT_FOR_A_WORD)
        related = [groups[place][0] for place in order if relevances[place] >= SUGGEST_FROM]
        best, plural = order[0], self.encoder.phrasebook.plural_ending
        if not agrees[best] or omits(asked.terms, [self._terms[p] for p in groups[best]], plural):
            return Match(groups[best][0], 0.0, related)
        confidences = calibration.confidences(evidence, against, np.array(agrees))
        return Match(groups[best][0], float(confidences[best]), related)

    def adapted(self, calibration: Calibration) -> Calibration:
        """Stricter, if these pairs often ask nearly the same and mean something else.

        Each stored question is put to the others. One that is alone with its answer stands for
        the new questions that have none, so whatever it gets is wrong. Any other has lost one of
        its answer's few wordings, so its mistake counts only as far as lone questions are common.
        """
        calibration, count = replace(calibration, shift=0.0), len(self._labels)
        sizes, outcomes = Counter(self._labels), []
        lone_share = sum(size == 1 for size in sizes.values()) / count
        if count == 1 or not lone_share:
            return calibration
        for pair in Random(0).sample(range(count), min(count, _MOST_LEFT_OUT)):
            terms, label = self._terms[pair], self._labels[pair]
            vector, states = self.store.vectors.questions[pair], self._index.states_of(pair)
            floats = (unit(rows.astype(np.float32)) for rows in (vector, states))
            asked = Question(terms, next(floats), next(floats), frozenset(terms.names))
            match = self.match(asked, calibration, left_out=[pair])
            cost = 1 if sizes[label] == 1 else lone_share * (self._labels[match.pair] != label)
            outcomes.append((match.confidence, cost))
        return replace(calibration, shift=shift_for(outcomes))
