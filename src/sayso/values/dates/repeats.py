"""Writing a repeat as an RFC 5545 rule."""

from collections.abc import Iterator
from datetime import UTC, date, datetime

from msgspec.structs import replace

from sayso.values.dates.clocks import at_hour, on_day, times_of_day
from sayso.values.dates.days import DAY, add_step
from sayso.values.dates.expressions import GRAIN, Every, Nth, Step, When
from sayso.values.dates.shapes import FREQUENCIES, RULE_DAYS, Repeat
from sayso.values.dates.timeline import Timeline

_IN_EVERY_MONTH = 28  # a rule for a later day skips the months that lack it


def repeats(every: Every, timeline: Timeline) -> Iterator[Repeat]:
    """Each reading. There is none if a rule cannot say it, as for "every morning"."""
    when, start = every.when, every.start
    if start and (start.clock or start.part):  # "daily from monday at 9"
        if when.clock or when.part:
            return
        when = replace(when, clock=start.clock, part=start.part, zones=start.zones)
        start = replace(start, clock=None, part=None, zones=())
    parts = _parts(every, when)
    if parts is None or (when.part and not when.clock):
        return
    timeline.guessed |= when.vague or (every.unit == "month" and (when.day or 0) > _IN_EVERY_MONTH)
    refs = [first for first, _ in timeline.spans(start, timeline.now, 1)] if start else [None]
    for ref in refs:
        for first in _firsts(every, when, ref, timeline):
            rule = dict(parts)
            if isinstance(first, datetime) and when.clock:
                rule |= {"BYHOUR": str(first.hour), "BYMINUTE": str(first.minute)}
            for until in _limits(every, first, timeline):
                written = rule | ({"UNTIL": until} if until else {})
                yield Repeat(";".join(f"{key}={value}" for key, value in written.items()), first)


def _parts(every: Every, when: When) -> dict[str, str] | None:
    """The rule, less its time of day and its end."""
    parts = {"FREQ": FREQUENCIES[every.unit]}
    if every.interval != 1:
        parts["INTERVAL"] = str(every.interval)
    if every.weekdays:
        parts["BYDAY"] = ",".join(RULE_DAYS[day] for day in sorted(every.weekdays))
    if not when.has_day:
        return None if when.clock and GRAIN[every.unit] > GRAIN["day"] else parts
    if (
        when.cycle != every.unit
        or when.weekday is not None
        or when.container not in (None, "month")
    ):
        return None
    if when.month:
        parts["BYMONTH"] = str(when.month)
    match when.picks, when.day:
        case (), int(day):
            return parts | {"BYMONTHDAY": str(day)}
        case (Nth(place, "day", None),), None:
            return parts | {"BYMONTHDAY": str(place)} if place >= -1 else None
        case (Nth(place, "day", int(weekday)),), None:
            return parts | {"BYDAY": f"{place}{RULE_DAYS[weekday]}"} if place >= -1 else None
    return None


def _firsts(every: Every, when: When, ref: date | None, timeline: Timeline) -> list[date | None]:
    """The first occurrence in each reading, or None if nothing fixes it: "every month"."""
    if not (when.has_day or every.weekdays or when.clock):
        return [ref]
    today = ref.date() if isinstance(ref, datetime) else ref or timeline.now.date()

    def first_day(start: date) -> date:
        if every.weekdays:
            return add_step(start - DAY, Step("day", count=1, weekdays=every.weekdays), 1)
        days = [first for first, _ in timeline.days(when, start, 1) if first >= start]
        return min(days)

    if not when.clock:
        return [first_day(today)]
    timeline.guessed |= not (ref or when.has_day or every.weekdays or every.unit == "day")
    firsts: list[date | None] = []
    for zone in timeline.zones(when):
        for clock in times_of_day(when.clock, when.part, timeline.has_24h):
            clock = clock if when.has_day or every.weekdays else clock % DAY
            if clock >= DAY or clock.days < 0:  # it falls on another day than the one named
                continue
            days = first_day(today), first_day(first_day(today) + DAY)
            times = [time for day in days for time in on_day(day, clock, zone)]
            firsts += [time for time in times if ref or time >= timeline.now][:1]
    return firsts


def _limits(every: Every, first: date | None, timeline: Timeline) -> list[str | None]:
    """UNTIL is a date if the start is one, and otherwise a time in UTC."""
    until = every.until
    if until is None:
        return [None]
    start = first.date() if isinstance(first, datetime) else first or timeline.now.date()
    if isinstance(until, Step):
        lasts = [timeline.stepped(start, until, 1) - DAY]
    elif until.when.grain == "hour":
        return []
    else:
        spans = timeline.spans(until.when, start, 1)
        lasts = [span[0] - DAY if until.side == "before" else span[1] for span in spans]
    lasts = [last for last in lasts if type(last) is date and last >= start]
    if not isinstance(first, datetime):
        return [f"{last:%Y%m%d}" for last in lasts]
    ends = (at_hour(last, 24, first.tzinfo).timestamp() - 1 for last in lasts)
    return [f"{datetime.fromtimestamp(end, UTC):%Y%m%dT%H%M%SZ}" for end in ends]
