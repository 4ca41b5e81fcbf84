"""Placing what was said on the calendar and the clock, given the caller's time and zone."""

from contextlib import suppress
from datetime import UTC, date, datetime, time, timedelta, timezone, tzinfo
from zoneinfo import ZoneInfo

from sayso.values.base import Resolution
from sayso.values.dates.days import (
    DAY,
    Days,
    add_months,
    month_named,
    next_date,
    period_around,
    weekday_named,
)
from sayso.values.dates.glossary import DAYS_FROM_TODAY, MONTHS, WEEKDAYS
from sayso.values.dates.grammar import ZONES, Moment, Shift
from sayso.values.dates.shapes import Interval

_WHICH = {"last": -1, "this": 0, "next": 1}
_PARTS_OF_DAY = {"morning": (6, 12), "afternoon": (12, 18), "evening": (18, 24), "night": (18, 24)}
_FRACTIONS = {"half past": 30, "half to": -30, "quarter past": 15, "quarter to": -15}
_DAY_FIELDS = frozenset({"relative", "today", "month", "day", "one", "period", "weekday"})
_MONTH_NUMBERS = {name[:3]: number for number, name in enumerate(MONTHS, 1)}
_WEEKDAY_NUMBERS = {name[:3]: number for number, name in enumerate(WEEKDAYS)}


class Placer:
    """Resolves one text. Methods give each reading, the likeliest first.

    They raise a ValueError or an OverflowError for a day or time that does not exist.
    """

    def __init__(self, now: datetime | None, day_first: bool, english: bool) -> None:
        now = now or datetime.now()
        self._zone = now.tzinfo  # None: the machine's own rules
        if name := getattr(self._zone, "zone", None):  # a pytz zone is fixed to one offset
            self._zone = ZoneInfo(name)
        self._now = now.astimezone(self._zone)
        self._day_first = day_first
        self._english = english

    def resolve(self, text: str, moments: list[Moment]) -> Resolution:
        try:
            readings = self._single(moments[0]) if len(moments) == 1 else self._range(*moments)
        except (ValueError, OverflowError, OSError):
            readings = []
        if not readings:
            return Resolution(None, f"'{text}' is not a date or time that exists")
        # Datetimes of one zone are equal even where the clocks go back between them.
        distinct = tuple({repr(reading): reading for reading in readings}.values())
        if len(distinct) > 1:
            return Resolution(distinct[0], f"read '{text}' as {_describe(distinct[0])}", distinct)
        return Resolution(distinct[0], next((m.shift.doubt for m in moments if m.shift), None))

    def _single(self, moment: Moment) -> list[date | Interval]:
        shift, fields = moment.shift, moment.fields
        if shift and shift.whole_span and not fields:
            here, there = (
                (self._now, self._instant(shift))
                if shift.by_clock
                else (self._now.date(), self._shifted_day(shift))
            )
            return [Interval(here, there) if shift.sign > 0 else Interval(there, here)]
        if _has_clock(moment):
            return [*self._times(moment, self._now)]
        days = self._days(moment, self._now.date())
        if "part" in fields:
            hours = [timedelta(hours=hour) for hour in _PARTS_OF_DAY[fields["part"]]]
            return [
                Interval(*(self._on(first, hour, self._zone)[0] for hour in hours))
                for first, last in days
                if first == last
            ]
        return [first if first == last else Interval(first, last) for first, last in days]

    def _range(self, start: Moment, end: Moment) -> list[date | Interval]:
        start, end = _as_day_number(start, end), _as_day_number(end, start)
        if "now" in start.fields and not _has_clock(end):
            start = start._replace(fields={"relative": "today"})
        if _has_clock(start) != _has_clock(end):  # "monday to friday at 9" is no one stretch
            return []
        return self._clock_range(start, end) if _has_clock(start) else self._day_range(start, end)

    def _day_range(self, start: Moment, end: Moment) -> list[date | Interval]:
        if "part" in start.fields or "part" in end.fields:
            return []
        if "day" in start.fields:
            start = _borrow(start, end, ("month",))
        year = _year(end.fields)
        if year and "month" in start.fields and "year" not in start.fields:
            year -= (_month(start.fields) or 0) > (_month(end.fields) or 12)  # "dec 28 to jan 3"
            start = start._replace(fields=start.fields | {"year": str(year)})
        starts = [first for first, _ in self._days(start, self._now.date())]
        spans = [(first, self._days(end, first)[0][1]) for first in starts]
        return [Interval(first, last) for first, last in spans if first <= last]

    def _clock_range(self, start: Moment, end: Moment) -> list[date | Interval]:
        if not _has_day(start) and _has_day(end):  # "9 to 11 tomorrow"
            start = _borrow(start, end, tuple(_DAY_FIELDS | {"which", "year", "two"}))
            start = start._replace(shift=end.shift)
        start = _borrow(start, end, ("zone", "offset"))
        end = _borrow(end, start, ("zone", "offset"))
        pairs = []
        for begins in self._times(start, self._now):
            later = [t for t in self._times(end, begins) if t.timestamp() > begins.timestamp()]
            if later:
                pairs.append((begins, min(later, key=datetime.timestamp)))
        if len(pairs) > 1 and len(self._clocks(end.fields)) == 1 and "meridiem" not in start.fields:
            # "9 to 11am" is the shorter of its readings.
            pairs = [min(pairs, key=lambda pair: pair[1].timestamp() - pair[0].timestamp())]
        pairs.sort(key=lambda pair: pair[0].hour not in range(7, 19))  # "9 to 5" is by day
        return [Interval(*pair) for pair in pairs]

    def _times(self, moment: Moment, after: datetime) -> list[datetime]:
        """A time without a day is the next such time from `after`."""
        fields, shift = moment.fields, moment.shift
        if "now" in fields or (shift and shift.by_clock):
            if fields.keys() - {"now"}:
                return []
            return [self._instant(shift) if shift else self._now]
        zone, clocks = self._zone_of(fields), self._clocks(fields)
        today = after.astimezone(zone).date()
        if _has_day(moment):
            days = [first for first, last in self._days(moment, today) if first == last]
            times = [t for day in days for clock in clocks for t in self._on(day, clock, zone)]
            if today in days:
                times.sort(key=lambda t: t.timestamp() < after.timestamp())  # what is still to come
            return times
        times = []
        for clock in clocks:
            day = today + DAY * (_wall(today, clock) < after.astimezone(zone).replace(tzinfo=None))
            times += self._on(day, clock, zone)
        return sorted(times, key=datetime.timestamp)

    def _clocks(self, fields: dict[str, str]) -> list[timedelta]:
        """Times of day, from the midnight that starts the day."""
        if named := fields.get("named"):
            return [timedelta(hours=12 if named == "noon" else 24)]
        if "hour" not in fields:
            return [timedelta()]
        minute = fields.get("minute") or fields.get("dotted")
        clock = time(int(fields["hour"]), int(minute or 0), int(fields.get("second", 0)))
        hour, part, meridiem = clock.hour, fields.get("part"), fields.get("meridiem")
        literal = fields["hour"][0] == "0" or "second" in fields or "h" in fields
        if meridiem:
            agrees = hour in (range(13) if meridiem == "am" else range(1, 24))
            hours = [hour % 12 + 12 * (meridiem == "pm")] if agrees else []
        elif part in ("evening", "night") and (hour == 12 or hour < 4):
            hours = [24 + hour % 12]  # "tonight at 1"
        elif part and hour <= 12:
            hours = [hour % 12 + 12 * (part != "morning")]
        elif hour >= 12 or literal or ("colon" in fields and not self._english):
            hours = [hour]
        else:
            hours = [hour, hour + 12] if hour >= 7 else [hour + 12, hour]
        minutes = clock.minute + _FRACTIONS.get(fields.get("fraction", ""), 0)
        return [timedelta(hours=h, minutes=minutes, seconds=clock.second) for h in hours]

    def _days(self, moment: Moment, start: date) -> list[Days]:
        """A day that is named only in part is the next such day from `start`."""
        fields, today = moment.fields, self._now.date()
        weekday = _WEEKDAY_NUMBERS.get(fields.get("weekday", "")[:3])
        which = _WHICH.get(fields.get("which", ""))
        if period := fields.get("period"):
            first, last = period_around(period, which or 0, today)
            if weekday is None:
                return [(first, last)]
            if not period.startswith("week"):
                raise ValueError("which of its weeks is not said")
            days = [first + DAY * (weekday - first.weekday())]
        elif moment.shift:
            days = [self._shifted_day(moment.shift)]
        elif "relative" in fields:
            days = [today + DAY * DAYS_FROM_TODAY[fields["relative"]]]
        elif "one" in fields:
            days = self._numeric_dates(fields, start)
        elif "day" in fields:
            days = [next_date(_year(fields), _month(fields), int(fields["day"]), start)]
        elif month := _month(fields):
            return [month_named(month, _year(fields), which, start)]
        elif weekday is not None:
            days = weekday_named(weekday, which, start if which is None else today)
        else:
            days = [today]
        days = [day for day in days if weekday in (None, day.weekday())]
        if not days:
            raise ValueError("no such day")
        return [(day, day) for day in days]

    def _numeric_dates(self, fields: dict[str, str], start: date) -> list[date]:
        one, two, days = int(fields["one"]), int(fields["two"]), []
        for day, month in ((one, two), (two, one))[:: 1 if self._day_first else -1]:
            with suppress(ValueError):
                days.append(next_date(_year(fields), month, day, start))
            if not self._english:  # only English is written both ways
                break
        return days

    def _shifted_day(self, shift: Shift) -> date:
        day = add_months(self._now.date(), shift.sign * shift.length.months)
        return day + DAY * shift.sign * int(shift.length.seconds // 86_400)

    def _instant(self, shift: Shift) -> datetime:
        start = self._now
        if shift.length.months:
            day = add_months(start.date(), shift.sign * shift.length.months)
            start = datetime.combine(day, start.time(), self._zone)
        elapsed = timedelta(seconds=shift.sign * float(shift.length.seconds))
        return (start.astimezone(UTC) + elapsed).astimezone(self._zone)

    def _zone_of(self, fields: dict[str, str]) -> tzinfo | None:
        if offset := fields.get("offset"):
            hours, _, minutes = offset[2:].partition(" : ")
            size = timedelta(hours=int(hours), minutes=int(minutes or 0))
            return timezone(-size if offset[0] == "-" else size)
        return ZoneInfo(ZONES[fields["zone"]]) if "zone" in fields else self._zone

    @staticmethod
    def _on(day: date, clock: timedelta, zone: tzinfo | None) -> list[datetime]:
        """None where the clocks jump forward, and two where they go back."""
        wall = _wall(day, clock)
        stamps = sorted({wall.replace(tzinfo=zone, fold=fold).timestamp() for fold in (0, 1)})
        times = [datetime.fromtimestamp(stamp, UTC).astimezone(zone) for stamp in stamps]
        return [t for t in times if t.replace(tzinfo=None) == wall]


def _wall(day: date, clock: timedelta) -> datetime:
    return datetime.combine(day, time()) + clock


def _has_clock(moment: Moment) -> bool:
    exact = moment.shift is not None and moment.shift.by_clock
    return exact or not moment.fields.keys().isdisjoint(("hour", "named", "now"))


def _has_day(moment: Moment) -> bool:
    if moment.shift:
        return not moment.shift.by_clock
    return not _DAY_FIELDS.isdisjoint(moment.fields)


def _as_day_number(moment: Moment, other: Moment) -> Moment:
    """The bare number of "march 3 to 5" is a day, not an hour."""
    if moment.fields.keys() == {"hour", "bare"} and "day" in other.fields and not _has_clock(other):
        return moment._replace(fields={"day": moment.fields["hour"]})
    return moment


def _borrow(moment: Moment, other: Moment, names: tuple[str, ...]) -> Moment:
    return moment._replace(
        fields={n: other.fields[n] for n in names if n in other.fields} | moment.fields
    )


def _year(fields: dict[str, str]) -> int | None:
    if "year" not in fields:
        return None
    year = int(fields["year"])
    return year if year >= 100 else year + (2000 if year < 69 else 1900)


def _month(fields: dict[str, str]) -> int | None:
    month = fields.get("month")
    return None if month is None else _MONTH_NUMBERS.get(month[:3]) or int(month)


def _describe(value: date | Interval | None) -> str:
    if isinstance(value, Interval):
        return f"{_describe(value.start)} to {_describe(value.end)}"
    return value.isoformat(" ", "minutes") if isinstance(value, datetime) else str(value)
