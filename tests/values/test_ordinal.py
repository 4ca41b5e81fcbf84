import pytest
from hypothesis import given
from hypothesis import strategies as st

from sayso.languages import known_languages
from sayso.values.base import Resolution
from sayso.values.numbers.ordinal import OrdinalType
from sayso.values.numbers.words import spellings


@pytest.mark.parametrize(
    ("language", "text", "value"),
    [
        ("en", "twelfth", 12),
        ("en", "22nd", 22),
        ("en", "one hundred and sixty-first", 161),
        ("en", "two thousandth", 2000),
        ("de", "hundertdritten", 103),
        ("fr", "1er", 1),
        ("es", "3.ª", 3),
        ("tr", "3'üncü", 3),
        ("sv", "2:a", 2),
        ("zh", "第二十一", 21),
        ("ja", "三つ目", 3),
        ("ru", "третий", 3),
    ],
)
def test_reads(found, language, text, value):
    assert OrdinalType(language).resolve(text) == Resolution(value)
    assert found(OrdinalType(language), f"x {text} x") == [text]


def test_a_bare_number_resolves_but_is_not_found(found):
    assert OrdinalType("en").resolve("3") == Resolution(3)
    assert found(OrdinalType("en"), "3 of the first hundred") == ["first"]


@pytest.mark.parametrize("text", ["0th", "1.5th", "-2nd", "last", "a", "1st-3rd"])
def test_unresolved(text):
    assert OrdinalType("en").resolve(text).value is None


@pytest.mark.parametrize("language", known_languages())
def test_reads_what_the_cldr_spells_and_what_it_describes(language):
    ordinals, spell = OrdinalType(language), spellings(language, ordinal=True)

    @given(st.integers(1, 100))
    def check(place):
        for text in (spell(place)[0], ordinals.describe(place)):
            assert ordinals.resolve(text) == Resolution(place)

    check()


def test_describes():
    assert [OrdinalType("en").describe(n) for n in (1, 11, 23)] == ["1st", "11th", "23rd"]
