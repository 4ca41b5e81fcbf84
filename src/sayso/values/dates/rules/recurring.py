"""Repeats. Whatever stands beside one belongs to it, so a `repeat` is an `Every` or `UNREAD`."""

from msgspec.structs import replace

from sayso.values.dates.chart import Rules
from sayso.values.dates.expressions import (
    MONTHS_IN,
    UNREAD,
    WEEKEND,
    WORKDAYS,
    Bound,
    Every,
    Nth,
    Number,
    Part,
    Range,
    Step,
    Unread,
    When,
    intersect,
)

rule = Rules()

Repeat = Every | Unread


@rule("repeat", "every the? unit|when")
@rule("repeat", "each unit")
def _every(what: str | When, count: int = 1) -> Repeat | None:
    if isinstance(what, When):
        if not what.cycle or (what.picks and not what.container):
            return None
        return _at(Every(what.cycle, count), what)
    if what in ("workday", "weekend"):
        return (
            Every("week", 1, WORKDAYS if what == "workday" else WEEKEND) if count == 1 else UNREAD
        )
    if what in ("quarter", "half_year"):
        return Every("month", count * MONTHS_IN[what])
    return UNREAD if what == "season" else Every(what, count)


@rule("repeat", "each weekday|part")  # and no more, since it may be "at 20 each on friday"
def _each(what: int | Part) -> Repeat | None:
    return _every(When(part=what) if isinstance(what, Part) else When(weekday=what))


@rule("repeat", "every the? n unit|when")  # every 2 weeks, every other friday
def _every_few(count: Number, what: str | When) -> Repeat | None:
    return _every(what, count.value) if count.value else None


def _lone_pick(when: When) -> Nth | None:
    pick = when.picks[0] if len(when.picks) == 1 and not when.container else None
    return pick if isinstance(pick, Nth) else None


@rule("repeat", "every when")  # "every second friday" may be of the month
def _monthly_pick(when: When) -> Repeat | None:
    pick = _lone_pick(when)
    return _at(Every("month"), when) if pick and pick.weekday is not None else None


@rule("repeat", "every when")  # or fortnightly
def _every_nth(when: When) -> Repeat | None:
    if (pick := _lone_pick(when)) is None or pick.place < 2:
        return None
    every = _every(pick.unit if pick.weekday is None else When(weekday=pick.weekday), pick.place)
    return every and _at(every, replace(when, picks=()))


@rule("repeat", "repeat ,|of? when", cost=1)  # every week on friday
def _at(every: Repeat, when: When) -> Repeat:
    if isinstance(every, Unread):
        return every
    if when.cycle is None:
        starts = every.start is None and not (when.vague or when.is_period)
        return replace(every, start=when) if starts else UNREAD
    if when.weekday is not None and every.unit == "week" and not every.weekdays:
        every, when = replace(every, weekdays=(when.weekday,)), replace(when, weekday=None)
    if when.picks and not when.container:
        when = replace(when, within=every.unit)
    both = intersect(every.when, when)
    return replace(every, when=both) if both else UNREAD


@rule("repeat", "when ,|of|in? repeat", cost=1)  # the 1st of every month
def _at_first(when: When, every: Repeat) -> Repeat:
    return _at(every, when)


@rule("repeat", "repeat ,|and every? weekday")
@rule("repeat", "repeat , and weekday")
def _more_days(every: Repeat, *weekdays: int) -> Repeat:
    if isinstance(every, Unread) or not every.weekdays or every.when != When():
        return UNREAD
    return replace(every, weekdays=tuple(dict.fromkeys((*every.weekdays, *weekdays))))


@rule("repeat", "repeat to|- weekday")  # every monday to friday
def _through(every: Repeat, last: int) -> Repeat:
    first = every.weekdays[-1] if isinstance(every, Every) and every.weekdays else last
    return _more_days(every, *((first + n) % 7 for n in range((last - first) % 7 + 1)))


@rule("repeat", "portion of? repeat")  # the end of every month
@rule("repeat", "the? nth and repeat")  # the 1st and 15th of every month
@rule("repeat", "every n? when", cost=3)  # every next friday
def _no_rule(*_: object) -> Unread:
    return UNREAD


@rule("repeat", "repeat and when", cost=3)  # every day at 9am and 5pm
def _two_rules(_: Repeat, when: When) -> Unread | None:
    return UNREAD if when.cycle else None


@rule("repeat", "repeat ,? bound", cost=1)  # until june, starting monday
def _bounded(every: Repeat, bound: Bound) -> Repeat:
    if isinstance(every, Unread) or not bound.when.has_day:
        return UNREAD
    if not bound.is_start:
        return UNREAD if every.until else replace(every, until=bound)
    fits = not every.start and bound.side in ("starting", "from")
    return replace(every, start=bound.when) if fits else UNREAD


@rule("repeat", "bound ,? repeat", cost=1)
def _bounded_first(bound: Bound, every: Repeat) -> Repeat:
    return _bounded(every, bound)


@rule("repeat", "repeat from when", cost=1)
def _from(every: Repeat, when: When) -> Repeat:
    return _bounded(every, Bound("from", when))


@rule("repeat", "repeat for length")
def _lasting(every: Repeat, step: Step | Unread) -> Repeat:
    fits = isinstance(step, Step) and isinstance(every, Every) and not every.until
    return replace(every, until=step) if fits else UNREAD


@rule("repeat", "repeat ,? range", cost=1)
def _during(every: Repeat, span: Range) -> Repeat:
    every = _from(every, span.start)
    if isinstance(span.end, Step):
        return _lasting(every, span.end)
    return _bounded(every, Bound("until", span.end))


rule.same("repeat", "(on|in|at) repeat")
