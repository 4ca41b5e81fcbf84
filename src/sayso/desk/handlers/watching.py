"""Quotes, news and alerts."""

from decimal import Decimal

from sayso import Interpreter
from sayso.desk.alerts import Alert
from sayso.desk.listings import listing_of
from sayso.desk.market import Direction
from sayso.desk.news import NewsFilter
from sayso.desk.refusal import RefusalError
from sayso.desk.wording import counted, listed
from sayso.desk.workspace import Workspace


def register(interpreter: Interpreter, desk: Workspace) -> None:
    def charted(example: str) -> str:
        if not desk.charts.active:
            raise RefusalError(f"Name the instrument, as in “{example}”.")
        return desk.charts.active

    def quoted(symbol: str) -> str:
        listing, quote = listing_of(symbol), desk.market.quote(symbol, desk.now)
        return (
            f"{listing.name} ({symbol}) is at {listing.show(quote.last)}, "
            f"{'down' if quote.change < 0 else 'up'} {abs(quote.change):.2f}% in 24 hours; "
            f"range {listing.show(quote.low)} to {listing.show(quote.high)}."
        )

    @interpreter.on("get_quote")
    def get_quote(instrument: list[str]) -> str:
        symbols = instrument or [charted("price of gold")]
        answer = "\n".join(map(quoted, dict.fromkeys(symbols)))
        desk.watchlist = list(dict.fromkeys([*symbols, *desk.watchlist]))
        desk.spotlight.append("quotes")
        return answer

    @interpreter.on("filter_news")
    def filter_news(instrument: list[str], topic: str | None = None) -> str:
        desk.spotlight.append("news")
        if not instrument and not topic:
            raise RefusalError("Name an instrument or a topic, as in “news about inflation”.")
        desk.news_filter = NewsFilter(tuple(dict.fromkeys(instrument)), topic)
        about = f" about “{topic}”" if topic else ""
        about += f" on {listed(desk.news_filter.symbols, 'or')}" if instrument else ""
        if stories := desk.stories():
            return f"Showing {counted(len(stories), 'story', 'stories')}{about}."
        return f"There are no stories{about}. Say “show all news” to clear the filter."

    @interpreter.on("clear_news_filter")
    def clear_news_filter() -> str:
        desk.spotlight.append("news")
        was_filtered, desk.news_filter = any(desk.news_filter), NewsFilter()
        return "Showing all news again." if was_filtered else "The news has no filter to clear."

    @interpreter.on("set_alert")
    def set_alert(
        instrument: str | None = None,
        direction: Direction | None = None,
        price: Decimal | None = None,
    ) -> str:
        example = f"alert me when {instrument or 'TSLA'} goes {direction or 'above'} 300"
        if price is None:
            raise RefusalError(f"No alert set. Give a price, as in “{example}”.")
        symbol = instrument or charted(example)
        last = desk.market.price(symbol, desk.now)
        alert = Alert(symbol, direction or ("above" if price > last else "below"), price)
        desk.alerts.add(alert)
        desk.spotlight.append("alerts")
        if alert.fired is not None:
            return "That price is already passed, so the alert fired at once."
        return f"Alert set for {alert}. It is at {listing_of(symbol).show(last)} now."
