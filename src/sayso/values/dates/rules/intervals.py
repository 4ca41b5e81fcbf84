"""Intervals, closed (`range`) and open (`bound`), and what is offered as a `value`.

A `rough` time has a bare number that may be a day or an hour: "9", "tomorrow 9".
"""

from msgspec.structs import replace

from sayso.values.dates.chart import Rules
from sayso.values.dates.expressions import (
    NOW,
    UNREAD,
    Bound,
    Clock,
    Number,
    Range,
    Side,
    Step,
    Unread,
    When,
    intersect,
)
from sayso.values.dates.rules.digits import day_of, year_of
from sayso.values.dates.rules.periods import with_year

rule = Rules()


@rule("rough", "when ,? hour")
def _rough_hour(when: When, clock: Clock) -> When | None:
    if when.has_only("weekday") and clock.hour > 12 and clock.minute is None:
        return None  # "monday 22" is a day
    both = intersect(when, When(clock=clock))
    return both if both and both.is_complete else None


@rule("rough", "hour when", cost=1, needs="whole")  # 9 tomorrow
def _rough_hour_first(clock: Clock, when: When) -> When | None:
    return _rough_hour(when, clock)


@rule("rough", "when ,? n", needs="whole")  # 14 april 27
def _rough_year(when: When, number: Number) -> When | None:
    dated = when.month and when.day and when.has_only("month", "day", "weekday")
    return with_year(when, year_of(number, short=True)) if dated else None


# Ranges.


@rule("range", "from? when to|- when to_post?", needs="whole")
@rule("range", "between when and|to|- when", needs="whole")
@rule("range", "when from_post when to_post?")
@rule("range", "when and|to|- when between_post")
def _range(start: When, end: When) -> Range | None:
    if end.has_only("year") and not (start.year or start.base):  # "12-Mar-2027"
        return None
    if start.part and not start.clock and end.has_only("clock"):  # "demain soir à 20h"
        return None
    alike = NOW in (start, end) or (start.grain == "hour") == (end.grain == "hour")
    return Range(start, end) if alike and start.is_complete and end.is_complete else None


@rule("range", "from? when to|- when to_post?")
@rule("range", "between when and|to|- when")
def _range_in_a_command(start: When, end: When) -> Range | None:
    """There, "from 2000 to 2100" may be amounts."""
    return None if start.has_only("year") and start.year else _range(start, end)


@rule("value", "from? when to|- when to_post?", cost=3)
def _uneven_range(start: When, end: When) -> Unread | None:
    """As "monday to friday at 9", which is no one stretch."""
    return UNREAD if start.has_day and end.has_day and not start.has_only("year") else None


@rule("range", "from? rough to|- when to_post?", cost=1)
@rule("range", "from? when to|- rough to_post?", cost=1)
@rule("range", "between when|rough and|to|- when|rough", cost=1)
@rule("range", "when|rough from_post when|rough to_post", cost=1)
@rule("range", "when|rough and|to|- when|rough between_post", cost=1)
def _rough_range(start: When, end: When) -> Range | None:
    """A bare number is what the other end is: "9 to 11am", "3 to 5 may", not "5 to may"."""
    hours, days = start.clock and end.clock, start.day and end.day
    return _range(start, end) if hours or (days and not (start.clock or end.clock)) else None


@rule("range", "from? rough to|- rough to_post?", cost=1)
def _rough_ends(start: When, end: When) -> Range | None:
    """Two bare numbers are hours, unless a month makes days of them."""
    if end.has_day and end.clock and not start.has_day:  # "move 5 to tomorrow 7 people"
        return None
    return _rough_range(start, end) if start.clock or end.month else None


@rule("range", "when / when")  # ISO 8601
def _slashed_range(start: When, end: When) -> Range | None:
    return _range(start, end) if start.year and end.year else None


@rule("range", "side when to when")  # since monday until friday
def _opened_range(side: Side, start: When, end: When) -> Range | None:
    return _range(start, end) if side in ("since", "starting") else None


@rule("range", "side rough to when|rough", cost=1)
def _opened_rough_range(side: Side, start: When, end: When) -> Range | None:
    return _rough_range(start, end) if side in ("since", "starting") else None


# In a command, a length beside a time may be a slot of its own.
@rule("range", "from? when for length", needs="whole")
def _lasting(start: When, step: Step | Unread) -> Range | None:
    return Range(start, step) if isinstance(step, Step) and start.is_complete else None


@rule("range", "bound for length", needs="whole")
def _lasting_from(bound: Bound, step: Step | Unread) -> Range | None:
    return _lasting(bound.when, step) if bound.side == "starting" else None


@rule("range", "for length bound", needs="whole")
def _lasting_first(step: Step | Unread, bound: Bound) -> Range | None:
    return _lasting(bound.when, step) if bound.side in ("starting", "from") else None


@rule("range", "when ,|of? range")  # friday from 9 to 11
def _range_within(when: When, span: Range) -> Range | None:
    if isinstance(span.end, When) and when.cycle != "day" and span.end.cycle != span.start.cycle:
        return None
    start = intersect(when, span.start)
    return replace(span, start=start) if start and start.is_complete else None


@rule("range", "range ,|of? when")  # 8pm to 1am on friday
def _range_within_post(span: Range, when: When) -> Range | None:
    return None if when.year and when.is_period else _range_within(when, span)


rule.same("range", "(on|in|at|for) range", cost=1)
rule.same("range", "range (at_post)")


# Open intervals.


@rule("bound", "side when", weight=1, cost=1)
def _bound(side: Side, when: When) -> Bound | None:
    return Bound(side, when) if when.is_complete else None


@rule("bound", "side hour", cost=2)
def _bound_hour(side: Side, clock: Clock) -> Bound:
    return Bound(side, When(clock=clock))


@rule("bound", "from? when from_post? side_post", weight=1, cost=2)  # cumadan beri
def _bound_post(when: When, side: Side) -> Bound | None:
    return _bound(side, when)


@rule("bound", "from when onwards", weight=1)
def _onwards(when: When) -> Bound | None:
    return _bound("starting", when)


@rule("bound", "from when", cost=1, needs="whole")  # in a command, "from" stays outside the span
def _from(when: When) -> Bound | None:
    return _bound("from", when)


@rule("bound", "when ,? bound")  # friday after 3pm
def _bound_on_day(when: When, bound: Bound) -> Bound | None:
    fits = when.grain == "day" and not bound.when.has_day and bound.side != "from"
    both = intersect(when, bound.when) if fits else None
    return replace(bound, when=both, same_day=True) if both else None


@rule("value", "bound and|but|,? bound")  # after 9am but before noon
def _two_bounds(start: Bound, end: Bound) -> Range | Unread | None:
    if not start.is_start or end.is_start:
        return None
    open_ends = (b for b in (start, end) if b.side in ("after", "before") and not b.when.clock)
    return UNREAD if any(open_ends) else Range(start.when, end.when)


# Whole values.

rule.same("value", "when|range|bound|repeat")
rule.same("value", "rough", cost=1, needs="whole")


@rule("value", "value ,? except value")
@rule("value", "when or when")
def _several(*_: object) -> Unread:
    return UNREAD


@rule("value", "the? n|nth and when")  # 3 and 4 may
def _two_days(number: Number, when: When) -> Unread | None:
    return UNREAD if when.day and when.month and day_of(number) else None


@rule("value", "when and the? nth")
def _two_days_post(when: When, number: Number) -> Unread | None:
    return _two_days(number, when)


@rule("value", "unclear when")  # this time tomorrow
@rule("value", "when at? unclear")
def _unclear(when: When) -> Unread | None:
    return UNREAD if when.has_day else None


@rule("value", "partly when")  # later this month
@rule("value", "about when", cost=2, needs="whole")  # but not "remind me about friday"
def _approximate(when: When) -> When:
    return replace(when, vague=True)


@rule("value", "about range", cost=2)
def _approximate_range(span: Range) -> Range:
    return replace(span, start=_approximate(span.start))
