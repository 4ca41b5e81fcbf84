"""The value of a `money` slot."""

from decimal import Decimal

from msgspec import Struct


class Money(Struct, frozen=True):
    amount: Decimal
    currency: str | None  # ISO 4217; None if the text names none
