"""Price alerts. Each fires once."""

from collections.abc import Callable
from decimal import Decimal

from msgspec import Struct

from sayso.desk.listings import listing_of
from sayso.desk.market import Direction, Market
from sayso.desk.orders import check_numbers
from sayso.desk.refusal import RefusalError

MOST_WAITING = 100
_FIRED_KEPT = 10


class Alert(Struct):
    symbol: str
    direction: Direction
    price: Decimal
    fired: int | None = None  # when

    def __str__(self) -> str:
        return f"{self.symbol} {self.direction} {listing_of(self.symbol).show(self.price)}"


class Alerts:
    def __init__(self, market: Market, now: int, notify: Callable[[int, str], None]) -> None:
        self._market = market
        self._now = now
        self._notify = notify
        self.waiting: list[Alert] = []
        self.fired: list[Alert] = []

    def add(self, alert: Alert, old: Alert | None = None) -> None:
        """It takes the place of `old`. An alert whose price is already passed fires at once."""
        check_numbers(alert.price)
        if alert in self.waiting:
            raise RefusalError(f"You already have an alert for {alert}.")
        if old:
            self.waiting.remove(old)
        if len(self.waiting) >= MOST_WAITING:
            raise RefusalError(f"No alert set: {MOST_WAITING} are already waiting.")
        self.waiting.append(alert)
        self.advance(self._now)

    def advance(self, now: int) -> None:
        for alert in self.waiting:
            alert.fired = self._market.first_touch(
                alert.symbol, alert.direction, alert.price, self._now, now
            )
            if alert.fired is not None:
                price = listing_of(alert.symbol).show(self._market.price(alert.symbol, alert.fired))
                self._notify(alert.fired, f"Alert: {alert}. It traded at {price}.")
                self.fired = [alert, *self.fired][:_FIRED_KEPT]
        self.waiting = [alert for alert in self.waiting if alert.fired is None]
        self._now = now
