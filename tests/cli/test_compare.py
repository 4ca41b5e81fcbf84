import json

import pytest
from click.testing import CliRunner

import sayso
from sayso.cli import main

DOMAIN = """
intents:
  pay:
    slots: {amount: number}
    risky: true
    templates: ["pay {amount}"]
  balance:
    templates: ["my balance"]
  cards:
    templates: ["my cards"]
"""
WIDER = DOMAIN.replace('"pay {', '"(pay|settle) {')
LABELS = {"funds": "balance", "cash": "balance", "plastic\x1bc": "cards", "settle 5": None}


@pytest.fixture
def run(scripted_model, tmp_path, monkeypatch):
    """Compares two scripted models, each a script or a domain with its script."""

    def compare(old, new, *options, lines=None):
        models = [scripted_model(*([DOMAIN, m] if isinstance(m, str) else m)) for m in (old, new)]
        monkeypatch.setattr(sayso, "load", lambda path: models[path.name == "new"])
        lines = [{"text": k, "intent": v} for k, v in LABELS.items()] if lines is None else lines
        (tmp_path / "lines.jsonl").write_text("\n".join(map(json.dumps, lines)))
        arguments = ["compare", "old", "new", str(tmp_path / "lines.jsonl"), *options]
        return CliRunner().invoke(main, arguments)

    return compare


@pytest.mark.parametrize(
    ("old", "new", "losses"),
    [
        ("balance | funds", "balance | funds", []),
        ("balance | funds", "balance | cash", []),
        ("balance | funds | 0.55", "", ["exact matches: from 2 to 1"]),
        ("balance | funds", "balance | funds | 0.55", ["right acts: from 1 to 0"]),
        ("", "cards | funds", ["wrong acts: from 0 to 1"]),
    ],
)
def test_what_counts_as_a_loss(run, old, new, losses):
    result = run(old, new, "--json")
    assert (json.loads(result.stdout)["losses"], result.exit_code) == (losses, bool(losses))
    assert run(old, new, "--allow", "25").exit_code == 0


def test_nothing_excuses_a_new_wrong_risky_act(run):
    result = run("", (WIDER, "balance | funds\nbalance | cash"), "--allow", "100")
    assert (result.exit_code, result.stderr) == (1, "Failed: new wrong risky acts: 1.\n")
    assert result.stdout.startswith("New wrong risky acts (1)")
    assert run((WIDER, ""), (WIDER, "")).exit_code == 0


def test_decisions_come_first_and_text_stays_text(run):
    old, new = "cards | funds\nbalance | plastic\x1bc", "balance | funds\nbalance | cash"
    found = json.loads(run(old, new, "--json").stdout)
    assert [(change["text"][:4], change["verdict"]) for change in found["changes"]] == [
        ("cash", "better"),
        ("plas", "better"),
        ("fund", "better"),
    ]
    assert (found["decisions_changed"], found["readings_changed"]) == (2, 1)
    assert "plastic\\x1bc" in run(old, new).stdout


TAUGHT = DOMAIN.replace("risky: true", "risky: true\n    examples: ['settle [5](amount)']")


@pytest.mark.parametrize(
    ("old", "new", "outcome", "status"),
    [
        ("", WIDER, "rejected", 1),
        ("", TAUGHT, "rejected", 0),
        ("pay | settle [5](amount)", WIDER, "confirmed", 0),
        ("pay | settle [5](amount)", WIDER, "declined", 1),
        ((WIDER, ""), DOMAIN, "ran", 1),
    ],
    ids=["unapproved", "reviewed", "agreed", "declined", "no longer runs"],
)
def test_a_log(run, old, new, outcome, status):
    result = run(old, (new, ""), lines=[{"text": "settle 5", "outcome": outcome}])
    assert (result.exit_code, "1 texts without labels" in result.stdout) == (status, True)


@pytest.mark.parametrize("lines", [[], [{"text": "a"}, {"text": "b", "intent": "cards"}]])
def test_no_lines_or_half_labelled_ones_pass_nothing(run, lines):
    assert run("", "", lines=lines).exit_code == 2
