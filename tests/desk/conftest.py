import pytest

from sayso.desk.session import Session

OPENING = 1_800_000_123


class Trader:
    """Types at a desk whose clock it moves, and says yes when asked."""

    def __init__(self, model):
        self.now = OPENING
        self.session = Session(model, clock=lambda: self.now)
        self.sent = 0

    def type(self, text):
        self.sent += 1
        self.session.say(text, str(self.sent))
        return self.session.desk.log[-1]

    def say(self, text):
        entry = self.type(text)
        return (self.type("yes") if entry.kind == "confirm" else entry).text

    def book(self):
        """The positions, working orders and waiting alerts, in a few words each."""
        desk = self.session.desk
        return [
            *(f"{position} {symbol}" for symbol, position in desk.broker.positions.items()),
            *(
                f"{order.kind} {order.quantity:+} {order.symbol} {order.price}"
                for order in desk.broker.orders.values()
            ),
            *(f"alert {alert}" for alert in desk.alerts.waiting),
        ]

    def sees(self, part):
        return self.session.picture()[part]


@pytest.fixture
def trader(trading_model):
    return Trader(trading_model)
