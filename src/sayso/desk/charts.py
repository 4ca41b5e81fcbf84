"""The open charts, which of them are on screen, and which one commands apply to."""

from collections.abc import Sequence

from msgspec import Struct

from sayso.desk.indicators import Study
from sayso.desk.listings import listing_of
from sayso.desk.refusal import RefusalError
from sayso.desk.timeframes import Timeframe, timeframe_of

MOST_SHOWN = 4
MOST_STUDIES = 24


class Chart(Struct):
    symbol: str
    timeframe: Timeframe = timeframe_of("PT5M")
    studies: list[Study] = []


class Charts:
    def __init__(self) -> None:
        self.open: dict[str, Chart] = {}
        self.shown: list[str] = []  # side by side
        self.active: str | None = None  # one of those shown

    def choose(self, symbol: str, timeframe: Timeframe | None = None) -> Chart:
        """Open a chart or bring it forward. If it is on screen already, its neighbours stay."""
        chart = self.open.setdefault(symbol, Chart(listing_of(symbol).symbol))
        chart.timeframe = timeframe or chart.timeframe
        if symbol not in self.shown:
            self.shown = [symbol]
        self.active = symbol
        return chart

    def show(self, symbols: Sequence[str], timeframe: Timeframe | None = None) -> list[Chart]:
        """Put these charts on screen in place of the others. The first becomes the active one."""
        symbols = [listing_of(symbol).symbol for symbol in dict.fromkeys(symbols)]
        charts = [self.choose(symbol, timeframe) for symbol in symbols]
        self.shown, self.active = symbols[:MOST_SHOWN], symbols[0]
        return charts

    def find(self, symbol: str | None) -> Chart:
        """The open chart of `symbol`, or else the active one."""
        symbol = symbol or self.active
        if symbol is None:
            raise RefusalError("No chart is open. Name an instrument to open one.")
        if symbol not in self.open:
            raise RefusalError(f"No {symbol} chart is open.")
        return self.open[symbol]

    def close(self, chart: Chart) -> None:
        del self.open[chart.symbol]
        self.shown = [each for each in self.shown if each != chart.symbol] or list(self.open)[-1:]
        if self.active == chart.symbol:
            self.active = next(iter(self.shown), None)
