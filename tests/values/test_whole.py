"""A value is read whole or not at all."""

from decimal import Decimal

import pytest
from hypothesis import given
from hypothesis import strategies as st

from sayso.languages import known_languages, load_language
from sayso.text.words import Sentence
from sayso.values.base import Resolution
from sayso.values.money import Money
from sayso.values.numbers.claims import Doubt
from sayso.values.numbers.numerals import numerals_of
from sayso.values.numbers.words import speller
from sayso.values.registry import build_types, resolve
from sayso.values.specs import BUILT_IN

FORMS = {"number": "{}", "money": "{} dollars", "duration": "{} days", "percent": "{} percent"}
TYPES = build_types({name: BUILT_IN[name] for name in FORMS}, "en")
ON_ANY = (
    *("minus {}", "{} hundred", "{} thousand", "{} million", "{} dozen", "{} lakh", "{} crores"),
    *("{} and a half", "{} and three quarters", "{} point five", "{} or so", "{} 1/2"),
)
ON_DIGITS = ("-{}", "{}k", "{}bn", "{}½", "{}²", "{}/7", "7/{}", "{}-2000", "1-{}", "{}e3", "{}ish")
ON_WORDS = ("{} fifty", "{} oh five", "two {}")


@pytest.mark.parametrize("name", FORMS)
@given(st.integers(2, 999), st.booleans(), st.data())
def test_a_qualifier_gives_another_value_a_doubt_or_nothing(name, number, in_words, data):
    count = speller("en")(number) if in_words else str(number)
    qualifier = data.draw(st.sampled_from(ON_ANY + (ON_WORDS if in_words else ON_DIGITS)))
    value_type, form = TYPES[name], FORMS[name]
    plain = value_type.resolve(form.format(count), None)
    assert plain.value is not None
    assert not plain.doubt
    text = form.format(qualifier.format(count))
    sentence = Sentence(f"send {text} today")
    for part in (text, *(sentence.typed(*span) for span in value_type.find(sentence))):
        assert value_type.resolve(part, None) != plain


@pytest.mark.parametrize(
    ("name", "text", "value", "alternatives"),
    [
        ("number", "two fifty", 250, [250, Decimal("2.50")]),
        ("number", "one oh five", 105, [105, Decimal("1.05")]),
        ("number", "one two three", 123, []),
        ("number", "10-20", None, [10, 20]),
        ("number", "5-10k", None, [5000, 10_000]),
        ("number", "50/200", Decimal("0.25"), [Decimal("0.25"), 50, 200]),
        ("number", "three quarters", Decimal("0.75"), []),
        ("number", "a thousand and a half", 1500, [1500, Decimal("1000.5")]),
        ("number", "10 000", 10_000, []),
        ("number", "5 or so", 5, []),
        ("number", "2k5", None, []),
        ("number", "1e5", None, []),
        ("number", "hundreds", None, []),
        ("money", "30-45 euros", None, [Money(30, "EUR"), Money(45, "EUR")]),
        ("money", "$5-$10", None, [Money(5, "USD"), Money(10, "USD")]),
        ("money", "two fifty", Money(250, None), [Money(250, None), Money(Decimal("2.5"), None)]),
        ("money", "5 riyals", Money(5, None), [Money(5, "SAR"), Money(5, "QAR")]),
        ("duration", "5-10 min", None, ["PT5M", "PT10M"]),
        ("duration", "1h-4h", None, ["PT1H", "PT4H"]),
        ("duration", "-5m", None, []),
        ("duration", "1:30 hours", None, []),
        ("duration", "1.5 months", "P1M15D", []),
        ("percent", "10-20%", None, [10, 20]),
    ],
)
def test_found_whole_and_doubted(found, name, text, value, alternatives):
    assert found(TYPES[name], f"send {text} today") == [text]
    resolution = resolve(name, text)
    assert (resolution.value, list(resolution.alternatives)) == (value, alternatives)
    assert resolution.doubt


@pytest.mark.parametrize(
    ("name", "language", "text"),
    [
        ("number", "tr", "bir elli"),
        ("number", "ru", "один 20"),
        ("money", "fr", "un cinquante"),
        ("money", "en", "€5 dollars"),
        ("money", "en", "€ half usd"),
        ("money", "zh", "块半"),
        ("duration", "ru", "минут 30"),
    ],
)
def test_no_word_is_passed_over(name, language, text):
    assert resolve(name, text, language).doubt


def test_a_range_in_words_shares_its_currency():
    ends = resolve("money", "between 30 and 45 euros").alternatives
    assert ends == (Money(30, "EUR"), Money(45, "EUR"))


def test_words_around_a_value():
    assert resolve("money", "exactly $5") == Resolution(Money(5, "USD"))
    assert resolve("money", "about $5") == Resolution(Money(5, "USD"), "'about $5' is not exact")


@pytest.mark.parametrize(("text", "value"), [("3/4", 3), ("ten thirty", 10), ("5-10", 5)])
def test_a_plain_number_leaves_the_rest_of_a_date(text, value):
    assert numerals_of("en").read(Sentence(text), 0)[:3] == (value, 1, None)


@pytest.mark.parametrize("name", [*FORMS, "ordinal"])
@pytest.mark.parametrize("count", ["9" * 60, "9" * 900, "9" * 59 + " trillion", "nine " * 190])
def test_huge_numbers_never_raise(name, count):
    value, doubt, _ = resolve(name, FORMS.get(name, "{}th").format(count))
    assert value is not None or doubt


@pytest.mark.parametrize("language", known_languages())
def test_each_folder_words_every_doubt(language):
    for name in ("numbers", "money", "durations", "names"):
        own, english = (load_language(code).table(name)["messages"] for code in (language, "en"))
        assert own.keys() == english.keys()
    assert all(doubt.worded(language, "x") for doubt in Doubt)
