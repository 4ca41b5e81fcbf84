from decimal import Decimal

import pytest

import sayso
from sayso.errors import Location
from sayso.evaluation.outcomes import outcomes_of
from sayso.text.examples import Example, Span

TSLA, AAPL = ("stock", 6, 10, "TSLA"), ("stock", 11, 15, "AAPL")


@pytest.mark.parametrize(
    ("wanted", "found", "is_exact"),
    [
        ([("count", 4, 5, 5)], [("count", 4, 5, Decimal("5.0"))], True),
        ([("count", 4, 5, 5)], [("count", 3, 5, Decimal(5))], True),
        ([("count", 4, 5, 5)], [("count", 4, 5, Decimal(50))], False),
        ([("count", 4, 5, 5)], [("count", 4, 5, None)], False),
        ([("count", 4, 5, 5)], [("price", 4, 5, 5)], False),
        ([("count", 4, 5)], [("count", 4, 5, 5)], True),
        ([("count", 4, 5)], [("count", 4, 5, None)], False),
        ([("count", 4, 5)], [("count", 3, 5, 5)], False),
        ([("id", 4, 5, "007")], [("id", 4, 5, "7")], False),
        ([("id", 4, 5, 10**40)], [("id", 4, 5, Decimal(10**40 + 1))], False),
        ([("sum", 4, 5, {"a": 5, "b": [1]})], [("sum", 4, 5, {"b": [1.0], "a": 5.0})], True),
        ([TSLA, AAPL], [TSLA, AAPL], True),
        ([TSLA[:3], AAPL], [TSLA, AAPL], True),
        ([TSLA, AAPL], [AAPL], False),
        ([TSLA, ("stock", 11, 15, "TSLA")], [TSLA], False),
        ([TSLA], [TSLA, ("stock", 11, 15, "TSLA")], False),
    ],
)
def test_exact_match(outcome, wanted, found, is_exact):
    assert outcome("buy", "buy", wanted, found).is_exact == is_exact
    assert not outcome("buy", "sell", wanted, found).is_exact


@pytest.mark.parametrize(
    ("quantity", "name", "is_exact"),
    [(Decimal(5), "TSLA", True), ("5", "Tesla", True), ("6", "TSLA", False), ("5", "apple", False)],
)
def test_a_label_may_spell_its_value_another_way(trading_model, quantity, name, is_exact):
    spans = (Span("quantity", 4, 5, quantity), Span("instrument", 6, 10, name))
    [outcome] = outcomes_of(trading_model, [Example("buy 5 tsla", "buy", spans)])
    assert outcome.is_exact == is_exact
    assert outcome.risky


def test_a_plain_amount_leaves_a_slot_to_the_label_that_names_its_currency(outcome):
    found = [("sum", 0, 1, sayso.Money(Decimal(5), "USD")), ("sum", 2, 3, sayso.Money(5, "EUR"))]
    labels = [("sum", 5), ("sum", {"amount": 5, "currency": "USD"})]
    assert outcome("pay", "pay", [], found, unplaced=labels).is_exact
    assert not outcome("pay", "pay", [], found, unplaced=labels[:1]).is_exact


def test_only_a_lack_of_confidence_yields_to_the_thresholds(trading_model):
    shy = trading_model.with_thresholds(act=1, risky=1)
    whole, partial = outcomes_of(shy, [Example(text, "buy") for text in ("buy 5 tsla", "buy tsla")])
    assert (whole.could_act, partial.could_act) == (True, False)


def test_an_overlong_line_is_named(trading_model):
    with pytest.raises(sayso.TextTooLongError, match=r"^test\.jsonl:3: "):
        outcomes_of(trading_model, [Example("a " * 600, None, origin=Location("test.jsonl", 3))])
