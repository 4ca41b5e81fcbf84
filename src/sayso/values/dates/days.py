"""Calendar arithmetic. `which` is -1 for "last", 0 for "this", 1 for "next", or None if unsaid.

Weeks start on Monday. A day that does not exist raises a ValueError.
"""

from calendar import monthrange
from datetime import date, timedelta
from decimal import Decimal

DAY = timedelta(days=1)

Days = tuple[date, date]  # the first and the last


def next_date(year: int | None, month: int | None, day: int, start: date) -> date:
    if year is not None and month is not None:
        return date(year, month, day)
    for ahead in range(8 * 12 + 1):  # 29 February may be eight years away
        first = add_months(start.replace(day=1), ahead)
        fits = month in (None, first.month) and day <= monthrange(first.year, first.month)[1]
        if fits and first.replace(day=day) >= start:
            return first.replace(day=day)
    raise ValueError("no such day")


def weekday_named(weekday: int, which: int | None, start: date) -> list[date]:
    if which == -1:
        return [start - DAY * ((start.weekday() - weekday) % 7 or 7)]
    day = start + DAY * ((weekday - start.weekday()) % 7)
    if which == 1 and day == start:
        return [day + 7 * DAY]
    # "Next friday" on a Monday, and "friday" on a Friday, may each mean the week after.
    unsure = weekday > start.weekday() if which == 1 else which is None and day == start
    return [day, day + 7 * DAY] if unsure else [day]


def period_around(period: str, which: int, today: date) -> Days:
    if period == "year":
        return date(today.year + which, 1, 1), date(today.year + which, 12, 31)
    if period == "month":
        return _whole_month(add_months(today.replace(day=1), which))
    monday = today + DAY * (7 * which - today.weekday())
    return monday + DAY * (5 if period == "weekend" else 0), monday + 6 * DAY


def month_named(month: int, year: int | None, which: int | None, start: date) -> Days:
    if year is None and which is None:
        year = start.year + (month < start.month)
    elif year is None:
        year = start.year + (which == 1 and month <= start.month)
        year -= which == -1 and month >= start.month
    return _whole_month(date(year, month, 1))


def _whole_month(first: date) -> Days:
    return first, first.replace(day=monthrange(first.year, first.month)[1])


def add_months(day: date, months: int | Decimal) -> date:
    if months != int(months):
        raise ValueError("months are not all of one length")
    year, month = divmod(12 * day.year + day.month - 1 + int(months), 12)
    first, last = _whole_month(date(year, month + 1, 1))
    return first.replace(day=min(day.day, last.day))
