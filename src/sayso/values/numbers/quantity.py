"""What the types that count something share: finding, reading a whole text, and wording doubts."""

from abc import ABC, abstractmethod
from datetime import datetime
from functools import cached_property
from typing import Any, ClassVar

from sayso.languages import load_language
from sayso.text.words import Sentence
from sayso.values.base import Resolution
from sayso.values.numbers.claims import Claim, Doubt
from sayso.values.numbers.tokens import Mode
from sayso.values.numbers.whole import whole_numbers_of
from sayso.values.phrases import Phrases

_MOST_ROUNDS = 3  # of words around a value: "for about exactly"


class QuantityType[T](ABC):
    _unread: ClassVar[Doubt]
    _mode: ClassVar[Mode] = Mode()

    def __init__(self, language: str) -> None:
        self._language = language
        self._numbers = whole_numbers_of(language)
        self._lexer = self._numbers.lexer
        self._joining_words = self._lexer.of.first_words | self._lexer.articles

    @abstractmethod
    def describe(self, value: Any) -> str:
        """A value as it is read back to a person."""

    @abstractmethod
    def _read(self, sentence: Sentence, start: int, mode: Mode) -> Claim[T] | None:
        """The longest value at word `start`."""

    def _misfit(self, value: Any) -> str | None:
        return None

    def _exported(self, value: T) -> Any:
        return value

    def _leads(self) -> list[str]:
        """Words before a value that leave it as it is."""
        return list(self._lexer.table.get("exactly", ()))

    def resolve(self, text: str, now: datetime | None = None) -> Resolution:
        claim = self._read_all(Sentence(text))
        return self._resolution(text, claim or Claim(None, 0, self._unread))

    def _resolution(self, text: str, claim: Claim[T]) -> Resolution:
        value = None if claim.value is None else self._exported(claim.value)
        if value is not None and not claim.doubt:
            return Resolution(value, self._misfit(value))
        readings = tuple(dict.fromkeys(map(self._exported, claim.readings)))
        if value is not None and (misfit := self._misfit(value)):
            return Resolution(value, misfit, readings)
        either = load_language(self._language).say("numbers", "or")
        doubt = claim.doubt or self._unread
        if value is None and doubt in (Doubt.GUESS, Doubt.ROUNDED, Doubt.LETTER, Doubt.NO_NUMBER):
            doubt = self._unread
        shown = "" if value is None else self.describe(value)
        choices = either.join(map(self.describe, readings))
        return Resolution(value, doubt.worded(self._language, text, shown, choices), readings)

    def _claim(self, sentence: Sentence, start: int, mode: Mode) -> Claim[T] | None:
        claim = self._read(sentence, start, mode)
        return claim and self._numbers.qualified(sentence, start, claim, mode, self._read)

    def _scan(
        self, sentence: Sentence, openers: frozenset[str], units: frozenset[str]
    ) -> list[tuple[int, int]]:
        """The values that begin with one of `openers`, or with a number before one of `units`."""
        found, stop, words, numbers = [], 0, sentence.words, self._numbers
        first_words, has_compounds = numbers.numerals.first_words, self._lexer.has_compounds
        joiners = self._joining_words
        for start, word in enumerate(words):
            if word in openers:
                number = None
            elif not (word in first_words or word[0].isdecimal() or has_compounds) or start < stop:
                continue
            elif start + 1 == len(words):
                break
            elif words[start + 1] in units or words[start + 1] in openers:
                number = None
            elif numbers.ends_at(sentence, start) and (
                (word[0].isdecimal() and word.isascii()) or words[start + 1] not in joiners
            ):
                continue
            elif (number := numbers.read(sentence, start, self._mode)) is not None:
                if units.isdisjoint(words[number.stop : number.stop + number.joiner + 2]):
                    stop = number.stop  # no value begins inside a number
                    continue
            else:
                continue
            if start >= stop and (claim := self._claim(sentence, start, self._mode)):
                found.append((start, stop := claim.stop))
            elif number:
                stop = number.stop
        return found

    def _read_all(self, sentence: Sentence) -> Claim[T] | None:
        """The value of a whole text, less words such as "about" and "exactly"."""
        words, start, doubt = sentence.words, 0, None
        for _ in range(_MOST_ROUNDS):
            if start == len(words):
                break
            claim = self._claim(sentence, start, self._mode._replace(sure=True))
            if claim:
                stop = claim.stop
                if claim.joiner and (of := self._lexer.of.match(sentence, stop)):
                    stop = of[1]  # "a dozen of"
                if last := self._last_words.match(sentence, stop):
                    stop = last[1]
                if stop == len(words):
                    return claim.doubting(doubt)
            if (lead := self._first_words.match(sentence, start)) is None:
                break
            doubt, start = doubt or lead[0], lead[1]
        return None

    @cached_property
    def _first_words(self) -> Phrases[Doubt | None]:
        about = dict.fromkeys(["~", "≈", *self._lexer.table.get("about", ())], Doubt.VAGUE)
        articles = dict.fromkeys(self._lexer.articles, Doubt.GUESS)  # each may also count one
        return self._lexer.phrases({**articles, **dict.fromkeys(self._leads()), **about})

    @cached_property
    def _last_words(self) -> Phrases[bool]:
        return self._lexer.listed([".", *self._lexer.table.get("exactly_after", ())])
