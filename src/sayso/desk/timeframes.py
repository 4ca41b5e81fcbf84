"""Candle lengths, and where each candle starts. Times are seconds since 1970, in UTC."""

import re
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from sayso.desk.refusal import RefusalError

DAY = 86_400
_A_MONDAY = 4 * DAY

# An ISO 8601 duration without its count -> the unit's name, its label, its seconds, its months.
_UNITS = {
    "PTS": ("second", "s", 1, 0),
    "PTM": ("minute", "m", 60, 0),
    "PTH": ("hour", "h", 3600, 0),
    "PD": ("day", "D", DAY, 0),
    "PW": ("week", "W", 7 * DAY, 0),
    "PM": ("month", "M", 0, 1),
    "PY": ("year", "Y", 0, 12),
}
_USUAL_NAMES = {"PT1H": "hourly", "P1D": "daily", "P1W": "weekly", "P1M": "monthly"}


class Timeframe(NamedTuple):
    name: str  # 15-minute
    label: str  # 15m
    seconds: int  # either this or months is 0
    months: int

    @property
    def is_intraday(self) -> bool:
        return 0 < self.seconds < DAY

    def starts(self, now: int, count: int) -> NDArray[np.int64]:
        """When the latest `count` candles start, oldest first."""
        back = np.arange(count - 1, -1, -1, dtype=np.int64)
        if self.seconds:
            return now - (now - _A_MONDAY) % self.seconds - back * self.seconds
        month = int(np.datetime64(now, "s").astype("datetime64[M]").astype(np.int64))
        months = month - month % self.months - back * self.months
        return months.astype("datetime64[M]").astype("datetime64[s]").astype(np.int64)


def timeframe_of(duration: str) -> Timeframe:
    """The timeframe that a `duration` slot names, such as PT15M."""
    match = re.fullmatch(r"(PT?)([1-9][0-9]{0,7})([A-Z])", duration)
    if match and (unit := _UNITS.get(match[1] + match[3])):
        count, (name, label, seconds, months) = int(match[2]), unit
        if count * seconds <= 366 * DAY and count * months <= 12:
            name = _USUAL_NAMES.get(duration, f"{count}-{name}")
            return Timeframe(name, f"{count}{label}", count * seconds, count * months)
    raise RefusalError("A candle can be from one second to one year long, in one whole unit.")
