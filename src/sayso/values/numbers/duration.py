"""The `duration` type: a length of time, as ISO 8601 in the largest whole unit."""

from collections.abc import Iterator
from datetime import datetime
from decimal import Decimal, localcontext
from random import Random
from typing import NamedTuple

from sayso.languages import load_language
from sayso.text.words import Sentence
from sayso.values.base import Resolution
from sayso.values.locales import load_locale
from sayso.values.numbers.claims import EXACT, Claim, Doubt
from sayso.values.numbers.digits import links_digits
from sayso.values.numbers.length import UNITS, Length, from_iso, iso_parts, to_iso
from sayso.values.numbers.quantity import QuantityType
from sayso.values.numbers.tokens import Mode
from sayso.values.numbers.words import speller
from sayso.values.phrases import skip_hyphen
from sayso.values.specs import DurationSpec

_SHORT = {  # understood in every language
    "second": ("s", "sec", "secs"),
    "minute": ("m", "min", "mins", "mn"),
    "hour": ("h", "hr", "hrs"),
    "day": ("d",),
    "week": ("w", "wk", "wks"),
    "month": ("mo", "mos", "mth", "mths"),
    "year": ("y", "yr", "yrs"),
}
_MARKS = {"'": "minute", '"': "second", "''": "second"}  # also feet and inches
_CODES = {"m": "minute", "h": "hour", "d": "day", "w": "week", "mn": "month"}  # M15, H1
_NEXT_SMALLER = {UNITS["hour"]: UNITS["minute"], UNITS["minute"]: UNITS["second"]}
_USUAL_COUNTS = {
    "second": (1, 5, 10, 15, 30, 45),
    "minute": (1, 2, 3, 5, 5, 10, 15, 15, 20, 30, 30, 45, 60, 90),
    "hour": (1, 1, 2, 3, 4, 4, 6, 8, 12, 24),
    "day": (1, 1, 1, 2, 3, 5, 7),
    "week": (1, 1, 2, 3),
    "month": (1, 1, 3, 6),
    "year": (1, 2, 5),
}


class Stretch(NamedTuple):
    """A duration in a sentence."""

    length: Length | None
    stop: int
    doubt: str | None = None


class DurationType(QuantityType[Length]):
    _unread = Doubt.NO_DURATION

    def __init__(self, spec: DurationSpec, language: str) -> None:
        super().__init__(language)
        self._spec = spec
        self._table = table = load_language(language).table("durations")
        self._names: dict[str, list[str]] = table.get("units") or _cldr_names(language)
        periods, alone, idioms, others, rare = (
            {
                phrase: from_iso(iso)
                for iso, phrases in table.get(key, {}).items()
                for phrase in phrases
            }
            for key in ("periods", "alone", "idioms", "other_units", "rare_units")
        )
        units = {n: UNITS[u] for names in (_SHORT, self._names) for u in names for n in names[u]}
        lexer = self._lexer
        self._units = lexer.phrases(periods | alone | others | units)  # "4 hourly"
        self._rare = lexer.phrases({mark: UNITS[unit] for mark, unit in _MARKS.items()} | rare)
        self._periods, self._alone = lexer.phrases(periods), lexer.phrases(periods | alone | idioms)
        self._fillers = lexer.listed(table.get("before_unit", ()))
        self._joiners = lexer.listed([*lexer.table.get("and", ()), *table.get("and", ())])
        self._openers = self._alone.first_words.union(_CODES if spec.codes else ())
        self._after_count = self._units.first_words | self._fillers.first_words | {":"}

    def find(self, sentence: Sentence) -> list[tuple[int, int]]:
        if self._units.first_words.isdisjoint(sentence.words):
            return []
        return self._scan(sentence, self._openers, self._after_count)

    def resolve(self, text: str, now: datetime | None = None) -> Resolution:
        if text in ("M", "1M", "3M", "6M", "12M"):
            count = int(text[:-1] or 1)
            readings = [Length().plus(count, UNITS[unit]) for unit in ("month", "minute")]
            return self._resolution(text, Claim(readings[0], 0, Doubt.EITHER, tuple(readings)))
        return super().resolve(text, now)

    def describe(self, value: str) -> str:
        gap = self._table.get("gap", " ")
        return gap.join(self._counted(count, unit) for count, unit in iso_parts(value)) or value

    def samples(self, rng: Random) -> Iterator[str]:
        spell, table = speller(self._language), self._table
        codes = {unit: code for code, unit in _CODES.items()}
        while True:
            [unit] = rng.choices(list(UNITS), weights=(2, 36, 28, 16, 10, 7, 1))
            count, style = rng.choice(_USUAL_COUNTS[unit]), rng.random()
            names = self._names[unit] or _SHORT[unit]
            name = names[0] if count == 1 else rng.choice(names[:2])
            periods = table.get("periods", {}).get(to_iso(UNITS[unit]))
            if count == 1 and periods and rng.random() < 0.5:
                text = periods[0]
            elif style < 0.25:
                short = _SHORT[unit][0]
                text = f"{count}{short.upper() if short in 'hdw' and style < 0.08 else short}"
            elif style < 0.35 and unit in codes and self._spec.codes:
                text = f"{codes[unit].upper()}{count}"
            elif style < 0.5:
                text = f"{count}{rng.choice(('', ' '))}{rng.choice(_SHORT[unit][:3])}"
            elif style < 0.6 and table.get("hyphens"):
                text = f"{rng.choice((count, count, spell(count)))}-{names[0]}"
            elif style < 0.64 and unit == "hour" and "samples" in table:
                text = rng.choice(table["samples"])
            else:
                text = f"{spell(count) if style > 0.86 else count}{table.get('gap', ' ')}{name}"
            # The usual counts may all be out of bounds, and a doubted sample still teaches.
            if self._spec.misfit(self.resolve(text).value or "P") is None or rng.random() < 0.02:
                yield text

    def read(self, sentence: Sentence, start: int) -> Stretch | None:
        """The longest duration at word `start`. A range, or one below zero, is none."""
        claim = self._read(sentence, start, self._mode) if start < len(sentence.words) else None
        if claim is None or claim.doubt in (Doubt.RANGE, Doubt.EITHER, Doubt.NO_DURATION):
            return None
        doubt = self._resolution(sentence.typed(start, claim.stop), claim).doubt
        return Stretch(claim.value, claim.stop, doubt if claim.doubt else None)

    def _counted(self, count: Decimal, unit: str) -> str:
        if "units" in self._table:
            name = self._names[unit][count != 1 and self._table.get("plurals", True)]
            return f"{count:f}{self._table.get('gap', ' ')}{name}"
        from babel.units import format_unit

        with localcontext(EXACT):
            locale = load_locale(self._language)
            return format_unit(count, f"duration-{unit}", format="0.#########", locale=locale)

    def _exported(self, value: Length) -> str:
        return to_iso(value.in_whole_months())

    def _misfit(self, value: str) -> str | None:
        return self._spec.misfit(value, self._language, self.describe)

    def _leads(self) -> list[str]:
        return [*super()._leads(), *self._table.get("leads", ())]

    def _read_all(self, sentence: Sentence) -> Claim[Length] | None:
        claim = super()._read_all(sentence)
        if claim and claim.value and claim.value.months != int(claim.value.months):
            return claim.doubting(Doubt.GUESS)
        return claim

    def _read(self, sentence: Sentence, start: int, mode: Mode) -> Claim[Length] | None:
        words = sentence.words
        if words[start] in _CODES and (code := self._read_code(sentence, start, mode)):
            return code
        if (part := self._read_part(sentence, start, mode)) is None:
            return None
        total, unit = part
        bare = self._units.match(sentence, start)
        if (
            bare
            and bare[1] == total.stop
            and not self._lexer.added_fraction(sentence, bare[1], mode)
        ):
            return total  # "minutes 30" is no minute and a half, and "daily 4h" is two
        while total.value is not None and not total.readings and total.stop < len(words):
            if not (mode.sure or self._may_go_on(words[total.stop])):
                break
            joiner = self._joiners.match(sentence, total.stop)
            index = joiner[1] if joiner else total.stop + (mode.sure and words[total.stop] == ",")
            part = self._read_part(sentence, index, mode) if index < len(words) else None
            if part and part[0].value and not part[0].readings and part[0].value < unit:
                if part[1] >= unit:
                    break  # "5m 15m" are two
                more, unit = part
            elif rest := self._read_remainder(sentence, total.stop, index, unit, mode):
                more, unit = rest, Length()
            else:
                break
            assert more.value is not None
            total = Claim(total.value.plus(1, more.value), more.stop, total.doubt or more.doubt)
        return total

    def _may_go_on(self, word: str) -> bool:
        is_joiner = word in self._joiners.first_words or word in self._lexer.later_words
        return is_joiner or word in self._openers or self._numbers.numerals.may_start(word)

    def _read_part(
        self, sentence: Sentence, start: int, mode: Mode
    ) -> tuple[Claim[Length], Length] | None:
        """A count of one unit, and that unit."""
        words = sentence.words
        if period := self._periods.match(sentence, start):
            return Claim(*period), period[0]
        count = self._numbers.read(sentence, start, mode)
        if count and links_digits(sentence, count.stop, ":"):  # 1:30 hours is not 30 hours
            count = Claim(None, count.stop + 2, Doubt.NO_DURATION)
        part = count and self._with_unit(sentence, start, count, mode)
        if not part and count and mode.sure:  # "three quarters" has no fraction here
            count = self._numbers.numerals.claim(sentence, start, Mode(whole=False))
            part = count and self._with_unit(sentence, start, count, mode)
        if part:
            return part
        bare = (
            self._units if mode.sure and not self._follows_count(sentence, start) else self._alone
        )
        unit = bare.match(sentence, start)
        return (Claim(*unit), unit[0]) if unit and words[start] not in ("s", "y") else None

    def _follows_count(self, sentence: Sentence, start: int) -> bool:
        """Whether a unit has come before, so that a bare one would add nothing: "day, hour"."""
        return not self._units.first_words.isdisjoint(sentence.words[:start])

    def _with_unit(
        self, sentence: Sentence, start: int, count: Claim[Decimal], mode: Mode
    ) -> tuple[Claim[Length], Length] | None:
        words = sentence.words
        joined = skip_hyphen(sentence, count.stop + count.joiner)
        filler = self._fillers.match(sentence, joined)
        for index in (filler[1] if filler else joined, joined, count.stop):
            if match := self._units.match(sentence, index):
                break
        else:
            if not (match := self._rare.match(sentence, joined) if mode.sure else None):
                return None
            count = count.doubting(Doubt.GUESS)
        if words[start] in self._lexer.articles and self._periods.match(sentence, start + 1):
            return None  # "a daily report" counts no days
        word, (unit, stop) = words[index], match
        if len(word) == 1 and word.isascii() and word.isalpha():
            also_a_word = word not in "mhdw" and not (mode.sure and stop == len(words))
            if not words[count.stop - 1][0].isdecimal():
                return None
            if also_a_word and not sentence.is_glued(index):
                return None
        if any(each is not None and each < 0 for each in (count.value, *count.readings)):
            return Claim(None, stop, Doubt.NO_DURATION), unit
        return _times(count, unit, stop), unit

    def _read_remainder(
        self, sentence: Sentence, start: int, index: int, unit: Length, mode: Mode
    ) -> Claim[Length] | None:
        """What follows a unit and has none of its own: "an hour and a half", "1h30".

        `index` is past any word that joins it.
        """
        words = sentence.words
        fraction = self._lexer.added_fraction(sentence, start, mode) if any(unit) else None
        if fraction and fraction.stop:
            rest = _times(Claim(fraction.value, fraction.stop, fraction.doubt), unit, fraction.stop)
            again = self._units.match(sentence, rest.stop)
            return None if again and sentence.words[start][0].isdecimal() else rest
        count = self._numbers.read(sentence, index, mode) if unit in _NEXT_SMALLER else None
        if count is None or count.value is None or count.doubt or count.value not in range(1, 60):
            return None
        if self._units.match(sentence, count.stop) or words[index] in self._lexer.articles:
            return None
        if not (sentence.is_glued(index) or self._numbers.counts_nothing(sentence, count.stop)):
            return None
        in_digits, glued = words[index][0].isdecimal(), sentence.is_glued(index)
        # In a command, the 50 of "4 hour 50 period average" is another number.
        if not (
            mode.sure or glued or (index == start and (not in_digits or count.stop == len(words)))
        ):
            return None
        is_clear = index == start and (len(words[index]) == 2 or count.value >= 10)
        return _times(count, _NEXT_SMALLER[unit], count.stop).doubting(
            None if is_clear else Doubt.GUESS
        )

    def _read_code(self, sentence: Sentence, start: int, mode: Mode) -> Claim[Length] | None:
        """A unit's letter before its count, as in M15, where the domain writes them so."""
        words, unit = sentence.words, UNITS[_CODES[sentence.words[start]]]
        if not self._spec.codes:
            return None
        if start + 1 == len(words) or not sentence.is_glued(start + 1):
            return Claim(unit, start + 1) if mode.sure else None
        count = words[start + 1]
        if len(count) > 3 or not count.isdecimal():
            return None
        return Claim(Length().plus(int(count), unit), start + 2)


def _times(count: Claim[Decimal], unit: Length, stop: int) -> Claim[Length]:
    claim: Claim[Length] = count.map(lambda value: Length().plus(value, unit), stop)
    if claim.doubt is Doubt.ROUNDED and claim.value:  # a third of an hour is 20 minutes exactly
        rounded = (Decimal(part).quantize(Decimal("1e-4"), context=EXACT) for part in claim.value)
        return Claim(Length(*rounded), stop)
    return claim


def _cldr_names(language: str) -> dict[str, list[str]]:
    """Each unit's names in a language, the singular first."""
    patterns = load_locale(language)._data["unit_patterns"]  # babel offers only formatting
    names = {}
    for unit in UNITS:
        widths = patterns[f"duration-{unit}"]
        forms = [
            widths.get(width, {}).get(plural, "")
            for width in ("long", "short")
            for plural in ("one", "other", "two", "few", "many")
        ]
        after_count = (form[3:].strip().rstrip(".") for form in forms if form.startswith("{0}"))
        names[unit] = [n for n in dict.fromkeys(after_count) if len(n) > 1 or not n.isascii()]
    return names
