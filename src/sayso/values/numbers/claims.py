"""The words that belong to one value, whether or not they can be read."""

from collections.abc import Callable
from decimal import Context, Decimal
from enum import StrEnum
from typing import Any, NamedTuple

from sayso.languages import load_language

MAX_DIGITS = 60
EXACT = Context(prec=5 * MAX_DIGITS)  # never rounds, whatever the caller's own context


class Doubt(StrEnum):
    """Why a value is unsure or missing. Each is the file and key of its message."""

    NO_NUMBER = "numbers.no_number"
    NO_ORDINAL = "numbers.no_ordinal"
    NO_PERCENT = "numbers.no_percent"
    NO_MONEY = "money.no_money"
    NO_DURATION = "durations.no_duration"
    TOO_LONG = "numbers.too_long"
    VAGUE = "numbers.vague"
    GUESS = "numbers.guess"
    EITHER = "numbers.either"
    RANGE = "numbers.range"
    ROUNDED = "numbers.rounded"
    SHARE = "numbers.share"  # a bare fraction; a unit settles it
    LETTER = "numbers.letter"  # the m of 5m; money settles it
    TWO_CURRENCIES = "money.two_currencies"
    WHICH_CURRENCY = "money.which_currency"

    def worded(self, language: str, text: str, value: str = "", readings: str = "") -> str:
        name, _, key = self.partition(".")
        return load_language(language).say(name, key, text=text, value=value, readings=readings)


class Claim[T](NamedTuple):
    value: T | None
    stop: int  # the word after it
    doubt: Doubt | None = None
    readings: tuple[T, ...] = ()  # what it may mean, or the ends of a range
    joiner: int = 0  # words that would join it to a unit: "half | of an | hour"

    def map(self, convert: Callable[[T], Any], stop: int) -> Claim[Any]:
        """With a unit that ends at `stop`, which every reading takes: "30-45 euros"."""
        value = None if self.value is None else convert(self.value)
        doubt = None if self.doubt is Doubt.SHARE else self.doubt
        return Claim(value, stop, doubt, tuple(map(convert, self.readings)))

    def doubting(self, doubt: Doubt | None) -> Claim[T]:
        """An earlier doubt stays, unless it is one that a unit would settle."""
        is_settled = doubt and self.doubt is Doubt.SHARE
        return self._replace(doubt=doubt if is_settled else self.doubt or doubt)


def plain(value: Decimal) -> Decimal:
    """The same value without an exponent or trailing zeros: 1500 for 1.5 times 1000."""
    return Decimal(int(value)) if value == int(value) else value.normalize(EXACT)
