"""From text to words and value candidates: the one path for training and for parsing."""

from collections.abc import Callable, Mapping
from copy import copy
from dataclasses import dataclass
from datetime import datetime
from typing import NamedTuple

from sayso.domain.schema import Schema
from sayso.errors import TextTooLongError
from sayso.text.spelling import Speller
from sayso.text.words import MAX_TEXT_LENGTH, Sentence
from sayso.values.base import Resolution, ValueType
from sayso.values.names.listed import ListType
from sayso.values.registry import build_types
from sayso.values.specs import BUILT_IN, NumberSpec, TypeSpec, is_closed_list


class Candidate(NamedTuple):
    """Words that could be a value of a type."""

    type: str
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


def type_specs(schema: Schema) -> dict[str, TypeSpec]:
    """The types that are looked for. Numbers are among them, so that none goes unnoticed."""
    return {"number": BUILT_IN["number"], **schema.types}


class Preprocessor:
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
        # Bounds do not change what a number looks like, so one search serves all number types.
        numbers = [name for name, spec in specs.items() if isinstance(spec, NumberSpec)]
        others = [(kind, [name]) for name, kind in self.types.items() if name not in numbers]
        self._finders = [(self.types[numbers[0]], numbers), *others] if numbers else others
        self._vocabulary = vocabulary
        self._is_word = is_word
        self._speller = Speller(vocabulary)

    def read(self, text: str) -> Document:
        if len(text) > MAX_TEXT_LENGTH:
            raise TextTooLongError(
                f"the text has {len(text):,} characters, and the limit is {MAX_TEXT_LENGTH:,}. "
                "Send one command at a time."
            )
        sentence = Sentence(text)
        if sentence.is_too_dense():
            return Document(sentence, [], [])
        document = Document(sentence, sentence.words, self._candidates(sentence))
        unknown = [
            index
            for index, word in enumerate(sentence.words)
            if word not in self._vocabulary and word.isalpha() and not self._is_word(word)
        ]
        return self._repaired(document, unknown) if unknown else document

    def resolve(
        self, kind: str, document: Document, start: int, stop: int, now: datetime | None
    ) -> Resolution:
        """The value of some words: as typed if they have one, or else as repaired."""
        sentence = document.sentence
        resolution = self.types[kind].resolve(sentence.typed(start, stop), now)
        if resolution.value is None and document.words[start:stop] != sentence.words[start:stop]:
            repaired = " ".join(document.words[start:stop])
            value, doubt, others = self.types[kind].resolve(repaired, now)
            if value is not None:
                doubt = doubt or f"read '{sentence.typed(start, stop)}' as '{repaired}'"
                return Resolution(value, doubt, others)
        return resolution

    def _candidates(self, sentence: Sentence) -> list[Candidate]:
        return [
            Candidate(name, start, stop)
            for kind, names in self._finders
            for start, stop in kind.find(sentence)
            for name in names
        ]

    def _repaired(self, document: Document, unknown: list[int]) -> Document:
        """Take each unknown word for a misspelt name, or else for a word of the domain."""
        found = {index for _, start, stop in document.candidates for index in range(start, stop)}
        if found.issuperset(unknown):
            return document
        mended, lists = copy(document.sentence), self._closed_lists.items()
        mended.words = mended.words.copy()
        near: list[Candidate] = []
        for index in sorted(set(unknown) - found):
            word = mended.words[index]
            if names := [
                Candidate(key, index, index + 1) for key, kind in lists if kind.near(word)
            ]:
                near += names
            elif not any(kind.has_word(word) for _, kind in lists):
                mended.words[index] = self._speller.repair(word)
        candidates = (
            document.candidates if mended.words == document.words else self._candidates(mended)
        )
        return Document(document.sentence, mended.words, candidates + near)
