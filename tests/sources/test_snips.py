import json

from sayso.domain.schema import SlotSpec
from sayso.sources import read_domain
from sayso.values.specs import BUILT_IN, ListSpec

ENTITY = """
type: entity
name: room
automatically_extensible: no
values: [kitchen, [living room, lounge], 007]
"""
INTENT = """
type: intent
name: heat
slots: [{name: where, entity: room}]
utterances:
  - heat the [where](lounge) for [time](an hour)
  - "[where] (now) for [time:snips/duration]"
  - warm up [town:snips/city]
"""


def test_yaml_in_one_file_or_several(write, labels):
    whole = write("all.yaml", f"---{INTENT}---{ENTITY}---")
    write("parts/room.yaml", ENTITY)
    for path in (whole, write("parts/heat.yaml", INTENT).parent):
        domain = read_domain(path)
        assert labels(domain.examples) == [
            ("heat the lounge for an hour", "heat", [("where", "lounge"), ("time", "an hour")])
        ]
        assert [template.text for template in domain.templates] == [r"{where} \(now\) for {time}"]
        assert domain.schema.intents["heat"].slots["time"] == SlotSpec("duration")
        rooms = {"kitchen": (), "living room": ("lounge",), "007": ()}
        assert domain.schema.types["room"] == ListSpec(rooms)
        assert "no value is known for 'town'" in domain.notes[-1]


def test_json(write, labels, refusal):
    chunks = [
        {"text": "zwei ", "entity": "snips/number", "slot_name": "wie viel"},
        {"text": "mal "},
        {"text": "veggie", "entity": "text", "slot_name": "essen"},
    ]
    menu = {"data": [{"value": "vegetarisch", "synonyms": ["veggie"]}], "matching_strictness": 0.5}
    dataset = {
        "language": "de",
        "intents": {"mensa": {"utterances": [{"data": chunks}, {"data": [{"text": "hunger"}]}]}},
        "entities": {"text": menu, "snips/number": {}},
    }
    for indent in (None, 2):
        domain = read_domain(write("a.json", json.dumps(dataset, indent=indent)))
        assert labels(domain.examples)[0] == (
            "zwei mal veggie",
            "mensa",
            [("wie viel", "zwei"), ("essen", "veggie")],
        )
        assert domain.schema.language == "de"
        assert domain.schema.types == {
            "number": BUILT_IN["number"],
            "text_list": ListSpec({"vegetarisch": ("veggie",)}, open=True),
        }
        assert domain.examples[0].origin != domain.examples[1].origin
        assert "matching_strictness" in domain.notes[0]
    assert "not a Snips dataset" in refusal(write("a.json", '{\n"intents": {"a": 1}}'))
    assert "a.json:3: " in refusal(write("a.json", '{\n"intents":\n,}'))
