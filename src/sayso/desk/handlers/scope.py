"""Which orders, positions or charts a command covers.

"Cancel all orders", "cancel my buy orders" and "cancel that order" all parse to one intent with
no slot. Only the wording tells them apart, and no command may cover more than it says.
"""

import re
from decimal import Decimal

from sayso.desk.broker import Broker
from sayso.desk.listings import listing_of
from sayso.desk.orders import Order
from sayso.desk.refusal import RefusalError
from sayso.desk.wording import listed

_EVERY = {"all", "every", "everything", "each", "both"}
_THINGS = {"order", "position", "trade", "holding", "chart", "graph"}
_THINGS |= {"bid", "offer", "limit", "stop", "target", "long", "short"}
_POINTERS = {"last", "latest", "first", "one", "that", "this", "it", "pos"}

# A word, in the singular -> the trait that it picks out.
_SIDES = {"buy": "buy", "bid": "buy", "sell": "sell", "offer": "sell"}
_KINDS = {"limit": "limit", "stop": "stop", "sl": "stop", "target": "target", "tp": "target"}
_STANCES = {"long": "long", "short": "short", "cover": "short"}
_RESULTS = {"winner": "winning", "winning": "winning", "profitable": "winning"}
_RESULTS |= {"loser": "losing", "losing": "losing"}


class Wording:
    def __init__(self, text: str, instrument: str | None = None) -> None:
        """The instrument's own name says nothing, though it be Best Buy, Target or ALL."""
        name = f"{instrument} {listing_of(instrument).name}" if instrument else ""
        self._words = set(re.findall(r"\w+", text.lower())) - set(name.lower().split())
        self._singulars = {word.removesuffix("s") for word in self._words}

    @property
    def says_every(self) -> bool:
        return bool(self._words & (_EVERY | {f"{thing}s" for thing in _THINGS}))

    @property
    def says_one(self) -> bool:
        return bool(self._words & (_THINGS | _POINTERS)) and not self.says_every

    def allows(self, trait: str, traits: dict[str, str]) -> bool:
        """Whether the text names this one of `traits`, or none of them."""
        named = {traits[word] for word in self._singulars & traits.keys()}
        return not named or trait in named


def orders_meant(
    broker: Broker, text: str, order_id: Decimal | None = None, instrument: str | None = None
) -> list[Order]:
    wording, where = Wording(text, instrument), f" in {instrument}" if instrument else ""
    orders = [order for order in broker.orders.values() if instrument in (None, order.symbol)]
    if order_id is not None:
        if not (orders := [order for order in orders if order.id == order_id]):
            raise RefusalError(f"You have no working order #{order_id:f}{where}.")
        return orders
    meant = [o for o in orders if wording.allows(o.side, _SIDES) and wording.allows(o.kind, _KINDS)]
    if not meant:
        raise RefusalError(f"You have no {'such ' if orders else ''}working orders{where}.")
    if meant[1:] and wording.says_one:
        raise RefusalError(
            f"That could be {listed([f'#{order.id}' for order in meant], 'or')}, so nothing is "
            f"cancelled. Say “cancel order {meant[-1].id}” or “cancel all orders{where}”."
        )
    return meant


def positions_meant(broker: Broker, text: str, instrument: str | None = None) -> list[str]:
    wording, where = Wording(text, instrument), f" in {instrument}" if instrument else ""
    held = [symbol for symbol in broker.positions if instrument in (None, symbol)]
    meant = [
        symbol
        for symbol in held
        if wording.allows(broker.positions[symbol].stance, _STANCES)
        and wording.allows("winning" if broker.profit(symbol) > 0 else "losing", _RESULTS)
    ]
    if not meant:
        raise RefusalError(f"You have no {'such ' if held else ''}position{where or 's'}.")
    if meant[1:] and wording.says_one:
        raise RefusalError(
            f"That could be {listed(meant, 'or')}, so nothing is closed. "
            f"Say “close my {meant[-1]} position” or “close all positions”."
        )
    return meant
