import json
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from starlette.testclient import TestClient

from sayso.responder import load_responder, read_pairs
from sayso.server.guards import Access
from sayso.server.responder import Answer, create_app

RELEASED = Path(__file__).parents[1] / "formats/1/faq.responder"
WITHOUT_TORCH = "import sys; sys.modules['torch'] = None; from sayso.cli import main; main()"


def without_torch(*arguments, given=""):
    command = [sys.executable, "-c", WITHOUT_TORCH, *arguments]
    return subprocess.run(command, input=given, capture_output=True, text=True, check=False)


def test_one_question(run, shop_file):
    known = run("answer", shop_file, "what year was acme established")
    assert (known.stdout, known.stderr) == (
        "In 1901.\n",
        "From the stored question: When was Acme founded?\n",
    )
    near = run("answer", shop_file, "When was Acme Europe founded?")
    assert (near.exit_code, near.stdout) == (0, "I don't know.\n")
    assert near.stderr.startswith("Did you mean:\n  When was Acme founded?\n")
    assert run("answer", shop_file, "a" * 1001).exit_code == 2


def test_adding_and_streaming_need_no_torch(shop_file, tmp_path):
    path = shutil.copy(shop_file, tmp_path)
    assert without_torch("responder", "add", path, "Are you hiring?", "Not\nnow").returncode == 0
    lines = ["do you have any job openings", "", "a" * 1001, "when was acme europe founded"]
    result = without_torch("answer", path, given="\r\n".join(lines))
    replies = result.stdout.splitlines()
    assert replies[:3] == ["Not now", "I don't know.", "I don't know."]
    assert replies[3].startswith("I don't know. Did you mean: When was Acme founded?")
    assert (result.returncode, "standard input:3" in result.stderr) == (2, True)


def test_a_released_file_is_rebuilt_in_place(run, tmp_path, tiny_encoder):
    path = shutil.copy(RELEASED, tmp_path)
    assert "Rebuild it" in run("answer", path, "Where is Acme?").stderr
    assert "Rebuild it" in run("responder", "add", path, "Why?", "Because.").stderr
    assert run("responder", "train", path, "-o", path, "--encoder", tiny_encoder).exit_code == 0
    rebuilt = load_responder(path)
    assert rebuilt.pairs == read_pairs(RELEASED) == load_responder(RELEASED).pairs
    assert rebuilt.settings
    assert rebuilt.answer("When was Acme founded?").answer_type == "NUM:date"  # its classifier's


def test_another_script_needs_its_language(run, tmp_path):
    (tmp_path / "faq.csv").write_text("question,answer\n你们几点开门,九点", "utf-8")
    result = run("responder", "train", tmp_path / "faq.csv", "-o", tmp_path / "faq")
    assert (result.exit_code, "--language" in result.stderr) == (2, True)


def test_evaluate(run, shop_file, tmp_path):
    lines = [
        {"question": "what year was acme established", "answers": ["1901", "in 1901."]},
        {"question": "When was Acme Europe founded?", "answer": "In 1901."},
        {"question": "tell me a joke", "answer": None},
        {"question": "i forgot my password", "answer": ""},
    ]
    test = tmp_path / "test.jsonl"
    test.write_text("\n".join(map(json.dumps, lines)))
    scores = json.loads(run("evaluate", shop_file, test, "--json").stdout)
    names = "answered_rightly", "answered_or_suggested", "precision", "declined"
    assert [scores[name]["value"] for name in names] == [0.5, 1, 0.5, 0.5]
    assert [each["question"] for each in scores["wrong"]] == ["i forgot my password"]
    passed = run("evaluate", shop_file, test, "--fail-under", "50")
    assert (passed.exit_code, "i forgot my password" in passed.stdout) == (0, True)
    assert run("evaluate", shop_file, test, "--fail-under", "precision=90").exit_code == 1
    for option in (["--fail-under", "slot_f1=9"], ["--act", "0.5"]):
        assert run("evaluate", shop_file, test, *option).exit_code == 2


@pytest.fixture(scope="module")
def client(shop):
    app = create_app(shop, Access("127.0.0.1", "a-long-enough-token", (), ()))
    with TestClient(app, "http://127.0.0.1") as client:
        client.headers["Authorization"] = "Bearer a-long-enough-token"
        yield client


def test_the_server_answers(client):
    one = client.post("/answer", json={"question": "when did acme start"}).json()
    assert (one["answer"], tuple(one)) == ("In 1901.", Answer.__struct_fields__)
    many = client.post("/answer/batch", json={"questions": ["", "when did acme start"]}).json()
    assert many["answers"][1:] == [one]
    assert 'decision="answer"' in client.get("/metrics").text
    assert "/answer/batch" in client.get("/openapi.json").json()["paths"]
    assert "Ask a question" in client.get("/").text


def test_the_server_is_guarded(client):
    def status(question, **headers):
        return client.post("/answer", json={"question": question}, headers=headers).status_code

    assert status("hi", Authorization="") == 401
    assert status("hi", Origin="http://elsewhere.example") == 403
    assert status("a" * 1001) == 422


def test_an_answer_that_is_replaced_is_shown(run, shop_file, tmp_path):
    path = shutil.copy(shop_file, tmp_path)
    assert "Replaced" not in run("responder", "add", path, "Are you hiring?", "Not now.").stderr
    assert "It had: Not now." in run("responder", "add", path, "are you hiring", "Yes.").stderr
