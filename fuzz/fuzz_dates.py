"""Fuzz the date grammar in each language's own words: python fuzz/fuzz_dates.py -max_total_time=60

Keep each failing text as an example in tests/values/test_dates.py.
"""

import json
import sys
from datetime import date, datetime
from zoneinfo import ZoneInfo

import atheris

with atheris.instrument_imports(include=["sayso.values.dates"]):
    import sayso.values.dates.rules  # noqa: F401
    from sayso.languages import known_languages, load_language
    from sayso.text.exact_json import to_json
    from sayso.text.words import Sentence
    from sayso.values.dates.date_time import DateTimeType
    from sayso.values.dates.shapes import Interval
    from sayso.values.specs import DateTimeSpec

NOW = datetime(2027, 3, 13, 23, 30, tzinfo=ZoneInfo("America/New_York"))
SHAPES = ("day", "moment", "span", "open", "repeat")
SIGNS = "0 00 1 2 3 5 12 15 24 30 31 99 930 2027 9999 9.30 1.2.27 1.5 ٣ - + . , : / ' t z pst IST"
LANGUAGES = ["en"] * 5 + known_languages()
TYPES = [
    DateTimeType(DateTimeSpec(prefer=prefer, shapes=SHAPES), language)
    for language in LANGUAGES
    for prefer in (None, "past")
]
WORDS = [
    [*SIGNS.split(), "9" * 29]
    + [each.partition("|")[0] for each in load_language(language).table("dates")["words"].values()]
    for language in LANGUAGES
]


def check(dates: DateTimeType, text: str) -> None:
    sentence, position, parts = Sentence(text), 0, [text]
    for start, stop in dates.find(sentence):
        assert position <= start < stop <= len(sentence.words)
        position = stop
        parts.append(sentence.typed(start, stop))
    for part in parts:
        value, doubt, alternatives = dates.resolve(part, NOW, sentence)
        assert value is not None or doubt
        assert doubt or not alternatives
        json.loads(to_json([value, alternatives]))
        for reading in filter(None, (value, *alternatives)):
            assert dates.describe(reading)
            if isinstance(reading, Interval) and reading.start and reading.end:
                assert type(reading.start) is type(reading.end)
                if type(reading.start) is date:
                    assert reading.start <= reading.end
                else:
                    assert reading.start.timestamp() <= reading.end.timestamp()


def fuzz(data: bytes) -> None:
    if not data:
        return
    index = data[0] % len(TYPES)
    words = WORDS[index // 2]
    text = " ".join(words[byte % len(words)] for byte in data[1:12])
    try:
        check(TYPES[index], text)
    except Exception as error:
        raise AssertionError(f"{LANGUAGES[index // 2]}: {text!r}") from error


if __name__ == "__main__":
    atheris.Setup(sys.argv, fuzz)
    atheris.Fuzz()
