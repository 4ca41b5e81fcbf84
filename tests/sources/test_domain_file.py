from decimal import Decimal

import pytest

from sayso.domain.schema import Intent, SlotSpec
from sayso.errors import SourceError
from sayso.sources import read_domain
from sayso.values.specs import CustomSpec, ListSpec, NumberSpec, PatternSpec

WHOLE = r"""
language: no
data: [lines.jsonl]
types:
  item: {values: items.csv}
  switch: {values: {on: [yes, 1.10], off: [no], 007: , null: [~]}}
  list: {values: [focus, TRUE], open: true}
  count: {number: {min: 0, max: 10.5, integer: true}}
  ticket: {pattern: '[A-Z]{2}\d{4}'}
  iban: {custom: true}
rules:
  polite: "[please]"
intents:
  order:
    slots: &slots {count: count, item: [item], note: text}
    required: [count]
    risky: yes
    ask: {count: How many?}
    confirm: "Order {count} {item}"
    templates: ["<polite> get {count} {item}"]
    examples: ["take [5](count) [ales](item:beer) and [cider](item)"]
  no:
    slots: {<<: *slots, when: duration}
out_of_scope: [007]
"""


def test_every_key(write, labels):
    write("items.csv", "value,names\nBEER,beer|lager\nNA,\n")
    write("lines.jsonl", '{"text": "nope", "intent": "no"}')
    domain = read_domain(write("domain.yaml", WHOLE))
    types = domain.schema.types
    assert domain.schema.language == "no"
    assert types["item"] == ListSpec({"BEER": ("lager", "ales"), "NA": (), "cider": ()})
    assert types["switch"].values == {
        "on": ("yes", "1.10"),
        "off": ("no",),
        "007": (),
        "null": ("~",),
    }
    assert types["list"] == ListSpec({"focus": (), "TRUE": ()}, open=True)
    assert types["count"] == NumberSpec(Decimal(0), Decimal("10.5"), integer=True)
    assert types["ticket"] == PatternSpec(r"[A-Z]{2}\d{4}")
    assert types["iban"] == CustomSpec()
    assert list(types)[6:] == ["text", "duration"]
    slots = {"count": SlotSpec("count"), "item": SlotSpec("item", True), "note": SlotSpec("text")}
    assert domain.schema.intents["order"] == Intent(
        slots, ("count",), True, {"count": "How many?"}, "Order {count} {item}"
    )
    assert domain.schema.intents["no"].slots == slots | {"when": SlotSpec("duration")}
    assert labels(domain.examples) == [
        ("take 5 ales and cider", "order", [("count", "5"), ("item", "ales"), ("item", "cider")]),
        ("007", None, []),
        ("nope", "no", []),
    ]
    assert domain.examples[0].slots[1].value == "BEER"
    assert (domain.templates[0].origin.line, domain.examples[0].origin.line) == (20, 21)


GO = "intents:\n  go:\n    examples: [go]\n"


@pytest.mark.parametrize(
    ("content", "line", "message"),
    [
        (GO + "    riskey: true", 4, "Did you mean 'risky'?"),
        (GO + "    risky: maybe", 4, "true or false"),
        (GO + "    slots: {n: numbr}", 4, "Did you mean 'number'?"),
        (GO + "    slots: {n: [number, text]}", 4, "one type's name"),
        (GO + "    required: [n]", 4, "has no slot 'n'"),
        (GO + "    ask: {n: Which}", 4, "has no slot 'n'"),
        (GO + "    confirm: 'Go {n.__class__}'", 4, "has no slot"),
        (GO + "    confirm: 'Go {'", 4, "lone brace"),
        (GO + "    templates:\n      - go {n}", 5, "has no slot 'n'"),
        (GO + "    slots: {n: number}\n    templates: ['{n} {n}']", 5, "n: [number]"),
        (GO + "    templates:\n      - [please] go", 5, "in quotes"),
        (GO + "    templates:\n      - {n}", 5, "in quotes"),
        (GO + "  go: {}", 4, "already on line 2"),
        (GO + "  stop: {}", 4, "no examples and no templates"),
        (GO + "  stop:\n    examples: |\n      - a\n      - b", 6, "Remove the '|'"),
        (GO + "  stop:\n    examples: ['[a](b']", 5, "marked wrongly"),
        (GO + "  out_of_scope: {examples: [hi]}", 4, "top-level key"),
        (GO + "language: english", 4, "not a known language code"),
        (GO + "data: [gone.jsonl]", 4, "no file 'gone.jsonl'"),
        (GO + "types:\n  t: {values: [a], pattern: a}", 5, "exactly one of"),
        (GO + "types:\n  t: {values: []}", 5, "has no values"),
        (GO + "types:\n  t: {pattern: '('}", 5, "regular expression"),
        (GO + "types:\n  t: {number: {min: 2, max: 1}}", 5, "above 'max'"),
        (GO + "types:\n  t: {number: {min: nan}}", 5, "plain number"),
        (GO + "types:\n  text: {values: [a]}", 5, "built-in"),
        (GO + "types:\n  t:\n    values:\n      A: [x]\n      a: [y]", 8, "only in case"),
        (GO + "types:\n  t: {values: {A: {lable: x}}}", 5, "Did you mean 'label'"),
        (GO + "types:\n  t: {values: [A: {label: x}, A: {label: y}]}", 5, "has the label"),
        (GO + "types:\n  t: {money: {min: $5}}", 5, "plain number"),
        (GO + "types:\n  t: {duration: {min: 5}}", 5, "not one clear duration"),
        (GO + "types:\n  t: {duration: {min: P1.2.3D}}", 5, "not one clear duration"),
        (GO + "types:\n  t: {duration: {min: P1M, max: 2 days}}", 5, "above 'max'"),
        (GO + "types:\n  t: {datetime: {prefer: passt}}", 5, "Did you mean 'past'"),
        (GO + "types:\n  t: {datetime: {shapes: [days]}}", 5, "Did you mean 'day'"),
        (GO + "types:\n  t: {datetime: {shapes: []}}", 5, "is empty"),
        (GO + "    always_confirm: often", 4, "true or false"),
        (GO + "    confirm_above: {n: 5}", 4, "has no slot 'n'"),
        (GO + "    slots: {n: text}\n    confirm_above: {n: 5}", 5, "none of them"),
        (GO + "    slots: {n: money}\n    confirm_above: {n: -5}", 5, "0 or more"),
        (GO + "    slots: {n: money}\n    confirm_above: {n: }", 5, "0 or more"),
        (GO + "---\nlanguage: en", 5, "one YAML document"),
        ("intents:\n\tgo: {}", 2, "not tabs"),
        ("language: en", None, "no intents"),
        ("# nothing", None, "empty"),
    ],
)
def test_mistakes_name_the_line_and_the_remedy(write, refusal, content, line, message):
    path = write("domain.yaml", content)
    assert refusal(path).startswith(f"{path}:{line}: " if line else f"{path}: ")
    assert message in refusal(path)


def test_data_may_not_bring_an_intent_that_the_file_does_not_declare(write, refusal):
    write("lines.csv", "text,intent\ngo on,go\ngo now,goo\n")
    message = refusal(write("domain.yaml", GO + "data: lines.csv"))
    assert "lines.csv:3: the intent 'goo' is not declared" in message


def test_a_label_may_not_give_a_listed_name_to_another_value(write, refusal):
    content = """
        types: {t: {values: {A: [x], B: [y]}}}
        intents: {go: {slots: {t: t}, examples: ["go [x](t:B)"]}}"""
    assert "'x' names both 'B' and 'A'" in refusal(write("domain.yaml", content))


def test_without_intents_they_are_inferred_and_use_the_declared_types(write):
    write("lines.csv", "text,intent\ntake [5](count),take\n")
    content = "data: [lines.csv]\ntypes: {count: {number: {max: 9}}}"
    schema = read_domain(write("domain.yaml", content).parent).schema
    assert schema.intents == {"take": Intent({"count": SlotSpec("count")})}
    assert schema.types == {"count": NumberSpec(max=Decimal(9))}


def test_the_callers_language_wins_and_is_checked(write):
    path = write("domain.yaml", GO + "language: de")
    assert read_domain(path, "PT-br").schema.language == "pt_BR"
    with pytest.raises(SourceError, match="'xx' is not a known language"):
        read_domain(path, "xx")
