"""Everything that commands read and change."""

from collections import deque
from decimal import Decimal
from functools import partial
from typing import NamedTuple

from sayso.desk.alerts import Alerts
from sayso.desk.broker import Broker
from sayso.desk.charts import Charts
from sayso.desk.market import Market
from sayso.desk.news import NewsFilter, Story, Wire

_FIRST_QUOTES = "SPY NDX AAPL MSFT NVDA TSLA AMZN EURUSD USDJPY XAUUSD WTI BTCUSD"
_STORIES_SHOWN = 30


class Entry(NamedTuple):
    """A line of the conversation."""

    number: int
    time: int
    kind: str  # typed, fill, alert, or the status of a reply
    text: str


class Workspace:
    def __init__(self, seed: int, now: int) -> None:
        self.now = now
        self.log: deque[Entry] = deque(maxlen=80)
        self.market = Market(seed, now)
        self.broker = Broker(self.market, now, partial(self.record, "fill"))
        self.alerts = Alerts(self.market, now, partial(self.record, "alert"))
        self.watchlist = _FIRST_QUOTES.split()
        self.charts = Charts()
        self.charts.show(self.watchlist[:1])
        self.news_filter = NewsFilter()
        self.spotlight: list[str] = []  # the parts of the page that the last message concerned
        self._wire = Wire(seed, now)

    def advance(self, now: int) -> None:
        """Catch up with the clock. If that was set back, the market waits for it."""
        if now > self.now:
            self.now = now
            self.broker.advance(now)
            self.alerts.advance(now)

    def last(self, symbol: str) -> Decimal:
        return self.market.price(symbol, self.now)

    def record(self, kind: str, time: int, text: str) -> None:
        self.log.append(Entry(self.log[-1].number + 1 if self.log else 1, time, kind, text))

    def stories(self) -> list[tuple[int, Story]]:
        return self._wire.latest(self.now, self.news_filter, _STORIES_SHOWN)
