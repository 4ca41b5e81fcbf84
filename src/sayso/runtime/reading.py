"""From text to words and value candidates: the one path for training and for parsing."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import NamedTuple

from sayso.domain.schema import Schema
from sayso.errors import TextTooLongError
from sayso.runtime.spelling import Speller
from sayso.text.words import Sentence
from sayso.values.base import ValueType
from sayso.values.listed import ListType
from sayso.values.registry import build_types
from sayso.values.specs import BUILT_IN, ListSpec, TypeSpec

MAX_TEXT_LENGTH = 1000


class Candidate(NamedTuple):
    """Words that could be a value of a type."""

    type: str
    start: int
    stop: int


@dataclass(slots=True)
class Reading:
    sentence: Sentence
    words: list[str]  # the sentence's, with spelling repaired
    candidates: list[Candidate]


def type_specs(schema: Schema) -> dict[str, TypeSpec]:
    """The types that a reading looks for. Numbers are among them, so that none goes unnoticed."""
    return {"number": BUILT_IN["number"], **schema.types}


def is_closed_list(spec: TypeSpec) -> bool:
    return isinstance(spec, ListSpec) and not spec.open


class Reader:
    def __init__(
        self,
        schema: Schema,
        vocabulary: frozenset[str],
        is_word: Callable[[str], bool],
        custom_types: Mapping[str, ValueType] | None = None,
    ) -> None:
        """`vocabulary` holds the domain's own words; `is_word` tells the network's."""
        specs = type_specs(schema)
        self.types = build_types(specs, schema.language, custom_types)
        self._closed_lists = {
            name: kind
            for name, kind in self.types.items()
            if isinstance(kind, ListType) and is_closed_list(specs[name])
        }
        self._vocabulary = vocabulary
        self._is_word = is_word
        self._speller = Speller(vocabulary)

    def read(self, text: str) -> Reading:
        if len(text) > MAX_TEXT_LENGTH:
            raise TextTooLongError(
                f"the text has {len(text):,} characters, and the limit is {MAX_TEXT_LENGTH:,}. "
                "Send one command at a time."
            )
        sentence = Sentence(text)
        candidates = [
            Candidate(name, start, stop)
            for name, kind in self.types.items()
            for start, stop in kind.find(sentence)
        ]
        reading = Reading(sentence, sentence.words.copy(), candidates)
        unknown = [
            index
            for index, word in enumerate(sentence.words)
            if word not in self._vocabulary and word.isalpha() and not self._is_word(word)
        ]
        if unknown:
            found = {index for _, start, stop in candidates for index in range(start, stop)}
            for index in unknown:
                if index not in found:
                    self._repair(reading, index)
        return reading

    def _repair(self, reading: Reading, index: int) -> None:
        """Take an unknown word for a misspelt name, or else for a misspelt word of the domain."""
        word = reading.words[index]
        lists = self._closed_lists.items()
        if near := [Candidate(name, index, index + 1) for name, kind in lists if kind.near(word)]:
            reading.candidates += near
        elif not any(kind.has_word(word) for _, kind in lists):
            reading.words[index] = self._speller.repair(word)
