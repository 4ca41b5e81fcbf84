"""Days and longer periods. Each is a `when`, and any two of those may intersect.

A `period` is a unit that is only picked from: the month of "the end of the month".
"""

from msgspec.structs import replace

from sayso.values.dates.chart import Rules
from sayso.values.dates.expressions import (
    GRAIN,
    Around,
    Named,
    Nth,
    Number,
    Part,
    Portion,
    Relative,
    Run,
    Shift,
    When,
    Which,
    intersect,
    step_of,
)
from sayso.values.dates.rules.digits import day_of, year_of

rule = Rules()

_THIRDS_OF_A_DAY = (Part(6, 12), Part(11, 14), Part(17, 24))


# Ordinals.

rule.same("nth", "n th", weight=1)
rule.same("nth", "ordinal_mark n th?", weight=1)  # 第2


@rule("nth", "n .", needs="dotted_days")  # 5.
def _dotted_ordinal(number: Number) -> Number | None:
    return number if 0 < len(number.digits) <= 2 else None


@rule("nth", "n -? nth", cost=-1)  # twenty-first
def _compound_ordinal(tens: Number, ones: Number) -> Number | None:
    fits = tens.value in (20, 30) and 0 < ones.value < 10 and not (tens.digits or ones.digits)
    return Number(tens.value + ones.value) if fits else None


# Years, months and days by name.

rule("year", "n")(year_of)
rule.same("year", "year era")


@rule("year", "' n")
@rule("marked_year", "n year_mark", weight=2)  # 27年
def _short_year(number: Number) -> int | None:
    return year_of(number, short=True)


@rule("marked_year", "n n n n year_mark", weight=2)  # 二〇二七年
def _spelt_year(*digits: Number) -> int | None:
    return year_of(Number(int("".join(str(digit.value) for digit in digits))))


@rule("marked_year", "era_start n n year_mark", weight=2)  # 令和9年
def _year_of_era(before: Number, count: Number) -> int | None:
    return year_of(Number(before.value + count.value))


@rule("marked_year", "the? unit year", weight=1)  # the year 2027
def _named_year(unit: str, year: int) -> int | None:
    return year if unit == "year" else None


@rule("when", "year|marked_year", weight=1)
def _year(year: int) -> When:
    return When(year=year)


@rule("when", "when ,|of|-|/|in? year|marked_year", weight=1)
def with_year(when: When, year: int | None) -> When | None:
    takes_one = year and when.cycle == "year" and not (when.clock or when.part)
    return replace(when, year=year, within=None) if takes_one else None


@rule("when", "marked_year of? when")
@rule("when", "year ,|-|of? when", needs="whole")  # in a command it may be an amount
def _year_first(year: int, when: When) -> When | None:
    return with_year(when, year)


@rule("month", "n month_mark")  # 4月
def _month_number(number: Number) -> int | None:
    return number.value if 1 <= number.value <= 12 else None


@rule("when", "month")
def _month(month: int) -> When:
    return When(month=month)


@rule("when", "weekday")
@rule("when", "the_day weekday")
@rule("when", "the weekday", weight=-1)  # less likely: "in the sun"
def _weekday(weekday: int) -> When:
    return When(weekday=weekday)


rule("when", "the nth")(day_of)
rule("when", "the_day nth", weight=1)(day_of)
rule("when", "(on) the nth", weight=2)(day_of)
rule("when", "the_day n", weight=1)(day_of)  # le 15
rule("when", "n day_mark")(day_of)  # 15日
rule("when", "the? n|nth -|/|of|.? month", weight=1)(day_of)
rule("rough", "the? n|nth")(day_of)


@rule("when", "nth")  # 15th, but not "first" by itself
def _day_in_digits(number: Number) -> When | None:
    return day_of(number) if number.digits else None


@rule("when", "month -|/|.|the? n|nth", weight=1)
def _month_and_day(month: int, number: Number) -> When | None:
    return day_of(number, month)


@rule("when", "n of when", cost=1)  # 20 of next month
def _day_of_month(number: Number, when: When) -> When | None:
    day = day_of(number)
    return intersect(when, day) if day and when.grain == "month" else None


@rule("when", "when|period of n at_post", weight=2)  # ayın 15'i
def _day_of_month_post(when: When, number: Number) -> When | None:
    return _day_of_month(number, when)


@rule("when", "the_day? weekday ,? n", needs="weekday_number")  # lunes 15
@rule("rough", "weekday ,? n")
def _weekday_and_day(weekday: int, number: Number) -> When | None:
    day = day_of(number)
    return day and replace(day, weekday=weekday)


@rule("when", "the when")
def _the_season(when: When) -> When | None:
    return None if when.season is None else when


# This, next and last.


@rule("when", "the? which of? unit", weight=2)
def _relative(which: Which, unit: str) -> When | None:
    if unit == "workday":
        step = step_of(abs(which.offset), unit)
        return When(Shift(step, 1 if which.offset > 0 else -1)) if step and which.offset else None
    if unit == "day":  # "the next day" may follow another day than today
        return When(Relative(unit, Which(which.offset)), vague=True)
    return When(Relative(unit, which)) if GRAIN[unit] < GRAIN["day"] else None


@rule("when", "the? unit which_post", weight=2)  # la semaine prochaine
def _relative_post(unit: str, which: Which) -> When | None:
    return _relative(which, unit)


@rule("when", "the? unit", weight=1)
def _the_weekend(unit: str) -> When | None:
    return _relative(Which(0), unit) if unit == "weekend" else None


@rule("when", "the? which when", weight=1)  # last friday, next march
def _named(which: Which, when: When) -> When | None:
    by_name = when.has_only("weekday") or when.has_only("month", "day") or when.has_only("season")
    return When(Named(when, which)) if by_name and when.cycle in ("week", "year") else None


@rule("when", "when which_post", weight=1)
def _named_post(when: When, which: Which) -> When | None:
    return _named(which, when)


@rule("when", "which weekday", weight=1, cost=-1, needs="calendar_weeks")  # 下周五
def _day_of_week(which: Which, weekday: int) -> When:
    return When(Relative("week", which), weekday=weekday)


# The nth of a period, and its start, middle or end.


@rule("place", "nth")
def _place(number: Number) -> int:
    return number.value


@rule("place", "final")
@rule("place", "nth to? final", cost=-1)  # second to last
def _place_from_end(number: Number | None = None) -> int:
    return -(number.value if number else 1)


@rule("when", "the? place unit|weekday")  # first week, last friday
def _pick(place: int, what: str | int) -> When | None:
    if isinstance(what, int):
        return When(picks=(Nth(place, "day", what),))
    fits = 0 < GRAIN[what] <= GRAIN["day"] and what != "season"
    return When(picks=(Nth(place, what),)) if fits else None


@rule("when", "the? place n unit")  # the first three days
def _run(place: int, count: Number, unit: str) -> When | None:
    step = step_of(count.value, unit) if unit in ("day", "week", "month") else None
    return When(picks=(Run(place, step),)) if step and abs(place) == 1 else None


@rule("when", "the? n place unit")  # les trois premiers jours
def _run_inside(count: Number, place: int, unit: str) -> When | None:
    return _run(place, count, unit)


@rule("when", "the? unit|weekday final_post")
def _pick_last(what: str | int) -> When | None:
    return _pick(-1, what)


@rule("when", "the? q n", weight=2)
@rule("when", "n q", weight=1)
def _quarter(number: Number) -> When | None:
    return _pick(number.value, "quarter") if 1 <= number.value <= 4 else None


@rule("when", "the? nth unit", weight=2)
def _nth_quarter(number: Number, unit: str) -> When | None:
    return _quarter(number) if unit == "quarter" else None


@rule("when", "the? unit n", weight=1)  # week 12
def _week_number(unit: str, number: Number) -> When | None:
    fits = unit == "week" and 1 <= number.value <= 53
    return When(within="year", picks=(Nth(number.value, unit),)) if fits else None


@rule("when", "when of|in year", weight=2)  # the second half of 2027
def _pick_of_year(when: When, year: int) -> When | None:
    return with_year(when, year) if when.picks else None


@rule("when", "when of|in month", weight=1)
def _pick_of_month(when: When, month: int) -> When | None:
    return intersect(when, When(month=month)) if when.picks else None


@rule("period", "the? unit", cost=1)
def _period(unit: str) -> When | None:
    return When(within=unit) if unit in ("year", "quarter", "month", "week", "day") else None


@rule("when", "when of|in period", weight=1)  # the first monday of the month
@rule("when", "period of when", weight=1)  # ayın ilk günü
def _pick_of_period(one: When, other: When) -> When | None:
    both = intersect(one, other)
    return both if both and (both.picks or (both.day and both.within == "month")) else None


@rule("when", "the? portion of|-? when", weight=1)  # mid april
@rule("when", "the? portion of|-? period", weight=2)
def _portion(portion: Portion, when: When) -> When | None:
    if when.within == "day":
        return When(part=_THIRDS_OF_A_DAY[portion.third])
    if when.grain == "day":
        return replace(when, part=_THIRDS_OF_A_DAY[portion.third])
    return intersect(when, When(picks=(portion,))) if when.is_period else None


@rule("when", "when|period of? portion_post", weight=2)  # 月底
def _portion_post(when: When, portion: Portion) -> When | None:
    return _portion(portion, when)


@rule("when", "the? unit of when")  # the week of may 3, the month of may
def _around(unit: str, when: When) -> When | None:
    if when.grain == "day" and when.is_complete:
        return When(Around(unit, when)) if unit in ("quarter", "month", "week", "weekend") else None
    return when if when.grain == unit and when.has_only("month", "year") else None


# Intersection, and the prepositions that stay outside a span.


@rule("when", "when ,|of|-? when")
def _both(one: When, other: When) -> When | None:
    """A bare year is left to `with_year`, since before a date it may be an amount."""
    years = one.has_only("year") or other.has_only("year")
    return None if years and not (one.picks or other.picks) else intersect(one, other)


@rule("when", "(on) when", weight=1)
def _on_a_day(when: When) -> When | None:
    return when if when.has_day and not when.is_period else None


@rule("when", "(in) when", weight=1)
@rule("when", "(on) when")
def _in_a_period(when: When) -> When | None:
    return when if when.is_period or when.has_only("part") else None


@rule("when", "(of|at) when")  # at night
def _in_a_part(when: When) -> When | None:
    return when if when.has_only("part") else None


rule.same("when", "(at|for) when", cost=1)
rule.same("when", "when (at_post)")
