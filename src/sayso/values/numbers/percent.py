"""The `percent` type. The value is in percentage points: "12.5%" is 12.5."""

from collections.abc import Iterator
from datetime import datetime
from decimal import Decimal
from random import Random

from sayso.text.words import Sentence
from sayso.values.base import Resolution
from sayso.values.locales import base_language
from sayso.values.numbers.numerals import EXACT, PART_OF_WHAT, Reading, numerals_of, plain
from sayso.values.numbers.words import speller
from sayso.values.phrases import Phrases, find_all, skip_hyphen

_AFTER = {  # the usual word first
    "en": ("percent", "per cent", "pct", "percentage points"),
    "de": ("Prozent",),
    "es": ("por ciento",),
    "fr": ("pour cent", "pourcent"),
    "it": ("per cento", "percento"),
    "nl": ("procent",),
    "pt": ("por cento",),
}
_BEFORE = {"tr": ("yüzde", "%"), "zh": ("百分之",)}
_SMALLER = dict.fromkeys(("bp", "bps", "basis point", "basis points"), -2) | {"‰": -1}


class PercentType:
    def __init__(self, language: str) -> None:
        self._language = language
        self._numerals = numerals_of(language)
        self._words_after = _AFTER.get(base_language(language), ())
        self._words_before = _BEFORE.get(base_language(language), ())
        self._after = Phrases(
            dict.fromkeys(("%", *self._words_after), 0) | _SMALLER
        )  # powers of 10
        self._before = Phrases(dict.fromkeys(self._words_before, 0))
        self._cues = self._after.first_words | self._before.first_words

    def find(self, sentence: Sentence) -> list[tuple[int, int]]:
        if self._cues.isdisjoint(sentence.words):
            return []
        return find_all(sentence, lambda start: (r := self._read(sentence, start)) and r.stop)

    def resolve(self, text: str, now: datetime | None = None) -> Resolution:
        sentence = Sentence(text)
        reading = self._read(sentence, 0) or self._numerals.read(sentence, 0)
        if reading is None or reading.stop < len(sentence.words):
            return Resolution(None, f"'{text}' is not one percentage")
        return Resolution(reading.value, reading.doubt)

    def describe(self, value: Decimal) -> str:
        return f"{value:f}%"

    def samples(self, rng: Random) -> Iterator[str]:
        spell = speller(self._language)
        forms = ["{}%"] * 4 + ["{} %", *(f"{{}} {word}" for word in self._words_after[:2])]
        forms += [f"{word} {{}}" for word in self._words_before]
        while True:
            whole = rng.choice((rng.randint(1, 10), 5 * rng.randint(1, 20), rng.randint(1, 99)))
            form, style = rng.choice(forms), rng.random()
            if style < 0.25:
                tenths = Decimal(rng.randint(1, 200)).scaleb(-1)
                yield form.format(self._numerals.digits.write(tenths))
            else:
                yield form.format(spell(whole) if style < 0.5 and "%" not in form else whole)

    def _read(self, sentence: Sentence, start: int) -> Reading | None:
        before = self._before.match(sentence, start)
        number = self._numerals.read(sentence, before[1] if before else start)
        if number is None:
            return None
        value, stop, doubt = number
        if not before:
            if (after := self._after.match(sentence, skip_hyphen(sentence, stop))) is None:
                return None
            power, stop = after
            if value is not None and power:
                value = plain(value.scaleb(power, EXACT))
        return Reading(value, stop, None if doubt == PART_OF_WHAT else doubt)
