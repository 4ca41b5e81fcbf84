"""Reading a question: its embedding, its names and numbers, and the type of answer it asks for."""

from collections.abc import Callable, Container, Mapping
from decimal import Decimal
from typing import NamedTuple

import msgspec
import numpy as np
from msgspec import Struct

from sayso.domain.phrasebook import phrasebook_for
from sayso.languages import listed, load_language
from sayso.responder.embedding import Embedder
from sayso.responder.probes import Probes
from sayso.runtime.session import Array
from sayso.text.words import Sentence, fold
from sayso.values.base import ValueType
from sayso.values.numbers.claims import plain
from sayso.values.numbers.number import NumberType
from sayso.values.numbers.ordinal import OrdinalType
from sayso.values.specs import NumberSpec

PROBES = "probes.json"
_SURE, _LIKELY, _POSSIBLE = 1.0, 0.5, 0.1  # the probability that a word is a name
_MOST_ANSWER_WORDS = 24  # that are embedded: an answer's opening says what it is about


class Terms(Struct, frozen=True, array_like=True):
    """What is known of a question beside its vectors."""

    words: list[str]  # folded, without punctuation
    names: tuple[str, ...]
    numbers: tuple[str, ...]  # by value, so "two" is "2"
    types: list[float]  # the probability of each of TYPES


class Question(NamedTuple):
    terms: Terms
    vector: Array  # [width]
    states: Array  # [words, width]
    maybe_names: frozenset[str] = frozenset()


class QuestionEncoder:
    def __init__(self, parts: Mapping[str, bytes], language: str) -> None:
        self._embedder = Embedder(parts, language)
        self._probes = msgspec.json.decode(parts[PROBES], type=Probes)
        self.width = len(self._probes.names.weights)
        self._counters = NumberType(NumberSpec(), language), OrdinalType(language)
        table = load_language(language).table("responder")
        self._capitalised = listed(table.get("capitalised", ""))
        self.phrasebook = phrasebook_for(language)
        self._heeds_capitals = not table.get("capitalises_nouns")

    def encode(
        self, sentence: Sentence, ordinary: Container[str] = (), repair: Callable[[str], str] = str
    ) -> Question | None:
        """None if it has no words, or too many. `ordinary` words are no names."""
        capitals = self._capitals(sentence)
        is_word = self._embedder.encoding.is_word
        read = [
            word
            if word in ordinary or capitals.get(place) == _SURE or is_word(word)
            else repair(word)
            for place, word in enumerate(sentence.words)
        ]
        if not (embedding := self._embedder.embed(sentence, read)):
            return None
        vector, states, places = embedding
        likelihoods = self._probes.name_probabilities(states)
        numbers, counting = self.numbers(sentence)
        as_names = [
            (read[place], likelihood + capitals.get(place, 0))
            for place, likelihood in zip(places, likelihoods, strict=True)
            if place not in counting and read[place] not in ordinary
            if capitals.get(place) == _SURE or self.phrasebook.is_content(read[place])
        ]
        names = {word for word, likelihood in as_names if likelihood > _LIKELY}
        maybe_names = {word for word, likelihood in as_names if likelihood > _POSSIBLE}
        types = self._probes.type_probabilities(states)
        terms = Terms([read[place] for place in places], tuple(sorted(names)), numbers, types)
        return Question(terms, vector, states, frozenset(maybe_names))

    def encode_answer(self, answer: str) -> Array:
        """[width], or zeros if it has no words."""
        sentence = Sentence(answer[: 10 * _MOST_ANSWER_WORDS].replace("_", " "))
        embedding = self._embedder.embed(sentence, sentence.words[:_MOST_ANSWER_WORDS])
        return embedding.vector if embedding else np.zeros(self.width, np.float32)

    def numbers(self, sentence: Sentence) -> tuple[tuple[str, ...], set[int]]:
        """Their values, and the places of their words."""
        values, places = set[str](), set[int]()
        for counter in self._counters:
            for start, stop in counter.find(sentence):
                if start in places:
                    continue
                places.update(range(start, stop))
                if any(_is_exact(word, counter) for word in sentence.words[start:stop]):
                    value = counter.resolve(text := sentence.typed(start, stop)).value
                    values.add(fold(text) if value is None else f"{plain(Decimal(value)):f}")
        # Digits that make no number are a code or a version: "A1", "2.0.1".
        words = enumerate(sentence.words)
        values.update(word for place, word in words if word[0].isdigit() and place not in places)
        return tuple(sorted(values)), places

    def _capitals(self, sentence: Sentence) -> dict[int, float]:
        """The words within a sentence that begin with a capital, and what that adds to a name.

        It adds less to an acronym, such as "PIN", and where every telling word has one.
        """
        text, words = sentence.text, sentence.words
        if not self._heeds_capitals or text[1:].islower() or text.isupper():
            return {}
        typed = {
            place: sentence.typed(place, place + 1)
            for place in range(1, len(words))
            if words[place - 1] not in ".,?!:" and words[place] not in self._capitalised
        }
        is_plain = any(
            word[0].islower() and self.phrasebook.is_content(word) for word in typed.values()
        )
        return {
            place: _SURE if is_plain and not word[1:2].isupper() else _LIKELY - _POSSIBLE
            for place, word in typed.items()
            if word[0].isupper()
        }


def _is_exact(word: str, counter: ValueType) -> bool:
    """Not "a few". Nor 1 spelt out, which is as often no number: "a new one", "first I paid"."""
    if word[0].isdecimal():
        return True
    value, doubt, _ = counter.resolve(word, None)
    return not doubt and value != 1
