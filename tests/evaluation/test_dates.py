"""Dates and money from the label to the score, through a model's own types."""

import json
from datetime import datetime

import pytest
from click.testing import CliRunner

import sayso
from sayso.cli import main
from sayso.evaluation.metrics import evaluation_of
from sayso.evaluation.outcomes import outcomes_of
from sayso.sources import read_examples
from sayso.sources.formats.json_lines import json_line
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


def written(folder, *changes):
    """A file of lines with no offsets, each with its own changes."""
    slots = [{"name": "sum", "value": 120}, {"name": "when", "value": "2020-03-05"}]
    record = {"text": "pay $120 tomorrow", "intent": "pay", "slots": slots}
    path = folder / "test.jsonl"
    path.write_text("\n".join(json.dumps(record | change) for change in changes))
    return path


def test_a_file_with_values_alone_is_scored(payments, tmp_path):
    payments.save(tmp_path / "pay.sayso")
    path = written(tmp_path, {}, {"now": "2020-03-04T23:30-08:00"}, {"now": "2021-03-04"})
    arguments = [tmp_path / "pay.sayso", path, "--now", "2020-03-04T12:00Z", "--json"]
    scores = json.loads(CliRunner().invoke(main, ["evaluate", *map(str, arguments)]).stdout)
    assert (scores["exact_match"]["value"], scores["slot_f1"]["value"]) == (2 / 3, 5 / 6)


def test_such_a_line_is_written_as_it_was_read(tmp_path):
    path = written(tmp_path, {"now": "2020-03-04T23:30:00-08:00"})
    assert json.loads(json_line(*read_examples(path))) == json.loads(path.read_text())


def test_such_a_line_is_not_trained_on(tmp_path, tiny_encoder):
    path = written(tmp_path, {"slots": []}, {})
    with pytest.raises(sayso.SaysoError, match=r"test\.jsonl:2: the slot 'sum' has no offsets"):
        sayso.train(path, encoder=tiny_encoder, epochs=1)


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"now": "0001-01-01"}, "from 1900"),
        ({"now": "noon"}, "'now' is 'noon'"),
        ({"slots": [{"name": "sum"}]}, "needs both 'start' and 'end'"),
        ({"slots": [{"name": "sum", "start": 4, "value": 1}]}, "needs both 'start' and 'end'"),
    ],
)
def test_a_faulty_line_is_named(tmp_path, change, message):
    with pytest.raises(sayso.SaysoError, match=rf"test\.jsonl:2: .*{message}"):
        read_examples(written(tmp_path, {}, change))


@pytest.fixture(scope="module")
def payments(tmp_path_factory, tiny_encoder):
    path = tmp_path_factory.mktemp("payments") / "domain.yaml"
    path.write_text(
        "intents: {pay: {slots: {sum: money, when: datetime}, templates: ['pay {sum} {when}']}}"
    )
    return sayso.train(path, encoder=tiny_encoder, epochs=300)
