"""An intent that is not risky runs on new wording, unless that looks harmful."""

import pytest

DOMAIN = """
types:
  room: {values: [kitchen, lounge, study, hall, attic]}
intents:
  alarm:
    slots: {room: room, level: number}
    templates: ["(set|add) an alarm [in {room}] [over {level}]"]
  hide:
    slots: {room: room}
    templates: ["(remove|hide) [{room}] [cameras]"]
"""


@pytest.mark.parametrize(
    ("intent", "marked", "codes"),
    [
        ("alarm", "i fancy an alarm in [kitchen](room) over [30](level)", []),
        ("alarm", "create an alarm in [kitchen](room)", []),
        ("alarm", "delete the alarm in [kitchen](room)", ["verb"]),
        ("alarm", "do i have an alarm in [kitchen](room)", ["verb"]),
        ("alarm", "set an alarm under [30](level)", ["opposite"]),
        ("alarm", "set an alarm above [30](level)", []),
        ("alarm", "set an alarm in zorblat", ["unknown_name"]),
        ("alarm", "set an alarm in [kitchen](room) annexe", ["unused"]),
        ("alarm", "set an alarm in [kitchen](room) lounge", ["unused"]),
        ("alarm", "set an alarm if it rains", ["condition"]),
        ("alarm", "set an alarm, never mind", ["retraction"]),
        ("hide", "erase [kitchen](room) cameras", []),
        ("hide", "keep the [kitchen](room) cameras", ["verb"]),
        ("hide", "polish the [kitchen](room) cameras", ["verb"]),
    ],
)
def test_harms(scripted_model, intent, marked, codes):
    model = scripted_model(DOMAIN, f"{intent} | {marked}")
    text = marked.replace("[", "").replace("](room)", "").replace("](level)", "")
    assert [doubt.code for doubt in model.parse(text).doubts] == codes


def test_a_retraction_that_free_text_swallowed_is_noticed(scripted_model):
    domain = "intents: {note: {slots: {body: text}, templates: ['note {body}']}}"
    model = scripted_model(domain, "note | note [call jo, never mind](body)")
    assert [doubt.code for doubt in model.parse("note call jo, never mind").doubts] == [
        "retraction"
    ]
