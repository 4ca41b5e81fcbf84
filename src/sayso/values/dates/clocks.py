"""Clock arithmetic: which hours a time may mean, and when it falls on a day."""

from datetime import UTC, date, datetime, time, timedelta, tzinfo

from sayso.values.dates.expressions import Clock, Part

_WAKING = 7  # an hour from 1 up to this one is more likely in the afternoon


def times_of_day(clock: Clock, part: Part | None, has_24h: bool) -> list[timedelta]:
    """From the midnight that starts the day, the likeliest first."""
    hour, minute = clock.hour, clock.minute or 0
    if hour > 24 or minute > 59 or clock.second > 59:
        return []
    written = clock.style == "24h" or (has_24h and clock.style == "digital" and hour >= _WAKING)
    if clock.meridiem:
        agrees = hour in (range(13) if clock.meridiem == "am" else range(1, 24))
        hours = [hour % 12 + 12 * (clock.meridiem == "pm")] if agrees else []
        if part:
            hours = [h for h in _in_part(hour, part) if h % 24 in hours]
    elif part:
        hours = _in_part(hour, part)
    elif hour == 24 and minute > 0:  # "friday at ten past midnight"
        hours = [24, 0]
    elif hour >= 12 or hour == 0 or written:
        hours = [hour]
    else:
        hours = [hour, hour + 12] if hour >= _WAKING else [hour + 12, hour]
    return [timedelta(hours=h, minutes=minute, seconds=clock.second) for h in hours]


def _in_part(hour: int, part: Part) -> list[int]:
    if not 0 < hour <= 12:
        return [hour + 24 if hour + 12 < part.start else hour] if hour < 12 or part.end > 12 else []
    if part.end <= 12:
        return [hour] if hour < 12 else [0, 12]
    after_midnight = hour % 12 + 24
    if after_midnight < part.latest or (hour == 12 and part.start > 12):
        return [after_midnight]
    if hour + 12 < part.start - 2:  # "this evening at 2"
        return [after_midnight, hour + 12]
    return [hour if hour == 11 and part.end <= 14 else hour % 12 + 12]  # lunch may be at 11


def wall_time(day: date, clock: timedelta) -> datetime:
    return datetime.combine(day, time()) + clock


def on_day(day: date, clock: timedelta, zone: tzinfo | None) -> list[datetime]:
    """One time, but none where the clocks jump forward, and two where they go back."""
    wall = wall_time(day, clock)
    stamps = sorted({wall.replace(tzinfo=zone, fold=fold).timestamp() for fold in (0, 1)})
    times = [datetime.fromtimestamp(stamp, UTC).astimezone(zone) for stamp in stamps]
    return [t for t in times if t.replace(tzinfo=None) == wall]


def at_hour(day: date, hour: int, zone: tzinfo | None) -> datetime:
    """The end of a stretch, which exists even where the clocks jump."""
    wall = wall_time(day, timedelta(hours=hour)).replace(tzinfo=zone)
    return datetime.fromtimestamp(wall.timestamp(), UTC).astimezone(zone)
