import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from sayso.languages import known_languages
from sayso.values.base import Resolution
from sayso.values.numbers.duration import DurationType
from sayso.values.specs import DurationSpec

ENGLISH = DurationType(DurationSpec(codes=True), "en")


@pytest.mark.parametrize(
    ("language", "text", "value"),
    [
        *(("en", text, "PT15M") for text in ("15m", "M15", "15M", "a quarter of an hour")),
        *(("en", text, "PT1H") for text in ("H1", "60 min", "hourly", "an hour")),
        *(("en", text, "P1D") for text in ("1D", "daily", "24h")),
        *(("en", text, "P1M") for text in ("1mo", "MN1", "monthly")),
        *(("en", text, "PT90M") for text in ("1h30m", "1h30", "1.5 hours", "an hour and a half")),
        ("en", "4-hour", "PT4H"),
        ("en", "7 days", "P1W"),
        ("en", "12 months", "P1Y"),
        ("en", "half an hour", "PT30M"),
        ("en", "an hour and ten minutes", "PT70M"),
        ("en", "1 month and 2 weeks", "P1M14D"),
        *(("en", text, "PT90M") for text in ("1 hour thirty", "hour and a half", "1½ hours")),
        ("en", "1/2 hour", "PT30M"),
        ("en", "2 more minutes", "PT2M"),
        ("en", "a third of an hour", "PT20M"),
        ("de", "eine Viertelstunde", "PT15M"),
        ("es", "un cuarto de hora", "PT15M"),
        ("it", "un'ora", "PT1H"),
        ("nl", "anderhalf uur", "PT90M"),
        ("sv", "en och en halv timme", "PT90M"),
        ("ja", "1時間半", "PT90M"),
        ("zh", "兩個小時", "PT2H"),
        ("ru", "5 минут", "PT5M"),
        ("de", "eine halbe Stunde", "PT30M"),
        ("fr", "deux heures et demie", "PT150M"),
        ("es", "15m", "PT15M"),
        ("tr", "on beş dakika", "PT15M"),
        ("zh", "两个小时", "PT2H"),
    ],
)
def test_reads(found, language, text, value):
    durations = DurationType(DurationSpec(codes=True), language)
    assert durations.resolve(text) == Resolution(value)
    assert found(durations, f"x {text}!") == [text]


@pytest.mark.parametrize(("text", "value"), [("hour", "PT1H"), ("day", "P1D"), ("MN", "P1M")])
def test_a_bare_unit_resolves_but_is_not_found(found, text, value):
    assert ENGLISH.resolve(text) == Resolution(value)
    assert found(ENGLISH, text) == []


def test_a_capital_m_may_be_months():
    value, doubt, alternatives = ENGLISH.resolve("1M")
    assert (value, alternatives) == ("P1M", ("P1M", "PT1M"))
    assert doubt


@pytest.mark.parametrize("text", ["5", "-5m", "5m 15m", "a few days", "5-10 min"])
def test_unresolved(text):
    assert ENGLISH.resolve(text).value is None


def test_neighbours_stay_apart(found):
    assert found(ENGLISH, "I'm on 5m 15m and 1h") == ["5m", "15m", "1h"]


@given(st.integers(0, 400), st.integers(0, 59), st.integers(1, 59) | st.just(0))
def test_the_unit_is_the_largest_whole_one(hours, minutes, seconds):
    sizes = {"W": 604_800, "D": 86_400, "H": 3600, "M": 60, "S": 1}
    total = 3600 * hours + 60 * minutes + seconds
    value = ENGLISH.resolve(f"{hours}h {minutes} min {seconds}s").value
    count, unit = re.fullmatch(r"PT?(\d+)(.)", value).groups()
    assert int(count) * sizes[unit] == total
    assert not total or all(total % size for size in sizes.values() if size > sizes[unit])


@pytest.mark.parametrize(
    ("text", "parts"),
    [
        ("a third day", []),
        ("5 min one more time", ["5 min"]),
        ("4 hour 50 period", ["4 hour"]),
        ("a hundred a day", ["a day"]),
    ],
)
def test_other_numbers_stay_out(found, text, parts):
    assert found(ENGLISH, text) == parts


def test_a_code_needs_a_domain_that_writes_them(found):
    assert found(DurationType(DurationSpec(), "en"), "seat D12") == []


def test_bounds():
    bounded = DurationType(DurationSpec(min="PT5M", max="P1M"), "en")
    assert bounded.resolve("4 weeks") == Resolution("P4W")
    assert bounded.resolve("60s").doubt == "1 minute is below the minimum of 5 minutes"
    assert bounded.resolve("5 weeks").doubt == "5 weeks is above the maximum of 1 month"


@pytest.mark.parametrize("language", [*known_languages(), "ru"])
@pytest.mark.parametrize("value", ["PT1H", "PT90M", "P2W", "P1M14D", "P3Y", "PT1.5S"])
def test_reads_what_it_describes(language, value):
    durations = DurationType(DurationSpec(), language)
    assert durations.resolve(durations.describe(value)).value == value
