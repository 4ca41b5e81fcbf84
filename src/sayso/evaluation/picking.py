"""Putting a log's texts in the order in which labelling them would teach a model most."""

import heapq
from collections import Counter, defaultdict
from collections.abc import Collection, Container, Iterable, Iterator
from itertools import pairwise
from math import log, log1p
from sys import intern
from typing import NamedTuple

from sayso.evaluation.logs import LoggedText, text_key
from sayso.runtime.model import Model
from sayso.runtime.parse import Parse
from sayso.text.document import WordSpan, word_spans
from sayso.text.examples import Example, Span
from sayso.text.words import Sentence

_DECAY = 0.5  # what a feature is still worth after each picked line that has it
_FEWEST_TO_SPREAD_OVER = 300  # lines; a few sittings' worth
_QUESTION = 0.5  # the cost of a needless question, where that of a mistake is 1


class Candidate(NamedTuple):
    logged: LoggedText
    parse: Parse
    need: float  # how likely a label is to change anything, weighted by how often it was typed
    features: tuple[str, ...]


def was_trained_on(model: Model, key: str) -> bool:
    return key in model.parser.manifest.wording.examples


def unknown_texts(
    model: Model, texts: Iterable[LoggedText], known: Container[str] = ()
) -> list[LoggedText]:
    """Those that the model was not trained on and whose key is not `known`, one for each key."""
    by_key: dict[str, LoggedText] = {}
    for each in texts:
        key = text_key(each.text)
        if key not in known and not was_trained_on(model, key):
            by_key.setdefault(key, LoggedText(each.text, each.origin)).outcomes += each.outcomes
    return list(by_key.values())


def candidates_of(model: Model, texts: Iterable[LoggedText]) -> Iterator[Candidate]:
    """Each text with its parse, unless it has no words or a template already says it."""
    for logged in texts:
        parse, sentence = model.parse(logged.text), Sentence(logged.text)
        spans = word_spans(example_of(parse), sentence)
        if not any(word[0].isalnum() for word in sentence.words):
            continue
        is_own = parse.intent and model.parser.judge.prover.is_own(
            sentence.words, parse.intent, spans
        )
        if is_own and not _is_held_for_a_label(parse):
            continue
        yield Candidate(logged, parse, _need(logged, parse), _features(sentence, parse, spans))


def by_usefulness(
    candidates: Collection[Candidate], reviewed: Container[str] = ()
) -> Iterator[Candidate]:
    """The neediest third first, so that easy lines have no say in what is typical of hard ones.

    Lines whose keys are in `reviewed` count as done, so a resumed review goes on where it stopped.
    """
    by_need = sorted(candidates, key=lambda candidate: -candidate.need)
    cut = max(len(by_need) // 3, _FEWEST_TO_SPREAD_OVER)
    yield from _by_coverage(by_need[:cut], reviewed)
    yield from _by_coverage(by_need[cut:], reviewed)


def _by_coverage(candidates: Iterable[Candidate], reviewed: Container[str]) -> Iterator[Candidate]:
    """Greedily: next is the needy line most like other needy ones, and unlike those done."""
    demand: dict[str, float] = defaultdict(float)
    covered: Counter[str] = Counter()
    waiting = []
    for candidate in candidates:
        for feature in candidate.features:
            demand[feature] += candidate.need
        if text_key(candidate.parse.text) in reviewed:
            covered.update(candidate.features)
        else:
            waiting.append(candidate)

    def gain(candidate: Candidate) -> float:
        _, _, need, features = candidate
        shared = sum(log1p(demand[each] - need) * _DECAY ** covered[each] for each in features)
        return need * (1 + shared) / len(features)

    # Gains only fall, so a line that is still on top once it is scored anew is the best.
    heap = [(-gain(candidate), index) for index, candidate in enumerate(waiting)]
    heapq.heapify(heap)
    while heap:
        _, index = heapq.heappop(heap)
        entry = -gain(waiting[index]), index
        if heap and entry > heap[0]:
            heapq.heappush(heap, entry)
        else:
            covered.update(waiting[index].features)
            yield waiting[index]


def example_of(parse: Parse) -> Example:
    spans = (Span(slot.name, slot.start, slot.end) for slot in parse.slots)
    return Example(parse.text, parse.intent, tuple(spans))


def _is_held_for_a_label(parse: Parse) -> bool:
    """Whether it is asked about, however sure, until its wording or a name is approved."""
    return any(
        doubt.code in ("unproven", "verb", "guessed", "unresolved") for doubt in parse.doubts
    )


def _need(logged: LoggedText, parse: Parse) -> float:
    disputed = logged.disputes / logged.count
    held = _QUESTION * _is_held_for_a_label(parse)
    return max(1 - parse.confidence, disputed, held) * (1 + log(logged.count))


def _features(sentence: Sentence, parse: Parse, spans: Iterable[WordSpan]) -> tuple[str, ...]:
    """Words and pairs of words, both as typed and with each slot's name in place of its words."""
    words, shape = sentence.words, list(sentence.words)
    for slot, start, stop in sorted(spans, key=lambda span: -span.start):
        shape[start:stop] = [f"{{{slot}}}"]
    pairs = (" ".join(pair) for each in (words, shape) for pair in pairwise(["^", *each, "$"]))
    reading = f"{parse.intent}({' '.join(slot.name for slot in parse.slots)})"
    return tuple(map(intern, dict.fromkeys([*words, *pairs, reading])))
