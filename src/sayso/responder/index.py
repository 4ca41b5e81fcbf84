"""The stored questions' vectors, and the evidence that they give for each answer."""

from collections import Counter
from collections.abc import Container, Sequence
from itertools import accumulate
from math import log
from typing import NamedTuple

import numpy as np

from sayso.responder.embedding import unit
from sayso.responder.questions import Question
from sayso.runtime.session import Array

_CANDIDATES = 8  # answers that are weighed
_NEIGHBOURS = 5  # of each one's stored questions, the nearest
_RELATED = 0.4  # a neighbour's least share of the nearest's cosine: "Yes" answers unrelated things
_SHORTLIST, _COARSE_WIDTH, _COARSE_FROM = 200, 64, 1000  # questions; dimensions; questions
_WHITENING, _PRIOR_SCATTER = 0.4, 15.0


class Vectors(NamedTuple):
    """Rows of length 1, stored as int8."""

    questions: Array  # [pairs, width]
    answers: Array  # [pairs, width]
    states: Array  # [words of all questions, width]


def as_int8(rows: Array) -> Array:
    stored: Array = np.round(rows * 127).astype(np.int8)
    return stored


class Index:
    def __init__(self, vectors: Vectors, labels: Sequence[int], words: Sequence[list[str]]) -> None:
        """`labels` and `words` give each pair's answer by number, and its question's words."""
        self._states, self._labels, self._words = vectors.states, labels, words
        self._word_starts = [0, *accumulate(map(len, words))]
        if self._word_starts[-1] != len(self._states):
            raise ValueError("the states are those of other questions")
        sizes = np.bincount(labels).astype(np.float32)

        raw = unit(vectors.questions.astype(np.float32))
        sums = np.zeros((len(sizes), raw.shape[1]), np.float32)
        np.add.at(sums, labels, raw)
        means = (sums / sizes[:, None])[labels]
        self._whitening = _whitening(raw - means)
        self._questions = self.whitened(raw)
        # An answer's text counts as far as it is about its questions. "Yes" and "42" are not.
        texts = unit(vectors.answers.astype(np.float32))
        self._answers = self.whitened(texts) * (texts * unit(means)).sum(1, keepdims=True).clip(0)
        # Many questions are first searched along their principal axes, which fit in the cache.
        self._coarse: tuple[Array, Array] | None = None
        if len(raw) > _COARSE_FROM:
            axes = np.linalg.eigh(self._questions.T @ self._questions)[1][:, -_COARSE_WIDTH:].copy()
            self._coarse = axes, unit(self._questions @ axes).T.copy()

        uses = {(label, word) for label, own in zip(labels, words, strict=True) for word in own}
        counts = Counter(word for _, word in uses)
        self._rarity = {word: log((len(sizes) + 1) / (n + 0.5)) for word, n in counts.items()}
        self._unseen_rarity = log((len(sizes) + 1) / 0.5)

    def states_of(self, pair: int) -> Array:
        return self._states[self._word_starts[pair] : self._word_starts[pair + 1]]

    def whitened(self, rows: Array) -> Array:
        return unit(rows @ self._whitening)

    def search(self, query: Array, left_out: Container[int] = ()) -> list[list[int]]:
        """The pairs nearest to a whitened vector, grouped by answer. All go nearest first."""
        if self._coarse:
            axes, coarse = self._coarse
            rows = np.argpartition(query @ axes @ coarse, -_SHORTLIST)[-_SHORTLIST:]
            scores = self._questions[rows] @ query
        else:
            rows, scores = np.arange(len(self._labels)), self._questions @ query
        order = np.argsort(-scores, kind="stable")[:_SHORTLIST]
        groups: dict[int, tuple[float, list[int]]] = {}
        for pair, score in zip(rows[order].tolist(), scores[order].tolist(), strict=True):
            if pair in left_out:
                continue
            if group := groups.get(label := self._labels[pair]):
                if score >= group[0] and len(group[1]) < _NEIGHBOURS:
                    group[1].append(pair)
            elif len(groups) < _CANDIDATES:
                groups[label] = _RELATED * score, [pair]
        return [pairs for _, pairs in groups.values()]

    def evidence(self, asked: Question, query: Array, groups: Sequence[list[int]]) -> Array:
        """[groups, 5]: how near each one's centroid is, how near its words, and how tight it is.

        The last two show a question that misses a telling word, and is near for the wrong reason:
        for its other words ("Do you sell shoes", "Do you sell gift cards"), or for its names.
        """
        pairs, sizes = [pair for group in groups for pair in group], list(map(len, groups))
        starts = [0, *accumulate(sizes[:-1])]
        sums = np.add.reduceat(self._questions[pairs], starts)
        tightness = np.sqrt((sums * sums).sum(1)) / sizes
        centroid = unit(sums + self._answers[[group[0] for group in groups]]) @ query

        # Each word is matched with the most alike of the group's, as in ColBERT.
        states = list(map(self.states_of, pairs))
        firsts = [0, *accumulate(map(len, states))]
        alike = np.concatenate(states, dtype=np.float32) @ asked.states.T
        best = np.maximum.reduceat(alike, [firsts[start] for start in starts]) / 127
        words, names = asked.terms.words, asked.terms.names
        rarity = [self._rarity.get(word, self._unseen_rarity) for word in words]
        weights = np.maximum(asked.states @ asked.vector, 1e-3) * rarity  # [words]
        matched = best @ weights / weights.sum()

        own, nearest = {*words}, [self._words[group[0]] for group in groups]
        shared = np.array([len(own.intersection(x)) / len(own.union(x)) for x in nearest])
        plain = weights * [word not in names for word in words] if names else weights
        missed = ((1 - best) * plain).max(1) / (plain.max() + 1e-9) / sizes
        named = 1 - plain.sum() / weights.sum()
        return np.array([centroid, matched, tightness, missed * shared, missed * named]).T


def _whitening(residuals: Array) -> Array:
    """[width, width] that shrinks the ways in which the questions of one answer differ."""
    scatter = residuals.T @ residuals
    spreads, axes = np.linalg.eigh(scatter * len(scatter) / (scatter.trace() + _PRIOR_SCATTER))
    matrix: Array = axes / np.sqrt(1 + _WHITENING * spreads)
    return matrix
