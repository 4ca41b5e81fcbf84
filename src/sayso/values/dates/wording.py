"""A value in words, for a person to check."""

from datetime import datetime

from sayso.languages import load_language
from sayso.values.dates.shapes import FREQUENCIES, RULE_DAYS, Interval, Repeat, Value
from sayso.values.locales import load_locale


def describe(value: Value, language: str) -> str:
    """Days have their weekday, month's name and year, and times their zone."""
    say = load_language(language).say
    if isinstance(value, Repeat):
        return _describe_repeat(value, language)
    if isinstance(value, Interval):
        ends = {"start": value.start, "end": value.end}
        said = {name: describe(end, language) for name, end in ends.items() if end}
        return say("dates", "_".join(said), **said)

    from babel.dates import format_date, format_time  # late: reading English does without it

    locale = load_locale(language)
    day = format_date(value, "full", locale)
    if not isinstance(value, datetime):
        return day
    clock = format_time(value.time(), "medium" if value.second else "short", locale=locale)
    words = f"{day}, {clock} {value.tzname() or ''}"
    return " ".join(words.split())  # CLDR's narrow spaces do not print everywhere


def _describe_repeat(repeat: Repeat, language: str) -> str:
    from babel.units import format_unit

    say, locale = load_language(language).say, load_locale(language)
    rule = dict(part.split("=") for part in repeat.rule.split(";"))
    unit = next(unit for unit, name in FREQUENCIES.items() if name == rule["FREQ"])
    length = format_unit(int(rule.get("INTERVAL", 1)), f"duration-{unit}", locale=locale)
    plain = "INTERVAL" not in rule and unit in ("day", "week", "month", "year")
    parts = [say("dates", f"every_{unit}") if plain else say("dates", "every", length=length)]
    if "BYDAY" in rule:
        names = locale.days["format"]["wide"]
        parts += [names[RULE_DAYS.index(day[-2:])] for day in rule["BYDAY"].split(",")]
    if place := rule.get("BYMONTHDAY") or rule.get("BYDAY", "").partition(",")[0][:-2]:
        key = "last_in_month" if place == "-1" else "place_in_month"
        parts.append(say("dates", key, place=place.replace(",", ", ")))
    if repeat.start:
        parts.append(say("dates", "start", start=describe(repeat.start, language)))
    if until := rule.get("UNTIL"):
        last = datetime.fromisoformat(until)
        if isinstance(repeat.start, datetime):
            last = last.astimezone(repeat.start.tzinfo)
        parts.append(say("dates", "end", end=describe(last.date(), language)))
    return ", ".join(parts)
