from decimal import Decimal, localcontext
from itertools import islice
from random import Random

import pytest
from babel.numbers import format_decimal
from hypothesis import given
from hypothesis import strategies as st
from unicode_rbnf import RbnfEngine

from sayso.values.base import Resolution
from sayso.values.numbers.number import NumberType
from sayso.values.specs import NumberSpec


def numbers(language="en"):
    return NumberType(NumberSpec(), language)


@pytest.mark.parametrize(
    ("language", "text", "value"),
    [
        ("en", "1,500", "1500"),
        ("en", "1.5k", "1500"),
        ("en", "2bn", "2000000000"),
        ("en", "295.90", "295.90"),
        ("en", ".5", "0.5"),
        ("en", "-3", "-3"),
        ("en", "\u2212.5", "-0.5"),
        ("en", "minus three", "-3"),
        ("en", "fifteen hundred", "1500"),
        ("en", "a hundred and twenty-one", "121"),
        ("en", "two dozen", "24"),
        ("en", "half a million", "500000"),
        ("en", "1.5 million", "1500000"),
        ("en", "one point oh eight", "1.08"),
        ("en", "two and a half thousand", "2500"),
        ("en", "a million and a half", "1500000"),
        ("en", "１２", "12"),
        ("en", "３．５", "3.5"),
        ("en", "2 lakh", "200000"),
        ("en", "1.5 crore", "15000000"),
        ("en", "2 dozens", "24"),
        ("en", "three hundred dozen", "3600"),
        ("en", "one hundred and three quarters", "100.75"),
        ("en", "1 1/2", "1.5"),
        ("en", "a quarter of a million", "250000"),
        ("de", "1.500", "1500"),
        ("de", "zwei Komma fünf", "2.5"),
        ("de", "zweieinhalb", "2.5"),
        ("de-CH", "1'500.5", "1500.5"),
        ("fr", "1 234 567,5", "1234567.5"),
        ("fr", "1.5", "1.5"),
        ("fr", "quatre vingt dix-neuf", "99"),
        ("es", "veintidos", "22"),
        ("tr", "ikibinbeşyüz", "2500"),
        ("zh", "两千零五", "2005"),
        ("zh", "一百五", "150"),
        ("zh", "1万2千", "12000"),
        ("zh", "三萬五", "35000"),
        ("tr", "100b", "100000"),
        ("pt", "quatorze", "14"),
        ("nl", "één", "1"),
        ("sv", "två och en halv", "2.5"),
        ("nb", "tjueen", "21"),
        ("no", "tjueen", "21"),
        ("hi", "12,34,567", "1234567"),
        ("yo", "12", "12"),
    ],
)
def test_reads(found, language, text, value):
    resolution = numbers(language).resolve(text)
    assert (str(resolution.value), resolution.doubt) == (value, None)
    assert found(numbers(language), f"x {text} x") == [text]


@pytest.mark.parametrize(
    ("text", "parts"),
    [
        ("5 10", ["5", "10"]),
        ("2027-03-05", ["2027", "03", "05"]),
        ("3/4/2027", ["3", "4", "2027"]),
        ("5 to 10", ["5", "10"]),
        ("20 one hour", ["20", "one"]),
        ("a twenty dollar bill", ["twenty"]),
        ("a third day", []),
        ("2 quarter pounders", ["2"]),
        ("ema-50", ["50"]),
        ("no.5", ["5"]),
        ("40@231.5", ["40", "231.5"]),
        ("one hundred and two hundred", ["one hundred", "two hundred"]),
        ("a hundred 3m", ["a hundred", "3m"]),
        ("a share", []),
    ],
)
def test_neighbours_stay_apart_and_do_not_resolve_as_one(found, text, parts):
    assert found(numbers(), text) == parts
    assert numbers().resolve(text).value is None


def test_m_may_be_a_unit(found):
    assert found(numbers(), "15m or 20 m") == ["15m", "20"]
    value, doubt, alternatives = numbers().resolve("15m")
    assert (value, alternatives) == (15_000_000, (15_000_000, 15))
    assert doubt


@pytest.mark.parametrize(
    "text", ["1,50", "1.500,5", "1.2.3", "0,500", "a couple", "a few hundred", "half", "9" * 5000]
)
def test_an_unclear_number_is_found_whole_and_doubted(found, text):
    assert found(numbers(), text) == [text]
    assert numbers().resolve(text).doubt


def test_an_article_counts_one_but_is_not_found(found):
    assert numbers().resolve("a") == numbers().resolve("one") == Resolution(1)
    assert found(numbers(), "a or one") == ["one"]


@pytest.mark.parametrize("language", ["en", "en-US", "en-GB"])
def test_english_samples_are_colloquial_in_any_region(language):
    samples = islice(numbers(language).samples(Random(0)), 600)
    assert any(text.startswith("a ") for text in samples)


def test_doubts_are_in_the_language():
    bounded = NumberType(NumberSpec(max=Decimal(5)), "de")
    assert bounded.resolve("sechs").doubt == "6 liegt über dem Maximum von 5"


def test_ordinary_words_of_other_languages(found):
    assert found(numbers("fr"), "un lot, au moins trois") == ["trois"]


@pytest.mark.parametrize(("text", "cause"), [("0", "below"), ("11", "above"), ("1.5", "whole")])
def test_a_misfit_keeps_its_value(text, cause):
    value, doubt, _ = NumberType(NumberSpec(Decimal(1), Decimal(10), True), "en").resolve(text)
    assert value == Decimal(text)
    assert cause in doubt


def test_the_callers_decimal_context_rounds_nothing():
    with localcontext(prec=2):
        assert numbers().resolve("-1,234.567k").value == -1_234_567


@pytest.mark.parametrize(
    "language", ["en", "de", "fr", "it", "es", "tr", "zh", "ja", "pt", "nl", "sv"]
)
def test_reads_what_the_cldr_spells(language):
    engine = RbnfEngine.for_language(language)

    @given(st.integers(0, 2000) | st.integers(0, 10**10))
    def check(number):
        assert numbers(language).resolve(engine.format_number(number).text) == Resolution(number)

    check()


@given(st.decimals(-(10**9), 10**9, places=2), st.sampled_from(["en", "de", "fr", "tr", "sv"]))
def test_reads_what_babel_formats(value, language):
    assert numbers(language).resolve(format_decimal(value, locale=language)) == Resolution(value)


@given(st.none() | st.integers(-(10**7), 10**7), st.none() | st.integers(0, 1000), st.booleans())
def test_samples_keep_to_the_bounds(low, width, integer):
    high = None if width is None else Decimal((low or 0) + width)
    bounded = NumberType(NumberSpec(None if low is None else Decimal(low), high, integer), "en")
    texts = list(islice(bounded.samples(Random(0)), 10))
    assert [bounded.resolve(text).doubt for text in texts] == [None] * 10
