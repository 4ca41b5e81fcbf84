"""The `ordinal` type: a place in a row, as a whole number from one."""

from collections.abc import Iterator
from decimal import Decimal
from random import Random

from sayso.text.words import Sentence
from sayso.values.numbers.claims import Claim, Doubt
from sayso.values.numbers.numerals import Numerals
from sayso.values.numbers.quantity import QuantityType
from sayso.values.numbers.tokens import Mode
from sayso.values.numbers.words import (
    Meaning,
    Role,
    number_words,
    rewritten,
    spellings,
    tens_and_units,
)
from sayso.values.phrases import find_all, skip_hyphen

_SPELT = (*range(1, 100), *range(100, 1001, 100), 10**6, 10**9)


class OrdinalType(QuantityType[int]):
    _unread = Doubt.NO_ORDINAL
    _mode = Mode(whole=False)

    def __init__(self, language: str) -> None:
        super().__init__(language)
        lexer = self._lexer
        self._table = table = lexer.table.get("ordinal", {})
        self._words = {int(n): list(words) for n, words in table.get("words", {}).items()}
        if "spelling" not in lexer.table and "before" not in table:
            spell = spellings(language, ordinal=True)
            self._words = {n: spell(n) + self._words.get(n, []) for n in _SPELT}
        cardinals = number_words(language)
        scales = {meaning.value for meaning in cardinals.values() if meaning.role is Role.SCALE}
        scales -= set(map(Decimal, range(100)))
        meanings = {
            word: Meaning(Role.SCALE if number in scales else Role.VALUE, Decimal(number))
            for number, words in self._words.items()
            for word in words
            if not word[0].isdecimal()
        }
        self._ordinals = lexer.phrases(meanings)
        self._last_parts = tuple(key.replace(" ", "") for key in self._ordinals.meanings)
        # An ordinal is a number of which the last word, or every word, is an ordinal's.
        self._numerals = Numerals(
            language, tens_and_units(language, cardinals, meanings) | meanings
        )
        self._before = lexer.listed(table.get("before", ()))
        self._endings = lexer.listed(table.get("endings", (".",)))

    def find(self, sentence: Sentence) -> list[tuple[int, int]]:
        return find_all(
            sentence, lambda at: (c := self._claim(sentence, at, self._mode)) and c.stop
        )

    def describe(self, value: int) -> str:
        written = self._table.get("written", "{}.").format(value)
        return rewritten(written, self._table.get("rules", []))

    def samples(self, rng: Random) -> Iterator[str]:
        spell = spellings(self._language) if "before" in self._table else None
        while True:
            place = rng.choice((rng.randint(1, 3), rng.randint(1, 10), rng.randint(1, 31)))
            words = self._words.get(place, [])
            if spell:
                words = [self._table["written"].format(word) for word in spell(place)[:1]]
            text = rng.choice(words) if words and rng.random() < 0.6 else self.describe(place)
            if self.resolve(text).value == place:
                yield text

    def _leads(self) -> list[str]:
        return list(self._table.get("leads", ()))

    def _read(self, sentence: Sentence, start: int, mode: Mode) -> Claim[int] | None:
        words, plainly = sentence.words, self._mode
        before = self._before.match(sentence, start)
        first = before[1] if before else start
        if (number := self._numerals.claim(sentence, first, plainly)) is None:
            return None
        stop, in_digits = number.stop, words[number.stop - 1][0].isdecimal()
        ending = self._endings.match(sentence, skip_hyphen(sentence, stop))
        if ending and sentence.is_glued(stop) and (in_digits or words[stop] != "."):
            stop = ending[1]
        elif not before and not "".join(words[first:stop]).endswith(self._last_parts):
            if word := self._ordinals.match(sentence, first):  # "the first | hundred"
                return Claim(int(word[0].value), word[1])
            if not mode.sure or words[first] in self._lexer.articles:
                return None
        value = number.value
        if value is None or value < 1 or value != int(value):
            return Claim(None, stop, Doubt.NO_ORDINAL)
        return Claim(int(value), stop, number.doubt)
