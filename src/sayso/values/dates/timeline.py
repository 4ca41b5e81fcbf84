"""Placing one `When` on the calendar and the clock."""

from datetime import UTC, date, datetime, timedelta, timezone, tzinfo
from zoneinfo import ZoneInfo

from msgspec.structs import replace

from sayso.values.dates.clocks import at_hour, on_day, times_of_day, wall_time
from sayso.values.dates.days import DAY, Days, add_months, add_step, narrow, period
from sayso.values.dates.expressions import (
    GRAIN,
    Around,
    Named,
    Nth,
    Relative,
    Shift,
    Step,
    When,
    Which,
    step_of,
)

Span = tuple[date, date]  # two dates, both included, or two datetimes; equal for a day or a moment

_MAX_CYCLES = 30  # a Friday the 31st may be 20 months away, and 29 February eight years


class Timeline:
    """Methods give each reading, the likeliest first.

    What recurs is looked for from `ref`, forwards if `way` is 1 and backwards if it is -1. They
    raise a ValueError or an ArithmeticError for a day that is out of range.
    """

    def __init__(self, now: datetime | None, has_24h: bool) -> None:
        now = now or datetime.now()
        self.zone = now.tzinfo  # None: the machine's own rules
        if name := getattr(self.zone, "zone", None):  # a pytz zone is fixed to one offset
            self.zone = ZoneInfo(name)
        self.now = now.astimezone(self.zone)
        self.has_24h = has_24h
        self.guessed = False  # whether any reading so far is only approximate

    def spans(self, when: When, ref: date, way: int) -> list[Span]:
        self.guessed |= when.vague
        if not isinstance(ref, datetime):
            ref = at_hour(ref, 0, self.zone)
        if not (when.clock or when.part):
            if GRAIN[when.grain] > GRAIN["day"]:
                return [(time, time) for time in self._instants(when, ref, way)]
            return self.days(when, ref.date(), way)
        return [s for zone in self.zones(when) for s in self._times(when, ref, way, zone)]

    def days(self, when: When, ref: date, way: int) -> list[Days]:
        self.guessed |= when.season is not None or any(
            isinstance(pick, Nth) and pick.unit == "workday" for pick in when.picks
        )
        if when.year:
            return narrow(period("year", date(when.year, 1, 1)), when)
        if when.base is None:
            return self._recurring(when, ref, way)
        periods = self._base(when.base, ref, way)
        if isinstance(when.base, Shift) and when.base.step.unit == "year":
            self.guessed |= when.clock is not None and not when.day  # years ahead, to the day?
        if isinstance(when.base, Shift) and not when.has_only("base", "part", "clock"):
            periods = [period(when.base.step.unit, first) for first, _ in periods]  # its week
        return [days for each in periods for days in narrow(each, when)]

    def stepped(self, start: date, step: Step, sign: int) -> date:
        """Hours are elapsed time and days follow the calendar, so both hold when clocks change."""
        self.guessed |= step.vague
        if not isinstance(start, datetime):
            if step.by_clock:
                raise ValueError("a day has no time to count hours from")
            return add_step(start, step, sign)
        if not step.by_clock:
            return start + (add_step(start.date(), step, sign) - start.date())
        start += add_months(start.date(), sign * step.months) - start.date()
        moved = start.astimezone(UTC) + timedelta(seconds=sign * float(step.seconds))
        return moved.astimezone(start.tzinfo if self.zone else None)

    def zones(self, when: When) -> list[tzinfo | None]:
        if getattr(self.zone, "key", None) in when.zones:
            return [self.zone]  # in Dublin, IST is Irish time
        return [*map(_load_zone, when.zones)] or [self.zone]

    def _instants(self, when: When, ref: datetime, way: int) -> list[date]:
        base = when.base
        if not isinstance(base, Shift):
            return [self.now]
        origins = self.spans(base.origin, ref, way) if base.origin else [(self.now, self.now)]
        return [self.stepped(span[base.sign > 0], base.step, base.sign) for span in origins]

    def _times(self, when: When, ref: datetime, way: int, zone: tzinfo | None) -> list[Span]:
        ref = ref.astimezone(zone)
        today, wall = ref.date(), ref.replace(tzinfo=None)
        days = [first for first, last in self.days(when, today, way) if first == last]
        if when.clock is None:
            assert when.part is not None
            start, end = when.part.start, when.part.end
            if not when.has_day:
                edge = wall_time(today, timedelta(hours=end if way > 0 else start))
                days = [today + DAY * way * (way * (wall - edge) > timedelta())]
            return [(at_hour(day, start, zone), at_hour(day, end, zone)) for day in days]
        clocks = times_of_day(when.clock, when.part, self.has_24h)
        if when.has_day:
            times = [t for day in days for clock in clocks for t in on_day(day, clock, zone)]
            if today in days:  # first what lies the way that we look
                times.sort(key=lambda t: way * (t.timestamp() - ref.timestamp()) < 0)
        else:
            times = []
            for clock in (clock % DAY for clock in clocks):
                passed = way * (wall - wall_time(today, clock)) > timedelta()
                times += on_day(today + DAY * way * passed, clock, zone)
            times.sort(key=lambda t: way * t.timestamp())
        return [(time, time) for time in times]

    def _recurring(self, when: When, ref: date, way: int) -> list[Days]:
        if not when.has_day:
            return [(ref, ref)]
        found = self._search(when, ref, way)
        if when.weekday is not None and when.day is not None:
            if found == self._search(replace(when, weekday=None), ref, way):
                return found
            self.guessed |= not when.month  # "friday the 13th" may be months away, or a slip
            return [] if when.month else found
        if when.cycle == "week" and found == [(ref, ref)]:  # "friday" on a Friday
            return [*found, period("day", ref, 7 * way)]
        if when.within and when.picks:  # "the start of the month", late in the month
            current = narrow(period(when.within, ref), when)
            return (
                found
                if when.within == "year" and isinstance(when.picks[0], Nth)
                else current + found
            )
        return found

    @staticmethod
    def _search(when: When, ref: date, way: int) -> list[Days]:
        """The nearest occurrence that is not wholly on the other side of `ref`."""
        for cycle in range(-1, _MAX_CYCLES):
            found = narrow(period(when.cycle or "day", ref, way * cycle), when)
            if any(last >= ref if way > 0 else first <= ref for first, last in found):
                return found
        return []

    def _base(self, base: Relative | Named | Shift | Around, ref: date, way: int) -> list[Days]:
        today = self.now.date()
        match base:
            case Relative(unit, which):
                return self._relative(unit, which, today)
            case Named(when, which):
                return self._named(when, which, today, way)
            case Around(unit, when):
                return [period(unit, first) for first, _ in self.days(when, ref, way)]
        origins = self.spans(base.origin, ref, way) if base.origin else [(today, today)]
        if any(isinstance(first, datetime) for first, _ in origins):
            return []  # its time of day belongs to the result, and is read there
        days = [self.stepped(span[base.sign > 0], base.step, base.sign) for span in origins]
        return [(day, day) for day in days]

    def _relative(self, unit: str, which: Which, today: date) -> list[Days]:
        self.guessed |= unit == "season"
        readings = [period(unit, today, which.offset)]
        if unit == "weekend":  # "next weekend" on a Monday may be the one that comes
            if which.offset == 1 and today < (coming := period(unit, today))[0]:
                return [coming] if which.adjoining else [*readings, coming]
        elif which == Which(-1, True) and (step := step_of(1, unit)):  # "the past month"
            readings.append((add_step(today, step, -1), today))
        return readings

    def _named(self, when: When, which: Which, today: date, way: int) -> list[Days]:
        self.guessed |= when.season is not None
        if not which.offset:
            if when.cycle == "year" and when.season is None:
                return narrow(period("year", today), when)
            return self._recurring(when, today, way)
        sign, found = (1 if which.offset > 0 else -1), []
        edge = today
        for _ in range(abs(which.offset)):
            found = self._search(when, edge, sign)
            if found and found[0][0] <= edge <= found[0][1]:
                found = self._search(when, found[0][sign > 0] + DAY * sign, sign)
            edge = found[0][0] if found else edge
        if which == Which(1) and when.cycle == "week" and edge <= period("week", today)[1]:
            return [*found, period("day", edge, 7)]  # "next friday" on a Monday
        return found


def _load_zone(zone: str | int) -> tzinfo:
    return ZoneInfo(zone) if isinstance(zone, str) else timezone(timedelta(minutes=zone))
