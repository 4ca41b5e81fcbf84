from datetime import UTC, date, datetime
from decimal import Decimal

import pytest

import sayso
from sayso.domain.schema import Intent, Schema, SlotSpec
from sayso.interpreter.wording import read_back, value_in_words
from sayso.values.specs import BUILT_IN


@pytest.mark.parametrize(
    ("value", "kind", "words"),
    [
        (Decimal("2E+6"), "number", "2000000"),
        (Decimal("12.5"), "percent", "12.5%"),
        ("PT1M", "duration", "1 minute"),
        ("P3MT1.5S", "duration", "3 months 1.5 seconds"),
        (sayso.Money(Decimal("9.50"), None), "money", "9.50"),
        (datetime(2027, 3, 1, 9, tzinfo=UTC), "datetime", "2027-03-01 09:00"),
        (
            sayso.Interval(date(2027, 3, 1), date(2027, 3, 7)),
            "datetime",
            "2027-03-01 to 2027-03-07",
        ),
    ],
)
def test_values(value, kind, words):
    assert value_in_words(value, BUILT_IN[kind]) == words


@pytest.mark.parametrize(
    ("confirm", "words"),
    [
        (None, "Move money: from 1, to 2"),
        ("Move {{it}} from {from} to {to}.", "Move {it} from 1 to 2"),
        ("Move it to {to}?", "Move it to 2, from 1"),
        ("Move it for {fee}", "Move money: from 1, to 2"),
    ],
)
def test_a_read_back_shows_every_value_and_tells_alike_ones_apart(confirm, words):
    slots = dict.fromkeys(("from", "to", "fee"), SlotSpec("number"))
    schema = Schema("en", BUILT_IN, {"MoveMoney": Intent(slots, ("from", "to"), confirm=confirm)})
    assert read_back(schema, "MoveMoney", {"from": 1, "to": 2}) == words
