"""The workspace as JSON for the page. Money is written out here, so no float ever holds it."""

from decimal import Decimal
from typing import Any

from sayso.desk.chart_view import drawing
from sayso.desk.listings import listing_of
from sayso.desk.orders import Fill, Order
from sayso.desk.wording import amount, clock, dollars, signed
from sayso.desk.workspace import Workspace

Row = dict[str, Any]


def picture(desk: Workspace) -> Row:
    broker, charts = desk.broker, desk.charts
    return {
        "clock": clock(desk.now),
        "account": {
            "equity": dollars(broker.equity),
            "unrealised": signed(broker.unrealised),
            "realised": signed(broker.realised),
            "power": dollars(broker.buying_power),
        },
        "quotes": [_quote(desk, symbol) for symbol in desk.watchlist],
        "tabs": list(charts.open),
        "active": charts.active,
        "charts": [drawing(desk, charts.open[symbol]) for symbol in charts.shown],
        "positions": [_position(desk, symbol) for symbol in broker.positions],
        "orders": [_order(desk, order) for order in reversed(broker.orders.values())],
        "fills": [_fill(fill) for fill in reversed(broker.fills)],
        "alerts": [
            {"text": str(alert), "fired": alert.fired and clock(alert.fired)}
            for alert in [*reversed(desk.alerts.waiting), *desk.alerts.fired]
        ],
        "news_filter": str(desk.news_filter),
        "news": [
            {
                "time": clock(time, "%H:%M" if desk.now - time < 43_200 else "%d %b"),
                "symbol": story.symbol,
                "topic": story.topic,
                "headline": story.headline,
            }
            for time, story in desk.stories()
        ],
        "log": [{**entry._asdict(), "time": clock(entry.time)} for entry in desk.log],
    }


def _price(symbol: str, price: Decimal | None) -> str:
    return "" if price is None else listing_of(symbol).show(price)


def _quote(desk: Workspace, symbol: str) -> Row:
    quote = desk.market.quote(symbol, desk.now)
    return {
        "symbol": symbol,
        "name": listing_of(symbol).name,
        "last": _price(symbol, quote.last),
        "change": f"{signed(quote.change)}%",
    }


def _position(desk: Workspace, symbol: str) -> Row:
    position = desk.broker.positions[symbol]
    last = desk.last(symbol)
    orders = [
        order
        for order in desk.broker.orders.values()
        if order.symbol == symbol and order.quantity * position.quantity < 0
    ]
    return {
        "symbol": symbol,
        "side": position.stance,
        "quantity": amount(abs(position.quantity)),
        "cost": _price(symbol, round(position.cost, listing_of(symbol).decimals)),
        "last": _price(symbol, last),
        **{
            kind: " / ".join(_price(symbol, order.price) for order in orders if order.kind == kind)
            for kind in ("stop", "target")
        },
        "profit": signed(desk.broker.profit(symbol)),
    }


def _trade(order: Order) -> Row:
    return {
        "id": f"#{order.id}",
        "symbol": order.symbol,
        "side": order.side,
        "kind": order.kind,
        "quantity": amount(abs(order.quantity)),
    }


def _order(desk: Workspace, order: Order) -> Row:
    last = desk.last(order.symbol)
    prices = {"price": order.price, "last": last, "stop": order.stop, "target": order.target}
    return _trade(order) | {name: _price(order.symbol, price) for name, price in prices.items()}


def _fill(fill: Fill) -> Row:
    return _trade(fill.order) | {
        "time": clock(fill.time),
        "price": _price(fill.order.symbol, fill.price),
        "profit": "" if fill.profit is None else signed(fill.profit),
    }
