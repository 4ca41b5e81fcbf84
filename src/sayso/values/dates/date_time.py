"""The `datetime` type: a `date`, an aware `datetime`, or an `Interval` of either."""

from collections.abc import Iterator
from datetime import datetime
from random import Random

from sayso.text.words import Sentence
from sayso.values.base import Resolution
from sayso.values.dates.glossary import MONTHS, WEEKDAYS, Glossary
from sayso.values.dates.grammar import Grammar
from sayso.values.dates.placing import Placer
from sayso.values.dates.wording import Value, describe
from sayso.values.locales import base_language, load_locale
from sayso.values.phrases import find_all
from sayso.values.specs import DateTimeSpec

_ENGLISH_DAYS = (
    *("today", "tomorrow", "tomorrow", "yesterday", "{weekday}", "{weekday}", "next {weekday}"),
    *("last {weekday}", "this {weekday}", "{month} {day}", "{day} {month}", "{month} {nth}"),
    *("the {nth} of {month}", "{month} {day}, {year}", "{year}-{number:02}-{day:02}"),
)
_ENGLISH_CLOCKS = (
    *("{hour}am", "{hour}pm", "{hour} pm", "{hour}:{minute}", "{hour}:{minute} am", "noon"),
    *("{late}:{minute}", "{hour} o'clock"),
)
_ENGLISH_FORMS = (
    *("{DAY}",) * 6,
    *("{CLOCK}",) * 3,
    *("{DAY} at {CLOCK}", "{DAY} at {CLOCK}", "{DAY} at {hour}", "{CLOCK} {DAY}", "tonight"),
    *("{weekday} morning", "this afternoon", "next week", "last month", "this weekend"),
    *("in {count} days", "in {count} minutes", "{count} hours ago", "the last {count} days"),
    *("{hour}am to {hour}pm", "{weekday} to sunday"),
)
_OTHER_DAYS = ("{relative}", "{weekday}", "{day} {month}", "{day} {month} {year}")
_OTHER_FORMS = ("{DAY}", "{DAY}", "{CLOCK}", "{DAY} {CLOCK}", "{DAY} {at} {CLOCK}")


class DateTimeType:
    def __init__(self, spec: DateTimeSpec, language: str) -> None:
        self._spec, self._language = spec, language
        self._english = base_language(language) == "en"
        self._glossary = Glossary(language)
        self._grammar = Grammar(language)
        self._day_first = False
        if language != "en":
            short_form = load_locale(language).date_formats["short"].pattern
            self._day_first = short_form.find("d") < short_form.find("M")

    def find(self, sentence: Sentence) -> list[tuple[int, int]]:
        gloss = self._glossary.gloss(sentence)

        def stop_of(start: int) -> int | None:
            at = gloss.offsets[start]
            if gloss.offsets[start + 1] == at or not self._grammar.may_start(gloss, start):
                return None
            moments = self._grammar.read(gloss, at, sure=False)
            return gloss.word_at(moments[-1].end) if moments else None

        return find_all(sentence, stop_of)

    def describe(self, value: Value) -> str:
        return describe(value, self._language)

    def resolve(
        self, text: str, now: datetime | None = None, context: Sentence | None = None
    ) -> Resolution:
        gloss = self._glossary.gloss(Sentence(text))
        moments = self._grammar.read(gloss, 0, sure=True)
        if not moments or gloss.line[moments[-1].end :] not in ("", ". "):
            return Resolution(None, f"'{text}' is not one date or time")
        return Placer(now, self._day_first, self._english).resolve(text, moments)

    def samples(self, rng: Random) -> Iterator[str]:
        def say(*glosses: str) -> str:
            gloss = rng.choice(glosses)
            phrases = [gloss] if self._english else self._glossary.phrases_for(gloss)
            return rng.choice(phrases) if phrases else ""

        days = _ENGLISH_DAYS if self._english else _OTHER_DAYS
        clocks = _ENGLISH_CLOCKS if self._english else ("{late}:{minute}",)
        forms = _ENGLISH_FORMS if self._english else _OTHER_FORMS
        while True:
            day = rng.randint(1, 28)
            ending = {1: "st", 2: "nd", 3: "rd"}.get(day if day < 20 else day % 10, "th")
            parts = {
                **{"weekday": say(*WEEKDAYS), "month": say(*MONTHS), "at": say("at")},
                **{"relative": say("today", "tomorrow", "yesterday"), "nth": f"{day}{ending}"},
                **{"day": day, "number": rng.randint(1, 12), "year": rng.randint(2020, 2035)},
                **{"hour": rng.randint(1, 11), "late": rng.randint(13, 23)},
                **{"minute": rng.choice(("00", "15", "30", "45")), "count": rng.randint(2, 30)},
            }
            parts["DAY"] = rng.choice(days).format_map(parts)
            parts["CLOCK"] = rng.choice(clocks).format_map(parts)
            text = rng.choice(forms).format_map(parts)
            if self.resolve(text := " ".join(text.split()), datetime(2030, 1, 7)).value:
                yield text
