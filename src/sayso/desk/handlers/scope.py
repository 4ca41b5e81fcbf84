"""Which orders, positions or charts a command covers.

"Cancel all orders" and "cancel that order" both parse to an intent with no slot. Only the
wording tells them apart, and the second must never cancel several.
"""

import re

from sayso.desk.broker import Broker
from sayso.desk.orders import Order
from sayso.desk.refusal import RefusalError
from sayso.desk.wording import listed

_EVERY = r"\b(all|every|everything|each|both|orders|positions|trades|holdings|charts|graphs)\b"
_ONE = r"\b(order|position|pos|trade|holding|long|short|bid|offer|stop|target|one|last|that|this|it)\b"


def says_every(text: str) -> bool:
    return bool(re.search(_EVERY, text, re.IGNORECASE))


def _says_one(text: str) -> bool:
    return bool(re.search(_ONE, text, re.IGNORECASE)) and not says_every(text)


def orders_meant(
    broker: Broker, text: str, order_id: int | None = None, instrument: str | None = None
) -> list[Order]:
    orders = [
        order
        for order in broker.orders.values()
        if order_id in (None, order.id) and instrument in (None, order.symbol)
    ]
    if not orders:
        which = f"order #{order_id}" if order_id else "orders"
        raise RefusalError(f"You have no working {which}{f' in {instrument}' if instrument else ''}.")
    if orders[1:] and _says_one(text):
        every = " ".join(filter(None, ("cancel all", instrument, "orders")))
        raise RefusalError(
            f"That could be {listed([f'#{order.id}' for order in orders], 'or')}, so nothing is "
            f"cancelled. Say “cancel order {orders[-1].id}” or “{every}”."
        )
    return orders


def positions_meant(broker: Broker, text: str, instrument: str | None = None) -> list[str]:
    symbols = [symbol for symbol in broker.positions if instrument in (None, symbol)]
    if not symbols:
        raise RefusalError(f"You have no position{f' in {instrument}' if instrument else 's'}.")
    if symbols[1:] and _says_one(text):
        raise RefusalError(
            f"That could be {listed(symbols, 'or')}, so nothing is closed. "
            f"Say “close my {symbols[-1]} position” or “close all positions”."
        )
    return symbols
