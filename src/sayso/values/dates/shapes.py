"""What a datetime slot can hold, besides a `date` and a `datetime`."""

from datetime import date

from msgspec import Struct

# RFC 5545's names.
RULE_DAYS = ("MO", "TU", "WE", "TH", "FR", "SA", "SU")
FREQUENCIES = {
    **{"second": "SECONDLY", "minute": "MINUTELY", "hour": "HOURLY", "day": "DAILY"},
    **{"week": "WEEKLY", "month": "MONTHLY", "year": "YEARLY"},
}


class Interval(Struct, frozen=True):
    """Two dates, both included, or two aware datetimes. An open one has None at one end."""

    start: date | None
    end: date | None


class Repeat(Struct, frozen=True):
    """Something that recurs."""

    rule: str  # an RFC 5545 RRULE, such as "FREQ=WEEKLY;BYDAY=FR"
    start: date | None = None  # its DTSTART: the first day, or the first aware datetime


Value = date | Interval | Repeat
