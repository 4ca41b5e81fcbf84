import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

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
    assert found(durations, f"x {text} x") == [text]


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
