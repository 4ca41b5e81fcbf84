"""Cutting a sentence into every symbol that its words may stand for."""

import re
from collections.abc import Iterator
from decimal import Decimal
from fractions import Fraction
from math import ceil
from typing import Any, NamedTuple
from unicodedata import category

from sayso.text.words import Sentence
from sayso.values.dates.expressions import GRAIN, UNREAD, Number, Step
from sayso.values.dates.vocabulary import Meanings, Symbol, Vocabulary, common_table
from sayso.values.dates.zones import abbreviated, zone_names
from sayso.values.numbers.duration import DurationType
from sayso.values.numbers.numerals import numerals_of
from sayso.values.phrases import skip_hyphen
from sayso.values.specs import DurationSpec

_DIGITS = re.compile(r"\d{1,4}(?:\.\d{1,6}){0,2}|\d\d?,\d{4}|\d{8}")
_DATE_DIGITS = re.compile(r"(?:19|20|21)\d\d|\d\d?\.\d\d?|\d+\.\d+\.\d+")
_SEPARATOR = re.compile("([.,])")
_MAX_NUMBER = 9999


class Token(NamedTuple):
    """A phrase of several symbols has fractional places between its words."""

    category: str
    value: Any
    start: float
    stop: float
    weight: int = 0
    cost: int = 1


class Lexer:
    def __init__(self, vocabulary: Vocabulary, language: str) -> None:
        self._vocabulary = vocabulary
        self._numerals = numerals_of(language)
        self._durations = DurationType(DurationSpec(), language)
        self._endings = tuple(sorted(vocabulary.endings, key=len))
        self._abbreviations = {name.lower() for name in common_table()["zones"]}
        self._known = vocabulary.words | self._abbreviations
        self._joiners = {*":/", *common_table()["words"]["-"].split("|")}
        self._plurals = tuple(vocabulary.table.get("plural_endings", ()))
        self._zone_marks = {"/", *vocabulary.phrases_for("zone_time")}

    def stretches(self, sentence: Sentence) -> Iterator[range]:
        """The runs of words that could hold a date. Most commands have none."""
        words, anchors, stop = sentence.words, self._vocabulary.anchors, 0
        for index, word in enumerate(words):
            if index < stop or not (
                word in anchors
                or (word[0].isdecimal() and self._has_form_of_date(words, index))
                or (word.endswith(self._endings) and self._split(word))
            ):
                continue
            if self._vocabulary.is_borrowed or not self._zone_marks.isdisjoint(words):
                yield range(len(words))  # units and cities that the vocabulary does not list
                return
            start, floor, stop = index, stop, index + 1
            while start > floor and self._is_known(sentence, start - 1):
                start -= 1
            while stop < len(words) and self._is_known(sentence, stop):
                stop += 1
            yield range(start, stop)

    def tokens(self, sentence: Sentence, stretch: range) -> list[Token]:
        """In the order in which they stop."""
        tokens: list[Token] = []
        words, masked, numbers = sentence.words, 0, []
        for start in stretch:
            if start < masked:
                continue
            found = list(self._phrases(sentence, start))
            kinds = {meaning[0].category: stop for meanings, stop in found for meaning in meanings}
            if "other" in kinds and not (start and words[start - 1].isdecimal()):
                masked = kinds["other"]
                continue
            if words[start][0].isdecimal():
                found += self._digits(sentence, start)
                numbers.append(start)
            elif self._numerals.may_start(words[start]):
                numbers.append(start)
                found += self._number(sentence, start, shortest=kinds.get("a", 0) + 1)
            if not found and words[start].endswith(self._endings):
                found.append((self._split(words[start]), start + 1))
            if start and (zones := self._zones(sentence, start)):
                found.append(zones)
            for meanings, stop in found:
                for meaning in meanings:
                    tokens += _chain(meaning, start, stop, len(tokens))
        # By the word where each stops, the longest unit: one may end in another's letter.
        units = {ceil(t.stop) - 1: t.value for t in reversed(tokens) if t.category == "unit"}
        if any(token.category.startswith(("shift", "which", "side", "within")) for token in tokens):
            starts = {*numbers, *(start for start in stretch if words[start] not in self._known)}
            tokens += filter(None, (self._length(sentence, start, units) for start in starts))
        return sorted(tokens, key=lambda token: token.stop)

    def is_verb_and_count(self, sentence: Sentence, start: int, stop: int) -> bool:
        """Whether two words are more likely no date, for the plural after them: "march 3 boxes"."""
        words = sentence.words[start : stop + 1]
        if len(words) != 3 or stop - start != 2 or words[0] not in self._vocabulary.ordinary:
            return False
        counted = len(words[2]) > 3 and words[2].endswith(self._plurals)
        return counted and words[1].isdecimal() and words[2] not in self._known

    def _has_form_of_date(self, words: list[str], index: int) -> bool:
        joined = index + 2 < len(words) and words[index + 1] in self._joiners
        return joined or bool(_DATE_DIGITS.fullmatch(words[index]))

    def _is_known(self, sentence: Sentence, index: int) -> bool:
        word = sentence.words[index]
        return (
            word in self._known
            or self._numerals.may_start(word)
            or (len(word) == 1 and sentence.is_glued(index))
            or (word.endswith(self._endings) and bool(self._split(word)))
        )

    def _phrases(self, sentence: Sentence, start: int) -> Iterator[tuple[Meanings, int]]:
        """Every phrase at a word, not only the longest: 下周五 holds both 下周 and 周五."""
        words, vocabulary = sentence.words, self._vocabulary
        key, stop = words[start], start + 1
        while True:
            if key in vocabulary.meanings:
                yield vocabulary.meanings[key], stop
            if key not in vocabulary.unfinished or stop == len(words):
                return
            stop = skip_hyphen(sentence, stop) + 1
            key = f"{key} {words[stop - 1]}"

    @staticmethod
    def _digits(sentence: Sentence, start: int) -> Iterator[tuple[Meanings, int]]:
        words = sentence.words
        beside = [words[start - 1]] if sentence.is_glued(start) else []
        beside += [word for word in words[start + 1 : start + 2] if word != "$"]
        if any(word == "%" or category(word[0]) == "Sc" for word in beside):
            return  # an amount
        if _DIGITS.fullmatch(words[start]):
            symbols = (
                Symbol("n", Number(int(part), part))
                if part.isdecimal()
                else Symbol("point" if part == "." else part)
                for part in _SEPARATOR.split(words[start])
            )
            yield [tuple(symbols)], start + 1

    def _number(
        self, sentence: Sentence, start: int, shortest: int
    ) -> Iterator[tuple[Meanings, int]]:
        """The longest whole number in words. "Tres y media" is no 3.5, nor "nine thirty" 930."""
        reading = self._numerals.read(sentence, start) if sentence.words[start].isalpha() else None
        while reading and reading.stop >= shortest:
            value = reading.value
            if not reading.doubt and value is not None and _is_count(value):
                yield [(Symbol("n", Number(int(value))),)], reading.stop
                return
            if reading.stop == start + 1:
                return
            reading = self._numerals.read(Sentence(sentence.typed(start, reading.stop - 1)), 0)
            reading = reading and reading._replace(stop=start + reading.stop)

    def _split(self, word: str) -> Meanings:
        """A word or number with an ending: "Montagabend", "fünften", "martta"."""
        meanings: Meanings = []
        for ending in self._endings:
            if word.endswith(ending) and (stem := word[: -len(ending)]):
                stems = self._vocabulary.meanings.get(stem, [])
                if not stems and self._numerals.may_start(stem):
                    stems = [m for found, _ in self._number(Sentence(stem), 0, 1) for m in found]
                stems = [s for s in stems if s[-1].value is not None or s[-1].weight]
                meanings += [s + e for s in stems for e in self._vocabulary.endings[ending]]
        return meanings

    def _zones(self, sentence: Sentence, start: int) -> tuple[Meanings, int] | None:
        words, any_case = sentence.words, "lower_case_zones" in self._vocabulary.habits
        if words[start] in self._abbreviations and (
            zones := abbreviated(sentence.typed(start, start + 1), any_case)
        ):
            return [(Symbol("zone", zones),)], start + 1
        ahead = words[start + 1 : start + 4]
        if words[start].isalpha() and not self._zone_marks.isdisjoint(ahead):
            after_a_time = any(word[0].isdecimal() or word in self._known for word in words[:start])
            if after_a_time and (match := zone_names().match(sentence, start)):
                kind = "zone" if ahead[0] == "/" else "city"
                return [(Symbol(kind, (match[0],)),)], match[1]
        return None

    def _length(self, sentence: Sentence, start: int, units: dict[int, str]) -> Token | None:
        stretch = self._durations.read(sentence, start)
        if stretch is None:
            return None
        if stretch.length is None:  # "a few days"
            return Token("length", UNREAD, start, stretch.stop, cost=4)
        months, seconds = Fraction(stretch.length.months), Fraction(stretch.length.seconds)
        named = [units[index] for index in range(start, stretch.stop) if index in units]
        unit = max(named, key=GRAIN.__getitem__, default="month" if months else "day")
        step = Step(unit, months, seconds, vague=bool(stretch.doubt))
        return Token("length", step, start, stretch.stop)


def _is_count(value: Decimal) -> bool:
    return 0 <= value <= _MAX_NUMBER and value == int(value)


def _chain(symbols: tuple[Symbol, ...], start: int, stop: int, serial: int) -> list[Token]:
    """The places inside a phrase are its own, so that no other phrase continues it."""
    if len(symbols) == 1:
        return [Token(symbols[0].category, symbols[0].value, start, stop, symbols[0].weight)]
    inside = [start + (serial + n) / 2**20 for n in range(1, len(symbols))]
    places = [start, *inside, stop]
    return [
        Token(symbol.category, symbol.value, places[n], places[n + 1], symbol.weight, int(not n))
        for n, symbol in enumerate(symbols)
    ]
