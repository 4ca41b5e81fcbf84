"""Turning an expression into values, given the caller's time and the direction to look in."""

from datetime import UTC, date, datetime, timedelta

from msgspec.structs import replace

from sayso.values.dates.clocks import at_hour, times_of_day
from sayso.values.dates.days import DAY, add_step, period
from sayso.values.dates.expressions import (
    GRAIN,
    NOW,
    TODAY,
    Bound,
    Every,
    Expression,
    Range,
    Relative,
    Rolling,
    Step,
    When,
    Which,
)
from sayso.values.dates.repeats import repeats
from sayso.values.dates.shapes import Interval, Repeat, Value
from sayso.values.dates.timeline import Span, Timeline

_JUST_NOW = timedelta(hours=2)  # "at 9" said at 9:30 may mean today


class Placer:
    """`ways` is where the type or the wording points: back (-1), ahead (1), both or neither."""

    def __init__(self, timeline: Timeline, ways: set[int]) -> None:
        self._timeline, self._ways = timeline, ways
        self._now = timeline.now

    def readings(self, expression: Expression) -> list[Value]:
        """The likeliest first. Empty for a day or time that does not exist."""
        guessed = self._timeline.guessed
        try:
            readings = self._readings(expression)
        except ValueError, ArithmeticError, OSError:
            readings = []
        if not readings:
            self._timeline.guessed = guessed
        return readings

    def _readings(self, expression: Expression) -> list[Value]:
        if isinstance(expression, Every):
            return [*repeats(expression, self._timeline)]
        if isinstance(expression, Rolling):
            return self._rolling(expression)
        if not isinstance(expression, When | Range | Bound):
            return []
        side = expression.side if isinstance(expression, Bound) else None
        ways = {-1} if side == "since" else self._ways
        if not ways and side in ("until", "by"):
            ways = {1}
        if len(ways) == 1:
            return self._place(expression, *ways)
        ahead, behind = self._place(expression, 1), self._place(expression, -1)
        if ahead and behind and not ways and not self._may_be_past(expression, ahead[0], behind[0]):
            return ahead + self._next_week(expression)
        if not ahead and not ways:  # unless its weekday fits only the past date, it does not exist
            self._timeline.guessed = True
            dated = any(w.day and w.weekday is not None for w in _whens(expression))
            return behind if dated else []
        if isinstance(expression, Range) and behind and self._holds_now(behind[0]):
            return behind + ahead
        return ahead + behind

    def _may_be_past(self, expression: When | Range | Bound, ahead: Value, behind: Value) -> bool:
        """A bare month may always be; a date if that is nearer; a time if it has only just been."""
        whens = _whens(expression)
        since, until = (abs(_stamp(v) - self._now.timestamp()) for v in (behind, ahead))
        cycles = {when.cycle for when in whens}
        if "year" in cycles:
            return since < until or not any(w.day or (w.picks and w.month) for w in whens)
        moment = cycles == {"day"} and isinstance(behind, datetime)
        return moment and since < _JUST_NOW.total_seconds()

    def _next_week(self, expression: Expression) -> list[Value]:
        """ "Monday this week", once it has gone, may be a slip for the one that comes."""
        if isinstance(expression, When) and expression.base == Relative("week", Which(0)):
            weekday = expression.weekday
            if weekday is not None and weekday < self._now.weekday():
                return self._place(replace(expression, base=None), 1)
        return []

    def _holds_now(self, value: Value) -> bool:
        end = value.end if isinstance(value, Interval) else None
        return type(end) is date and end >= self._now.date()

    def _place(self, expression: When | Range | Bound, way: int) -> list[Value]:
        if isinstance(expression, Range):
            return [Interval(*span) for span in self._range(expression, way)]
        if isinstance(expression, Bound):
            spans = self._timeline.spans(expression.when, self._now, way)
            return [value for span in spans for value in self._bound(expression, span)]
        return [*map(_value, self._timeline.spans(expression, self._now, way))]

    def _rolling(self, rolling: Rolling) -> list[Value]:
        step, sign, today = rolling.step, rolling.sign, self._now.date()
        here = self._now if step.by_clock else today
        away = self._timeline.stepped(here, step, sign)
        is_whole_days = not (step.by_clock or step.weekdays)  # today is one of them
        spans = [(here, away - sign * DAY if is_whole_days and away != here else away)[::sign]]
        if rolling.or_whole and isinstance(here, datetime):  # "the last hour", by the clock
            here = here.replace(second=0, microsecond=0)
            here = here.replace(minute=0) if step.unit == "hour" else here
            here = self._timeline.stepped(here, step, 1) if sign > 0 else here
            spans.append((here, self._timeline.stepped(here, step, sign))[::sign])
        elif rolling.or_whole and not step.weekdays:
            first = period(step.unit, today, 1)[0]
            spans.append((first, add_step(first, step, 1) - DAY))
        return [Interval(*span) for span in spans]

    def _bound(self, bound: Bound, span: Span) -> list[Value]:
        (first, last), side = span, bound.side
        is_time = isinstance(first, datetime)
        now, gap = (self._now, timedelta()) if is_time else (self._now.date(), DAY)
        if side == "from" and first <= now:  # "transactions from yesterday"
            return [_value(span)]
        if side == "by":  # a deadline: any time until then, or then
            return [Interval(now, last), last] if now < last else [last]
        start = {"after": last + gap, "before": None, "until": None}.get(side, first)
        end = {"before": first - gap, "until": last}.get(side)
        if bound.same_day and isinstance(first, datetime):
            zone = first.tzinfo if self._timeline.zone else None
            start = start or at_hour(first.date(), 0, zone)
            end = end or at_hour(first.date(), 24, zone)
        return [Interval(start, end)]

    def _range(self, span: Range, way: int) -> list[Span]:
        """The end that says more is placed first, and the other from there."""
        start, end, timeline = span.start, span.end, self._timeline
        if isinstance(end, Step):
            firsts = [first for first, _ in timeline.spans(start, self._now, way)]
            ends = [timeline.stepped(first, end, 1) for first in firsts]
            lasts = [last if isinstance(last, datetime) else last - DAY for last in ends]
            return [span for span in zip(firsts, lasts, strict=True) if span[0] <= span[1]]
        if start == NOW and GRAIN[end.grain] <= GRAIN["day"]:
            start = TODAY
        start, end = _shared(start, end), _shared(end, start)
        backwards = self._precedence(end) < self._precedence(start)
        anchor, other, sign = (end, start, -1) if backwards else (start, end, 1)
        spans = []
        for placed in timeline.spans(anchor, self._now, way):
            here = placed[backwards]
            found = [each[not backwards] for each in timeline.spans(other, here, sign)]
            found = [there for there in found if type(there) is type(here)]
            gaps = {there: sign * (_stamp(there) - _stamp(here)) for there in found}
            ends = [t for t in found if gaps[t] > 0] or [
                t for t in found if not gaps[t] and type(t) is date
            ]
            if not other.has_day:
                ends = sorted(ends, key=gaps.__getitem__)[:1]
            spans += [(there, here) if backwards else (here, there) for there in ends]
        if self._is_unclear(start) and end.clock and not (end.has_day or self._is_unclear(end)):
            spans = _shortest(spans)  # "tomorrow 9 to 11am"
        if not start.has_day and not end.has_day:  # "9 to 5" is by day
            spans.sort(key=lambda s: isinstance(s[0], datetime) and s[0].hour not in range(7, 19))
        return spans

    def _precedence(self, when: When) -> tuple[int, bool]:
        return GRAIN[when.cycle] if when.cycle else -1, self._is_unclear(when) and not when.has_day

    def _is_unclear(self, when: When) -> bool:
        """Whether its hour may be before noon or after."""
        clock, has_24h = when.clock, self._timeline.has_24h
        return clock is not None and len(times_of_day(clock, when.part, has_24h)) > 1


def _shortest(spans: list[Span]) -> list[Span]:
    lengths = [_stamp(end) - _stamp(start) for start, end in spans]
    return [span for span, size in zip(spans, lengths, strict=True) if size == min(lengths)]


def _stamp(value: Value) -> float:
    """Roughly where it lies, for comparing distances."""
    assert not isinstance(value, Repeat)
    time = (value.start or value.end) if isinstance(value, Interval) else value
    assert time is not None
    return (time if isinstance(time, datetime) else at_hour(time, 12, UTC)).timestamp()


def _shared(when: When, other: When) -> When:
    """The ends of a range share a zone and a way of counting hours."""
    if when.clock and other.clock:
        when = replace(when, zones=when.zones or other.zones)
        if when.clock and other.clock.hour in range(13, 24) and when.clock.hour >= 7:
            when = replace(when, clock=replace(when.clock, style="24h"))
    return when


def _whens(expression: When | Range | Bound) -> list[When]:
    match expression:
        case Range(start, end):
            return [start, end] if isinstance(end, When) else [start]
        case Bound(when=when):
            return [when]
    inner = getattr(expression.base, "origin", None) or getattr(expression.base, "when", None)
    return [expression, *(_whens(inner) if inner else ())]


def _value(span: Span) -> Value:
    return span[0] if span[0] == span[1] else Interval(*span)
