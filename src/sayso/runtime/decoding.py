"""From scores for each word's tag to the best slots that an intent allows.

Tag 0 is "no slot". Slot k of `Schema.slot_names` begins with tag 2k + 1 and continues with 2k + 2.
"""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np

from sayso.domain.schema import Schema
from sayso.runtime.reading import Candidate, type_specs
from sayso.runtime.session import Array
from sayso.values.specs import ListSpec

_FORBIDDEN = -1e4


class WordSpan(NamedTuple):
    slot: str
    start: int
    stop: int


class Decoded(NamedTuple):
    spans: list[WordSpan]
    score: float  # the log-probability of their tags
    surplus: tuple[WordSpan, ...] = ()  # further values for slots that take one


def tag_count(schema: Schema) -> int:
    return 1 + 2 * len(schema.slot_names)


def best_path(scores: Array) -> list[int]:
    """Viterbi over `scores` [words, tags]: a slot may only continue after it has begun."""
    totals = np.empty_like(scores)
    totals[0] = scores[0]
    totals[0, 2::2] = -np.inf
    for word in range(1, len(scores)):
        before = totals[word - 1]
        totals[word] = scores[word] + before.max()
        totals[word, 2::2] = scores[word, 2::2] + np.maximum(before[1::2], before[2::2])
    path = [int(totals[-1].argmax())]
    for before in totals[-2::-1]:
        tag = path[-1]
        if tag and tag % 2 == 0:
            path.append(tag - 1 if before[tag - 1] >= before[tag] else tag)
        else:
            path.append(int(before.argmax()))
    return path[::-1]


class Decoder:
    def __init__(self, schema: Schema) -> None:
        self._intents = schema.intents
        self._slot_names = schema.slot_names
        self._begins = {name: 2 * index + 1 for index, name in enumerate(self._slot_names)}
        self._open_lists = {
            name
            for name, spec in type_specs(schema).items()
            if isinstance(spec, ListSpec) and spec.open
        }

    def tags(self, spans: Iterable[WordSpan], length: int) -> list[int]:
        """The tags that decode to `spans`."""
        tags = [0] * length
        for slot, start, stop in spans:
            tags[start:stop] = [self._begins[slot]] + [self._begins[slot] + 1] * (stop - start - 1)
        return tags

    def decode(self, scores: Array, intent: str, candidates: Sequence[Candidate]) -> Decoded:
        # Most often each word's best tag already keeps every rule.
        path = scores.argmax(1).tolist()
        spans = self._spans(path)
        if spans is not None and self._keeps_rules(spans, intent, candidates):
            return Decoded(spans, sum(map(scores.item, range(len(path)), path)))

        allowed = np.full_like(scores, _FORBIDDEN)
        allowed[:, 0] = scores[:, 0]
        for name in self._intents[intent].slots:
            tags = slice(self._begins[name], self._begins[name] + 2)
            allowed[:, tags] = scores[:, tags]
        surplus: list[WordSpan] = []
        while True:
            spans = self._spans(best_path(allowed)) or []
            rivals = self._rivals(spans, intent)
            if not rivals:
                break
            keeper = max(rivals, key=lambda span: self._gain(scores, span))
            surplus += [span for span in rivals if span != keeper]
            self._confine(allowed, keeper)
        spans = self._aligned(spans, intent, candidates)
        path = self.tags(spans, len(scores))
        unplaced = tuple(span for span in surplus if not all(path[span.start : span.stop]))
        return Decoded(spans, sum(map(scores.item, range(len(path)), path)), unplaced)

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

    def _keeps_rules(self, spans: list[WordSpan], intent: str, found: Sequence[Candidate]) -> bool:
        slots = self._intents[intent].slots
        names = {span.slot for span in spans}
        return (
            names <= slots.keys()
            and (len(names) == len(spans) or not self._rivals(spans, intent))
            and self._aligned(spans, intent, found) == spans
        )

    def _rivals(self, spans: list[WordSpan], intent: str) -> list[WordSpan]:
        """The spans of the first slot that takes one value and has several."""
        for name, slot in self._intents[intent].slots.items():
            rivals = [span for span in spans if span.slot == name]
            if len(rivals) > 1 and not slot.repeats:
                return rivals
        return []

    def _gain(self, scores: Array, span: WordSpan) -> float:
        """How much better the span's words fit their slot than any other tag."""
        begin = self._begins[span.slot]
        rows = scores[span.start : span.stop]
        others = np.delete(rows, [begin, begin + 1], axis=1)
        return float((rows[:, begin : begin + 2].max(1) - others.max(1)).sum())

    def _confine(self, allowed: Array, keeper: WordSpan) -> None:
        """Let the keeper's slot begin nowhere else."""
        begin = self._begins[keeper.slot]
        allowed[: keeper.start, begin] = allowed[keeper.start + 1 :, begin] = -np.inf

    def _aligned(
        self, spans: list[WordSpan], intent: str, candidates: Sequence[Candidate]
    ) -> list[WordSpan]:
        """Complete spans that cut a candidate, and part those that join listed neighbours."""
        aligned: list[WordSpan] = []
        for span in spans:
            slot = self._intents[intent].slots[span.slot]
            if slot.type in self._open_lists or (slot.type, span.start, span.stop) in candidates:
                aligned.append(span)
                continue
            touched = [
                WordSpan(span.slot, start, stop)
                for kind, start, stop in candidates
                if kind == slot.type and start < span.stop and stop > span.start
            ]
            words = {index for _, start, stop in touched for index in range(start, stop)}
            fits = (
                words.issuperset(range(span.start, span.stop))
                and (len(touched) == 1 or slot.repeats)
                and all(
                    other.slot == span.slot and len(touched) == 1 and _within(other, touched[0])
                    for other in spans
                    if other != span and not words.isdisjoint(range(other.start, other.stop))
                )
            )
            aligned += [part for part in (touched if fits else [span]) if part not in aligned]
        return aligned


def _within(inner: WordSpan, outer: WordSpan) -> bool:
    return outer.start <= inner.start and inner.stop <= outer.stop
