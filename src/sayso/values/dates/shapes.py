"""What a datetime slot can hold, besides a `date` and a `datetime`."""

from datetime import date

from msgspec import Struct


class Interval(Struct, frozen=True):
    """Two dates, both included, or two aware datetimes."""

    start: date
    end: date
