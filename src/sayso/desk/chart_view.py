"""One chart as JSON for the page: candles, indicator lines, and the trader's own price levels."""

from decimal import Decimal
from typing import Any

from sayso.desk.charts import Chart
from sayso.desk.indicators import LONGEST_PERIOD
from sayso.desk.listings import listing_of
from sayso.desk.timeframes import DAY, Timeframe
from sayso.desk.wording import amount, clock
from sayso.desk.workspace import Workspace

_CANDLES = 120
_CANDLES_A_TICK = 12
_MONTH = 2_629_746  # on average, in seconds


def drawing(desk: Workspace, chart: Chart) -> dict[str, Any]:
    listing, timeframe = listing_of(chart.symbol), chart.timeframe
    history = _CANDLES + 2 * LONGEST_PERIOD  # ADX needs two periods before its first value
    candles = desk.market.candles(chart.symbol, timeframe, desk.now, history)
    count = _CANDLES // 2 if desk.charts.shown[1:] else _CANDLES
    first = max(len(candles.start) - count, 0)
    columns = {name: column[first:].tolist() for name, column in candles._asdict().items()}
    starts = columns.pop("start")
    form = "%d %b %H:%M:%S" if timeframe.is_intraday else "%d %b %Y"
    return {
        "symbol": chart.symbol,
        "name": listing.name,
        "decimals": listing.decimals,
        "timeframe": timeframe.label,
        "times": [clock(start, form) for start in starts],
        "ticks": _ticks(starts, timeframe),
        **columns,
        "levels": _levels(desk, chart.symbol),
        "studies": [
            {
                "label": str(study),
                "own_pane": study.indicator.own_pane,
                "guides": study.indicator.guides,
                "lines": [
                    {"style": line.style, "values": line.values[first:].round(8).tolist()}
                    for line in study.lines(candles)
                ],
            }
            for study in chart.studies
        ],
    }


def _ticks(starts: list[int], timeframe: Timeframe) -> list[tuple[int, str]]:
    """Labels for the time axis, at round times, each with its candle's index."""
    length = timeframe.seconds or timeframe.months * _MONTH

    def label(start: int) -> str:
        if length > 2 * DAY:
            return clock(start, "%b %Y")
        if length > 3600 or start % DAY == 0:
            return clock(start, "%d %b")
        return clock(start, "%H:%M" if length >= 60 else "%H:%M:%S")

    return [
        (index, label(start))
        for index, start in enumerate(starts)
        if (start + length // 2) // length % _CANDLES_A_TICK == 0
    ]


def _levels(desk: Workspace, symbol: str) -> list[dict[str, Any]]:
    levels: list[tuple[str, Decimal, str]] = [
        (order.kind, order.price, f"{order.side} {amount(abs(order.quantity))} {order.kind}")
        for order in desk.broker.orders.values()
        if order.symbol == symbol
    ]
    levels += [("alert", a.price, "alert") for a in desk.alerts.waiting if a.symbol == symbol]
    if position := desk.broker.positions.get(symbol):
        levels.append(("position", position.cost, str(position)))
    return [{"kind": kind, "price": float(price), "label": label} for kind, price, label in levels]
