"""The 16 indicators: what TA-Lib computes for each, and how it is drawn."""

from collections.abc import Callable
from decimal import Decimal
from typing import Literal, NamedTuple

import numpy as np
import talib

from sayso.desk.market import Candles, Series
from sayso.desk.refusal import RefusalError
from sayso.desk.timeframes import DAY

LONGEST_PERIOD = 500
CLOUD_LEAD = 26  # candles by which Ichimoku's cloud runs ahead, and its lagging line behind


class Line(NamedTuple):
    """A value for each candle, NaN where there is none. A band fills to the line before it."""

    values: Series
    style: Literal["line", "faint", "band", "dots", "bars", "volume"] = "line"


class Indicator(NamedTuple):
    name: str
    lines: Callable[[Candles, int], list[Line]]
    period: int = 0  # the usual one; 0 if it takes none
    own_pane: bool = False
    guides: tuple[int, ...] = ()  # levels ruled across its pane


def _bollinger(candles: Candles, period: int) -> list[Line]:
    upper, middle, lower = talib.BBANDS(candles.close, period, 2, 2)
    return [Line(middle), Line(upper, "faint"), Line(lower, "band")]


def _macd(candles: Candles, _: int) -> list[Line]:
    macd, signal, histogram = talib.MACD(candles.close, 12, 26, 9)
    return [Line(macd), Line(signal), Line(histogram, "bars")]


def _stochastic(candles: Candles, period: int) -> list[Line]:
    return [Line(each) for each in talib.STOCH(candles.high, candles.low, candles.close, period)]


def _ichimoku(candles: Candles, _: int) -> list[Line]:
    conversion, base, *spans = talib.ICHIMOKU(candles.high, candles.low)
    gap = np.full(CLOUD_LEAD, np.nan)
    first, second = (np.append(gap, span) for span in spans)
    lagging = np.append(candles.close, gap)[CLOUD_LEAD:]
    lines = [Line(conversion), Line(base), Line(lagging, "faint")]
    return [*lines, Line(first, "faint"), Line(second, "band")]


def _vwap(candles: Candles, _: int) -> list[Line]:
    """Starts afresh each day; on daily and longer candles, each year."""
    unit = "D" if np.diff(candles.start).min() < DAY else "Y"
    sessions = candles.start.astype("datetime64[s]").astype(f"datetime64[{unit}]")
    cuts = np.flatnonzero(sessions[1:] != sessions[:-1]) + 1
    columns = (candles.high, candles.low, candles.close, candles.volume)
    by_session = zip(*(np.split(column, cuts) for column in columns), strict=True)
    return [Line(np.concatenate([talib.VWAP(*session) for session in by_session]))]


def _of_closes(function: Callable[..., Series]) -> Callable[[Candles, int], list[Line]]:
    return lambda candles, period: [Line(function(candles.close, period))]


def _of_ranges(function: Callable[..., Series]) -> Callable[[Candles, int], list[Line]]:
    return lambda c, period: [Line(function(c.high, c.low, c.close, period))]


INDICATORS = {
    "SMA": Indicator("SMA", _of_closes(talib.SMA), 20),
    "EMA": Indicator("EMA", _of_closes(talib.EMA), 20),
    "WMA": Indicator("WMA", _of_closes(talib.WMA), 20),
    "BOLLINGER": Indicator("Bollinger", _bollinger, 20),
    "VWAP": Indicator("VWAP", _vwap),
    "ICHIMOKU": Indicator("Ichimoku", _ichimoku),
    "PSAR": Indicator("Parabolic SAR", lambda c, _: [Line(talib.SAR(c.high, c.low), "dots")]),
    "VOLUME": Indicator("Volume", lambda c, _: [Line(c.volume, "volume")]),
    "RSI": Indicator("RSI", _of_closes(talib.RSI), 14, True, (30, 70)),
    "MACD": Indicator("MACD", _macd, 0, True),
    "STOCHASTIC": Indicator("Stochastic", _stochastic, 14, True, (20, 80)),
    "ATR": Indicator("ATR", _of_ranges(talib.ATR), 14, True),
    "ADX": Indicator("ADX", _of_ranges(talib.ADX), 14, True, (25,)),
    "CCI": Indicator("CCI", _of_ranges(talib.CCI), 20, True, (-100, 100)),
    "OBV": Indicator("OBV", lambda c, _: [Line(talib.OBV(c.close, c.volume))], 0, True),
    "WILLIAMS_R": Indicator("Williams %R", _of_ranges(talib.WILLR), 14, True, (-80, -20)),
}


class Study(NamedTuple):
    """An indicator on a chart, with its period."""

    indicator: Indicator
    period: int

    def __str__(self) -> str:
        return f"{self.indicator.name} {self.period or ''}".strip()

    def lines(self, candles: Candles) -> list[Line]:
        return self.indicator.lines(candles, self.period)


def indicator_of(name: str) -> Indicator:
    if name not in INDICATORS:
        raise RefusalError(f"This desk cannot draw {name}.")
    return INDICATORS[name]


def study_of(name: str, period: Decimal | None = None) -> Study:
    """An indicator that takes no period ignores `period`."""
    indicator = indicator_of(name)
    if period is None or not indicator.period:
        return Study(indicator, indicator.period)
    if not 2 <= period <= LONGEST_PERIOD or period % 1:
        raise RefusalError(f"A period must be a whole number from 2 to {LONGEST_PERIOD}.")
    return Study(indicator, int(period))
