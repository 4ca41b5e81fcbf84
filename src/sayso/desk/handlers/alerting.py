"""Price alerts. With no instrument, a new one is for the active chart."""

from decimal import Decimal

from sayso.desk.alerts import Alert
from sayso.desk.commands import Commands
from sayso.desk.listings import listing_of
from sayso.desk.market import Direction
from sayso.desk.orders import check_numbers
from sayso.desk.plans import Plan
from sayso.desk.refusal import RefusalError
from sayso.desk.wording import counted, listed
from sayso.desk.workspace import Workspace


def register(commands: Commands, desk: Workspace) -> None:
    alerts = desk.alerts

    def add(
        symbol: str, direction: Direction | None, price: Decimal, old: Alert | None = None
    ) -> str:
        last = desk.last(symbol)
        alert = Alert(symbol, direction or ("above" if price > last else "below"), price)
        alerts.add(alert, old)
        desk.spotlight.append("alerts")
        if alert.fired is not None:
            return "That price is already passed, so the alert fired at once."
        what = f"moved from {old} to" if old else "set for"
        return f"Alert {what} {alert}. It is at {listing_of(symbol).show(last)} now."

    def waiting(
        instrument: str | None, price: Decimal | None, direction: Direction | None = None
    ) -> dict[str, Alert]:
        fits = {
            f"the alert for {alert}": alert
            for alert in alerts.waiting
            if instrument in (None, alert.symbol)
            and price in (None, alert.price)
            and direction in (None, alert.direction)
        }
        if not fits:
            raise RefusalError(f"{'No alert fits that. ' if alerts.waiting else ''}{listing()}")
        return fits

    def listing() -> str:
        if not alerts.waiting:
            return "You have no alerts waiting."
        return f"You have {counted(len(alerts.waiting), 'alert')}: {listed(alerts.waiting)}."

    @commands.runs("set_alert")
    def set_alert(
        instrument: str | None = None,
        direction: Direction | None = None,
        price: Decimal | None = None,
    ) -> str:
        if price is None:  # a domain that requires it asks instead
            raise RefusalError("No alert set. Give a price, as in “alert me when tesla hits 300”.")
        return add(instrument or desk.charts.find(None).symbol, direction, price)

    @commands.runs("set_move_alert", optional=True)
    def set_move_alert(
        move: str,
        instrument: str | None = None,
        distance: Decimal | None = None,
        percent: Decimal | None = None,
    ) -> str:
        symbol = instrument or desk.charts.find(None).symbol
        last = desk.last(symbol)
        check_numbers(distance, percent)
        if percent:
            distance = round(last * percent / 100, listing_of(symbol).decimals)
        if not distance:
            raise RefusalError("No alert set. Say how far, as in “alert me when tesla drops 2%”.")
        return add(symbol, None, last + distance if move == "up" else last - distance)

    @commands.runs("show_alerts", optional=True)
    def show_alerts() -> str:
        desk.spotlight.append("alerts")
        return listing()

    @commands.plans("change_alert", optional=True)
    def change_alert(
        price: Decimal,
        instrument: str | None = None,
        old_price: Decimal | None = None,
        direction: Direction | None = None,
    ) -> Plan[Alert]:
        def run(old: list[Alert]) -> str:
            return add(old[0].symbol, direction, price, old[0])

        things = {
            f"{label} to {listing_of(alert.symbol).show(price)}": alert
            for label, alert in waiting(instrument, old_price).items()
        }
        return Plan("move", things, run, "one")

    @commands.plans("cancel_alert", optional=True)
    def cancel_alert(
        instrument: str | None = None,
        direction: Direction | None = None,
        price: Decimal | None = None,
        scope: str | None = None,
    ) -> Plan[Alert]:
        def run(going: list[Alert]) -> str:
            desk.spotlight.append("alerts")
            alerts.waiting = [alert for alert in alerts.waiting if alert not in going]
            return f"Removed the alert{'s' if going[1:] else ''} for {listed(going)}."

        fits = waiting(instrument, price, direction)
        return Plan("remove", fits, run, "confirm" if scope else "any")
