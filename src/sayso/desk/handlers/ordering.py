"""Working orders, stops and targets: listing, changing and cancelling them."""

from collections.abc import Sequence
from decimal import Decimal
from typing import NamedTuple

from msgspec.structs import replace

from sayso.desk.commands import Commands
from sayso.desk.listings import listing_of
from sayso.desk.orders import Order, check_numbers
from sayso.desk.plans import Mode, Plan
from sayso.desk.refusal import RefusalError
from sayso.desk.wording import amount, counted, listed
from sayso.desk.workspace import Workspace

_SIDES = {"buys": "buy", "sells": "sell"}
_KINDS = {"stop": "stop", "take profit": "target"}


class _Exit(NamedTuple):
    """The stop or target of an order that has yet to fill."""

    order: Order
    kind: str

    def __str__(self) -> str:
        return f"the {self.kind} of {self.order}"


def register(commands: Commands, desk: Workspace) -> None:
    broker = desk.broker

    def working(order_id: Decimal | None, instrument: str | None) -> list[Order]:
        """Oldest first."""
        orders = [
            order
            for order in broker.orders.values()
            if order_id in (None, order.id) and instrument in (None, order.symbol)
        ]
        if not orders:
            which = "orders" if order_id is None else f"order #{order_id:f}"
            where = f" in {instrument}" if instrument else ""
            raise RefusalError(f"You have no working {which}{where}.")
        return orders

    @commands.runs("show_orders")
    def show_orders() -> str:
        desk.spotlight.append("orders")
        if not broker.orders:
            return "You have no working orders."
        count = counted(len(broker.orders), "working order")
        return f"You have {count}: {listed(broker.orders.values())}."

    def withdraw(things: list[Order | _Exit]) -> str:
        desk.spotlight.append("orders")
        for thing in things:
            if isinstance(thing, _Exit):
                setattr(thing.order, thing.kind, None)
            else:
                del broker.orders[thing.id]
        return f"Cancelled {listed(things)}."

    @commands.plans("cancel_order")
    @commands.plans("cancel_exit", optional=True)
    def cancel(
        order_id: Decimal | None = None,
        instrument: str | None = None,
        order_size: Decimal | None = None,
        order_price: Decimal | None = None,
        pick: str | None = None,
        side: str | None = None,
        kind: str | None = None,
        age: str | None = None,
        excluded: Sequence[str] = (),
    ) -> Plan[Order | _Exit]:
        orders = working(order_id, instrument)
        kept = [
            order
            for order in orders
            if order.symbol not in excluded
            and order_size in (None, abs(order.quantity))
            and (not side or order.side == _SIDES[side])
        ]
        fits: list[Order | _Exit] = [
            order
            for order in kept
            if order_price in (None, order.price) and (not kind or order.kind == _KINDS[kind])
        ]
        if kind:
            exits = [(_Exit(order, _KINDS[kind]), getattr(order, _KINDS[kind])) for order in kept]
            fits += [each for each, level in exits if level and order_price in (None, level)]
        if not fits:
            raise RefusalError(f"No working order fits that. You have {listed(orders)}.")
        if age:
            fits = fits[-1:] if age == "newest" else fits[:1]
        # "Cancel my apple buy" has no slot for the side, so an instrument alone names no order.
        is_just_placed = age == "newest" and fits[0] is broker.orders.get(broker.last_id)
        is_named = bool(order_id or order_price or kind or is_just_placed)
        mode: Mode = "confirm"
        if is_named or (fits[1:] and not (side or excluded)):
            mode = "one" if pick else "any"
        return Plan("cancel", {str(each): each for each in fits}, withdraw, mode)

    @commands.plans("change_order", optional=True)
    def change_order(
        order_id: Decimal | None = None,
        instrument: str | None = None,
        price: Decimal | None = None,
        quantity: Decimal | None = None,
    ) -> Plan[Order]:
        def changed(order: Order) -> Order:
            size = quantity.copy_sign(order.quantity) if quantity else order.quantity
            return replace(order, price=price or order.price, quantity=size)

        def run(orders: list[Order]) -> str:
            desk.spotlight.append("orders")
            return broker.amend(orders[0])

        if not (price or quantity):
            raise RefusalError("Give the new price or quantity, as in “move order 1001 to 226”.")
        check_numbers(price, quantity)
        things = {}
        for order in working(order_id, instrument):
            new = changed(order)
            at = listing_of(new.symbol).show(new.price)
            things[f"{order} to {amount(abs(new.quantity))} at {at}"] = new
        if len(things) == 1:
            broker.vetted(*things.values())
        return Plan("change", things, run, "one")

    @commands.plans("set_exits", optional=True)
    def set_exits(
        instrument: str | None = None,
        stop_loss: Decimal | None = None,
        take_profit: Decimal | None = None,
    ) -> Plan[str | Order]:
        """On a position, or on an order that has yet to open one."""

        def levels(symbol: str) -> str:
            given = (("stop", stop_loss), ("target", take_profit))
            return listed(f"a {kind} at {listing_of(symbol).show(at)}" for kind, at in given if at)

        def run(things: list[str | Order]) -> str:
            desk.spotlight.append("orders")
            if isinstance(thing := things[0], Order):
                broker.amend(thing)
                return f"Order {thing} gets {levels(thing.symbol)} when it fills."
            return broker.protect(thing, stop_loss, take_profit)

        if not (stop_loss or take_profit):
            raise RefusalError("Give the price, as in “set a stop loss on tesla at 280”.")
        check_numbers(stop_loss, take_profit)
        things: dict[str, str | Order] = {
            f"{levels(symbol)} on {position} {symbol}": symbol
            for symbol, position in broker.positions.items()
            if instrument in (None, symbol)
        }
        things = things or {
            f"{levels(order.symbol)} on {order}": replace(
                order, stop=stop_loss or order.stop, target=take_profit or order.target
            )
            for order in broker.orders.values()
            if instrument in (None, order.symbol)
        }
        if not things:
            raise RefusalError(f"You have no position{f' in {instrument}' if instrument else 's'}.")
        return Plan("set", things, run, "one")
