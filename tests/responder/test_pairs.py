import pytest

from sayso.errors import SourceError
from sayso.responder import Pair, read_pairs


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("p.csv", 'question,answer\nWhen?,1901\nWho?,"A, B"\n'),
        (
            "p.csv",
            "\ufeffOur FAQ\r\n\r\nId;Answer;Question\r\n1;1901;When?\r\n;;\r\n2;A, B;Who?\r\n",
        ),
        ("p.txt", "Q\tA\nWhen?\t1901\nWho?\tA, B\n"),
        (
            "p.jsonl",
            '{"Question":"When?","answer":1901}\n\n{"question":"Who?","answers":["A","B"]}',
        ),
        ("p.json", '[{"q": "When?", "a": "1901"},\n {"q": "Who?", "a": "A, B"}]'),
    ],
)
def test_formats(tmp_path, name, text):
    (tmp_path / name).write_bytes(text.encode())
    assert read_pairs(tmp_path / name) == [Pair("When?", "1901"), Pair("Who?", "A, B")]


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("p.csv", "When?,1901\n", "Add the header 'question,answer'"),
        ("p.csv", "question,answer\nWhen?,\n", "p.csv:2: this pair has no text as its answer"),
        ("p.csv", "question,answer\n???,1\n", "p.csv:2: a question needs words"),
        ("p.csv", f"question,answer\n{'a' * 1001},1\n", "p.csv:2: .* at most 1,000"),
        ("p.jsonl", '{"question": "When?", "answer": "1901"}\n{"q', "p.jsonl:2: this is no pair"),
        (
            "p.jsonl",
            '{"question": "When?", "answer": {"a": 1}}',
            "p.jsonl:1: this pair has no text",
        ),
        ("p.jsonl", "", "holds no pairs"),
    ],
    ids=range(7),
)
def test_names_what_is_wrong(tmp_path, name, text, message):
    (tmp_path / name).write_text(text)
    with pytest.raises(SourceError, match=message):
        read_pairs(tmp_path / name)
