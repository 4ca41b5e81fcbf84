import json
from decimal import Decimal

import pytest
from click.testing import CliRunner

from sayso.cli import main
from sayso.domain.tools import tool_for
from sayso.sources import read_domain
from sayso.sources.described import written_schema
from sayso.values.specs import BUILT_IN, DateTimeSpec, NumberSpec, PatternSpec

SITES = {"type": "string", "enum": ["north_yard", "dock"]}
PARAMETERS = {
    "type": "object",
    "properties": {
        "count": {"type": "integer", "exclusiveMinimum": 0, "description": "How many crates"},
        "from_site": SITES,
        "to_site": {"$ref": "#/$defs/Site"},
        "day": {"anyOf": [{"type": "string", "format": "date"}, {"type": "null"}]},
        "tags": {"type": "array", "items": {"type": ["string", "null"]}},
        "urgent": {"type": "boolean"},
        "ticket": {"type": "string", "pattern": "^T[0-9]{3}$"},
    },
    "required": ["count", "to_site"],
    "$defs": {"Site": SITES},
}
HEAD = {"name": "move_crates", "description": "Moves crates between sites."}
OPENAI = {"type": "function", "function": {**HEAD, "parameters": PARAMETERS}}
MCP = {**HEAD, "inputSchema": PARAMETERS}


@pytest.fixture
def read(write):
    return lambda content: read_domain(write("tools.json", json.dumps(content)))


@pytest.mark.parametrize(
    "content",
    [
        [OPENAI],
        OPENAI,
        {"model": "any", "tools": [{"type": "function", **HEAD, "parameters": PARAMETERS}]},
        [{**HEAD, "input_schema": PARAMETERS}],
        {"jsonrpc": "2.0", "result": {"tools": [MCP]}},
    ],
)
def test_each_providers_tools_give_one_domain(read, content):
    domain = read(content)
    schema = written_schema(domain.schema)
    intent = schema.intents["move_crates"]
    specs = {name: schema.spec_of("move_crates", name) for name in intent.slots}
    assert (intent.risky, intent.required, domain.notes) == (True, ("count", "to_site"), ())
    assert specs["count"] == NumberSpec(Decimal(1), None, integer=True)
    assert intent.slots["from_site"].type == intent.slots["to_site"].type == "site"
    assert specs["day"] == DateTimeSpec(shapes=("day",))
    assert (specs["tags"], intent.slots["tags"].repeats) == (BUILT_IN["text"], True)
    assert specs["urgent"].labels == {"true": "urgent", "false": "not urgent"}
    assert specs["ticket"] == PatternSpec("^T[0-9]{3}$")


@pytest.mark.parametrize(
    ("hints", "risky"),
    [
        ({}, True),
        ({"readOnlyHint": False}, True),
        ({"readOnlyHint": True}, False),
        ({"destructiveHint": False}, False),
        ({"readOnlyHint": True, "destructiveHint": True}, True),
    ],
)
def test_a_tool_is_risky_unless_it_says_not(read, hints, risky):
    assert read([{**MCP, "annotations": hints}]).schema.intents["move_crates"].risky == risky


def test_what_cannot_be_carried_is_named(read):
    nested = {"properties": {"address": {"type": "object", "properties": {"street": SITES}}}}
    domain = read(
        [
            {"name": "ship", "parameters": nested},
            {"name": "bill", "parameters": {**nested, "required": ["address"]}},
            {"type": "web_search"},
        ]
    )
    assert list(domain.schema.intents) == ["ship"]
    assert [note.split(": ", 1)[1] for note in domain.notes] == [
        "'address' is left out, since it is a nested object.",
        "left out: it needs 'address', which is a nested object.",
        "left out, since its provider runs it.",
    ]


@pytest.mark.parametrize(
    ("other", "message"),
    [
        (OPENAI, "given twice"),
        (5, "tool 2: this is not a tool"),
        ({"parameters": {}}, "missing required field `name`"),
        ({"name": "a", "parameters": {"required": ["b"]}}, "has no slot 'b'"),
        ({"name": "a", "parameters": {"properties": {"b": {"enum": 5}}}}, "valid JSON Schema"),
    ],
)
def test_a_broken_tool_is_refused(write, refusal, other, message):
    assert message in refusal(write("tools.json", json.dumps([OPENAI, other])))


def test_an_import_writes_descriptions_and_reads_back_the_same(write, tmp_path):
    source = write("tools.json", json.dumps([OPENAI]))
    result = CliRunner().invoke(main, ["import", str(source), "-o", str(tmp_path / "out")])
    text = (tmp_path / "out/domain.yaml").read_text()
    assert "Templates: 0" in result.output and "How many crates" in text and "templates" not in text
    assert "tags: [text]" in text
    first, second = read_domain(source), read_domain(tmp_path / "out")
    assert first.schema == second.schema
    assert [each.text for each in first.templates] == [each.text for each in second.templates]


def test_a_domains_own_tools_are_read_back(write, read):
    text = """
    types: {when: {datetime: {shapes: [day, span, repeat]}}, size: {values: [S, L]}}
    intents:
      pay: {description: Pay., slots: {sum: money, at: when, term: duration, sizes: [size]}}
    """
    schema = read_domain(write("domain.yaml", text)).schema
    again = read([tool_for(schema, "pay", "mcp")]).schema
    assert not again.intents["pay"].risky
    for slot in schema.intents["pay"].slots:
        assert again.spec_of("pay", slot) == schema.spec_of("pay", slot)


def test_tags_and_patterns_are_labelled_lines(read, labels):
    intents = [{"tag": "hi", "patterns": ["Hello", ""], "responses": ["Hi"]}, {"tag": "none"}]
    domain = read({"intents": intents})
    assert labels(domain.examples) == [("Hello", "hi", [])]
    assert "'none' has no patterns" in domain.notes[0] and "not: responses" in domain.notes[1]


@pytest.mark.parametrize("indent", [None, 2])
@pytest.mark.parametrize(
    ("content", "name"),
    [
        ({"interactionModel": {"languageModel": {"intents": []}}}, "Alexa"),
        ({"name": "greet", "contexts": [], "responses": []}, "Dialogflow"),
        ([{"data": [{"text": "hi"}], "isTemplate": False}], "Dialogflow"),
        ({"colour": "red"}, "this JSON"),
    ],
)
def test_a_format_that_is_not_read_is_called_that(write, refusal, content, name, indent):
    message = refusal(write("model.json", json.dumps(content, indent=indent)))
    assert name in message and "that Sayso does not read" in message
