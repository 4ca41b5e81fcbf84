import json

import pytest
from click.testing import CliRunner
from hypothesis import given
from hypothesis import strategies as st

from sayso.cli import main
from sayso.sources import read_domain
from sayso.sources.formats.domain_writer import write_domain

DOMAIN = r"""
types:
  item: {values: {tea: [chai], "=1+1": [], "no": ["007"]}}
  count: {number: {min: 0, max: 2.5}}
  ticket: {pattern: 'T\d+'}
  iban: {custom: true}
rules: {polite: "[please]", idle: x}
intents:
  order:
    slots: {item: [item], count: count, ticket: ticket}
    required: [item]
    risky: true
    ask: {item: "What?"}
    confirm: "Order {item}"
    templates: ["<polite> get {count} {item}"]
    examples: ["Stop it!", "two [te](item)as", "get {item}"]
  stop:
    examples: [stop it, "halt\e[2J"]
out_of_scope: [hello]
"""


def run(*arguments):
    return CliRunner().invoke(main, [str(argument) for argument in arguments])


def test_check_finds_each_kind_of_fault(write):
    test = write("test.csv", "text,intent\nHALT\x1b[2J,stop\nsomething new,other\n")
    result = run("check", write("domain.yaml", DOMAIN), "--test", test)
    assert result.exit_code == 1
    for finding in (
        "domain.yaml:18: error: 'stop it' is 'stop' here, but 'order' at",
        "domain.yaml:16: error: the slot 'item' covers 'te', which cuts a word of 'teas'",
        r"test.csv:2: error: the test line 'HALT\x1b[2J' is also trained on",
        "test.csv:3: warning: the test intent 'other' is never taught",
        "domain.yaml:18: warning: the intent 'stop' is thin",
        "shows its slot 'ticket'",
        "domain.yaml:7: warning: the rule <idle> is unused",
        "domain.yaml:6: warning: the type 'iban' is unused",
        "in an example, {item} is plain text",
        "Errors: 3. Warnings: 6.",
    ):
        assert finding in result.stdout


def test_check_passes_with_warnings_and_exits_with_2_on_an_unreadable_source(write):
    result = run("check", write("a.csv", "text,intent\nhi,say_hi\nhey,Say Hi\n"))
    assert (result.exit_code, "spelled twice" in result.stdout) == (0, True)
    assert run("check", write("a.csv", "hi")).exit_code == 2


def content(domain):
    examples = sorted(repr((e.text, e.intent, e.slots, e.kind)) for e in domain.examples)
    return domain.schema, examples, [(t.intent, t.text) for t in domain.templates]


def test_import_keeps_all_of_a_domain(write, tmp_path):
    source = write("domain.yaml", DOMAIN)
    assert run("import", source, "-o", tmp_path / "new").exit_code == 0
    assert content(read_domain(tmp_path / "new")) == content(read_domain(source))


@pytest.mark.parametrize(("last", "has_csv"), [("value", True), ("=cmd()", False), ("a|b", False)])
def test_import_moves_long_lists_to_csv_where_that_is_safe(write, tmp_path, last, has_csv):
    rows = "".join(f"to [{name}](../city)\tgo\n" for name in [*(f"c{i}" for i in range(60)), last])
    domain = read_domain(write("a.tsv", "text\tintent\n" + rows))
    written = write_domain(domain, tmp_path / "new")
    assert (tmp_path / "new" / "_city.csv" in written) == has_csv
    assert content(read_domain(written[-1])) == content(domain)


def test_import_lists_what_it_left_and_never_overwrites(write, tmp_path):
    source = write("a.csv", "text,intent,author\nhi,greet,me\n")
    assert "the column 'author' was not used" in run("import", source, "-o", tmp_path).stdout
    mine = write("domain.yaml", "mine")
    result = run("import", source, "-o", tmp_path)
    assert (result.exit_code, mine.read_text()) == (2, "mine")


def test_generate_is_seeded_and_its_output_is_a_source_again(write, labels):
    source = write(
        "domain.yaml",
        """
        types: {drink: {values: {TEA: [chai], CAFÉ: [coffee]}}}
        intents:
          order:
            slots: {count: number, drink: drink, pay: money, tip: percent, wait: duration}
            templates: ["[please] bring {count} {drink} for {pay} plus {tip} in {wait}"]
          stop: {examples: [that is all]}""",
    )
    lines = run("generate", source, "-n", 60, "--seed", 1).stdout_bytes
    assert lines == run("generate", source, "-n", 60, "--seed", 1).stdout_bytes
    assert lines != run("generate", source, "-n", 60, "--seed", 2).stdout_bytes
    again = read_domain(write("a.jsonl", lines))
    assert len(again.examples) == 60
    assert again.schema.intents == read_domain(source).schema.intents
    assert "chai" in map(str.lower, again.schema.types["drink"].values["TEA"])

    rasa = run("generate", source, "-n", 60, "--seed", 1, "--format", "rasa").stdout_bytes
    found = labels(read_domain(write("nlu.yml", rasa)).examples)
    assert sorted(map(repr, found)) == sorted(map(repr, labels(again.examples)))


WORDS = st.text("aA0 é\n\x85[](){}:\"'#|\\-~", min_size=1, max_size=4).filter(str.strip)
WORDS |= st.sampled_from(["null", "no", "007", "<<"])


@given(st.lists(st.tuples(WORDS, WORDS, WORDS, WORDS, st.none() | WORDS), min_size=1, max_size=3))
def test_import_round_trips_any_text(tmp_path_factory, lines):
    folder = tmp_path_factory.mktemp("import")
    with (folder / "a.jsonl").open("w") as file:
        for intent, slot, marked, rest, value in lines:
            slots = [{"name": slot, "start": 0, "end": len(marked), "value": value}]
            print(json.dumps({"text": marked + rest, "intent": intent, "slots": slots}), file=file)
    domain = read_domain(folder / "a.jsonl")
    assert content(read_domain(write_domain(domain, folder)[-1])) == content(domain)


def test_check_refuses_an_empty_test_file(write):
    paths = write("domain.yaml", DOMAIN), "--test", write("test.jsonl", "")
    result = CliRunner().invoke(main, ["check", *map(str, paths)])
    assert result.exit_code == 2
    assert "test.jsonl: the test file holds no lines" in result.stderr
