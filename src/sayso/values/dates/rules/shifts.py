"""Steps from now or from another time. A `length` is a `Step`, or `UNREAD` if it is not exact."""

from msgspec.structs import replace

from sayso.values.dates.chart import Rules
from sayso.values.dates.expressions import (
    NOW,
    TODAY,
    UNREAD,
    Around,
    Number,
    Relative,
    Rolling,
    Shift,
    Step,
    Unread,
    When,
    Which,
    step_of,
)

rule = Rules()

Length = Step | Unread | None

_SIGNS = {"after": 1, "starting": 1, "before": -1}


@rule("length", "n -? unit")
def _length(number: Number, unit: str) -> Step | None:
    return step_of(number.value, unit)


@rule("length", "a unit", cost=1)
def _one(unit: str) -> Step | None:
    return step_of(1, unit)


@rule("length", "n every? weekday", weight=-2, cost=1)  # 3 fridays
def _weekdays(number: Number, weekday: int) -> Step | None:
    return Step("day", count=number.value, weekdays=(weekday,)) if number.value > 0 else None


@rule("length", "about length")
def _approximate(step: Length) -> Length:
    return replace(step, vague=True) if isinstance(step, Step) else step


@rule("length", "n to|-|or length")  # 3 to 5 days
def _no_one_length(*_: object) -> Unread:
    return UNREAD


@rule("when", "length shift_post", weight=2)  # 3 days ago
def _shift(step: Length, sign: int | None, origin: When = NOW) -> When | None:
    if not isinstance(step, Step) or sign is None or not origin.is_complete:
        return None
    return When(Shift(step, sign, None if origin == NOW else origin))


@rule("when", "shift length", weight=2)  # in 3 days
@rule("when", "shift length shift_post", weight=2)  # för 3 dagar sedan
def _shift_first(sign: int, step: Length, *again: int) -> When | None:
    return None if -sign in again else _shift(step, sign)


@rule("value", "shift length", weight=2)
@rule("value", "length shift_post", weight=2)
def _no_one_shift(*parts: object) -> Unread | None:
    return UNREAD if UNREAD in parts else None


@rule("when", "length shift_post when", weight=2)  # a year ago today
def _shift_from_today(step: Length, sign: int, origin: When) -> When | None:
    return _shift(step, sign) if origin == TODAY else None


@rule("when", "when shift length", weight=2)  # heute in einer Woche
def _shift_from_day(origin: When, sign: int, step: Length) -> When | None:
    near = isinstance(origin.base, Relative) and origin.has_only("base") and not origin.is_period
    return _shift(step, sign, NOW if origin == TODAY else origin) if near else None


@rule("when", "when of|from_post length shift_post")  # 金曜日の3日後
def _origin_first(origin: When, step: Length, sign: int) -> When | None:
    return _shift(step, sign, origin)


@rule("when", "length from when", weight=1)  # a week from friday
def _from(step: Length, origin: When) -> When | None:
    return _shift(step, 1, origin)


@rule("when", "shift length from when", weight=1)  # in a week from friday
def _in_from(sign: int, step: Length, origin: When) -> When | None:
    return _from(step, origin) if sign > 0 else None


@rule("when", "when week_later", cost=3)  # friday week
def _week_later(origin: When) -> When | None:
    return _from(step_of(1, "week"), origin) if origin.grain == "day" else None


@rule("when", "length side when", weight=1)  # 3 days before the 15th
def _beside(step: Length, side: str, origin: When) -> When | None:
    when = _shift(step, _SIGNS.get(side), origin)
    return when and replace(when, vague=side == "starting")  # that may be a span


@rule("when", "the? unit side when", weight=1)  # the day after friday
def _day_beside(unit: str, side: str, origin: When) -> When | None:
    return _beside(step_of(1, unit), side, origin) if unit in ("day", "workday") else None


@rule("when", "the? unit side when", cost=2)  # the week after may 3
def _period_beside(unit: str, side: str, origin: When) -> When | None:
    day = _beside(step_of(1, unit), side, origin) if side != "starting" else None
    return When(Around(unit, day)) if day and unit in ("week", "month", "year") else None


@rule("when", "the? nth weekday side when")  # the second monday after may 3
def _nth_weekday_beside(number: Number, weekday: int, side: str, origin: When) -> When | None:
    fits = origin.has_day and side != "starting"
    return _beside(_weekdays(number, weekday), side, origin) if fits else None


@rule("when", "the? weekday side when")
def _weekday_beside(weekday: int, side: str, origin: When) -> When | None:
    return _nth_weekday_beside(Number(1), weekday, side, origin)


# Everything from now to a step away.


@rule("value", "(in|for)? the? which length", weight=2)  # the last 7 days
@rule("value", "within the? which length", weight=2)
def _rolling(which: Which, step: Length) -> Rolling | Unread | None:
    if not isinstance(step, Step):
        return step
    if len(step.weekdays) == 1:  # "the next 2 fridays" are no span
        return UNREAD
    single = step in (step_of(1, "hour"), step_of(1, "minute"))
    or_whole = single or (which == Which(1, adjoining=True) and not step.by_clock)
    return Rolling(step, which.offset, or_whole) if abs(which.offset) == 1 else None


@rule("value", "(in|for)? the? length which_post", weight=2)
def _rolling_post(step: Length, which: Which) -> Rolling | Unread | None:
    return _rolling(which, step)


@rule("value", "(in|for)? the? n which unit", weight=2)  # les 7 derniers jours
def _rolling_inside(number: Number, which: Which, unit: str) -> Rolling | Unread | None:
    return _rolling(which, step_of(number.value, unit))


@rule("value", "(in|for)? the? which unit", weight=2)  # the last hour
def _rolling_unit(which: Which, unit: str) -> Rolling | Unread | None:
    return _rolling(which, step_of(1, unit)) if unit in ("hour", "minute") else None


@rule("value", "(in|for)? the? unit which_post", weight=2)
def _rolling_unit_post(unit: str, which: Which) -> Rolling | Unread | None:
    return _rolling_unit(which, unit)


@rule("value", "within length", needs="whole")  # in a command, the length may be a duration's
@rule("value", "length within_post", needs="whole")
def _within(step: Length) -> Rolling | Unread | None:
    return Rolling(step, 1) if isinstance(step, Step) else step
