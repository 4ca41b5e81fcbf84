"""Numbers and lists as the desk writes them."""

from collections.abc import Iterable
from datetime import UTC, datetime
from decimal import Decimal


def amount(value: Decimal) -> str:
    """1,500 or 0.25"""
    return f"{value.normalize():,f}"


def signed(value: Decimal) -> str:
    """+1,234.50, −0.25 or 0.00"""
    digits = f"{abs(value):,.2f}"
    return digits if digits == "0.00" else f"{'−' if value < 0 else '+'}{digits}"


def dollars(value: Decimal) -> str:
    return f"{'−' if value < 0 else ''}${abs(value):,.2f}"


def outcome(profit: Decimal) -> str:
    if not round(profit, 2):
        return "no profit or loss"
    return f"a {'profit' if profit > 0 else 'loss'} of {dollars(abs(profit))}"


def counted(count: int, one: str, many: str | None = None) -> str:
    return f"{count} {one if count == 1 else many or one + 's'}"


def listed(items: Iterable[object], last_join: str = "and") -> str:
    """a, b and c"""
    *others, last = map(str, items)
    return f"{', '.join(others)} {last_join} {last}" if others else last


def clock(time: int, form: str = "%H:%M:%S") -> str:
    return datetime.fromtimestamp(time, UTC).strftime(form)
