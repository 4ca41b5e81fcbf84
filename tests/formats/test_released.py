"""Files that released versions wrote, beside all that those versions made of some texts.

Each folder is a format version. Its files were made by the release itself, and never change.
"""

import json
from datetime import UTC, datetime
from importlib import import_module
from pathlib import Path

import pytest

import sayso
from sayso.responder import load_responder

HERE = Path(__file__).parent
NOW = datetime(2027, 3, 10, 14, tzinfo=UTC)


def expected(path):
    return [json.loads(line) for line in path.with_suffix(".jsonl").read_text().splitlines()]


@pytest.mark.parametrize("saved_again", [False, True])
@pytest.mark.parametrize("path", sorted(HERE.glob("1/*.sayso")), ids=lambda path: path.stem)
def test_a_format_1_model_parses_as_it_did(path, saved_again, tmp_path):
    model = sayso.load(path)
    if saved_again:
        model.save(tmp_path / "again")
        model = sayso.load(tmp_path / "again")
    for then in expected(path):
        now = json.loads(model.parse(then["text"], now=NOW).to_json())
        assert bool(now.pop("doubts")) == bool(now.pop("reasons")) == (now["decision"] != "act")
        del then["reasons"]  # their wording is for people, and may change
        if then["intent"] == "order":  # it is risky, and the file has no wording to prove it with
            then["decision"] = "confirm"
        # int8 products differ a little between processors.
        assert now == then | {"confidence": pytest.approx(then["confidence"], abs=0.02)}


def test_a_format_1_responder_answers_and_generates_as_it_did():
    responder = load_responder(HERE / "1/faq.responder")
    for then in expected(HERE / "1/faq.responder"):
        ask = responder.generate if then["made_up"] else responder.answer
        answer = ask(then["question"])
        assert {field: getattr(answer, field) for field in then} == then


@pytest.mark.parametrize(
    "name",
    [
        "evaluation.metrics.evaluation_of",
        "evaluation.outcomes.outcomes_of",
        "responder.load_responder",
        "responder.read_pairs",
        "server.app.create_app",
        "sources.checks.check_domain",
        "sources.read_domain",
        "sources.read_examples",
        "values.dates.placing.Interval",
        "values.money.Money",
    ],
)
def test_a_name_that_a_released_manual_showed_is_still_in_its_place(name):
    module, _, attribute = f"sayso.{name}".rpartition(".")
    assert callable(getattr(import_module(module), attribute))
