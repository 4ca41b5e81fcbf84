"""Times of day.

An `hour` is a number that may be one ("9", "9.30"), and `compact` likewise ("930"). A `clock` is
marked as one ("9am", "9:30"), and a `struck` one may still get its minutes ("9 Uhr").
"""

from msgspec.structs import replace

from sayso.values.dates.chart import Rules
from sayso.values.dates.expressions import (
    TODAY,
    Clock,
    Number,
    Part,
    Portion,
    When,
    Which,
    intersect,
)

rule = Rules()

Zones = tuple[str | int, ...]

_USUAL_MINUTES = (5, 10, 15, 20, 25)  # of "ten to three"
_MAX_OFFSET = 14 * 60


def _is_padded(number: Number) -> bool:
    return len(number.digits) > 1 and number.digits[0] == "0"


@rule("hour", "n")
def _hour(hour: Number) -> Clock | None:
    if hour.value > 24 or len(hour.digits) > 2:
        return None
    return Clock(hour.value, style="24h" if _is_padded(hour) else "spoken")


@rule("hour", "n n", cost=1)  # 9 30
def _hour_and_digits(hour: Number, minute: Number) -> Clock | None:
    clock = _hour(hour)
    return _plus(clock, minute.value) if clock and len(minute.digits) == 2 else None


@rule("hour", "n -? n")  # nine thirty
def _hour_and_words(hour: Number, minute: Number) -> Clock | None:
    clock, in_words = _hour(hour), not (hour.digits or minute.digits)
    return _plus(clock, minute.value) if clock and in_words and minute.value >= 10 else None


@rule("hour", "n point n")  # 9.30
def _dotted(hour: Number, minute: Number) -> Clock | None:
    clock = _hour_and_digits(hour, minute)
    return clock and _written(clock)


@rule("compact", "n", cost=1)  # 930
def _compact(number: Number) -> Clock | None:
    if len(number.digits) not in (3, 4):
        return None
    return _hour_and_digits(*(Number(int(n), n) for n in (number.digits[:-2], number.digits[-2:])))


@rule("clock", "n : n", weight=2)
@rule("clock", "n : n : n", weight=2)
@rule("clock", "n : n : n point n", weight=2)
def _digital(hour: Number, minute: Number, *seconds: Number) -> Clock | None:
    """It need not exist: "25:00" is still taken for a time."""
    if len(hour.digits) not in (1, 2) or len(minute.digits) != 2:
        return None
    if seconds:
        return Clock(hour.value, minute.value, seconds[0].value, style="24h")
    return Clock(hour.value, minute.value, style="24h" if _is_padded(hour) else "digital")


@rule("struck", "hour h")  # 9h
def _written(clock: Clock) -> Clock:
    return replace(clock, style="digital") if clock.style == "spoken" else clock


rule.same("struck", "hour|compact oclock")
rule.same("clock", "struck")
rule.same("clock", "hour_mark hour|clock", weight=1)  # ore 9


@rule("clock", "clock oclock|h")  # 9:30 Uhr
def _marked_again(clock: Clock) -> Clock | None:
    return None if clock.minute is None else clock


@rule("clock", "n clock")  # 12 noon
def _twelve(number: Number, clock: Clock) -> Clock | None:
    return clock if number.value == 12 and clock.hour in (12, 24) and not clock.minute else None


@rule("clock", "hour|clock|compact meridiem")
@rule("clock", "hour|clock in the meridiem")
def _meridiem(clock: Clock, meridiem: str) -> Clock | None:
    return None if clock.meridiem else replace(clock, meridiem=meridiem)


@rule("clock", "meridiem_pre clock", cost=-1)  # 午後3時
def _meridiem_first(meridiem: str, clock: Clock) -> Clock | None:
    return _meridiem(clock, meridiem)


# Minutes before and after an hour. `minutes` are marked as such, and a `count` need not be.

rule.same("minutes", "a? fraction")
rule.same("count", "minutes")


@rule("minutes", "n unit", weight=1)
def _minutes(number: Number, unit: str) -> int | None:
    return number.value if unit == "minute" else None


@rule("count", "n")
def _count(number: Number) -> int | None:
    return number.value if 0 < number.value < 60 else None


@rule("clock", "struck minutes")  # 3点15分
@rule("hour", "hour plus count")  # tres y media
@rule("clock", "clock plus count")
@rule("clock", "hour|clock at_post? count minutes_past_post", weight=2)  # üçü on geçe
def _plus(clock: Clock, minutes: int) -> Clock | None:
    return replace(clock, minute=minutes) if clock.minute is None and abs(minutes) < 60 else None


@rule("hour", "hour minus count")  # tres menos cuarto
@rule("clock", "clock minus count")
@rule("clock", "hour|clock at_post? count minutes_to_post", weight=2, cost=-1)  # üçe on var
def _minus(clock: Clock, minutes: int) -> Clock | None:
    return _plus(clock, -minutes)


@rule("clock", "struck n", weight=1)  # 9h30
def _bare_minutes(clock: Clock, minutes: Number) -> Clock | None:
    return _plus(clock, minutes.value) if minutes.value >= 10 or _is_padded(minutes) else None


@rule("clock", "clock n", cost=1, needs="whole")  # midi quinze
def _after_noon(clock: Clock, minutes: Number) -> Clock | None:
    return _plus(clock, minutes.value) if clock.hour in (12, 24) else None


@rule("clock", "count minutes_past hour|clock", weight=1)  # ten past three, fünf nach halb drei
def _past(minutes: int, clock: Clock) -> Clock | None:
    return replace(clock, minute=minutes - 30) if clock.minute == -30 else _plus(clock, minutes)


@rule("clock", "minutes minutes_to|to hour|clock", weight=1)  # quarter to three
@rule("clock", "minus minutes clock")  # 差五分三点
def _to(minutes: int, clock: Clock) -> Clock | None:
    return _past(-minutes, clock)


def _is_no_range(minutes: Number, clock: Clock) -> bool:
    return not minutes.digits or minutes.value > max(clock.hour, 12) or clock.minute == -30


@rule("clock", "n minutes_to hour|clock", weight=1, cost=-1)  # 15 to noon, ten to three
def _surely_to(minutes: Number, clock: Clock) -> Clock | None:
    fits = minutes.value in _USUAL_MINUTES and _is_no_range(minutes, clock)
    return _to(minutes.value, clock) if fits else None


@rule("hour", "n minutes_to hour", cost=1)  # 10 to 11, which may as well be a range
@rule("clock", "n minutes_to clock", cost=1)
def _perhaps_to(minutes: Number, clock: Clock) -> Clock | None:
    return _to(minutes.value, clock) if minutes.value in _USUAL_MINUTES else None


@rule("clock", "half_to hour|clock", weight=2)  # halb drei
def _half_to(clock: Clock) -> Clock | None:
    return _plus(clock, -30)


@rule("clock", "half_past hour|clock", weight=1)  # half three
def _half_past(clock: Clock) -> Clock | None:
    return _plus(clock, 30)


# What makes a `when` of it.


@rule("when", "clock")
@rule("when", "(at) hour|clock", weight=1)
@rule("when", "(at) compact", needs="whole")
@rule("when", "(at_hour) clock", weight=2)
@rule("when", "at_hour hour", weight=2)  # a las 3: without those words it might be a day
@rule("when", "hour at_post")
@rule("rough", "hour")
@rule("rough", "compact", cost=1, needs="whole")
def _time(clock: Clock) -> When:
    return When(clock=clock)


@rule("when", "(at)? about hour")
@rule("when", "hour about_post")
@rule("rough", "about compact", needs="whole")
def _rough_time(clock: Clock) -> When:
    return When(clock=clock, vague=True)


@rule("when", "(at)? about when")
@rule("when", "when about_post")
def _approximate(when: When) -> When | None:
    return replace(when, vague=True) if when.grain == "hour" else None


@rule("when", "the? part")
def _part(part: Part) -> When:
    return When(part=part)


@rule("when", "hour|compact in|of|at the? part", weight=1)  # 3 in the afternoon
@rule("when", "(at_hour) hour in|of|at the? part", weight=2, cost=-1)
def _time_in_part(clock: Clock, part: Part) -> When:
    return When(part=part, clock=clock)


@rule("when", "which part", weight=1)  # this evening
def _part_of_today(which: Which, part: Part) -> When | None:
    return None if which.offset else replace(TODAY, part=part)


@rule("part", "portion of|in? the? part", weight=1)  # late afternoon
def _half_of_part(portion: Portion, part: Part) -> Part:
    size = (part.end - part.start) // 2
    start = part.start + size * portion.third // 2
    return Part(start, start + size, part.latest)


@rule("when", "when meridiem", cost=1)  # tomorrow am
def _half_of_day(when: When, meridiem: str) -> When | None:
    part = Part(0, 12) if meridiem == "am" else Part(12, 24)
    return replace(when, part=part) if when.grain == "day" else None


# Zones. An `offset` is in minutes; a bare one must not be a sum or the end of a range.

rule.same("zone", "zone|city zone_time")


@rule("zone", "utc")
def _utc() -> Zones:
    return ("UTC",)


@rule("offset", "n : n")
def _offset(hours: Number, minutes: Number) -> int | None:
    size = 60 * hours.value + minutes.value
    return size if size <= _MAX_OFFSET and len(minutes.digits) == 2 else None


@rule("offset", "n")  # 0530
def _compact_offset(number: Number) -> int | None:
    minutes = Number(number.value % 100, number.digits[2:])
    return _offset(Number(number.value // 100), minutes)


@rule("zone", "utc? + offset")
def _east(minutes: int) -> Zones:
    return (minutes,)


@rule("zone", "utc - offset", cost=-1)
def _west(minutes: int) -> Zones:
    return (-minutes,)


@rule("zone", "utc + n")
def _hours_east(hours: Number) -> Zones | None:
    return _east(60 * hours.value) if 60 * hours.value <= _MAX_OFFSET else None


@rule("zone", "utc - n", cost=-1)
def _hours_west(hours: Number) -> Zones | None:
    return _hours_east(hours) and _west(60 * hours.value)


@rule("when", "when in? zone")
@rule("when", "when open zone close")
def _in_zone(when: When, zones: Zones) -> When | None:
    return intersect(when, When(zones=zones)) if when.clock or when.part else None


@rule("when", "hour zone", weight=1)  # 9 est
def _hour_in_zone(clock: Clock, zones: Zones) -> When | None:
    return When(clock=clock, zones=zones) if isinstance(zones[0], str) else None


@rule("stamp", "date t clock")  # 2027-03-12T09:30
def _stamp(day: When, clock: Clock) -> When:
    return replace(day, clock=replace(clock, style="24h"))


@rule("when", "stamp - offset", cost=-1)
def _stamp_west(stamp: When, minutes: int) -> When | None:
    return _in_zone(stamp, _west(minutes))


rule.same("when", "stamp")
