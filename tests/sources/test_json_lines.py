import json
from decimal import Decimal

import pytest

from sayso.domain.schema import SlotSpec
from sayso.sources import read_domain, read_examples
from sayso.sources.formats.json_lines import json_line
from sayso.text.examples import Span
from sayso.values.specs import ListSpec


def line(text, intent, *slots, **more):
    slots = [dict(zip(("name", "start", "end", "value"), slot, strict=False)) for slot in slots]
    return json.dumps({"text": text, "intent": intent, "slots": slots, **more}) + "\n"


def test_spans_are_sorted_trimmed_and_exact(write):
    content = line(
        "🙂 5 at 0.1 ", "buy", ("price", 6, 11, 0.1), ("count", "2", 3.0, 5), kind="plain"
    )
    [example] = read_examples(write("a.jsonl", "\ufeff\r\n" + content))
    assert example.slots == (Span("count", 2, 3, Decimal(5)), Span("price", 7, 10, Decimal("0.1")))
    assert {type(span.value) for span in example.slots} == {Decimal}
    assert (example.kind, example.origin.line) == ("plain", 2)
    assert read_examples(write("b.jsonl", json_line(example)))[0].slots == example.slots


def test_a_domain_is_inferred(write):
    content = (
        line("5 nyc Oslo", "go", ("n", 0, 1, 5), ("city", 2, 5, "New York"), ("city", 6, 10))
        + line(
            "NYC 1h 007 now",
            "wait",
            ("city", 0, 3),
            ("for", 4, 6, "PT1H"),
            ("id", 7, 10),
            ("datetime", 11, 14),
        )
        + line("hm\u2028", None)
    )
    schema = read_domain(write("a.jsonl", content)).schema
    assert schema.intents["go"].slots == {"n": SlotSpec("number"), "city": SlotSpec("city", True)}
    assert [slot.type for slot in schema.intents["wait"].slots.values()] == [
        "city",
        "duration",
        "id",
        "datetime_list",
    ]
    assert schema.types["city"] == ListSpec({"New York": ("nyc",), "Oslo": ()}, open=True)
    assert schema.types["id"].values == {"007": ()}


def test_a_name_of_two_values_is_given_to_neither(write):
    content = line("sf", "go", ("c", 0, 2, "San Francisco")) + line(
        "SF", "go", ("c", 0, 2, "Santa Fe")
    )
    domain = read_domain(write("a.jsonl", content))
    assert domain.schema.types["c"].values == {"San Francisco": (), "sf": (), "Santa Fe": ()}
    assert "'San Francisco' and 'Santa Fe'" in domain.notes[0]


@pytest.mark.parametrize("name", ["a.json", "a.txt"])
def test_json_is_told_by_its_content(write, labels, name):
    content = '{"Text": "hi", "label": 3}\n{"text": "", "intent": null}'
    assert labels(read_examples(write(name, content))) == [("hi", "3", []), ("", None, [])]


def test_a_json_list_gives_each_item_its_own_origin(write):
    path = write("a.json", json.dumps([{"text": text, "intent": "x"} for text in "ab"], indent=1))
    assert len({example.origin for example in read_examples(path)}) == 2


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ('{"text": "a"}', "missing required field `intent`"),
        ("{'text': 'a'}", "malformed"),
        ("[" * 100_000, "JSON"),
        (line("a", ""), "intent is empty"),
        (line("abc", "x", ("s", 1, 9)), "outside the text"),
        (line("abc", "x", ("s", 1, "inf")), "multiple of 1"),
        (line("abc", "x", ("s", -2, 3)), "outside the text"),
        (line("abc", "x", ("s", 0, 2), ("t", 1, 3)), "overlap"),
        (line("a" * 1001, "x"), "limit of 1,000 characters"),
        (
            line("é b", "x").replace("[]", '[{"name":"s","start":0,"end":1,"text":"b"}]'),
            "cover 'é'",
        ),
    ],
    ids=range(10),
)
def test_mistakes_name_the_line(write, refusal, content, message):
    found = refusal(write("a.jsonl", line("fine", "x") + content))
    assert "a.jsonl:2: " in found
    assert message in found
