"""The instruments that the desk trades."""

import csv
from decimal import Decimal
from importlib.resources import files

import msgspec
from msgspec import Struct

from sayso.desk.refusal import RefusalError


class Listing(Struct, frozen=True):
    symbol: str
    name: str
    kind: str  # stock, index, currency, commodity or crypto
    currency: str  # that its price is in
    price: float  # the simulation opens near this
    decimals: int
    volatility: float  # a year's standard deviation

    def show(self, price: Decimal) -> str:
        """A price with the instrument's usual decimals, or more if it has more."""
        own = len(f"{price:f}".partition(".")[2].rstrip("0"))
        return f"{price:,.{max(own, self.decimals)}f}"


def read_table(name: str) -> list[dict[str, str]]:
    """The rows of a CSV file in this package."""
    return list(csv.DictReader((files("sayso.desk") / name).read_text("utf-8").splitlines()))


LISTINGS = {
    row["symbol"]: msgspec.convert(row, Listing, strict=False) for row in read_table("listings.csv")
}


def listing_of(symbol: str) -> Listing:
    if symbol not in LISTINGS:
        raise RefusalError(f"This desk has no market in {symbol}.")
    return LISTINGS[symbol]
