from decimal import Decimal
from itertools import islice
from random import Random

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
    [
        ("20 dollars 10 days early", ["20 dollars", "10"]),
        ("5 $10", ["5", "$10"]),
        ("$30 B7668", ["$30", "7668"]),
        ("$5-$10", ["$5-$10"]),
        ("a $5 bill", ["$5"]),
        ("$", []),
    ],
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


@pytest.mark.parametrize(
    ("language", "text", "amount", "currency"),
    [
        ("en", "12 dollars 50", "12.50", "USD"),
        ("en", "a dollar and a half", "1.50", "USD"),
        ("en", "$20 and 5 cents", "20.05", "USD"),
        ("en", "Rs 500", "500", "INR"),
        ("en", "7 Icelandic krónur", "7", "ISK"),
        ("en", "50 TRY", "50", "TRY"),
        ("en-PK", "5 rupees", "5", "PKR"),
        ("de", "3 Euro 50", "3.50", "EUR"),
        ("de", "5,- €", "5", "EUR"),
        ("fr", "50 cents", "0.50", "EUR"),
        ("fr", "cinquante cents", "0.50", "EUR"),
        ("fr", "deux cents euros", "200", "EUR"),
        ("fr", "3 millions d'euros", "3000000", "EUR"),
        ("es-MX", "20 pesos", "20", "MXN"),
        ("pt-BR", "R$ 20,50", "20.50", "BRL"),
        ("sv", "tjugo kronor och femtio öre", "20.50", "SEK"),
        ("tr", "5 lira 50 kuruş", "5.50", "TRY"),
        ("ja", "10ドル", "10", "USD"),
        ("zh", "三块二毛五", "3.25", "CNY"),
        ("zh", "¥30", "30", "CNY"),
        ("pl", "5 zł", "5", "PLN"),
    ],
)
def test_reads_in_each_language(found, language, text, amount, currency):
    money = MoneyType(MoneySpec(), language)
    assert money.resolve(text) == Resolution(Money(Decimal(amount), currency))
    assert found(money, f"x {text}!") == [text]


@pytest.mark.parametrize("word", ["all", "bob", "won", "mark", "top"])
def test_an_everyday_word_is_no_currency_in_a_command(found, word):
    assert found(ENGLISH, f"pay 50 {word}") == ["50"]


def test_bounds():
    bounded = MoneyType(MoneySpec(min=Decimal(1), max=Decimal(100)), "en")
    assert bounded.resolve("$100").doubt is None
    assert bounded.resolve("$101") == (Money(101, "USD"), "101 is above the maximum of 100", ())
    assert not any(bounded.resolve(text).doubt for text in islice(bounded.samples(Random(0)), 50))


def test_bare_cents_before_a_preposition(found):
    assert found(ENGLISH, "send 12 dollars 50 to maria") == ["12 dollars 50"]
