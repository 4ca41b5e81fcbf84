"""From text to words and value candidates: the one path for training and for parsing."""

from collections.abc import Callable, Iterator, Mapping
from copy import copy
from datetime import datetime
from functools import lru_cache
from itertools import groupby
from typing import Any, cast

from sayso.domain.schema import Schema
from sayso.errors import TextTooLongError
from sayso.languages import load_language
from sayso.text.document import Candidate, Document, covered_words
from sayso.text.spelling import Speller
from sayso.text.words import MAX_TEXT_LENGTH, MAX_TOKENS, Sentence
from sayso.values.base import Resolution, ValueType
from sayso.values.names.listed import ListType
from sayso.values.registry import build_types
from sayso.values.specs import (
    BUILT_IN,
    DateTimeSpec,
    ListSpec,
    NumberSpec,
    TypeSpec,
    is_closed_list,
)


def type_specs(schema: Schema) -> dict[str, TypeSpec]:
    """The types that are looked for. Numbers are among them, so that none goes unnoticed."""
    return {"number": BUILT_IN["number"], **schema.types}


_MOST_VALUE_WORDS = MAX_TOKENS // 2  # a value costs several times what another word does
_REMEMBERED_WORDS = 512


class Preprocessor:
    def __init__(
        self,
        schema: Schema,
        vocabulary: frozenset[str],
        is_word: Callable[[str], bool],
        custom_types: Mapping[str, ValueType] | None = None,
        separators: Mapping[str, frozenset[str]] | None = None,
    ) -> None:
        """`vocabulary` holds the domain's own words; `is_word` tells the network's."""
        specs = type_specs(schema)
        self._specs = specs
        self._use(build_types(specs, schema.language, custom_types))
        self._dates = {name for name, spec in specs.items() if isinstance(spec, DateTimeSpec)}
        self._language = load_language(schema.language)
        self._vocabulary = vocabulary
        self._separators = separators or {}
        self._is_word = is_word
        self._speller = Speller(vocabulary)

    def _use(self, types: dict[str, ValueType]) -> None:
        self.types, specs = types, self._specs
        self._closed_lists = {
            name: kind
            for name, kind in self.types.items()
            if isinstance(kind, ListType) and is_closed_list(specs[name])
        }
        self._mend = lru_cache(_REMEMBERED_WORDS)(self._mended)
        # Bounds do not change what a number looks like, so one search serves all number types.
        numbers = [name for name, spec in specs.items() if isinstance(spec, NumberSpec)]
        others = [(kind, [name]) for name, kind in self.types.items() if name not in numbers]
        self._finders = [(self.types[numbers[0]], numbers), *others] if numbers else others

    def with_lists(self, lists: Mapping[str, ListSpec]) -> Preprocessor:
        """One that has other values in these lists, and shares all else."""
        other = copy(self)
        other._use(self.types | build_types(lists, self._language.code))
        return other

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
        is_long = len(sentence.words) > _MOST_VALUE_WORDS
        if is_long and len(covered_words(document.candidates)) > _MOST_VALUE_WORDS:
            return Document(sentence, [], [])
        unknown = [
            index
            for index, word in enumerate(sentence.words)
            if word not in self._vocabulary and word.isalpha() and not self._is_word(word)
        ]
        return self._repaired(document, unknown) if unknown else document

    def resolve(
        self, kind: str, document: Document, start: int, stop: int, now: datetime | None
    ) -> Resolution:
        """The one resolver: the value of some words as typed, or else as repaired."""
        sentence, typed = document.sentence, document.sentence.typed(start, stop)
        resolution = self._resolve_text(kind, typed, now, sentence)
        if resolution.value is None and document.words[start:stop] != sentence.words[start:stop]:
            repaired = " ".join(document.words[start:stop])
            value, doubt, others = self._resolve_text(kind, repaired, now, sentence)
            if value is not None:
                doubt = doubt and doubt.replace(repaired, typed, 1)  # it quotes what it was given
                doubt = doubt or self._language.say("doubts", "guessed", words=typed)
                return Resolution(value, doubt, others)
        return resolution

    def describe(self, kind: str, value: Any) -> str:
        """A value in words. A custom type need not say how."""
        return str(getattr(self.types[kind], "describe", str)(value))

    def resolve_alone(self, kind: str, text: str, now: datetime | None) -> Resolution:
        """The value of a whole text, such as an answer."""
        document = self.read(text)
        if not document.words:
            return self._resolve_text(kind, text.strip(), now)
        return self.resolve(kind, document, 0, len(document.words), now)

    def _resolve_text(
        self, kind: str, text: str, now: datetime | None, context: Sentence | None = None
    ) -> Resolution:
        """The command that is the `context` may say which way a date lies: "did I"."""
        resolver: Any = self.types[kind]
        if kind in self._dates:
            return cast(Resolution, resolver.resolve(text, now, context))
        return self.types[kind].resolve(text, now)

    def _candidates(self, sentence: Sentence) -> list[Candidate]:
        found = [
            Candidate(name, start, stop)
            for kind, names in self._finders
            for start, stop in kind.find(sentence)
            for name in names
        ]
        if self._separators:
            found += [part for whole in found for part in self._parts(whole, sentence)]
        return found

    def _parts(self, whole: Candidate, sentence: Sentence) -> Iterator[Candidate]:
        """Where a domain says "from {start} to {end}", each half of a span is a value too."""
        kind, start, stop = whole
        separators = self._separators.get(kind, frozenset())
        if separators.isdisjoint(sentence.words[start:stop]):
            return
        runs = groupby(range(start, stop), lambda at: sentence.words[at] in separators)
        pieces = [list(run) for is_cut, run in runs if not is_cut]
        places = [(piece[0], piece[-1] + 1) for piece in pieces]
        if pieces[1:] and pieces[0][0] > start:  # "as of the end of May" has one value
            places.append((pieces[0][0], stop))
        for place in places:
            if self.types[kind].find(Sentence(sentence.typed(*place))):
                yield Candidate(kind, *place)

    def _repaired(self, document: Document, unknown: list[int]) -> Document:
        """Take each unknown word for a misspelt name, or else for a word of the domain."""
        found = {index for _, start, stop in document.candidates for index in range(start, stop)}
        if found.issuperset(unknown):
            return document
        mended = copy(document.sentence)
        mended.words = mended.words.copy()
        near: list[Candidate] = []
        for index in sorted(set(unknown) - found):
            mended.words[index], lists = self._mend(mended.words[index])
            near += [Candidate(name, index, index + 1) for name in lists]
        candidates = (
            document.candidates if mended.words == document.words else self._candidates(mended)
        )
        return Document(document.sentence, mended.words, candidates + near)

    def _mended(self, word: str) -> tuple[str, list[str]]:
        """An unknown word's spelling, and the lists that have a name near it."""
        lists = [name for name, kind in self._closed_lists.items() if kind.near(word)]
        is_name = lists or any(kind.has_word(word) for kind in self._closed_lists.values())
        return word if is_name else self._speller.repair(word), lists
