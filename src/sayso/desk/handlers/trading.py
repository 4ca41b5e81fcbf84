"""Buying and selling, and the positions that come of it."""

from decimal import Decimal
from typing import Any, Literal

from sayso import Command
from sayso.desk.commands import Commands
from sayso.desk.listings import listing_of
from sayso.desk.market import Direction
from sayso.desk.orders import Order, check_numbers
from sayso.desk.plans import Plan, single
from sayso.desk.refusal import RefusalError
from sayso.desk.wording import amount, listed, outcome
from sayso.desk.workspace import Workspace

_PARTS = {"half": 2, "third": 3, "quarter": 4}


def register(commands: Commands, desk: Workspace) -> None:
    broker = desk.broker

    def placing(command: Command, order: Order, note: str = "") -> Plan[Any]:
        symbol = order.symbol

        def run() -> str:
            held = broker.positions.get(symbol)
            answer = broker.submit(command.id, order)
            desk.spotlight.append("orders" if broker.positions.get(symbol) == held else "positions")
            return answer

        show = listing_of(symbol).show
        when = "now, at the market"
        if broker.waits(order):
            how = "rises" if order.trigger == "above" else "falls"
            when = f"later, if it {how} to {show(order.price)} (a {order.kind} order)"
        label = f"{amount(abs(order.quantity))} {symbol} {when}"
        return single(order.side, label, run, f"{note}{symbol} is at {show(desk.last(symbol))}.")

    @commands.plans("buy")
    @commands.plans("sell")
    def place(
        command: Command,
        quantity: Decimal | None = None,
        instrument: str | None = None,
        price: Decimal | None = None,
        stop_loss: Decimal | None = None,
        take_profit: Decimal | None = None,
    ) -> Plan[Any]:
        if quantity is None or instrument is None:  # a domain that requires them asks instead
            raise RefusalError(f"Say how many and of what, as in “{command.intent} 10 apple”.")
        check_numbers(quantity, price, stop_loss, take_profit)
        size = quantity if command.intent == "buy" else -quantity
        return placing(command, broker.draft(instrument, size, price, stop_loss, take_profit))

    @commands.plans("buy_stop", optional=True)
    @commands.plans("sell_stop", optional=True)
    def place_for_later(
        command: Command,
        quantity: Decimal,
        instrument: str,
        price: Decimal,
        direction: Direction | None = None,
    ) -> Plan[Any]:
        """A stop order, or a limit order if the price is better than the market's."""
        check_numbers(quantity, price)
        last, is_buy = desk.last(instrument), command.intent == "buy_stop"
        way = "above" if price > last else "below"
        if price == last or direction not in (None, way):
            raise RefusalError(
                f"No order placed: {instrument} is at {listing_of(instrument).show(last)}, "
                "so it would fill at once."
            )
        kind: Literal["stop", "limit"] = "stop" if is_buy == (way == "above") else "limit"
        size = quantity if is_buy else -quantity
        plan = placing(command, broker.vetted(Order(0, instrument, size, kind, price)))
        plan.mode = "confirm"  # which of the two it is depends on the market
        return plan

    def reducing(
        command: Command, symbol: str, quantity: Decimal, price: Decimal | None = None
    ) -> Plan[Any]:
        check_numbers(quantity, price)
        held = broker.position_in(symbol)
        if quantity > abs(held.quantity):
            raise RefusalError(f"No order placed: you are only {held} {symbol}.")
        order = broker.draft(symbol, quantity.copy_sign(-held.quantity), price)
        return placing(command, order, f"You are {held}, and ")

    @commands.plans("cover", optional=True)
    def cover(
        command: Command, quantity: Decimal, instrument: str, price: Decimal | None = None
    ) -> Plan[Any]:
        if (held := broker.position_in(instrument)).quantity > 0:
            raise RefusalError(f"There is no short to cover: you are {held} {instrument}.")
        return reducing(command, instrument, quantity, price)

    @commands.plans("reduce_position", optional=True)
    def reduce_position(
        command: Command,
        instrument: str,
        quantity: Decimal | None = None,
        fraction: str | None = None,
        percent: Decimal | None = None,
    ) -> Plan[Any]:
        check_numbers(quantity, percent)
        held = abs(broker.position_in(instrument).quantity)
        parts = [quantity, fraction and held / _PARTS[fraction], percent and held * percent / 100]
        given = [part for part in parts if isinstance(part, Decimal)]
        if len(given) != 1:
            raise RefusalError(f"Say how much, as in “close half of my {instrument} position”.")
        return reducing(command, instrument, round(given[0], 8))

    @commands.plans("close_position")
    def close(command: Command, instrument: str | None = None) -> Plan[str]:
        """Always a question: "my long", "my short" and "all" are no slots, so may not fit."""

        def run(symbols: list[str]) -> str:
            desk.spotlight.append("positions")
            return broker.close(command.id, symbols)

        held = {instrument: broker.position_in(instrument)} if instrument else broker.positions
        if not held:
            raise RefusalError("You have no positions.")
        things = {f"{position} {symbol} at the market": symbol for symbol, position in held.items()}
        return Plan("close", things, run, "any" if len(held) > 1 else "confirm")

    @commands.runs("show_positions")
    def show_positions() -> str:
        desk.spotlight.append("positions")
        if not broker.positions:
            return "You have no positions."
        held = listed(f"{position} {symbol}" for symbol, position in broker.positions.items())
        return f"You are {held}, with {outcome(broker.unrealised)} so far."
