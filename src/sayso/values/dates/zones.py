"""Time zones as people name them."""

from functools import cache

from sayso.values.dates.vocabulary import common_table
from sayso.values.phrases import Phrases


def abbreviated(typed: str, any_case: bool) -> tuple[str | int, ...]:
    """The zones that an abbreviation may stand for. Outside English, "ist" and "et" are words."""
    zones = common_table()["zones"]
    if typed.isupper():
        return tuple(zones.get(typed) or zones.get(typed.lower(), ()))
    return tuple(zones.get(typed.lower(), ())) if any_case else ()


@cache
def zone_names() -> Phrases[str]:
    """The tz database's names ("America/New_York") and their cities ("new york")."""
    from zoneinfo import available_timezones  # late: few commands name a zone

    names = sorted(name for name in available_timezones() if "/" in name and name[:4] != "Etc/")
    cities = {name.rpartition("/")[2].replace("_", " "): name for name in reversed(names)}
    return Phrases(cities | {name: name for name in names})
