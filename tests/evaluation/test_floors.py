import pytest

from sayso import SaysoError
from sayso.evaluation.floors import Floor, read_floor
from sayso.evaluation.metrics import measure


@pytest.mark.parametrize(
    ("text", "least"),
    [("0.9", 0.9), (".9", 0.9), ("90", 0.9), ("90%", 0.9), ("1", 1), ("100", 1), ("1%", 0.01)],
)
def test_shares_and_percentages(text, least):
    assert read_floor(text) == Floor("exact_match", least)
    assert read_floor(f"Slot-F1 = {text}") == Floor("slot_f1", least)


@pytest.mark.parametrize("text", ["", "nan", "-1", "101", "1.01", "0,9", "slot_f1=", "lines=3"])
def test_what_is_no_floor_is_refused(text):
    with pytest.raises(SaysoError):
        read_floor(text)


def test_a_score_at_the_floor_passes(outcome):
    metrics = measure([outcome("a", read) for read in "a" * 57 + "b" * 43])
    assert read_floor("57").shortfall(metrics) is None
    assert read_floor("57.1").shortfall(metrics) == "exact_match is 57%, under 57.1%."
    with pytest.raises(SaysoError, match="no line bears on slot_f1"):
        read_floor("slot_f1=0").shortfall(metrics)
