"""Orders, fills and positions. A quantity is negative for a sale or a short position."""

from decimal import Decimal
from typing import Literal, NamedTuple

from msgspec import Struct

from sayso.desk.listings import listing_of
from sayso.desk.market import Direction
from sayso.desk.refusal import RefusalError
from sayso.desk.wording import amount

_HIGHEST_PRICE = Decimal(1_000_000_000)
_MOST_DECIMALS = 8


class Order(Struct):
    id: int
    symbol: str
    quantity: Decimal
    kind: Literal["market", "limit", "stop", "target"]
    price: Decimal
    stop: Decimal | None = None  # placed as orders of their own once this one fills
    target: Decimal | None = None
    protects: int | None = None  # of a stop or target: a number that it shares with its twin

    @property
    def side(self) -> str:
        return "buy" if self.quantity > 0 else "sell"

    @property
    def trigger(self) -> Direction:
        """Where the market must be, against the order's price, for it to fill."""
        return "above" if (self.quantity > 0) == (self.kind == "stop") else "below"

    def __str__(self) -> str:
        what = f"{self.side} {amount(abs(self.quantity))} {self.symbol}"
        return f"#{self.id} ({self.kind} to {what} at {listing_of(self.symbol).show(self.price)})"


class Fill(NamedTuple):
    time: int
    order: Order
    price: Decimal
    profit: Decimal | None  # in dollars, if it closed any of a position

    def __str__(self) -> str:
        order = self.order
        return (
            f"{'Bought' if order.quantity > 0 else 'Sold'} {amount(abs(order.quantity))} "
            f"{order.symbol} at {listing_of(order.symbol).show(self.price)}"
        )


class Position(NamedTuple):
    quantity: Decimal = Decimal(0)
    cost: Decimal = Decimal(0)  # the average price paid

    def after(self, quantity: Decimal, price: Decimal) -> tuple[Position, Decimal | None]:
        """The position after a trade, and the profit on any part that the trade closed."""
        total = self.quantity + quantity
        if self.quantity * quantity >= 0:
            return Position(total, (self.quantity * self.cost + quantity * price) / total), None
        if total * self.quantity > 0:
            return Position(total, self.cost), -quantity * (price - self.cost)
        return Position(total, price), self.quantity * (price - self.cost)

    @property
    def stance(self) -> str:
        return "long" if self.quantity > 0 else "short"

    def __str__(self) -> str:
        return f"{self.stance} {amount(abs(self.quantity))}"


def check_numbers(*numbers: Decimal | None) -> None:
    for number in numbers:
        if number is not None and not (
            0 < number < _HIGHEST_PRICE and number == round(number, _MOST_DECIMALS)
        ):
            raise RefusalError(
                "Quantities and prices must be above zero and under a billion, "
                f"with at most {_MOST_DECIMALS} decimals."
            )
