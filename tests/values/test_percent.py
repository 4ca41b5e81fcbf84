from decimal import Decimal

import pytest

from sayso.values.base import Resolution
from sayso.values.numbers.percent import PercentType


@pytest.mark.parametrize(
    ("language", "text", "value"),
    [
        ("en", "12.5%", "12.5"),
        ("en", "-3 %", "-3"),
        ("en", "ten per cent", "10"),
        ("en", "half a percent", "0.5"),
        ("en", "25 bps", "0.25"),
        ("de", "2,5 Prozent", "2.5"),
        ("fr", "cent pour cent", "100"),
        ("tr", "%12", "12"),
        ("zh", "百分之十二", "12"),
    ],
)
def test_reads(found, language, text, value):
    assert PercentType(language).resolve(text) == Resolution(Decimal(value))
    assert found(PercentType(language), f"x {text} x") == [text]


def test_a_bare_number_resolves_but_is_not_found(found):
    assert PercentType("en").resolve("5") == Resolution(5)
    assert found(PercentType("en"), "5") == []


def test_a_range_is_unresolved():
    assert PercentType("en").resolve("10-20%").value is None
