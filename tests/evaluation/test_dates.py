"""Dates and money from the label to the score, through a model's own types."""

from datetime import datetime

import pytest

import sayso
from sayso.evaluation.metrics import evaluation_of
from sayso.evaluation.outcomes import outcomes_of
from sayso.text.examples import Example, Span, Unplaced

MARCH, JUNE = datetime(2020, 3, 4, 12), datetime(2020, 6, 4, 12)


def line(when, **more):
    return Example("pay $120 tomorrow", "pay", unplaced=(Unplaced("sum", "120"), when), **more)


def test_a_lines_own_now_comes_before_the_runs(payments):
    when = Unplaced("when", "2020-03-05")
    lines = [line(when), line(when, now=MARCH), line(when, now=JUNE)]
    assert [each.is_exact for each in outcomes_of(payments, lines, MARCH)] == [True, True, False]
    assert [each.is_exact for each in outcomes_of(payments, lines)] == [False, True, False]


@pytest.mark.parametrize(
    ("example", "note"),
    [
        (line(Unplaced("when", "2020-03-05")), "1 line has a wrong date (when), read as of today"),
        (line(Unplaced("when", "5/3/20")), 'not ISO 8601, such as 2026-03-31: "5/3/20"'),
        (Example("pay $120 tomorrow", "pay", (Span("when", 9, 17),)), "a date with no value"),
        (line(Unplaced("memo", "x")), "a slot that the model lacks: memo of pay"),
    ],
)
def test_a_note_tells_what_a_label_leaves_open(payments, example, note):
    [found] = evaluation_of(outcomes_of(payments, [example])).notes
    assert note in found


@pytest.fixture(scope="module")
def payments(tmp_path_factory, tiny_encoder):
    path = tmp_path_factory.mktemp("payments") / "domain.yaml"
    path.write_text(
        "intents: {pay: {slots: {sum: money, when: datetime}, templates: ['pay {sum} {when}']}}"
    )
    return sayso.train(path, encoder=tiny_encoder, epochs=300)
