import json

import pytest

import sayso
from sayso.errors import SourceError
from sayso.evaluation.logs import is_log, read_log
from sayso.interpreter.log import Event, UseLog


def counts(path):
    return {each.text: each.count for each in read_log(path).texts}


def test_a_later_line_says_what_became_of_a_question(tmp_path):
    parse, path = sayso.Parse("send 2 figs", "order", 0.5, "confirm"), tmp_path / "use.jsonl"
    events = [("asked", "a"), ("asked", "b"), ("declined", "a"), ("parsed", None), ("parsed", None)]
    UseLog(path).record(Event(parse, *event) for event in events)
    [logged] = read_log(path).texts
    assert logged.outcomes == {"declined": 1, "asked": 1, "parsed": 2}
    assert (logged.count, logged.disputes, logged.origin.line) == (4, 1, 1)
    assert is_log(path)


@pytest.mark.parametrize("name", ["log.txt", "log.jsonl", "use.jsonl.1"])
def test_a_file_as_people_save_it(tmp_path, name):
    lines = ["", "{price} of figs", " héllo\u2028there ", "", "{price} of figs"]
    if "jsonl" in name:  # another program's ids and labels say nothing
        lines = [line and json.dumps({"text": line, "id": "u1", "intent": [3]}) for line in lines]
    (tmp_path / name).write_bytes("\r\n".join(lines).encode("utf-8-sig"))
    assert counts(tmp_path / name) == {"{price} of figs": 2, "héllo\u2028there": 1}
    assert is_log(tmp_path / name) == (name == "log.txt")


def test_damaged_and_long_lines_are_left_out_with_a_note(tmp_path):
    path = tmp_path / "log.jsonl"
    path.write_text(f'ext": "a"}}\n{{"text": "b"}}\n{{"text": "{"c" * 1001}"}}\n{{"text": "d')
    texts, notes = read_log(path)
    assert [each.text for each in texts] == ["b"]
    assert notes == [
        f'{path}:1: left out, since it is not JSON with a "text" (2 in all).',
        f"{path}:3: left out, since it is over 1,000 characters (1 in all).",
    ]


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.jsonl", b'{"query": "hi"}', 'a.jsonl:1: this line is not JSON with a "text"'),
        ("a.txt", "hi".encode("utf-16"), "not UTF-8"),
        ("a.txt", b"a" * 1_000_001, "a.txt:1: this line is over 1,000,000"),
        ("a.csv", b"time,text\n9,hi", "this is no log"),
        ("a.txt", None, "cannot read the log"),
    ],
    ids=lambda value: str(value)[:12],
)
def test_what_is_no_log_is_refused(tmp_path, name, content, cause):
    if content:
        (tmp_path / name).write_bytes(content)
    with pytest.raises(SourceError, match=cause):
        read_log(tmp_path / name)
