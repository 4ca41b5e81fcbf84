"""A length of time, and its form in ISO 8601."""

import re
from decimal import Decimal, localcontext
from typing import NamedTuple

from sayso.values.numbers.claims import EXACT, plain

_DAY = 86_400


class Length(NamedTuple):
    """Months and seconds never convert into each other."""

    months: Decimal | int = 0
    seconds: Decimal | int = 0

    def plus(self, count: Decimal | int, unit: Length) -> Length:
        return Length(
            EXACT.fma(count, unit.months, self.months), EXACT.fma(count, unit.seconds, self.seconds)
        )

    def in_whole_months(self) -> Length:
        """With any part of a month as that share of 30 days."""
        whole = int(self.months)
        return Length(whole, self.seconds).plus(
            EXACT.subtract(self.months, whole), Length(0, 30 * _DAY)
        )

    def rough_seconds(self) -> Decimal:
        """For comparing lengths: a year counts as 365 days, and a further month as 30."""
        years, months = divmod(int(self.months), 12)
        return EXACT.add((365 * years + 30 * months) * _DAY, self.seconds)


UNITS = {
    "second": Length(0, 1),
    "minute": Length(0, 60),
    "hour": Length(0, 3600),
    "day": Length(0, _DAY),
    "week": Length(0, 7 * _DAY),
    "month": Length(1),
    "year": Length(12),
}
_LETTERS = dict(zip("smhDWMY", UNITS, strict=True))


def iso_parts(iso: str) -> list[tuple[Decimal, str]]:
    """Each count of an ISO 8601 duration, with the name of its unit."""
    days, _, time = iso.partition("T")
    parts = re.findall(r"(\d+(?:\.\d+)?)([smhDWMY])", days + time.lower())
    return [(Decimal(count), _LETTERS[letter]) for count, letter in parts]


def from_iso(iso: str) -> Length:
    length = Length()
    for count, unit in iso_parts(iso):
        length = length.plus(count, UNITS[unit])
    return length


def to_iso(length: Length) -> str:
    """In the largest whole unit."""
    months, seconds = int(length.months), Decimal(length.seconds)
    text = "P" if not months else f"P{months}M" if months % 12 else f"P{months // 12}Y"
    if months and not seconds:
        return text
    with localcontext(EXACT):
        for size, form in ((7 * _DAY, "{}W"), (_DAY, "{}D"), (3600, "T{}H"), (60, "T{}M")):
            if seconds and not seconds % size and not (months and form == "{}W"):
                return text + form.format(int(seconds // size))
    return f"{text}T{plain(seconds):f}S"
