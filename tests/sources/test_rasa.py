import pytest

from sayso.domain.schema import SlotSpec
from sayso.sources import read_domain, read_examples
from sayso.sources.formats.rasa_writer import write_rasa
from sayso.text.examples import Example, Span
from sayso.values.specs import BUILT_IN, ListSpec, PatternSpec

NLU = r"""
version: "3.1"
nlu:
- intent: book
  examples: |
    - fly from [Oslo]{"entity": "city", "role": "from"} to [NYC]LABEL
    - "go" to [la](city:Los Angeles) # now
    - seat [A12](seat) in [Rome][{"entity": "city"}, {"entity": "place"}]
    stray line
- intent: faq/hours
  metadata: {tone: dry}
  examples:
  - text: |
      open for [two](number) days?
    metadata: {a: b}
- intent: greet+book
  examples: |
    - hi, I am [Kim](name)
- intent: out_of_scope/food
  examples: |
    - a pizza in [Rome](city)
- intent: empty
- synonym: Rome
  examples: |
    - roma
- synonym: unrelated
  examples: |
    - other
- lookup: city
  examples: |
    - Paris
    - roma
- regex: seat
  examples: |
    - \b[A-F]\d{2}\b
- regex: name
  examples: |
    - [A-Z][a-z]+
- regex: book
  examples: |
    - fly.*
responses:
  utter_faq/hours: [{text: always}]
""".replace("LABEL", '{"entity": "city", "role": "to", "value": "New York", "group": "1"}')


def test_every_spelling(write, labels):
    domain = read_domain(write("nlu.yml", NLU))
    assert labels(domain.examples) == [
        ("fly from Oslo to NYC", "book", [("city.from", "Oslo"), ("city.to", "NYC")]),
        ('"go" to la # now', "book", [("city", "la")]),
        ("seat A12 in Rome", "book", [("seat", "A12"), ("city", "Rome")]),
        ("open for two days?", "faq/hours", [("number", "two")]),
        ("hi, I am Kim", "greet+book", [("name", "Kim")]),
        ("a pizza in Rome", None, []),
    ]
    assert [example.origin.line for example in domain.examples[:3]] == [6, 7, 8]
    assert domain.schema.intents["book"].slots["city.to"] == SlotSpec("city")
    cities = {
        "Rome": ("roma",),
        "New York": ("NYC",),
        "Los Angeles": ("la",),
        "Paris": (),
        "Oslo": (),
    }
    assert domain.schema.types == {
        "city": ListSpec(cities, open=True),
        "seat": PatternSpec(r"\b[A-F]\d{2}\b"),
        "number": BUILT_IN["number"],
        "name": ListSpec({"Kim": ()}, open=True),
    }
    notes = "\n".join(domain.notes)
    for lost in (
        "groups",
        "several labels",
        "nlu.yml:9: this line",
        "'metadata'",
        "'+'",
        "'empty'",
        "'unrelated'",
        "ordinary words",
        "regex 'book'",
        "'responses'",
    ):
        assert lost in notes


@pytest.mark.parametrize(
    ("example", "more"),
    [
        ("call [0123 456](number)", ""),
        ("call [the first](number)", ""),
        ("in [12345](zip) or [N1 9GU](zip)", "- {regex: zip, examples: '- \\d{5}'}"),
        ("in [12345](zip)", "- {regex: zip, examples: '- (\\d'}"),
    ],
)
def test_a_type_that_would_misread_the_examples_is_not_used(write, example, more):
    path = write("nlu.yml", f"nlu:\n- intent: a\n  examples: |\n    - {example}\n{more}")
    domain = read_domain(path)
    assert [type(spec) for spec in domain.schema.types.values()] == [ListSpec]
    assert domain.notes


def test_a_project_folder(write, labels):
    intent = "nlu:\n- intent: {}\n  examples: |\n    - à [Nîmes](ville)\n"
    root = write("config.yml", "language: fr\npipeline:").parent
    write("domain.yaml", "version: '2.0'\nintents: [aller]")
    write("data/nlu/a.yml", "\ufeff" + intent.format("aller").replace("\n", "\r\n"))
    write("data/nlu/b.yaml", "nlu:\n- synonym: Nîmes\n  examples: |\n    - nimes\n")
    write("data/stories.yml", "stories: [ broken")
    write("data/old.md", "## intent:old\n- hi")
    write("data/test_nlu.yml", intent.format("held_out"))
    write("tests/nlu.yml", intent.format("held_out"))
    for folder in (root, root / "data"):
        domain = read_domain(folder)
        assert labels(domain.examples) == [("à Nîmes", "aller", [("ville", "Nîmes")])]
        assert domain.schema.language == "fr"
        assert domain.schema.types["ville"].values == {"Nîmes": ("nimes",)}
        assert ["old.md" in domain.notes[0], "test data" in domain.notes[1]] == [True, True]
    assert read_examples(root / "tests")[0].intent == "held_out"


def test_under_a_domain_file_lookups_join_the_declared_list(write):
    write("a.yml", "nlu:\n- intent: go\n  examples: |\n    - to [Oslo](city)\n")
    write("b.yml", "nlu:\n- lookup: city\n  examples: |\n    - Rome\n")
    content = """
        data: [a.yml, b.yml]
        types: {place: {values: [Bern]}}
        intents: {go: {slots: {city: place}}}"""
    assert list(read_domain(write("domain.yaml", content)).schema.types["place"].values) == [
        "Bern",
        "Rome",
        "Oslo",
    ]


def test_other_rasa_files_say_what_to_do(write, refusal):
    assert "project's folder" in refusal(write("domain.yml", "intents: [a]\nresponses: {}"))
    assert "rasa data convert" in refusal(write("nlu.md", "## intent:a\n- hi"))
    path = write("nlu.yml", "nlu:\n- intent: a\n  examples: |\n    - [a]{'entity': 'b'}")
    assert "nlu.yml:4: the label of [a]" in refusal(path)


def test_going_back_to_rasa_keeps_examples_and_types(write, labels):
    domain = read_domain(write("nlu.yml", NLU))
    unwritable = Example("to [x]", "book", (Span("city", 3, 6),))
    text, left_out = write_rasa(domain.schema, [*domain.examples, unwritable])
    again = read_domain(write("again.yml", text))
    assert left_out == [unwritable]
    assert '[NYC]{"entity": "city", "role": "to", "value": "New York"}' in text
    assert labels(again.examples) == labels(domain.examples)
    assert again.schema == domain.schema
