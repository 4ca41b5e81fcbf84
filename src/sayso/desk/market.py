"""Simulated prices.

Each instrument has one tape of ticks: a seeded random walk, with a tick a second from the
opening on and ever sparser ticks into the past. Quotes, fills and the candles of every
timeframe are all read from that tape, so they always agree.
"""

import math
from decimal import Decimal
from typing import Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

from sayso.desk.listings import LISTINGS, Listing, listing_of
from sayso.desk.timeframes import DAY, Timeframe

Direction = Literal["above", "below"]
Series = NDArray[np.float64]

_YEAR = 365 * DAY
_STRETCH = 3600  # live ticks are drawn an hour at a time
_DAILY_TURNOVER = 4e9  # in dollars
# How long before the opening each past tick was. Even the 1,200th candle back holds three.
_AGES = np.unique(np.geomspace(1, 20 * _YEAR, 80_000).astype(np.int64))[::-1]


class Candles(NamedTuple):
    start: NDArray[np.int64]
    open: Series
    high: Series
    low: Series
    close: Series
    volume: Series


class Quote(NamedTuple):
    """The last price, and the 24 hours up to it."""

    last: Decimal
    change: Decimal  # in percent
    low: Decimal
    high: Decimal


class _Tape:
    """One instrument's ticks. Prices are whole numbers of its smallest step."""

    def __init__(self, listing: Listing, seed: int) -> None:
        self._listing = listing
        self._seed = [seed, *listing.symbol.encode()]
        self._stretches = 0
        rng = np.random.default_rng([0, *self._seed])
        walk, self.volumes = self._walk(rng, -np.diff(_AGES, append=0))
        self._level = math.log(listing.price) + rng.normal(0, listing.volatility / 200)
        walk -= walk[-1]
        if listing.kind in ("currency", "commodity"):  # these keep to a range over the years
            walk /= np.sqrt(1 + _AGES / _YEAR)
        else:
            walk -= listing.volatility / 2 * _AGES / _YEAR
        self.prices = self._steps(self._level + walk)

    def grow_to(self, length: int) -> None:
        prices, volumes = [self.prices], [self.volumes]
        while len(_AGES) + self._stretches * _STRETCH < length:
            self._stretches += 1
            rng = np.random.default_rng([self._stretches, *self._seed])
            walk, traded = self._walk(rng, np.ones(_STRETCH, np.int64))
            prices.append(self._steps(self._level + walk))
            volumes.append(traded)
            self._level += walk[-1]
        if len(prices) > 1:
            self.prices, self.volumes = np.concatenate(prices), np.concatenate(volumes)

    def _walk(
        self, rng: np.random.Generator, gaps: NDArray[np.int64]
    ) -> tuple[Series, NDArray[np.float32]]:
        """Log returns so far, and volumes, for ticks `gaps` seconds apart."""
        listing, count = self._listing, len(gaps)
        knots = np.arange(0, count + 90, 90)  # busy and quiet spells, in price and volume alike
        activity = np.exp(np.interp(np.arange(count), knots, rng.normal(-0.1, 0.55, len(knots))))
        moves = rng.normal(0, listing.volatility * np.sqrt(gaps / _YEAR * activity))
        volumes = _DAILY_TURNOVER / listing.price * gaps / DAY * activity
        return np.cumsum(moves), (volumes * rng.exponential(size=count)).astype(np.float32)

    def _steps(self, levels: Series) -> NDArray[np.int64]:
        steps: Series = np.rint(np.exp(levels) * 10**self._listing.decimals)
        return np.asarray(steps.clip(min=1), np.int64)


class Market:
    """Times are whole seconds since 1970. The same seed gives the same path from `opening` on."""

    def __init__(self, seed: int, opening: int) -> None:
        self._seed = seed
        self._opening = opening
        self._past = opening - _AGES
        self._tapes: dict[str, _Tape] = {}

    def price(self, symbol: str, time: int) -> Decimal:
        return _decimal(symbol, self._tape(symbol, time).prices[self._index(time)])

    def quote(self, symbol: str, time: int) -> Quote:
        day = self._tape(symbol, time).prices[self._index(time - DAY) : self._index(time) + 1]
        first, last, low, high = (
            _decimal(symbol, steps) for steps in (day[0], day[-1], day.min(), day.max())
        )
        return Quote(last, (last / first - 1) * 100, low, high)

    def in_dollars(self, amount: Decimal, symbol: str, time: int) -> Decimal:
        """An amount in the currency of `symbol`, at that moment's exchange rate."""
        currency = listing_of(symbol).currency
        if currency == "USD":
            return amount
        if f"{currency}USD" in LISTINGS:
            return amount * self.price(f"{currency}USD", time)
        return amount / self.price(f"USD{currency}", time)

    def first_touch(
        self, symbol: str, direction: Direction, level: Decimal, since: int, until: int
    ) -> int | None:
        """The first live second from `since` to `until` with a price at or beyond `level`."""
        prices = self._tape(symbol, until).prices[self._index(since) : self._index(until) + 1]
        steps = level.scaleb(listing_of(symbol).decimals)
        beyond = prices >= math.ceil(steps) if direction == "above" else prices <= math.floor(steps)
        return since + int(beyond.argmax()) if beyond.any() else None

    def candles(self, symbol: str, timeframe: Timeframe, time: int, count: int) -> Candles:
        """Up to `count` candles, the last still forming. Each opens at the close before it."""
        tape = self._tape(symbol, time)
        starts = timeframe.starts(time, count)
        starts = starts[starts > self._past[0]]
        firsts = np.array([self._index(start - 1) + 1 for start in starts.tolist()])
        stop = self._index(time) + 1
        prices = tape.prices[:stop]
        opens = prices[firsts - 1]
        scale = 10 ** listing_of(symbol).decimals
        return Candles(
            starts,
            opens / scale,
            np.maximum(opens, np.maximum.reduceat(prices, firsts)) / scale,
            np.minimum(opens, np.minimum.reduceat(prices, firsts)) / scale,
            prices[np.append(firsts[1:], stop) - 1] / scale,
            np.add.reduceat(tape.volumes[:stop], firsts, dtype=np.float64),
        )

    def _index(self, time: int) -> int:
        """The place on every tape of the last tick at or before `time`."""
        if time >= self._opening:
            return len(self._past) + time - self._opening
        return int(self._past.searchsorted(time, "right")) - 1

    def _tape(self, symbol: str, until: int) -> _Tape:
        if symbol not in self._tapes:
            self._tapes[symbol] = _Tape(listing_of(symbol), self._seed)
        self._tapes[symbol].grow_to(self._index(until) + 1)
        return self._tapes[symbol]


def _decimal(symbol: str, steps: np.int64) -> Decimal:
    return Decimal(int(steps)).scaleb(-listing_of(symbol).decimals)
