from datetime import date, datetime, timedelta, timezone
from decimal import Decimal
from zoneinfo import ZoneInfo

import pytest
from hypothesis import given
from hypothesis import strategies as st

from sayso import Money
from sayso.evaluation.labels import agrees, read_time
from sayso.values.dates.shapes import Interval, Repeat

BERLIN = ZoneInfo("Europe/Berlin")
DAY, NINE = date(2026, 3, 6), datetime(2026, 3, 6, 9, tzinfo=BERLIN)
WEEKLY = Repeat("FREQ=WEEKLY;BYDAY=MO,FR", DAY)


@pytest.mark.parametrize(
    ("label", "value", "expected"),
    [
        ("2026-03-06", DAY, True),
        ("2027-03-06", DAY, False),
        ("2026-03-06", NINE, False),
        ("2026-03-06T00:00", DAY, False),
        ("2026-03-06T08:00Z", NINE, True),
        ("2026-03-06 09:00", NINE, True),
        ("2026-03-06T09:00Z", NINE, False),
        ("2026-10-25T02:30+01:00", datetime(2026, 10, 25, 2, 30, tzinfo=BERLIN, fold=1), True),
        ("friday", DAY, False),
        ({"start": "2026-03-06", "end": "2026-03-06"}, Interval(DAY, DAY), True),
        ({"start": "2026-03-06"}, Interval(DAY, None), True),
        ({"start": None, "end": "2026-03-06T09:00"}, Interval(None, NINE), True),
        ({"start": "2026-03-06"}, Interval(DAY, DAY), False),
        ({"end": "2026-03-06"}, Interval(DAY, None), False),
        ("2026-03-06", Interval(DAY, None), False),
        ("RRULE:BYDAY=FR,MO;FREQ=WEEKLY;INTERVAL=1", WEEKLY, True),
        ("FREQ=WEEKLY;BYDAY=MO,FR;INTERVAL=2", WEEKLY, False),
        ({"rule": WEEKLY.rule, "start": "2026-03-06"}, WEEKLY, True),
        ({"rule": WEEKLY.rule, "start": "2026-03-09"}, WEEKLY, False),
        (Decimal(120), Money(Decimal("120.00"), "USD"), True),
        (120, Money(Decimal(12), None), False),
        ({"amount": 120, "currency": None}, Money(Decimal(120), "USD"), False),
        ({"amount": 120.0, "currency": "USD"}, Money(Decimal(120), "USD"), True),
    ],
)
def test_a_label_is_compared_by_value(label, value, expected):
    assert agrees(label, value) == expected


@pytest.mark.parametrize("label", ["2026-13-01", 5, [], {}, {"start": 5}, {"from": "2026-03-06"}])
def test_what_is_no_date(label):
    assert read_time(label) is None


@given(st.datetimes(datetime(1990, 1, 1), datetime(2100, 1, 1)), st.integers(-12, 12))
def test_a_moment_is_the_same_in_any_zone(naive, hours):
    moment = naive.replace(tzinfo=BERLIN)
    elsewhere = moment.astimezone(timezone(timedelta(hours=hours)))
    assert agrees(elsewhere.isoformat(), moment)
    assert not agrees((elsewhere + timedelta(minutes=1)).isoformat(), moment)
