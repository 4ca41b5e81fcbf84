import json
import os

import pytest

import sayso


@pytest.mark.parametrize(
    ("texts", "outcomes"),
    [
        (["buy 5 tesla"], ["ran"]),
        (["who won"], ["rejected"]),
        (["buy 5 tesla maybe", "yes"], ["asked", "confirmed"]),
        (["buy 5 tesla maybe", "no"], ["asked", "declined"]),
        (["buy 5 tesla maybe", "no, 6", "yes"], ["asked", "corrected"]),
    ],
)
def test_the_log_has_each_text_its_parse_and_what_the_person_did(chat, tmp_path, texts, outcomes):
    dialogue, state = sayso.Dialogue(chat.interpreter.model, log=tmp_path / "log"), None
    for text in texts:
        chat.wait(1)
        state = dialogue.step(text, state, now=chat.now).state
    lines = [json.loads(line) for line in (tmp_path / "log").read_text().splitlines()]
    assert [line["outcome"] for line in lines] == outcomes
    assert {(line["text"], line["parse"]["text"]) for line in lines} == {(texts[0], texts[0])}
    assert len({line["id"] for line in lines}) == 1


def test_a_preview_is_not_logged_and_the_file_is_private(model, tmp_path):
    interpreter = sayso.Interpreter(model, log=tmp_path / "log")
    interpreter.on("news")(lambda: None)
    interpreter.preview("news")
    assert (tmp_path / "log").read_text() == ""
    assert os.name == "nt" or (tmp_path / "log").stat().st_mode & 0o077 == 0


def test_a_log_that_cannot_be_written_is_named_at_once(model, tmp_path):
    with pytest.raises(sayso.SaysoError, match="cannot write the log"):
        sayso.Interpreter(model, log=tmp_path / "absent/log")
