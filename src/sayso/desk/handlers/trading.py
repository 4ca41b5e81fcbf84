"""Orders and positions."""

from decimal import Decimal

from sayso import Command, Interpreter, Parse
from sayso.desk.handlers.scope import orders_meant, positions_meant
from sayso.desk.listings import listing_of
from sayso.desk.orders import check_numbers
from sayso.desk.refusal import RefusalError
from sayso.desk.wording import counted, listed, outcome
from sayso.desk.workspace import Workspace


def register(interpreter: Interpreter, desk: Workspace) -> None:
    broker = desk.broker

    @interpreter.on("buy")
    @interpreter.on("sell")
    def place(
        command: Command,
        quantity: Decimal | None = None,
        instrument: str | None = None,
        price: Decimal | None = None,
        stop_loss: Decimal | None = None,
        take_profit: Decimal | None = None,
    ) -> str:
        if quantity is None or instrument is None:  # a domain that requires them asks instead
            raise RefusalError(f"Say how many and of what, as in “{command.intent} 10 apple”.")
        check_numbers(quantity, price, stop_loss, take_profit)
        held = broker.positions.get(instrument)
        size = quantity if command.intent == "buy" else -quantity
        answer = broker.place(command.id, instrument, size, price, stop_loss, take_profit)
        desk.spotlight.append("orders" if broker.positions.get(instrument) == held else "positions")
        return answer

    @interpreter.on("cancel_order")
    def cancel(
        command: Command, order_id: Decimal | None = None, instrument: str | None = None
    ) -> str:
        desk.spotlight.append("orders")
        orders = orders_meant(broker, command.text, order_id, instrument)
        for order in orders:
            del broker.orders[order.id]
        return f"Cancelled {listed(orders)}."

    @interpreter.on("close_position")
    def close(command: Command, instrument: str | None = None) -> str:
        desk.spotlight.append("positions")
        return broker.close(command.id, positions_meant(broker, command.text, instrument))

    @interpreter.on("show_positions")
    def show_positions() -> str:
        desk.spotlight.append("positions")
        if not broker.positions:
            return "You have no positions."
        held = listed(f"{position} {symbol}" for symbol, position in broker.positions.items())
        return f"You are {held}, with {outcome(broker.unrealised)} so far."

    @interpreter.on("show_orders")
    def show_orders() -> str:
        desk.spotlight.append("orders")
        if not broker.orders:
            return "You have no working orders."
        count = counted(len(broker.orders), "working order")
        return f"You have {count}: {listed(broker.orders.values())}."


def stakes(desk: Workspace, command: Command | Parse) -> str:
    """What a risky command touches as things stand, which its own words may not show."""
    values, broker = command.values, desk.broker
    if None in values.values():
        return ""
    try:
        if command.intent == "cancel_order":
            return f"This cancels {listed(orders_meant(broker, command.text, **values))}."
        if command.intent == "close_position":
            symbols = positions_meant(broker, command.text, **values)
            return f"This closes {listed(f'{broker.positions[s]} {s}' for s in symbols)}."
        if command.intent in ("buy", "sell") and (symbol := values.get("instrument")):
            last = listing_of(symbol).show(desk.market.price(symbol, desk.now))
            return f"{'Limit' if 'price' in values else 'Market'} order; {symbol} is at {last}."
    except RefusalError as refusal:
        return str(refusal)
    return ""
