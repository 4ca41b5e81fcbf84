"""A text once it is preprocessed, and stretches of its words."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

from sayso.text.examples import Example
from sayso.text.words import Sentence


class Candidate(NamedTuple):
    """Words that could be a value of a type."""

    type: str
    start: int
    stop: int


class WordSpan(NamedTuple):
    slot: str
    start: int
    stop: int


@dataclass(slots=True)
class Document:
    sentence: Sentence
    words: list[str]  # the sentence's, with spelling repaired; none if it is too dense to read
    candidates: list[Candidate]

    def is_ordinary(self, start: int, stop: int, ordinary: frozenset[str]) -> bool:
        """Whether a candidate may be an everyday word, such as "on" or "all". "ON" may not."""
        if stop - start > 1 or self.words[start] not in ordinary:
            return False
        typed = self.sentence.typed(start, stop)
        return len(typed) == 1 or not typed.isupper() or self.sentence.text.isupper()


def word_spans(example: Example, sentence: Sentence) -> list[WordSpan]:
    ranges = ((span.name, sentence.words_within(span.start, span.end)) for span in example.slots)
    return [WordSpan(name, words.start, words.stop) for name, words in ranges if words]


def covered_words(spans: Iterable[WordSpan | Candidate]) -> set[int]:
    return {index for _, start, stop in spans for index in range(start, stop)}
