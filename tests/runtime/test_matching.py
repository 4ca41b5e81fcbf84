"""Own wording is read with no network. Here the network would reject everything."""

import pytest

DOMAIN = """
intents:
  ticket:
    slots: {summary: text, due: datetime}
    required: [summary]
    templates: ["open a ticket about {summary}", "open a ticket for {due} about {summary}"]
  play: {slots: {song: text}, templates: ["play {song}"]}
  pay: {slots: {note: text}, risky: true, templates: ["pay now for {note}"]}
  hours: {templates: ["when do you open"]}
  refund: {slots: {count: number}, risky: true, templates: ["refund {count} tickets"]}
"""


@pytest.mark.parametrize(
    ("text", "values", "codes"),
    [
        ("open a ticket about the flaky builds, thanks", {"summary": "the flaky builds"}, []),
        ("open a ticket about: do not merge, if red", {"summary": "do not merge, if red"}, []),
        ("pay now for: rent if he calls", {"note": "rent if he calls"}, ["guessed"]),
        ("open a ticket", {}, ["missing"]),
        ("open a ticket about it, never mind", {}, ["off_topic"]),
        ("open a ticket about the builds tomorrow", {}, ["off_topic"]),  # that may be its date
        ("open a ticket about bugs and play jazz", {}, ["off_topic"]),
        ("play it safe", {}, ["off_topic"]),  # one word tells too little
    ],
)
def test_a_sentence_may_lack_its_last_value_or_end_in_new_text(scripted_model, text, values, codes):
    parse = scripted_model(DOMAIN).parse(text)
    assert (parse.values, [doubt.code for doubt in parse.doubts]) == (values, codes)


@pytest.mark.parametrize(
    ("text", "intent"),
    [
        ("when do you open?", "hours"),
        ("could you refund 2 tickets?", "refund"),
        ("refund 2 tickets?", None),
        ("refund 2 tickets?? thanks", None),
    ],
)
def test_a_question_mark_is_idle_but_on_a_bare_risky_command(scripted_model, text, intent):
    parse = scripted_model(DOMAIN).parse(text)
    assert (parse.intent, parse.decision) == (intent, "act" if intent else "reject")
