"""Dates in digits. A `date` is one that may be followed by an ISO 8601 time."""

from sayso.values.dates.chart import Rules
from sayso.values.dates.expressions import Number, When

rule = Rules()

_YEARS = range(1900, 2200)


def year_of(number: Number, short: bool = False) -> int | None:
    if short and len(number.digits) == 2:
        return number.value + (2000 if number.value < 69 else 1900)
    return number.value if number.value in _YEARS else None


def day_of(number: Number, month: int | None = None) -> When | None:
    fits = 1 <= number.value <= 31 and len(number.digits) <= 2
    return When(month=month, day=number.value) if fits else None


def _date(day: Number, month: Number, year: Number | None = None) -> When | None:
    """With a year it is taken for a date even if it does not exist."""
    if not (0 < len(day.digits) <= 2 and 0 < len(month.digits) <= 2):
        return None
    if year is None:
        return day_of(day, month.value) if 1 <= month.value <= 12 else None
    full = year_of(year, short=True)
    return When(year=full, month=month.value or 13, day=day.value) if full else None


@rule("date", "n -|/|point n -|/|point n", weight=2)  # 2027-03-12
def _iso(year: Number, month: Number, day: Number) -> When | None:
    return _date(day, month, year) if len(year.digits) == 4 else None


@rule("date", "n -|/ month -|/ n", weight=2)  # 03-Nov-26
def _with_month_name(day: Number, month: int, year: Number) -> When | None:
    return _date(day, Number(month, str(month)), year)


@rule("date", "n", needs="whole")  # 20270312
def _run_together(number: Number) -> When | None:
    parts = number.digits[:4], number.digits[4:6], number.digits[6:]
    return _iso(*(Number(int(part), part) for part in parts)) if len(number.digits) == 8 else None


@rule("when", "n / n", weight=2)  # 3/2027
def _month_and_year(month: Number, year: Number) -> When | None:
    fits = month.digits and 1 <= month.value <= 12 and year_of(year)
    return When(year=year.value, month=month.value) if fits else None


@rule("when", "n -|/|point n", weight=1)  # 2027-03
def _year_and_month(year: Number, month: Number) -> When | None:
    return _month_and_year(month, year)


def _add_order(habits: str, day_first: bool) -> None:
    @rule("date", "n / n / n", weight=2, needs=habits)
    @rule("date", "n - n - n", weight=1, needs=habits)
    @rule("date", "n point n point n", weight=1, needs=habits)
    @rule("date", "n / n", weight=1, needs=habits)
    @rule("date", "the_day n point n", weight=2, needs=habits)
    @rule("date", "n point|. n .", weight=2, needs=f"{habits} dotted_days")  # 22.04.
    @rule("date", "(on) n point n", weight=2, needs=f"{habits} dotted_days")
    @rule("rough", "n point n", needs=f"{habits} dotted_days")
    @rule("date", "n n n", needs=f"{habits} whole")
    @rule("date", "the_day? n - n", cost=1, needs=f"{habits} whole")
    @rule("rough", "n n", cost=1, needs=f"{habits} weekday_number whole")
    def build(one: Number, two: Number, year: Number | None = None) -> When | None:
        return _date(one, two, year) if day_first else _date(two, one, year)

    @rule("date", "n - n - n", weight=2, needs=habits)
    @rule("date", "n point|. n point|. n", weight=2, needs=habits)
    def in_full(one: Number, two: Number, year: Number) -> When | None:
        return build(one, two, year) if len(year.digits) == 4 else None


_add_order("day_first", day_first=True)
_add_order("month_first", day_first=False)
_add_order("either_first day_first", day_first=False)
_add_order("either_first month_first", day_first=True)

rule.same("when", "the? date")
