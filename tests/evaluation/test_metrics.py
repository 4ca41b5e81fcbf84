import sys

import pytest

from sayso.decision.judge import Thresholds
from sayso.evaluation.figures import Acts, confusion_matrix, trade_off
from sayso.evaluation.metrics import evaluation_of, measure, thresholds_in_force

COUNT, TSLA, AAPL = ("count", 4, 5), ("stock", 6, 10), ("stock", 11, 15)


def test_scores_of_a_small_set(outcome):
    found = evaluation_of(
        [
            outcome("buy", "buy", [COUNT, TSLA], [COUNT, TSLA], risky=True, kind="plain"),
            outcome("quote", "quote", [TSLA, AAPL], [TSLA], kind="plain"),
            outcome("quote", None, [TSLA]),
            outcome(None, None),
            outcome(None, "buy", [], [COUNT], risky=True),
        ]
    )
    assert (found.intent_accuracy.value, found.exact_match.value) == (0.6, 0.4)
    assert (found.slot_precision.value, found.slot_recall.value) == (0.75, 0.6)
    assert (found.in_scope_accuracy.value, found.out_of_scope_recall.value) == (2 / 3, 0.5)
    assert (found.risky_acted.value, found.risky_wrongly_acted) == (1, 1)
    assert found.parent_accuracy is None
    assert found.by_kind["plain"].exact_match.value == 0.5
    assert {
        name: (own.wanted, own.found, own.precision.value, own.recall.value)
        for name, own in (found.by_intent | found.by_slot).items()
    } == {
        "buy": (1, 2, 0.5, 1),
        "quote": (2, 1, 1, 0.5),
        "out_of_scope": (2, 2, 0.5, 0.5),
        "count": (1, 2, 0.5, 1),
        "stock": (4, 2, 1, 0.5),
    }


def test_an_intent_is_exact_only_with_its_slots(outcome):
    lines = [outcome("buy", "buy", [COUNT], found) for found in ([COUNT], [])]
    scores = evaluation_of([*lines, outcome("sell", "quote")]).by_intent
    assert (scores["buy"].f1.value, scores["buy"].exact_match.value) == (1, 0.5)
    assert scores["quote"].exact_match is None


def test_slots_with_no_offsets_are_scored_by_value(outcome):
    labels = [("count", 5), ("stock", "MSFT"), ("stock", "MSFT")]
    found = measure([outcome("buy", "buy", [], [(*COUNT, 5), (*TSLA, "TSLA")], unplaced=labels)])
    assert (found.slot_precision.value, found.slot_recall.value) == (1 / 2, 1 / 3)


def test_thresholds_are_a_range_where_the_models_differ(outcome):
    lines = [outcome("a", "a", thresholds=Thresholds(0.6, risky, 0.5)) for risky in (0.9, 0.8, 0.9)]
    assert thresholds_in_force(evaluation_of(lines)) == "act 0.6, risky 0.8-0.9, reject 0.5"


def test_parents(outcome):
    pairs = [("HUM:ind", "HUM:gr"), ("HUM:ind", "LOC:city"), ("HUM:ind", None), (None, None)]
    assert measure([outcome(*pair) for pair in pairs]).parent_accuracy.value == 0.5
    assert measure([outcome("HUM", "HUM:gr")]).parent_accuracy.value == 1


def test_calibration_error(outcome):
    sure = [outcome("a", read, confidence=1.0) for read in "aaab"]
    unsure = [outcome("a", read, confidence=0.25) for read in "aaab"]
    assert measure(sure + unsure).calibration_error == pytest.approx((0.25 + 0.5) / 2)


def test_no_lines_give_no_scores():
    assert evaluation_of([]).exact_match is None


def test_a_higher_threshold_acts_less(outcome):
    found = trade_off(
        [
            outcome("a", "a", confidence=0.9),
            outcome("a", "b", confidence=0.7),
            outcome("a", "b", confidence=0.3, decision="confirm", could_act=True),
            outcome("a", "b", confidence=0.99, decision="confirm"),
            outcome("a", None),
        ]
    )
    assert found.as_set == Acts(commands=4, acted=2, wrong=1)
    at = [found.by_threshold[percent][1:] for percent in (0, 70, 71, 100)]
    assert at == [(3, 2), (2, 1), (1, 0), (0, 0)]


def test_a_small_matrix_is_whole(outcome):
    matrix = confusion_matrix([outcome(*pair) for pair in ["aa", "aa", "az", (None, "a")]])
    assert matrix.labels == ["a", "z", "out_of_scope"]
    assert matrix.rows == [[2, 1, 0], [0, 0, 0], [1, 0, 0]]


def test_a_large_matrix_keeps_the_commonest_mix_ups(outcome):
    chain = [outcome(f"i{n}", f"i{n + 1}") for n in range(1000)]
    matrix = confusion_matrix(chain + [outcome("i900", "i500")] * 3)
    assert (len(matrix.labels), matrix.labels[-1], matrix.hidden) == (31, None, 971)
    row = matrix.rows[matrix.labels.index("i900")]
    assert (row[matrix.labels.index("i500")], row[-1]) == (3, 1)


def test_work_grows_no_faster_than_lines_and_labels_together(outcome):
    def calls(lines):
        outcomes = [
            outcome(f"i{n // 5}", f"i{n // 6}", [(f"s{n // 20}", 4, 5)], kind=f"k{n // 50}")
            for n in range(lines)
        ]
        events, before = [], sys.getprofile()
        sys.setprofile(lambda frame, event, argument: events.append(event))
        try:
            evaluation_of(outcomes)
        finally:
            sys.setprofile(before)
        return len(events)

    calls(50)  # NumPy imports some parts on first use
    assert calls(1000) < 11 * calls(100)
