"""A paper account: takes orders, fills them against the simulated market, and keeps the books."""

from collections import deque
from collections.abc import Callable, Iterable
from decimal import Decimal
from itertools import count

from msgspec.structs import replace

from sayso.desk.listings import listing_of
from sayso.desk.market import Market
from sayso.desk.orders import Fill, Order, Position
from sayso.desk.refusal import RefusalError
from sayso.desk.wording import dollars, listed, outcome

OPENING_BALANCE = Decimal(1_000_000)
LEVERAGE = 10
MOST_ORDERS = 200


class Broker:
    """One netted position an instrument. Time moves only through `advance`."""

    def __init__(self, market: Market, now: int, notify: Callable[[int, str], None]) -> None:
        """`notify` gets the time and a description of each working order that fills."""
        self._market = market
        self._notify = notify
        self._ids = count(1001)
        self._answers: dict[str, str] = {}  # by command ID
        self.now = now
        self.orders: dict[int, Order] = {}  # those still working
        self.positions: dict[str, Position] = {}
        self.fills: deque[Fill] = deque(maxlen=100)
        self.realised = Decimal(0)

    def profit(self, symbol: str) -> Decimal:
        quantity, cost = self.positions[symbol]
        return self._dollars(quantity * (self._last(symbol) - cost), symbol)

    @property
    def unrealised(self) -> Decimal:
        return sum(map(self.profit, self.positions), Decimal(0))

    @property
    def equity(self) -> Decimal:
        return OPENING_BALANCE + self.realised + self.unrealised

    @property
    def buying_power(self) -> Decimal:
        used = [(s, held.quantity * self._last(s)) for s, held in self.positions.items()]
        used += [(o.symbol, o.quantity * o.price) for o in self.orders.values() if not o.protects]
        return self.equity * LEVERAGE - sum(self._dollars(abs(worth), s) for s, worth in used)

    def place(
        self,
        command_id: str,
        symbol: str,
        quantity: Decimal,
        limit: Decimal | None = None,
        stop: Decimal | None = None,
        target: Decimal | None = None,
    ) -> str:
        """Buy, or sell a negative quantity, and say what happened. A repeat only says it again."""
        if command_id in self._answers:
            return self._answers[command_id]
        last = self._last(symbol)
        waits = limit is not None and (last - limit) * quantity > 0
        entry = limit if limit and waits else last
        order = Order(0, symbol, quantity, "limit" if limit else "market", limit or last)
        order.stop, order.target = stop, target
        self._check_exits(order, entry, waits)
        self._check_room(order, entry, waits)
        order.id = next(self._ids)
        if waits:
            self.orders[order.id] = order
            answer = f"Order {order} is working; {symbol} is at {listing_of(symbol).show(last)}."
            if stop or target:
                answer += " Its exits are placed when it fills."
        else:
            answer = self._fill(order, last)
        self._answers[command_id] = answer
        return answer

    def close(self, command_id: str, symbols: Iterable[str]) -> str:
        """Flatten these positions at the market. A repeat only gives the answer again."""
        if command_id not in self._answers:
            orders = [
                Order(next(self._ids), s, -self.positions[s].quantity, "market", self._last(s))
                for s in symbols
            ]
            self._answers[command_id] = " ".join(self._fill(o, o.price) for o in orders)
        return self._answers[command_id]

    def advance(self, now: int) -> None:
        """Fill what the ticks up to `now` reach, in order, however long ago the last call was."""
        while touched := self._touched(now):
            self.now, order_id = min(touched)
            order = self.orders.pop(order_id)
            price = self._last(order.symbol) if order.kind == "stop" else order.price
            report = self._fill(order, price)
            self._notify(self.now, f"{order.kind.capitalize()} #{order.id} filled. {report}")
        self.now = now

    def _touched(self, until: int) -> list[tuple[int, int]]:
        """The time at which each order is first reached, and its ID."""
        times = {
            order.id: self._market.first_touch(
                order.symbol, order.trigger, order.price, self.now, until
            )
            for order in self.orders.values()
        }
        return [(time, order_id) for order_id, time in times.items() if time is not None]

    def _fill(self, order: Order, price: Decimal) -> str:
        symbol = order.symbol
        position, profit = self.positions.get(symbol, Position()).after(order.quantity, price)
        if profit is not None:
            profit = round(self._dollars(profit, symbol), 2)
            self.realised += profit
        self.fills.append(fill := Fill(self.now, order, price, profit))
        report = f"{fill}." if profit is None else f"{fill}, with {outcome(profit)}."
        if position.quantity:
            self.positions[symbol] = position
            report += f" You are {position}."
        else:
            del self.positions[symbol]
            report += f" You are flat in {symbol}."
        return report + self._add_exits(order, position) + self._trim_exits(order, position)

    def _add_exits(self, order: Order, position: Position) -> str:
        if not (order.stop or order.target):
            return ""
        if position.quantity * order.quantity <= 0:
            return " It opened no position, so its stop or target was not placed."
        size = -min(order.quantity, position.quantity, key=abs)
        template = Order(0, order.symbol, size, "stop", order.price, protects=order.id)
        placed = []
        for kind, price in (("stop", order.stop), ("target", order.target)):
            if price:
                leg = replace(template, id=next(self._ids), kind=kind, price=price)
                self.orders[leg.id] = leg
                placed.append(f"{kind} #{leg.id} at {listing_of(order.symbol).show(price)}")
        return f" Placed {listed(placed)}."

    def _trim_exits(self, filled: Order, position: Position) -> str:
        """A stop or target only ever reduces a position, and goes when its twin fills."""
        dropped = []
        for order in list(self.orders.values()):
            if order.symbol != filled.symbol or not order.protects:
                continue
            if order.protects == filled.protects or order.quantity * position.quantity >= 0:
                del self.orders[order.id]
                dropped.append(f"{order.kind} #{order.id}")
            else:
                order.quantity = min(order.quantity, -position.quantity, key=abs)
        return f" Cancelled {listed(dropped)}." if dropped else ""

    def _check_exits(self, order: Order, entry: Decimal, waits: bool) -> None:
        losing, winning = ("below", "above") if order.quantity > 0 else ("above", "below")
        exits = (("stop", order.stop, losing), ("target", order.target, winning))
        for name, price, side in exits:
            if price and not (price > entry if side == "above" else price < entry):
                raise RefusalError(
                    f"No order placed: the {name} of a {order.side} must be {side} "
                    f"its entry price, {listing_of(order.symbol).show(entry)}."
                )
        if (order.stop or order.target) and not waits and not self._opens(order):
            raise RefusalError(
                f"No order placed: it only reduces your {order.symbol} position, "
                "so it cannot carry a stop or target."
            )

    def _check_room(self, order: Order, entry: Decimal, waits: bool) -> None:
        if (waits or order.stop or order.target) and len(self.orders) >= MOST_ORDERS:
            raise RefusalError(f"No order placed: {MOST_ORDERS} are working. Cancel some first.")
        needed = self._dollars(self._opens(order) * entry, order.symbol)
        if needed and needed > (power := self.buying_power):
            raise RefusalError(
                f"No order placed: it needs {dollars(needed)} of buying power, "
                f"and you have {dollars(power)}."
            )

    def _opens(self, order: Order) -> Decimal:
        """How much of the order is more than closing what is held."""
        held = self.positions.get(order.symbol, Position()).quantity
        closes = abs(held) if held * order.quantity < 0 else 0
        return max(abs(order.quantity) - closes, Decimal(0))

    def _last(self, symbol: str) -> Decimal:
        return self._market.price(symbol, self.now)

    def _dollars(self, value: Decimal, symbol: str) -> Decimal:
        return self._market.in_dollars(value, symbol, self.now)
