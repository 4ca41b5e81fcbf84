from decimal import Decimal

import pytest
from babel.numbers import format_currency
from hypothesis import given
from hypothesis import strategies as st

from sayso.values.base import Resolution
from sayso.values.money import Money
from sayso.values.numbers.currencies import is_currency, is_home_currency
from sayso.values.numbers.money import MoneyType
from sayso.values.specs import MoneySpec

ENGLISH = MoneyType(MoneySpec(), "en")


@pytest.mark.parametrize(
    ("text", "amount", "currency"),
    [
        ("-$12.5 thousand", "-12500", "USD"),
        ("1.234,50 €", "1234.50", "EUR"),
        ("20 bucks", "20", "USD"),
        ("CHF 5", "5", "CHF"),
        ("$2m", "2000000", "USD"),
        ("£-3", "-3", "GBP"),
        ("$5 CAD", "5", "CAD"),
        ("HK$5", "5", "HKD"),
        ("ten canadian dollars", "10", "CAD"),
        ("five dollars and fifty cents", "5.50", "USD"),
        ("50 pence", "0.50", "GBP"),
        ("50", "50", None),
    ],
)
def test_reads(found, text, amount, currency):
    assert ENGLISH.resolve(text) == Resolution(Money(Decimal(amount), currency))
    assert found(ENGLISH, f"send {text} now") == [text]


@pytest.mark.parametrize(
    ("text", "parts"),
    [("5 $10", ["5", "$10"]), ("$5-$10", ["$5-$10"]), ("a $5 bill", ["$5"]), ("$", [])],
)
def test_neighbours_stay_apart(found, text, parts):
    assert found(ENGLISH, text) == parts
    assert ENGLISH.resolve(text).value is None


@pytest.mark.parametrize("text", ["1.500 €", "12,50 €", "€5 usd", "a few dollars"])
def test_doubts(text):
    assert ENGLISH.resolve(text).doubt


@given(
    st.decimals(-(10**8), 10**8, places=2),
    st.sampled_from(["EUR", "GBP", "CHF"]),
    st.sampled_from(["en", "de", "it", "tr"]),
)
def test_reads_what_babel_formats(amount, currency, language):
    text = format_currency(amount, currency, locale=language)
    assert MoneyType(MoneySpec(), language).resolve(text) == Resolution(Money(amount, currency))


def test_currency_words():
    assert all(map(is_currency, ["$", "euros", "gbp"]))
    assert not any(map(is_currency, ["all", "try", "top"]))
    assert all(is_home_currency(word, "en") for word in ["$", "dollars", "usd", "bucks"])
    assert not is_home_currency("€", "en")
    assert MoneyType(MoneySpec(), "en-CA").resolve("$5").value.currency == "CAD"
