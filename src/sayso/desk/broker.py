"""A paper account: takes orders, fills them against the simulated market, and keeps the books."""

from collections import deque
from collections.abc import Callable, Iterable
from decimal import Decimal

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
        self._answers: dict[str, str] = {}  # by command ID
        self.now = now
        self.last_id = 1000
        self.orders: dict[int, Order] = {}  # those still working
        self.positions: dict[str, Position] = {}
        self.fills: deque[Fill] = deque(maxlen=100)
        self.realised = Decimal(0)

    def position_in(self, symbol: str) -> Position:
        if symbol not in self.positions:
            raise RefusalError(f"You have no position in {symbol}.")
        return self.positions[symbol]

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

    def draft(
        self,
        symbol: str,
        quantity: Decimal,
        limit: Decimal | None = None,
        stop: Decimal | None = None,
        target: Decimal | None = None,
    ) -> Order:
        """An order to buy, or to sell a negative quantity, that `submit` would accept."""
        price = limit or self._last(symbol)
        order = Order(0, symbol, quantity, "limit" if limit else "market", price, stop, target)
        return self.vetted(order)

    def waits(self, order: Order) -> bool:
        """Whether the market has yet to reach it."""
        gap = order.price - self._last(order.symbol)
        return order.kind != "market" and (gap > 0 if order.trigger == "above" else gap < 0)

    def vetted(self, order: Order) -> Order:
        """A new order, or a working one as it is to become, unless it must be refused."""
        waits, last = self.waits(order), self._last(order.symbol)
        if order.id and not waits:
            raise RefusalError(
                f"Nothing changed: {order.symbol} is at {listing_of(order.symbol).show(last)}, "
                "so the order would fill at once."
            )
        if order.protects:
            if abs(order.quantity) > abs((held := self.positions[order.symbol]).quantity):
                raise RefusalError(f"Nothing changed: you are only {held} {order.symbol}.")
        else:
            self._check_exits(order, order.price if waits else last, waits)
            self._check_room(order, order.price if waits else last, waits)
        return order

    def submit(self, command_id: str, order: Order) -> str:
        """Place an order and say what happened. A repeat only says it again."""
        if command_id in self._answers:
            return self._answers[command_id]
        order, last = replace(self.vetted(order), id=self._next_id()), self._last(order.symbol)
        if self.waits(order):
            self.orders[order.id] = order
            shown = listing_of(order.symbol).show(last)
            answer = f"Order {order} is working; {order.symbol} is at {shown}."
            if order.stop or order.target:
                answer += " Its exits are placed when it fills."
        else:
            answer = self._fill(order, last)
        self._answers[command_id] = answer
        return answer

    def amend(self, order: Order) -> str:
        """Put this in place of the working order that has its ID."""
        self.orders[order.id] = self.vetted(order)
        return f"The order is now {order}."

    def protect(self, symbol: str, stop: Decimal | None, target: Decimal | None) -> str:
        """Give a whole position this stop or target, in place of any that it has."""
        position, last = self.position_in(symbol), self._last(symbol)
        order = Order(self.last_id + 1, symbol, position.quantity, "market", last, stop, target)
        self._check_sides(order, last, f"a {position.stance} position", "the market")
        old = [
            each
            for each in self.orders.values()
            if each.symbol == symbol and each.protects and getattr(order, each.kind)
        ]
        if not old:
            self._check_count()
        for each in old:
            del self.orders[each.id]
        answer = f"You are {position} {symbol}.{self._add_exits(order, position)}"
        return f"{answer} Cancelled {listed(old)}." if old else answer

    def close(self, command_id: str, symbols: Iterable[str]) -> str:
        """Flatten these positions at the market. A repeat only gives the answer again."""
        if command_id not in self._answers:
            orders = [
                Order(self._next_id(), s, -self.positions[s].quantity, "market", self._last(s))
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

    def _next_id(self) -> int:
        self.last_id += 1
        return self.last_id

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
                leg = replace(template, id=self._next_id(), kind=kind, price=price)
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

    def _check_sides(self, order: Order, entry: Decimal, whose: str, level: str) -> None:
        losing, winning = ("below", "above") if order.quantity > 0 else ("above", "below")
        exits = (("stop", order.stop, losing), ("target", order.target, winning))
        for name, price, side in exits:
            if price and not (price > entry if side == "above" else price < entry):
                raise RefusalError(
                    f"No order placed: the {name} of {whose} must be {side} "
                    f"{level}, {listing_of(order.symbol).show(entry)}."
                )

    def _check_exits(self, order: Order, entry: Decimal, waits: bool) -> None:
        self._check_sides(order, entry, f"a {order.side}", "its entry price")
        if (order.stop or order.target) and not waits and not self._opens(order):
            raise RefusalError(
                f"No order placed: it only reduces your {order.symbol} position, "
                "so it cannot carry a stop or target."
            )

    def _check_count(self) -> None:
        if len(self.orders) >= MOST_ORDERS:
            raise RefusalError(f"No order placed: {MOST_ORDERS} are working. Cancel some first.")

    def _check_room(self, order: Order, entry: Decimal, waits: bool) -> None:
        old = self.orders.get(order.id)
        if not old and (waits or order.stop or order.target):
            self._check_count()
        freed = abs(old.quantity) * old.price if old else 0
        needed = self._dollars(self._opens(order) * entry - freed, order.symbol)
        if needed > 0 and needed > (power := self.buying_power):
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
