from datetime import UTC, date, datetime, timedelta
from zoneinfo import ZoneInfo

import pytest
from hypothesis import given
from hypothesis import strategies as st

from sayso.values.base import Resolution
from sayso.values.dates.date_time import DateTimeType
from sayso.values.dates.shapes import Interval
from sayso.values.specs import DateTimeSpec

NEW_YORK = ZoneInfo("America/New_York")
NOW = datetime(2027, 3, 10, 14, 0, tzinfo=NEW_YORK)  # a Wednesday; clocks go forward on the 14th
ENGLISH = DateTimeType(DateTimeSpec(), "en")


def day(number, month=3):
    return date(2027, month, number)


def at(number, hour, minute=0):
    return datetime(2027, 3, number, hour, minute, tzinfo=NEW_YORK)


@pytest.mark.parametrize(
    ("language", "text", "value"),
    [
        ("en", "last friday", day(5)),
        ("en", "friday next week", day(19)),
        ("en", "the day after tomorrow", day(12)),
        ("en", "the fifth of may", day(5, 5)),
        ("en", "feb 29", date(2028, 2, 29)),
        ("en", "25/12/2027", day(25, 12)),
        ("en", "a week ago", day(3)),
        ("en", "9am", at(11, 9)),
        ("en", "tonight at 8", at(10, 20)),
        ("en", "Friday, March 12th at 3:15 p.m.", at(12, 15, 15)),
        ("en", "9am pst", at(11, 12)),
        ("en", "2027-03-12T09:30:00-08:00", at(12, 12, 30)),
        ("en", "in 96 hours", at(14, 15)),
        ("en", "in 4 days at 2pm", at(14, 14)),
        ("en", "9am to 11am", Interval(at(11, 9), at(11, 11))),
        ("en", "tomorrow 9-11am", Interval(at(11, 9), at(11, 11))),
        ("en", "between 3 and 4pm", Interval(at(10, 15), at(10, 16))),
        ("en", "11pm to 1am", Interval(at(10, 23), at(11, 1))),
        ("en", "tomorrow morning", Interval(at(11, 6), at(11, 12))),
        ("en", "next week", Interval(day(15), day(21))),
        ("en", "the last 7 days", Interval(day(3), day(10))),
        ("en", "3-5 april", Interval(day(3, 4), day(5, 4))),
        ("en", "dec 28 to jan 3 2028", Interval(day(28, 12), date(2028, 1, 3))),
        ("de", "morgen um 15 Uhr", at(11, 15)),
        ("de", "heute abend um halb neun", at(10, 20, 30)),
        ("de", "vor 3 Tagen", day(7)),
        ("de", "5.4.2027", day(5, 4)),
        ("fr", "demain à 9h30", at(11, 9, 30)),
        ("fr", "vendredi dernier", day(5)),
        ("es", "el 5 de abril de 2027", day(5, 4)),
        ("it", "tra 2 ore", at(10, 16)),
        ("tr", "2 gün önce", day(8)),
        ("zh", "明天下午3点", at(11, 15)),
        ("zh", "下周五", day(19)),
        ("ru", "завтра 9:30", at(11, 9, 30)),
    ],
)
def test_reads(found, language, text, value):
    dates = ENGLISH if language == "en" else DateTimeType(DateTimeSpec(), language)
    assert dates.resolve(text, NOW) == Resolution(value)
    assert found(dates, f"xx {text} xx") == [text]


@pytest.mark.parametrize(
    ("text", "readings"),
    [
        ("tomorrow at 9", (at(11, 9), at(11, 21))),
        ("tomorrow at 3", (at(11, 15), at(11, 3))),
        ("next friday", (day(12), day(19))),
        ("3/4/2027", (day(4), day(3, 4))),
        ("9 to 5", (Interval(at(11, 9), at(11, 17)), Interval(at(10, 21), at(11, 5)))),
    ],
)
def test_two_readings_are_both_offered(text, readings):
    value, doubt, alternatives = ENGLISH.resolve(text, NOW)
    assert (value, alternatives) == (readings[0], readings)
    assert doubt


def test_an_hour_that_happens_twice():
    times = ENGLISH.resolve("nov 7 at 1:30am", NOW).alternatives
    assert [time.isoformat()[-6:] for time in times] == ["-04:00", "-05:00"]


@pytest.mark.parametrize(
    "text",
    [
        *("may I sit in the sun", "I sat in the march", "this may help", "you may first go"),
        *("good morning", "wait a second", "buy 5 at 9", "from 10 to 20", "add 1/2 cup"),
    ],
)
def test_ordinary_words_are_no_dates(found, text):
    assert found(ENGLISH, text) == []


def test_a_neighbouring_number_is_left_alone(found):
    assert found(ENGLISH, "move 5 to tomorrow 7 people") == ["tomorrow"]


@pytest.mark.parametrize(
    "text",
    [
        *("february 30", "2027-02-29", "2027-00-05", "25:00", "13am", "monday march 12"),
        *("march 14 at 2:30am", "in 99999999999 days", "tomorrow to yesterday"),
    ],
)
def test_an_impossible_date_is_unresolved(text):
    value, doubt, _ = ENGLISH.resolve(text, NOW)
    assert value is None
    assert "exists" in doubt


def test_the_default_is_the_local_time():
    before = datetime.now(UTC)
    assert before <= ENGLISH.resolve("now").value <= datetime.now(UTC)


nows = st.datetimes(datetime(2000, 1, 1), datetime(2040, 1, 1), timezones=st.just(UTC))


@given(nows, st.integers(1, 5000))
def test_hours_are_elapsed_time(now, hours):
    value = ENGLISH.resolve(f"in {hours} hours", now.astimezone(NEW_YORK)).value
    assert value.astimezone(UTC) - now == timedelta(hours=hours)


@given(nows, st.integers(1, 7))
def test_last_weekday_is_within_the_past_week(now, days):
    expected = now.date() - timedelta(days)
    assert ENGLISH.resolve(f"last {expected:%A}", now) == Resolution(expected)


@given(
    st.dates(date(1900, 1, 1), date(2199, 1, 1)),
    st.sampled_from(["%Y-%m-%d", "%d %B %Y", "%b %d, %Y", "%A %d %b %Y"]),
)
def test_reads_what_strftime_writes(value, form):
    assert ENGLISH.resolve(value.strftime(form), NOW) == Resolution(value)
