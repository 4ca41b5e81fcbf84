"""The `number` type: an exact decimal, perhaps within bounds."""

from collections.abc import Iterator
from datetime import datetime
from decimal import Decimal
from random import Random

from sayso.text.words import Sentence
from sayso.values.base import Resolution
from sayso.values.numbers.numerals import numerals_of, plain
from sayso.values.numbers.words import speller
from sayso.values.specs import NumberSpec


class NumberType:
    def __init__(self, spec: NumberSpec, language: str) -> None:
        self._spec = spec
        self._language = language
        self._numerals = numerals_of(language)

    def find(self, sentence: Sentence) -> list[tuple[int, int]]:
        return self._numerals.find(sentence)

    def resolve(self, text: str, now: datetime | None = None) -> Resolution:
        if text.replace(self._numerals.digits.decimal, "", 1).isdecimal() and text[-1].isdecimal():
            value, doubt, _ = self._numerals.digits.read(text)
        else:
            sentence = Sentence(text)
            reading = self._numerals.read(sentence, 0, sure=True)
            if reading is None or reading.stop < len(sentence.words):
                return Resolution(None, f"'{text}' is not one number")
            value, _, doubt = reading
        return Resolution(value, doubt if value is None else self._spec.misfit(value) or doubt)

    def describe(self, value: Decimal) -> str:
        return f"{value:f}"

    def samples(self, rng: Random) -> Iterator[str]:
        spell, write = speller(self._language), self._numerals.digits.write
        while (value := self._draw(rng)) is not None:
            style, whole = rng.random(), value >= 0 and value == int(value)
            if whole and style < 0.14 and value < 10**7 and len(str(value).rstrip("0")) <= 2:
                words = spell(int(value))
                if self._language == "en":
                    yield self._colloquial(words, int(value), rng)
                elif self.resolve(words).value == value:
                    yield words
            elif whole and style < 0.35 and 1000 <= value < 10**6 and int(value) % 100 == 0:
                yield f"{write(plain(value / 1000))}k"
            elif 0 < value < 1 and style < 0.15:
                yield write(value)[1:]
            else:
                yield write(value, grouped=style > 0.7)

    def _draw(self, rng: Random) -> Decimal | None:
        """A value that fits, or None if the bounds leave next to no room."""
        low, high = self._spec.min, self._spec.max
        for attempt in range(200):
            value = _everyday_number(rng)
            if low is not None and high is not None and attempt >= 3:
                value = low + (high - low) * rng.randint(0, 100) / 100
                value = Decimal(round(value)) if attempt < 6 or self._spec.integer else plain(value)
            elif low is not None and attempt >= 3:
                value += int(low)
            elif high is not None and attempt >= 3:
                value = int(high) - value
            elif low is not None and low < 0 and rng.random() < 0.3:
                value = -value
            if self._spec.misfit(value) is None:
                return value
        return None

    @staticmethod
    def _colloquial(words: str, value: int, rng: Random) -> str:
        """Half of the time, another way to say an English number."""
        if rng.random() < 0.5:
            return words
        if value in (12, 24):
            return "a dozen" if value == 12 else "two dozen"
        if 1000 < value < 10_000 and value % 1000:
            return f"{speller('en')(value // 100)} hundred"
        if value < 100:
            return words.replace(" ", "-")
        words = words.replace("hundred ", "hundred and ") if value < 1000 else words
        return f"a {words[4:]}" if words.startswith("one ") else words


def _everyday_number(rng: Random) -> Decimal:
    kind = rng.random()
    if kind < 0.25:
        return Decimal(rng.randint(1, 20))
    if kind < 0.42:
        return Decimal(rng.randint(1, 20) * rng.choice((5, 10, 50)))
    if kind < 0.60:
        return Decimal(rng.randint(21, 999))
    if kind < 0.70:
        return Decimal(rng.randint(10, 99) * rng.choice((100, 100, 1000)))
    if kind < 0.77:
        return Decimal(rng.randint(1000, 10 ** rng.randint(4, 5)))
    if kind < 0.93:
        places = rng.randint(1, 2)
        return Decimal(rng.randint(1, 10 ** (places + rng.randint(1, 3)))).scaleb(-places)
    places = rng.randint(1, 4)
    return Decimal(rng.randint(1, 2 * 10**places)).scaleb(-places)
