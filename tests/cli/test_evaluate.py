import json
from importlib.resources import files

import pytest
from click.testing import CliRunner

import sayso
from sayso.cli import main

LINES = """text,intent,kind
show my positions,show_positions,[red]plain
show my orders,show_orders,[red]plain
what is the weather like today,out_of_scope,other
show my positions,withdraw,other
"""


def evaluate(*arguments):
    return CliRunner().invoke(main, ["evaluate", *map(str, arguments)])


@pytest.fixture
def lines(tmp_path):
    path = tmp_path / "test.csv"
    path.write_text(LINES)
    return path


@pytest.fixture
def trainings(monkeypatch, trading_model):
    """The arguments of each training, which is replaced by the finished trading model."""
    calls = []

    def train(domain, **options):
        calls.append((domain, options))
        return trading_model

    monkeypatch.setattr(sayso, "train", train)
    return calls


def test_plain_output(trading_model_path, lines):
    result = evaluate(trading_model_path, lines)
    shown = " ".join(result.stdout.split())
    assert result.exit_code == 0
    for part in ("exact match 75.0 (30-95)", "wrong risky acts 0", "calibration", "[red]plain 2"):
        assert part in shown
    assert "1 line counts as wrong, as it has an intent that the model lacks: withdraw" in (
        result.stderr
    )


def test_a_failing_run_still_gives_its_scores_and_report(trading_model_path, lines, tmp_path):
    page = tmp_path / "report.html"
    floors = ["--fail-under", "75", "--fail-under", "in_scope_accuracy=0.7"]
    result = evaluate(trading_model_path, lines, "--json", "--report", page, *floors)
    assert result.exit_code == 1
    assert "Failed: in_scope_accuracy is 66.6667%, under 70%.\n" in result.stderr
    assert json.loads(result.stdout)["out_of_scope_recall"]["value"] == 1
    assert "test.csv:5" in page.read_text("utf-8")


def test_chosen_thresholds_are_used_and_printed(trading_model_path, tmp_path):
    lines, page = tmp_path / "test.csv", tmp_path / "report.html"
    lines.write_text("text,intent\nbuy 5 tsla,sell\n")
    counts = []
    for risky in (0, 1):
        chosen = ["--act", 0, "--risky", risky, "--reject", 0.25]
        result = evaluate(trading_model_path, lines, *chosen, "--report", page)
        printed = f"Thresholds: act 0, risky {risky}, reject 0.25"
        assert printed in result.stdout and printed in page.read_text("utf-8")
        scores = json.loads(evaluate(trading_model_path, lines, *chosen, "--json").stdout)
        assert scores["thresholds"] == [{"act": 0, "risky": risky, "reject": 0.25}]
        counts.append(scores["risky_wrongly_acted"])
    assert counts == [1, 0]


def test_cross_validation(trainings, tmp_path):
    source, page = files("sayso") / "examples/trading/train.jsonl", tmp_path / "report.html"
    options = ["--folds", 4, "--arch", "compact", "--seed", 3, "--fail-under", 50]
    result = evaluate(source, *options, "--json", "--report", page)
    assert result.exit_code == 0
    count = len(source.read_bytes().splitlines())
    assert json.loads(result.stdout)["lines"] == count
    assert sum(len(domain.examples) for domain, _ in trainings) == 3 * count
    assert [(given["arch"], given["seed"]) for _, given in trainings] == [("compact", 3)] * 4
    assert "train.jsonl in 4 folds" in page.read_text("utf-8")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("MODEL", "Give MODEL and TEST"),
        ("MODEL --folds 2", "Give MODEL and TEST"),
        ("MODEL TEST --folds 2", "Give MODEL and TEST"),
        ("MODEL TEST --seed 0", "--seed is for training"),
        ("MODEL TEST --now tomorrow", "Give a time such as"),
        ("MODEL TEST --report TEST", "also an input"),
        ("MODEL TEMPLATES", "no labelled lines"),
        ("TEST --folds 2 --report nowhere/report.html", "cannot write"),
        ("TEST --folds 2 --fail-under slot_f=90", "Did you mean 'slot_f1'?"),
        ("TEST --folds 9", "ask for fewer folds"),
    ],
)
def test_mistakes_are_told_before_any_training(
    trading_model_path, lines, tmp_path, trainings, arguments, message
):
    templates = tmp_path / "domain.yaml"
    templates.write_text("intents: {greet: {templates: [hello]}}")
    paths = {"MODEL": trading_model_path, "TEST": lines, "TEMPLATES": templates}
    result = evaluate(*(paths.get(word, word) for word in arguments.split()))
    assert (result.exit_code, trainings) == (2, [])
    assert message in result.stderr
    assert lines.read_text() == LINES
