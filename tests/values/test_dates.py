from datetime import UTC, date, datetime, timedelta
from functools import cache
from itertools import islice
from random import Random
from zoneinfo import ZoneInfo

import pytest
from hypothesis import given
from hypothesis import strategies as st

import sayso
from sayso.languages import known_languages, load_language
from sayso.text.exact_json import to_json
from sayso.text.words import Sentence
from sayso.values.base import Resolution
from sayso.values.dates.date_time import DateTimeType
from sayso.values.dates.shapes import Interval, Repeat
from sayso.values.specs import DateTimeSpec

NEW_YORK = ZoneInfo("America/New_York")
NOW = datetime(2027, 3, 10, 14, 0, tzinfo=NEW_YORK)  # a Wednesday; clocks go forward on the 14th
ENGLISH = DateTimeType(DateTimeSpec(), "en")


@cache
def any_shape(language="en", prefer=None):
    shapes = ("day", "moment", "span", "open", "repeat")
    return DateTimeType(DateTimeSpec(prefer=prefer, shapes=shapes), language)


def month(number, year=2027):
    return Interval(
        date(year, number, 1), date(year + number // 12, number % 12 + 1, 1) - timedelta(1)
    )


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
        ("en", "the last 7 days", Interval(day(4), day(10))),
        ("en", "3-5 april", Interval(day(3, 4), day(5, 4))),
        ("en", "dec 28 to jan 3 2028", Interval(day(28, 12), date(2028, 1, 3))),
        ("en", "the 20th of next month", day(20, 4)),
        ("en", "last friday of april", day(30, 4)),
        ("en", "the second to last day of may", day(30, 5)),
        ("en", "first thursday in january 2028", date(2028, 1, 6)),
        ("en", "a week from friday", day(19)),
        ("en", "3 days before the 15th", day(12)),
        ("en", "4 tuesdays from now", day(6, 4)),
        ("en", "the monday after april 7", day(12, 4)),
        ("en", "12-Mar-2027", day(12)),
        ("en", "half past 3 pm", at(10, 15, 30)),
        ("en", "15 to noon", at(11, 11, 45)),
        ("en", "tonight at 1", at(11, 1)),
        ("en", "9pm London time", at(10, 16)),
        ("en", "9pm Europe/Paris", at(10, 15)),
        ("en", "tomorrow 3pm utc+2", at(11, 8)),
        ("en", "coming week", Interval(day(15), day(21))),
        ("en", "mid april", Interval(day(11, 4), day(20, 4))),
        ("en", "the last two weeks of april", Interval(day(17, 4), day(30, 4))),
        ("en", "end of day tomorrow", Interval(at(11, 17), at(12, 0))),
        ("en", "next quarter", Interval(day(1, 4), day(30, 6))),
        ("en", "the second half of 2027", Interval(day(1, 7), day(31, 12))),
        ("en", "year to date", Interval(day(1, 1), day(10))),
        ("en", "tomorrow am", Interval(at(11, 0), at(11, 12))),
        ("en", "thursday from 9:30 to 11am", Interval(at(11, 9, 30), at(11, 11))),
        ("en", "friday after 3pm", Interval(at(12, 15), at(13, 0))),
        ("en", "before friday", Interval(None, day(11))),
        ("en", "until friday", Interval(None, day(12))),
        ("en", "after next week", Interval(day(22), None)),
        ("en", "since october", Interval(date(2026, 10, 1), None)),
        ("de", "22.04.", day(22, 4)),
        ("de", "von Montag 7 Uhr bis Freitag 15 Uhr", Interval(at(15, 7), at(19, 15))),
        ("de", "Freitagabend", Interval(at(12, 18), at(13, 0))),
        ("de", "fünften Mai", day(5, 5)),
        ("fr", "du 13 au 18", Interval(day(13), day(18))),
        ("fr", "jeudi 18", day(18)),
        ("es", "lunes 15", day(15)),
        ("es", "mañana a las ocho y media de la tarde", at(11, 20, 30)),
        ("pt", "sexta-feira 12", day(12)),
        ("pt", "16 de abril às 15h30", datetime(2027, 4, 16, 15, 30, tzinfo=NEW_YORK)),
        ("nl", "morgenmiddag om kwart over drie", at(11, 15, 15)),
        ("sv", "imorgon kl 15", at(11, 15)),
        ("sv", "för två veckor sedan", day(24, 2)),
        ("sv", "i fredags", day(5)),
        ("tr", "pazartesiden beri", Interval(day(8), None)),
        ("ja", "18日", day(18)),
        ("ja", "2027年4月4日", day(4, 4)),
        ("ja", "来週の金曜日の午後3時", at(19, 15)),
        ("zh", "2027年4月4日", day(4, 4)),
        ("zh", "二〇二八年三月五日", date(2028, 3, 5)),
        ("ja", "令和10年3月5日", date(2028, 3, 5)),
        ("de", "heute in einer Woche", day(17)),
        ("fr", "demain soir à 20h", at(11, 20)),
        ("tr", "ayın 15'inde", day(15)),
        ("nb", "i morgen", day(11)),
        ("no", "5. april", day(5, 4)),
        ("ru", "3 дня назад", day(7)),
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
    dates = any_shape(language)
    assert dates.resolve(text, NOW) == Resolution(value)
    assert found(dates, f"xx {text} xx") == [text]


@pytest.mark.parametrize(
    ("text", "readings"),
    [
        ("tomorrow at 9", (at(11, 9), at(11, 21))),
        ("tomorrow at 3", (at(11, 15), at(11, 3))),
        ("next friday", (day(12), day(19))),
        ("3/4/2027", (day(4), day(3, 4))),
        ("november", (month(11), month(11, 2026))),
        ("march 5", (date(2028, 3, 5), day(5))),
        ("end of the month", (Interval(day(21), day(31)), day(31))),
        ("first week of may", (Interval(day(3, 5), day(9, 5)), Interval(day(1, 5), day(7, 5)))),
        ("8pm-1am friday", (Interval(at(12, 20), at(13, 1)), Interval(at(11, 20), at(12, 1)))),
        ("by friday", (Interval(day(10), day(12)), day(12))),
        ("tomorrow 9am IST", (at(10, 22, 30), at(11, 4), at(11, 2))),
        ("9 to 5", (Interval(at(11, 9), at(11, 17)), Interval(at(10, 21), at(11, 5)))),
    ],
)
def test_two_readings_are_both_offered(text, readings):
    value, doubt, alternatives = ENGLISH.resolve(text, NOW)
    assert (value, alternatives) == (readings[0], readings)
    assert doubt


def test_an_hour_that_happens_twice():
    times = ENGLISH.resolve("nov 7 2027 at 1:30am", NOW).alternatives
    assert [time.isoformat()[-6:] for time in times] == ["-04:00", "-05:00"]


@pytest.mark.parametrize(
    "text",
    [
        *("may I sit in the sun", "I sat in the march", "this may help", "you may first go"),
        *("good morning", "wait a second", "buy 5 at 9", "from 10 to 20", "add 1/2 cup"),
        *("buy 5 at 200", "march 3 boxes over", "from 2000 to 2100", "cancel the second order"),
        *("the last 5 orders", "sell half", "a daily chart", "within 15 minutes", "buy 10 at 9.30"),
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
        *("march 14 at 2:30am", f"in {'9' * 29} days", "tomorrow to yesterday"),
    ],
)
def test_an_impossible_date_is_unresolved(text):
    value, doubt, _ = ENGLISH.resolve(text, NOW)
    assert value is None
    assert "exists" in doubt


@pytest.mark.parametrize(
    ("command", "span"),
    [
        ("pay 5 on friday", "friday"),
        ("book it for tomorrow", "tomorrow"),
        ("call at 3pm", "3pm"),
        ("list charges from last week", "last week"),
        ("pay 2000 in march", "march"),
        ("pay $20 march 3", "march 3"),
        ("remind me about friday", "friday"),
        ("pay it every friday at 3pm please", "every friday at 3pm"),
        ("pay it every day except sunday", "every day except sunday"),
        ("pay it tomorrow or friday", "tomorrow or friday"),
        ("what I sent 3-5 days ago", "3-5 days ago"),
        ("pay on the 1st and 15th of every month", "the 1st and 15th of every month"),
        ("pay twice a month starting friday", "twice a month starting friday"),
        ("pay on good friday", "good friday"),
        ("buy 3 at 20 each on saturday", "saturday"),
        ("book lunch on friday", "friday"),
        ("pay on the first", "the first"),
        ("call at 9am IST", "9am IST"),
    ],
)
def test_a_span_has_its_qualifiers_but_no_preposition(found, command, span):
    assert found(ENGLISH, command) == [span]


@pytest.mark.parametrize(
    ("prefer", "command", "text", "value"),
    [
        ("past", "", "november", month(11, 2026)),
        ("past", "", "friday", day(5)),
        ("past", "", "the 15th", day(15, 2)),
        ("past", "", "3pm", at(9, 15)),
        ("past", "", "next month", month(4)),
        ("future", "what did I spend", "november", month(11)),
        ("future", "", "since monday", Interval(day(8), None)),
        (None, "what did I spend", "november", month(11, 2026)),
        (None, "what have we spent", "monday", day(8)),
        (None, "remind me", "november", month(11)),
        (None, "", "march", month(3)),
        (None, "", "monday 22", day(22)),
    ],
)
def test_direction(prefer, command, text, value):
    assert any_shape("en", prefer).resolve(text, NOW, Sentence(command)) == Resolution(value)


def test_wording_that_points_both_ways_is_a_doubt():
    command = Sentence("remind me what did I pay on friday")
    assert ENGLISH.resolve("friday", NOW, command).alternatives == (day(12), day(5))


@pytest.mark.parametrize(
    ("language", "command", "text"),
    [
        ("en", "have we got seats on friday", "friday"),
        ("de", "habe ich am Freitag Termine", "Freitag"),
        ("fr", "ai-je une réunion vendredi", "vendredi"),
        ("nl", "heb ik vrijdag een afspraak", "vrijdag"),
        ("sv", "har vi platser på fredag", "fredag"),
    ],
)
def test_a_verb_that_may_be_present_tense_does_not_settle_the_direction(language, command, text):
    assert any_shape(language).resolve(text, NOW, Sentence(command))[::2] == (
        day(12),
        (day(12), day(5)),
    )


@pytest.mark.parametrize(("text", "value"), [("tonight", day(10)), ("friday morning", day(12))])
def test_part_of_a_day_is_offered_as_that_day_where_only_days_fit(text, value):
    resolution = DateTimeType(DateTimeSpec(shapes=("day",)), "en").resolve(text, NOW)
    assert resolution.value == value and text in resolution.doubt


def test_an_abbreviation_that_is_no_other_word_is_a_date_by_itself():
    assert ENGLISH.find(Sentence("move it to fri")) == [(3, 4)]
    assert ENGLISH.find(Sentence("point it to sun")) == []


def test_an_abbreviation_of_the_callers_own_zone_is_no_doubt():
    now = NOW.astimezone(ZoneInfo("Asia/Shanghai"))
    assert ENGLISH.resolve("9am CST", now) == Resolution(now.replace(hour=9))


@pytest.mark.parametrize(
    ("text", "rule", "start"),
    [
        ("every friday at 3pm", "WEEKLY;BYDAY=FR;BYHOUR=15;BYMINUTE=0", at(12, 15)),
        ("every day at 9am", "DAILY;BYHOUR=9;BYMINUTE=0", at(11, 9)),
        ("every other friday", "WEEKLY;INTERVAL=2;BYDAY=FR", day(12)),
        ("every monday and thursday", "WEEKLY;BYDAY=MO,TH", day(11)),
        ("every weekday until april 2", "WEEKLY;BYDAY=MO,TU,WE,TH,FR;UNTIL=20270402", day(10)),
        ("the 1st of every month", "MONTHLY;BYMONTHDAY=1", day(1, 4)),
        ("the last day of every month", "MONTHLY;BYMONTHDAY=-1", day(31)),
        ("the first monday of each month", "MONTHLY;BYDAY=1MO", day(5, 4)),
        ("every year on may 5", "YEARLY;BYMONTH=5;BYMONTHDAY=5", day(5, 5)),
        ("monthly starting april 1", "MONTHLY", day(1, 4)),
        ("every quarter", "MONTHLY;INTERVAL=3", None),
    ],
)
def test_repeats(text, rule, start):
    assert any_shape().resolve(text, NOW) == Resolution(Repeat(f"FREQ={rule}", start))


@pytest.mark.parametrize("text", ["every friday", "before friday", "since october"])
def test_by_default_a_repeat_or_an_open_interval_has_no_value(text):
    value, doubt, _ = ENGLISH.resolve(text, NOW)
    assert value is None
    assert text in doubt


def test_since_offers_the_interval_until_today():
    assert ENGLISH.resolve("since monday", NOW).alternatives == (Interval(day(8), day(10)),)


def test_a_type_offers_only_its_own_shapes():
    days = DateTimeType(DateTimeSpec(shapes=("day",)), "en")
    value, doubt, _ = days.resolve("end of the month", NOW)
    assert value == day(31)
    assert "March 31" in doubt
    assert days.resolve("next week", NOW).value is None
    assert all(
        type(days.resolve(t, NOW).value) is date for t in islice(days.samples(Random(1)), 30)
    )


@pytest.mark.parametrize(
    ("language", "value", "words"),
    [
        ("en", at(12, 15), "Friday, March 12, 2027, 3:00 PM EST"),
        ("de", Interval(None, day(12)), "bis Freitag, 12. März 2027"),
        (
            "en",
            Repeat("FREQ=WEEKLY;INTERVAL=2;BYDAY=FR;UNTIL=20270409", day(12)),
            "every 2 weeks, Friday, from Friday, March 12, 2027, until Friday, April 9, 2027",
        ),
    ],
)
def test_describes(language, value, words):
    assert any_shape(language).describe(value) == words


def test_shapes_are_json():
    assert to_json([Interval(day(1), None), Repeat("FREQ=DAILY", day(1))]) == (
        '[{"start":"2027-03-01","end":null},{"rule":"FREQ=DAILY","start":"2027-03-01"}]'
    )


@pytest.mark.parametrize("language", known_languages())
def test_each_folder_words_its_own_doubts_and_reads_its_own_samples(language):
    messages = load_language(language).table("dates")["messages"]
    assert messages.keys() == load_language("en").table("dates")["messages"].keys()
    dates = any_shape(language)
    values = [dates.resolve(text, NOW).value for text in islice(dates.samples(Random(1)), 60)]
    assert {date, datetime, Repeat} <= set(map(type, values))
    assert all(map(dates.describe, values))


VALUES = (
    *("friday", "tomorrow", "april 5", "the 15th", "3pm", "tomorrow at 9am", "next week"),
    *("october", "last month", "5/14/2027", "monday morning", "next friday", "noon"),
)
QUALIFIERS = (
    *("every {}", "every other {}", "since {}", "before {}", "after {}", "until {}", "by {}"),
    *("starting {}", "{} onwards", "a week from {}", "3 days before {}", "the day after {}"),
    *("{} or saturday", "{} except sunday", "no later than {}", "{} at the latest"),
    *("{} every month", "{} weekly", "2 hours after {}"),
)


@given(st.sampled_from(VALUES), st.sampled_from(QUALIFIERS))
def test_a_qualifier_is_never_dropped(found, text, qualifier):
    dates, qualified = any_shape(), qualifier.format(text)
    plain = dates.resolve(text, NOW).value
    spans = found(dates, f"pay it {qualified} please")
    for words in (qualified, *spans):
        value, doubt, _ = dates.resolve(words, NOW)
        assert value != plain or doubt, words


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


@pytest.mark.parametrize("text", ["03-Nov-26", "3/nov/26", "3-Nov-2026"])
def test_a_short_year_after_a_months_name_is_no_second_day(text):
    assert sayso.resolve("datetime", text) == (date(2026, 11, 3), None, ())


@pytest.mark.parametrize("zone", ["Asia/Kolkata", "Europe/Dublin"])
def test_an_ambiguous_abbreviation_means_the_callers_own_zone(zone):
    now = datetime(2027, 3, 10, 6, tzinfo=ZoneInfo(zone))
    assert sayso.resolve("datetime", "9am IST", now=now) == (now.replace(hour=9), None, ())
