"""The `duration` type: a length of time, as ISO 8601 in the largest whole unit."""

import re
from collections.abc import Iterator
from datetime import datetime
from decimal import Decimal, localcontext
from random import Random
from typing import NamedTuple

from sayso.text.words import Sentence
from sayso.values.base import Resolution
from sayso.values.locales import base_language, load_locale
from sayso.values.numbers.numerals import EXACT, PART_OF_WHAT, numerals_of, plain
from sayso.values.numbers.words import speller
from sayso.values.phrases import Phrases, skip_hyphen
from sayso.values.specs import DurationSpec


class Length(NamedTuple):
    """Months and seconds never convert into each other."""

    months: Decimal | int = 0
    seconds: Decimal | int = 0

    def plus(self, count: Decimal | int, unit: "Length") -> "Length":
        return Length(
            EXACT.fma(count, unit.months, self.months), EXACT.fma(count, unit.seconds, self.seconds)
        )


class Stretch(NamedTuple):
    """A duration in a sentence."""

    length: Length | None
    stop: int
    doubt: str | None = None


_UNITS = {
    "second": Length(0, 1),
    "minute": Length(0, 60),
    "hour": Length(0, 3600),
    "day": Length(0, 86_400),
    "week": Length(0, 604_800),
    "month": Length(1),
    "year": Length(12),
}
_SHORT = {  # understood in every language
    "second": ("s", "sec", "secs"),
    "minute": ("m", "min", "mins", "mn"),
    "hour": ("h", "hr", "hrs"),
    "day": ("d",),
    "week": ("w", "wk", "wks"),
    "month": ("mo", "mos", "mth", "mths"),
    "year": ("y", "yr", "yrs"),
}
_CODES = {"m": "minute", "h": "hour", "d": "day", "w": "week", "mn": "month"}  # M15, H1
_EVERY = {  # each hour, day, week, month and year
    "en": "hourly daily weekly monthly yearly",
    "de": "stündlich täglich wöchentlich monatlich jährlich",
    "es": "horario diario semanal mensual anual",
    "fr": "horaire quotidien hebdomadaire mensuel annuel",
    "it": "orario giornaliero settimanale mensile annuale",
    "tr": "saatlik günlük haftalık aylık yıllık",
    "zh": "每小时 每天 每周 每月 每年",
}
_ENGLISH_PERIODS = {
    "half hourly": Length(0, 1800),
    "fortnightly": Length(0, 1_209_600),
    "quarterly": Length(3),
    "annual": Length(12),
    "annually": Length(12),
}
_MORE_NAMES = {
    "de": {"tagen": "day", "monaten": "month", "jahren": "year"},
    "zh": {"个小时": "hour", "钟头": "hour", "星期": "week", "个星期": "week"},
}
_JOINERS = frozenset({"and", "und", "et", "e", "y", "ve"})
_USUAL_COUNTS = {
    "second": (1, 5, 10, 15, 30, 45),
    "minute": (1, 2, 3, 5, 5, 10, 15, 15, 20, 30, 30, 45, 60, 90),
    "hour": (1, 1, 2, 3, 4, 4, 6, 8, 12, 24),
    "day": (1, 1, 1, 2, 3, 5, 7),
    "week": (1, 1, 2, 3),
    "month": (1, 1, 3, 6),
    "year": (1, 2, 5),
}


class DurationType:
    def __init__(self, spec: DurationSpec, language: str) -> None:
        self._spec, self._language = spec, language
        self._english = base_language(language) == "en"
        self._numerals = numerals_of(language)
        self._names = _unit_names(language)
        every = _EVERY.get(base_language(language), "").split()
        self._every = dict(zip(list(_UNITS)[2:], every, strict=False))
        periods = {word: _UNITS[unit] for unit, word in self._every.items()}
        units = {n: _UNITS[u] for names in (self._names, _SHORT) for u in names for n in names[u]}
        units |= {n: _UNITS[u] for n, u in _MORE_NAMES.get(base_language(language), {}).items()}
        units |= periods  # "4 hourly"
        if self._english:
            periods |= _ENGLISH_PERIODS
            units["fortnight"] = periods["fortnightly"]
        self._units, self._periods = Phrases(units), Phrases(periods)
        self._cues = self._units.first_words | self._periods.first_words

    def find(self, sentence: Sentence) -> list[tuple[int, int]]:
        found: list[tuple[int, int]] = []
        if self._cues.isdisjoint(sentence.words):
            return found
        stop, may_start = 0, self._numerals.may_start
        for start, word in enumerate(sentence.words):
            if start < stop or not (word in self._cues or may_start(word)):
                continue
            if stretch := self.read(sentence, start):
                found.append((start, stop := stretch.stop))
        return found

    def resolve(self, text: str, now: datetime | None = None) -> Resolution:
        sentence = Sentence(text)
        words = sentence.words
        stretch = self.read(sentence, 0) if words else None
        if stretch is None and (unit := self._units.match(sentence, 0)):
            stretch = Stretch(_UNITS["month"] if words == ["mn"] else unit[0], unit[1])
        if stretch is None or words[stretch.stop :] not in ([], ["."]):
            return Resolution(None, f"'{text}' is not one duration")
        if stretch.length is None:
            return Resolution(None, stretch.doubt)
        if text.endswith("M") and words[:-1] in ([], ["1"], ["3"], ["6"], ["12"]):
            months = _iso(Length(int(words[0]) if len(words) > 1 else 1))
            doubt = f"'{text}' may be months or minutes"
            return Resolution(months, doubt, (months, _iso(stretch.length)))
        if stretch.length.months != int(stretch.length.months):
            return Resolution(None, f"'{text}' is not a whole number of months")
        return Resolution(_iso(stretch.length), stretch.doubt)

    def describe(self, value: str) -> str:
        days, _, time = value.partition("T")
        letters = dict(zip("smhDWMY", _UNITS, strict=True))
        return " ".join(
            f"{count} {(self._names[letters[letter]] or (letter,))[:2][-(count != '1')]}"
            for count, letter in re.findall(r"([\d.]+)(\w)", days + time.lower())
        )

    def samples(self, rng: Random) -> Iterator[str]:
        spell = speller(self._language)
        codes = {unit: code for code, unit in _CODES.items()}
        while True:
            [unit] = rng.choices(list(_UNITS), weights=(2, 36, 28, 16, 10, 7, 1))
            count, style = rng.choice(_USUAL_COUNTS[unit]), rng.random()
            names = self._names[unit] or _SHORT[unit]
            name = names[0] if count == 1 else rng.choice(names[:2])
            if count == 1 and unit in self._every and rng.random() < 0.5:
                yield self._every[unit]
            elif style < 0.25:
                short = _SHORT[unit][0]
                yield f"{count}{short.upper() if short in 'hdw' and style < 0.08 else short}"
            elif style < 0.35 and unit in codes and self._spec.codes:
                yield f"{codes[unit].upper()}{count}"
            elif style < 0.5:
                yield f"{count}{rng.choice(('', ' '))}{rng.choice(_SHORT[unit][:3])}"
            elif style < 0.6 and self._english:
                yield f"{rng.choice((count, count, spell(count)))}-{names[0]}"
            elif style < 0.64 and self._english and unit == "hour":
                yield rng.choice(("half an hour", "half hour", "an hour", "an hour and a half"))
            else:
                gap = "" if base_language(self._language) in ("zh", "ja") else " "
                yield f"{spell(count) if style > 0.86 else count}{gap}{name}"

    def read(self, sentence: Sentence, start: int) -> Stretch | None:
        """The longest duration at word `start`."""
        words = sentence.words
        if period := self._periods.match(sentence, start):
            return Stretch(*period)
        if words[start] in _CODES:
            return _read_code(sentence, start) if self._spec.codes else None
        stretch, length, larger, index = None, Length(), None, start
        while part := self._read_part(sentence, index):
            count, unit, stop, doubt = part
            if count is None:
                return stretch or Stretch(None, stop, doubt)
            if larger and (unit >= larger or Length().plus(count, unit) >= larger):
                break  # "5m 15m" are two
            length, larger = length.plus(count, unit), unit
            if extra := self._read_remainder(sentence, stop, unit):
                length, stop = length.plus(extra[0], extra[1]), extra[2]
            stretch = Stretch(length, stop, doubt or (stretch.doubt if stretch else None))
            index = stop + (stop < len(words) and words[stop] in _JOINERS)
        return stretch

    def _read_part(
        self, sentence: Sentence, start: int
    ) -> tuple[Decimal | None, Length, int, str | None] | None:
        """A count and its unit, where they stop, and any doubt."""
        number = self._numerals.read(sentence, start)
        if number is None or (number.value is not None and number.value < 0):
            return None
        index = skip_hyphen(sentence, number.stop)
        if (unit := self._units.match(sentence, index)) is None:
            return None
        if sentence.words[start] in ("a", "an") and self._periods.match(sentence, index):
            return None  # "a daily report" counts no days
        word, in_digits = sentence.words[index], sentence.words[number.stop - 1][0].isdecimal()
        if len(word) == 1 and word.isascii():
            also_a_word = word not in "mhdw"
            if not in_digits or (also_a_word and not sentence.is_glued(index)):
                return None
        return number.value, *unit, None if number.doubt == PART_OF_WHAT else number.doubt

    def _read_remainder(
        self, sentence: Sentence, start: int, unit: Length
    ) -> tuple[Decimal, Length, int] | None:
        """What follows a unit and has none of its own: "1h30", "an hour and a half"."""
        words = sentence.words
        if start == len(words):
            return None
        if fraction := self._numerals.read_added_fraction(sentence, start):
            return fraction[0], unit, fraction[1]
        minutes = words[start]
        if unit != _UNITS["hour"] or not sentence.is_glued(start) or not minutes.isdecimal():
            return None
        if len(minutes) != 2 or int(minutes) >= 60 or self._units.match(sentence, start + 1):
            return None
        return Decimal(minutes), _UNITS["minute"], start + 1


def _read_code(sentence: Sentence, start: int) -> Stretch | None:
    """A unit's letter before its count: M15."""
    words = sentence.words
    if start + 1 == len(words) or not sentence.is_glued(start + 1):
        return None
    count = words[start + 1]
    if len(count) > 3 or not count.isdecimal():
        return None
    return Stretch(Length().plus(int(count), _UNITS[_CODES[words[start]]]), start + 2)


def _unit_names(language: str) -> dict[str, tuple[str, ...]]:
    """Each unit's names in a language, the singular first."""
    if base_language(language) == "en":
        return {unit: (unit, f"{unit}s") for unit in _UNITS}
    patterns = load_locale(language)._data["unit_patterns"]  # babel offers only formatting
    names = {}
    for unit in _UNITS:
        widths = patterns[f"duration-{unit}"]
        forms = [
            widths.get(width, {}).get(plural, "")
            for width in ("long", "short")
            for plural in ("one", "other", "two", "few", "many")
        ]
        after_count = (form[3:].strip().rstrip(".") for form in forms if form.startswith("{0}"))
        names[unit] = tuple(n for n in dict.fromkeys(after_count) if len(n) > 1 or not n.isascii())
    return names


def _iso(length: Length) -> str:
    months, seconds = int(length.months), Decimal(length.seconds)
    text = "P" if not months else f"P{months}M" if months % 12 else f"P{months // 12}Y"
    if months and not seconds:
        return text
    with localcontext(EXACT):
        for size, form in ((604_800, "{}W"), (86_400, "{}D"), (3600, "T{}H"), (60, "T{}M")):
            if seconds and not seconds % size and not (months and form == "{}W"):
                return text + form.format(int(seconds // size))
    return f"{text}T{plain(seconds):f}S"
