"""From scores for each word's tag to the best slots that an intent allows.

Tag 0 is "no slot". Slot k of `Schema.slot_names` begins with tag 2k + 1 and continues with 2k + 2.
"""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from itertools import pairwise
from math import inf, log
from typing import NamedTuple

import numpy as np

from sayso.domain.schema import Schema
from sayso.runtime.session import Array
from sayso.text.document import Candidate, Document, WordSpan
from sayso.text.words import Sentence
from sayso.values.specs import is_free

_PULL = 2.0  # how strongly a candidate, or the lack of one, sways the search
_BEFORE_A_LEAD, _AFTER_A_LEAD = 2, 4  # words, within which its slot begins
_SURE = -0.1  # a path this likely needs no second look
_REMEMBERED_INTENTS = 256


class Decoded(NamedTuple):
    spans: list[WordSpan]
    score: float  # the log-probability of their tags
    surplus: Sequence[WordSpan] = ()  # further values for slots that take one


_Path = tuple[float, int, "_Path | None"]  # its score, its last tag, and the path before that


def tag_count(schema: Schema) -> int:
    return 1 + 2 * len(schema.slot_names)


def best_path(scores: Array) -> list[int]:
    """Viterbi over `scores` [words, tags]: a slot may only continue after it has begun."""
    # A slot whose tags never beat "no slot" cannot help, and that leaves few.
    better = (scores[:, 0] < scores.T).nonzero()[0].tolist()
    begins = sorted({tag - 1 + tag % 2 for tag in better})
    rows = scores.take([0, *(tag for begin in begins for tag in (begin, begin + 1))], 1).tolist()
    best: _Path = (0.0, 0, None)
    within: list[_Path] = [(-inf, 0, None)] * len(begins)  # the best that ends in each slot
    for row in rows:
        before, best = best, (best[0] + row[0], 0, best)
        for at, begin in enumerate(begins):
            anew, going_on = before[0] + row[2 * at + 1], within[at][0] + row[2 * at + 2]
            path = (anew, begin, before) if anew >= going_on else (going_on, begin + 1, within[at])
            within[at] = path
            if path[0] > best[0]:
                best = path
    tags = []
    while best[2]:
        tags.append(best[1])
        best = best[2]
    return tags[::-1]


class Decoder:
    def __init__(
        self,
        schema: Schema,
        ordinary: frozenset[str] = frozenset(),
        leads: Mapping[str, Mapping[str, frozenset[str]]] | None = None,
    ) -> None:
        """`leads`: by intent and slot, the words of which one always announces it."""
        self._leads = leads or {}
        self._intents = schema.intents
        self._slot_names = schema.slot_names
        self._begins = {name: 2 * index + 1 for index, name in enumerate(self._slot_names)}
        self._ordinary = ordinary
        self._free_types = {name for name, spec in schema.types.items() if is_free(spec)}
        self._usual_bias = lru_cache(_REMEMBERED_INTENTS)(self._bias_without_candidates)

    def tags(self, spans: Iterable[WordSpan], length: int) -> list[int]:
        """The tags that decode to `spans`."""
        tags = [0] * length
        for slot, start, stop in spans:
            tags[start:stop] = [self._begins[slot]] + [self._begins[slot] + 1] * (stop - start - 1)
        return tags

    def decode(self, scores: Array, intent: str, document: Document) -> Decoded:
        """The best slots of `intent`, given log-probabilities `scores` [words, tags]."""
        decoded = self._decode(scores, intent, document)
        if not self._free_types:
            return decoded
        return decoded._replace(spans=self._whole_words(decoded.spans, intent, document.sentence))

    def _whole_words(
        self, spans: list[WordSpan], intent: str, sentence: Sentence
    ) -> list[WordSpan]:
        """Free text takes all of what was typed as one word, such as "I95", that no slot has."""
        whole: list[WordSpan] = []
        for index, (slot, start, stop) in enumerate(spans):
            if self._intents[intent].slots[slot].type in self._free_types:
                floor = whole[-1].stop if whole else 0
                ceiling = spans[index + 1].start if spans[index + 1 :] else len(sentence.words)
                while start > floor and sentence.is_inside_a_word(start):
                    start -= 1
                while stop < ceiling and sentence.is_inside_a_word(stop):
                    stop += 1
                if whole and whole[-1].slot == slot and sentence.is_inside_a_word(start):
                    start = whole.pop().start
            whole.append(WordSpan(slot, start, stop))
        return whole

    def _decode(self, scores: Array, intent: str, document: Document) -> Decoded:
        path = scores.argmax(1).tolist()
        spans, score = self._spans(path), sum(map(scores.item, range(len(path)), path, strict=True))
        if (
            spans is not None
            and score > _SURE
            and self._is_plain(spans, intent, document.candidates)
        ):
            return Decoded(spans, score)

        types = {slot.type for slot in self._intents[intent].slots.values()} - self._free_types
        candidates = [found for found in document.candidates if found.type in types]
        scores = self._running_on(scores, intent, document.candidates)
        bias, edges = self._bias(intent, candidates, document), list(range(len(scores) + 1))
        if candidates:
            edges, scores = _tied(scores, {found[1:] for found in candidates})
            bias = bias[edges[:-1]]
        spans, surplus = self._search(scores + bias, intent)
        path = self.tags(spans, len(scores))
        unplaced = [
            span
            for span in surplus
            if not all(path[span.start : span.stop])
            and bias[span.start, self._begins[span.slot]] >= 0
        ]
        return Decoded(
            [WordSpan(slot, edges[start], edges[stop]) for slot, start, stop in spans],
            _path_score(scores, path),
            [WordSpan(slot, edges[start], edges[stop]) for slot, start, stop in unplaced],
        )

    def _running_on(self, scores: Array, intent: str, candidates: Sequence[Candidate]) -> Array:
        """A copy in which free text that meets more of its slot is one value, not two."""
        joined, slots = scores.copy(), self._intents[intent].slots
        np.logaddexp(
            scores[:, 1::2],
            scores[:, 2::2],
            out=joined[:, 2::2],
            where=self._usual_bias(intent)[1::2] == 0,
        )
        for name, slot in slots.items():
            if slot.repeats and slot.type in self._free_types:  # a listed name may begin another
                going_on = self._begins[name] + 1
                for kind, start, _ in candidates:
                    if kind == slot.type:
                        joined[start, going_on] = scores[start, going_on]
        return joined

    def _bias_without_candidates(self, intent: str) -> Array:
        """[tags]: none for free text, against a typed slot, and ruling out other intents' slots."""
        bias = np.full(1 + 2 * len(self._slot_names), -np.inf, np.float32)
        bias[0] = 0
        for name, slot in self._intents[intent].slots.items():
            begin = self._begins[name]
            bias[begin : begin + 2] = 0 if slot.type in self._free_types else -_PULL
        return bias

    def _bias(self, intent: str, candidates: Sequence[Candidate], document: Document) -> Array:
        """[words, tags]: for a typed slot where its type is, and near words that announce it."""
        bias = self._usual_bias(intent)[None].repeat(len(document.words), 0)
        for kind, start, stop in candidates:
            pull = 0 if document.is_ordinary(start, stop, self._ordinary) else _PULL
            for name, slot in self._intents[intent].slots.items():
                if kind == slot.type:
                    bias[start:stop, self._begins[name] : self._begins[name] + 2] = pull
        for name, leads in self._leads.get(intent, {}).items():
            against = np.full(len(bias), _PULL + 1)
            for index, word in enumerate(document.words):
                if word in leads:
                    against[max(0, index - _BEFORE_A_LEAD) : index + 1 + _AFTER_A_LEAD] = 0
            bias[:, self._begins[name]] -= against
        return bias

    def _search(self, allowed: Array, intent: str) -> tuple[list[WordSpan], list[WordSpan]]:
        """The best spans with each single-valued slot once, and the spans that gave way."""
        surplus: list[WordSpan] = []
        while True:
            spans = self._spans(allowed.argmax(1).tolist())
            if spans is None:
                spans = self._spans(best_path(allowed)) or []
            if not (rivals := self._rivals(spans, intent)):
                return spans, surplus
            begin = self._begins[rivals[0].slot]
            gains = _gains(allowed, begin)
            keeper = max(rivals, key=lambda span: sum(gains[span.start : span.stop]))
            surplus += [span for span in rivals if span != keeper]
            allowed[: keeper.start, begin] = allowed[keeper.start + 1 :, begin] = -np.inf

    def _spans(self, path: list[int]) -> list[WordSpan] | None:
        """None if a slot continues that never began."""
        spans: list[WordSpan] = []
        for index, tag in enumerate(path):
            if tag % 2:
                spans.append(WordSpan(self._slot_names[tag // 2], index, index + 1))
            elif tag:
                if not index or path[index - 1] not in (tag - 1, tag):
                    return None
                spans[-1] = WordSpan(spans[-1].slot, spans[-1].start, index + 1)
        return spans

    def _is_plain(self, spans: list[WordSpan], intent: str, found: Sequence[Candidate]) -> bool:
        """Whether the spans already keep every rule, as most often they do."""
        slots = self._intents[intent].slots
        for name, start, stop in spans:
            if name not in slots:
                return False
            kind = slots[name].type
            if kind not in self._free_types and (kind, start, stop) not in found:
                return False
        return not self._rivals(spans, intent)

    def _rivals(self, spans: list[WordSpan], intent: str) -> list[WordSpan]:
        """The spans of the first slot that takes one value and has several."""
        if len({span.slot for span in spans}) == len(spans):
            return []
        for name, slot in self._intents[intent].slots.items():
            rivals = [span for span in spans if span.slot == name]
            if len(rivals) > 1 and not slot.repeats:
                return rivals
        return []


def _gains(scores: Array, begin: int) -> list[float]:
    """How much better each word fits the slot with this first tag than any other tag."""
    others = np.delete(scores, [begin, begin + 1], axis=1)
    gains: list[float] = (scores[:, begin : begin + 2].max(1) - others.max(1)).tolist()
    return gains


def _path_score(scores: Array, path: list[int]) -> float:
    """The log-probability of each tag, among those that could follow the tag before it."""
    probabilities, total = np.exp(scores), 0.0
    opening = (probabilities[:, 0] + probabilities[:, 1::2].sum(1)).tolist()
    for word, (before, tag) in enumerate(pairwise([0, *path])):
        going_on = probabilities.item(word, before + before % 2) if before else 0.0
        total += scores.item(word, tag) - log(min(1.0, opening[word] + going_on + 1e-9))
    return total


def _tied(scores: Array, ranges: set[tuple[int, int]]) -> tuple[list[int], Array]:
    """Make one unit of each candidate that no other contests, so that no slot cuts it.

    Returns the word at which each unit starts (then the word count), and the units' scores.
    """
    stops = {stop for _, stop in ranges}
    # A single word is tied only beside a neighbour, so that it begins a value of its own.
    tied = [(start, stop) for start, stop in ranges if stop - start > 1 or start in stops]
    owners = Counter(word for each in ranges for word in range(*each)) if tied else {}
    inner: set[int] = set()
    for start, stop in tied:
        if all(owners[word] == 1 for word in range(start, stop)):
            rows = scores[start:stop]
            np.logaddexp(rows[:, 1::2], rows[:, 2::2], out=rows[:, 1::2])
            rows[:, 2::2] = -np.inf
            votes = rows.sum(0) / len(rows)
            rows[0] = votes - np.logaddexp.reduce(votes)
            inner.update(range(start + 1, stop))
    edges = [word for word in range(len(scores) + 1) if word not in inner]
    return edges, scores[edges[:-1]]
