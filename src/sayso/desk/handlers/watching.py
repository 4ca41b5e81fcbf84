"""Quotes and news."""

from sayso.desk.commands import Commands
from sayso.desk.listings import listing_of
from sayso.desk.news import NewsFilter
from sayso.desk.refusal import RefusalError
from sayso.desk.wording import counted, listed
from sayso.desk.workspace import Workspace


def register(commands: Commands, desk: Workspace) -> None:
    def quoted(symbol: str) -> str:
        listing, quote = listing_of(symbol), desk.market.quote(symbol, desk.now)
        return (
            f"{listing.name} ({symbol}) is at {listing.show(quote.last)}, "
            f"{'down' if quote.change < 0 else 'up'} {abs(quote.change):.2f}% in 24 hours; "
            f"range {listing.show(quote.low)} to {listing.show(quote.high)}."
        )

    @commands.runs("get_quote")
    def get_quote(instrument: list[str]) -> str:
        symbols = instrument or [desk.charts.find(None).symbol]
        answer = "\n".join(map(quoted, dict.fromkeys(symbols)))
        desk.watchlist = list(dict.fromkeys([*symbols, *desk.watchlist]))
        desk.spotlight.append("quotes")
        return answer

    @commands.runs("filter_news")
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

    @commands.runs("clear_news_filter")
    def clear_news_filter() -> str:
        desk.spotlight.append("news")
        was_filtered, desk.news_filter = any(desk.news_filter), NewsFilter()
        return "Showing all news again." if was_filtered else "The news has no filter to clear."
