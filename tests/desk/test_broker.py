from decimal import Decimal

import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from sayso.desk.alerts import Alert, Alerts
from sayso.desk.broker import Broker
from sayso.desk.market import Market
from sayso.desk.orders import Order, Position, check_numbers
from sayso.desk.refusal import RefusalError

OPENING = 1_800_000_123
LATER = OPENING + 6 * 3600
MARKET = Market(0, OPENING)
LAST = MARKET.price("TSLA", OPENING)
TEN = Decimal(10)


@pytest.fixture
def notices():
    return []


@pytest.fixture
def broker(notices):
    return Broker(MARKET, OPENING, lambda time, text: notices.append(text))


def place(broker, command_id, *terms, **named):
    return broker.submit(command_id, broker.draft(*terms, **named))


def reached():
    """The lowest and highest prices from the opening until LATER."""
    prices = [MARKET.price("TSLA", second) for second in range(OPENING, LATER, 60)]
    return min(prices), max(prices)


def test_a_market_order_and_a_limit_beyond_the_market_fill_at_the_last_price(broker):
    place(broker, "a", "TSLA", TEN)
    place(broker, "b", "TSLA", TEN, limit=LAST + 50)
    assert broker.positions == {"TSLA": Position(2 * TEN, LAST)}
    assert not broker.orders


def test_a_command_id_never_trades_twice(broker):
    assert place(broker, "a", "TSLA", TEN) == place(broker, "a", "TSLA", TEN)
    assert place(broker, "b", "TSLA", TEN, Decimal(1)) == place(
        broker, "b", "TSLA", TEN, Decimal(1)
    )
    broker.close("c", ["TSLA"])
    place(broker, "d", "TSLA", TEN)
    broker.close("c", ["TSLA"])
    assert (len(broker.fills), len(broker.orders)) == (3, 1)
    assert broker.positions["TSLA"].quantity == 10


def test_a_limit_order_waits_and_then_fills_at_its_price(broker, notices):
    low, _ = reached()
    place(broker, "near", "TSLA", TEN, limit=low)
    place(broker, "far", "TSLA", TEN, limit=low - 50)
    assert not broker.positions
    broker.advance(LATER)
    assert broker.positions == {"TSLA": Position(TEN, low)}
    assert list(broker.orders) == [1002]
    assert len(notices) == 1 and notices[0].startswith("Limit #1001 filled. Bought 10 TSLA")


@pytest.mark.parametrize("side", [1, -1])
@pytest.mark.parametrize("kind", ["stop", "target"])
def test_a_stop_or_target_closes_the_position_and_cancels_its_twin(broker, side, kind):
    near, far = Decimal("0.01"), Decimal(100)
    loss, gain = (near, far) if kind == "stop" else (far, near)
    place(broker, "a", "TSLA", side * TEN, None, LAST - side * loss, LAST + side * gain)
    broker.advance(LATER)
    assert not broker.positions and not broker.orders
    assert broker.fills[-1].order.kind == kind
    assert broker.realised <= -TEN * near if kind == "stop" else broker.realised == TEN * near


def test_exits_shrink_with_the_position_and_never_outlive_it(broker):
    place(broker, "a", "TSLA", TEN, stop=LAST - 20, target=LAST + 20)
    place(broker, "b", "TSLA", Decimal(-6))
    assert [order.quantity for order in broker.orders.values()] == [-4, -4]
    assert "Cancelled stop #1002 and target #1003" in place(broker, "c", "TSLA", Decimal(-6))
    assert not broker.orders


def test_fills_do_not_depend_on_how_often_the_page_looks():
    def fills(step):
        broker = Broker(MARKET, OPENING, lambda *_: None)
        for index, side in enumerate((1, -1, 1, -1), 1):
            gap = side * Decimal(index) / 20
            place(
                broker, str(index), "TSLA", side * TEN, LAST - gap, LAST - 9 * gap, LAST + 9 * gap
            )
        for now in range(OPENING + step, LATER + 1, step):
            broker.advance(now)
        return [(fill.time, fill.order.id, fill.price) for fill in broker.fills]

    assert fills(20) == fills(LATER - OPENING)
    assert len(fills(3600)) >= 4


@given(st.lists(st.tuples(st.integers(-50, 50).filter(bool), st.integers(1, 900)), max_size=12))
def test_profit_is_cash_received_plus_what_is_still_held(trades):
    position, realised, cash = Position(), 0, 0
    for quantity, price in trades:
        position, profit = position.after(Decimal(quantity), Decimal(price))
        realised, cash = realised + (profit or 0), cash - quantity * price
    unrealised = position.quantity * (500 - position.cost)
    assert round(realised + unrealised, 10) == cash + position.quantity * 500


def test_profit_in_yen_is_turned_into_dollars(broker):
    place(broker, "a", "USDJPY", Decimal(100_000))
    broker.advance(LATER)
    before, after = MARKET.price("USDJPY", OPENING), MARKET.price("USDJPY", LATER)
    assert broker.profit("USDJPY") == 100_000 * (after - before) / after != 0


@pytest.mark.parametrize(
    ("order", "cause"),
    [
        ({"quantity": TEN, "stop": LAST + 1}, "stop of a buy must be below"),
        ({"quantity": -2 * TEN, "target": LAST + 1}, "target of a sell must be below"),
        ({"quantity": TEN, "limit": LAST - 9, "stop": LAST - 5}, "stop of a buy must be below"),
        ({"quantity": -TEN, "stop": LAST + 5}, "only reduces"),
        ({"quantity": Decimal(1_000_000)}, "buying power"),
    ],
)
def test_a_refused_order_changes_nothing(broker, order, cause):
    place(broker, "a", "TSLA", TEN)
    with pytest.raises(RefusalError, match=cause):
        place(broker, "b", "TSLA", **order)
    assert (len(broker.fills), broker.orders) == (1, {})


@pytest.mark.parametrize("number", ["0", "-5", "1e40", "1e-9"])
def test_absurd_numbers_are_refused(number):
    with pytest.raises(RefusalError, match="above zero"):
        check_numbers(TEN, None, Decimal(number))


def test_an_alert_fires_once_even_if_the_price_came_back(notices):
    alerts = Alerts(MARKET, OPENING, lambda time, text: notices.append(text))
    low, high = reached()
    for direction, price in (("above", high), ("below", low), ("above", high + 50)):
        alerts.add(Alert("TSLA", direction, price))
    alerts.advance(LATER)
    alerts.advance(LATER + 60)
    assert (len(notices), len(alerts.fired), len(alerts.waiting)) == (2, 2, 1)


def test_a_stop_order_waits_for_the_market_to_move_against_it(broker):
    low, _ = reached()
    broker.submit("a", Order(0, "TSLA", -TEN, "stop", low))
    assert not broker.positions
    broker.advance(LATER)
    assert (broker.positions["TSLA"].quantity, broker.orders) == (-TEN, {})
    assert broker.fills[0].price <= low


def test_a_new_stop_covers_the_whole_position_and_leaves_its_target(broker):
    low, high = reached()
    place(broker, "a", "TSLA", TEN, stop=low - 50, target=high + 50)
    place(broker, "b", "TSLA", TEN)
    with pytest.raises(RefusalError, match="must be below the market"):
        broker.protect("TSLA", LAST + 1, None)
    broker.protect("TSLA", low, None)
    assert [(o.kind, o.quantity) for o in broker.orders.values()] == [
        ("target", -TEN),
        ("stop", -2 * TEN),
    ]
    broker.advance(LATER)
    assert (broker.positions, broker.orders) == ({}, {})


@pytest.mark.parametrize(
    ("order_id", "change", "cause"),
    [
        (1002, {"price": LAST + 1}, "fill at once"),
        (1002, {"quantity": -2 * TEN}, "only long 10"),
        (1003, {"quantity": Decimal(10**6)}, "buying power"),
    ],
)
def test_a_refused_amendment_leaves_the_order(broker, order_id, change, cause):
    place(broker, "a", "TSLA", TEN, stop=LAST - 20)
    place(broker, "b", "TSLA", TEN, limit=LAST - 20)
    before = dict(broker.orders)
    with pytest.raises(RefusalError, match=cause):
        broker.amend(replace(broker.orders[order_id], **change))
    assert broker.orders == before
