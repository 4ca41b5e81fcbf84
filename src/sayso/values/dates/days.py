"""Calendar arithmetic. Weeks start on Monday. A day out of range raises a ValueError."""

from calendar import monthrange
from datetime import date, timedelta
from fractions import Fraction

from sayso.values.dates.expressions import MONTHS_IN, WORKDAYS, Nth, Portion, Run, Step, When

DAY = timedelta(days=1)

Days = tuple[date, date]  # the first and the last

_SEASON_DAY = 21  # of March, June, September and December, in the north


def add_months(day: date, months: int | Fraction) -> date:
    if months != int(months):
        raise ValueError("months are not all of one length")
    year, month = divmod(12 * day.year + day.month - 1 + int(months), 12)
    first = date(year, month + 1, 1)
    return first.replace(day=min(day.day, monthrange(year, month + 1)[1]))


def add_step(day: date, step: Step, sign: int) -> date:
    if not step.weekdays:
        return add_months(day, sign * step.months) + DAY * sign * int(step.seconds // 86_400)
    weeks, rest = divmod(step.count - 1, len(step.weekdays))
    near = [day + DAY * sign * n for n in range(1, 8)]
    return [d for d in near if d.weekday() in step.weekdays][rest] + DAY * sign * 7 * weeks


def period(unit: str, day: date, offset: int = 0) -> Days:
    """The period that holds a day, or one counted from it."""
    if unit == "season":
        first = period("month", day - DAY * (_SEASON_DAY - 1))[0]
        first = add_months(first, 3 * offset - first.month % 3).replace(day=_SEASON_DAY)
        return first, add_months(first, 3) - DAY
    if size := MONTHS_IN.get(unit):
        first = add_months(day.replace(day=1), size * offset - (day.month - 1) % size)
        return first, add_months(first, size) - DAY
    if unit in ("week", "weekend"):
        monday = day + DAY * (7 * offset - day.weekday())
        return monday + DAY * (5 if unit == "weekend" else 0), monday + 6 * DAY
    return day + DAY * offset, day + DAY * offset


def narrow(days: Days, when: When) -> list[Days]:
    """The part of a period that `when` names. Several if that is ambiguous, none if it has none."""
    if when.season is not None:
        days = period("season", date(days[0].year, 3, _SEASON_DAY), when.season)
    if when.month:
        first, last = period("month", days[0], (when.month - days[0].month) % 12)
        if when.month > 12 or first > days[1]:
            return []
        days = max(first, days[0]), min(last, days[1])
    readings = [days]
    for pick in when.picks:
        if isinstance(pick, Portion):
            ends = [(last, last) for _, last in readings if pick.third == 2]  # or its last day
            readings = [_third(each, pick.third) for each in readings] + ends
        elif isinstance(pick, Run):
            readings = [run for each in readings for run in _run(each, pick)]
        else:
            readings = [picked for each in readings for picked in _nth(each, pick)]
    if when.day is None and when.weekday is None:
        return readings
    fitting = [
        [
            d
            for d in _each(days)
            if when.day in (None, d.day) and when.weekday in (None, d.weekday())
        ]
        for days in readings
    ]
    return [(found[0], found[0]) for found in fitting if len(found) == 1]


def _each(days: Days) -> list[date]:
    return [days[0] + DAY * n for n in range((days[1] - days[0]).days + 1)]


def _third(days: Days, third: int) -> Days:
    first, last = days
    size = (last - first).days + 1
    if size > 62:
        months = round(size / 91)
        start = add_months(first, months * third)
        return start, min(add_months(start, months) - DAY, last)
    if size >= 28:
        return first + DAY * 10 * third, last if third == 2 else first + DAY * (10 * third + 9)
    length = -(-size // 3)  # the thirds of a week overlap
    start = first + DAY * ((size - length) * third // 2)
    return start, start + DAY * (length - 1)


def _run(days: Days, run: Run) -> list[Days]:
    first, last = days
    if run.sign > 0:
        last = add_step(first, run.step, 1) - DAY
    else:
        first = add_step(last + DAY, run.step, -1)
    return [(first, last)] if days[0] <= first <= last <= days[1] else []


def _nth(days: Days, pick: Nth) -> list[Days]:
    first, last = days
    if pick.unit == "week" and pick.place > 0 and (last - first).days >= 364:
        week = period("week", first.replace(day=4), pick.place - 1)  # ISO 8601
        return [week] if week[0] + 3 * DAY <= last else []
    if pick.unit in ("day", "workday"):
        weekdays = WORKDAYS if pick.unit == "workday" else range(7)
        wanted = weekdays if pick.weekday is None else (pick.weekday,)
        ways = [[(day, day) for day in _each(days) if day.weekday() in wanted]]
    else:
        periods = dict.fromkeys(period(pick.unit, day) for day in _each(days))
        ways = [[each for each in periods if first <= each[0] and each[1] <= last]]
    if pick.unit == "week":  # whole weeks from Monday, or sevens of days from the period's end
        sevens = range(0, (last - first).days + 1, 7)
        ways.append(
            [(first + DAY * n, min(first + DAY * (n + 6), last)) for n in sevens]
            if pick.place > 0
            else [(max(last - DAY * (n + 6), first), last - DAY * n) for n in reversed(sevens)]
        )
    index = pick.place - (pick.place > 0)
    return list(dict.fromkeys(way[index] for way in ways if 0 < abs(pick.place) <= len(way)))
