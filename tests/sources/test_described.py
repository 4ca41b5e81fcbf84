import json
import re
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from sayso.augment import generate
from sayso.sources import read_domain
from sayso.sources.checks import check_domain

DOMAIN = """
types:
  site: {values: [dock, yard]}
  gate: {values: [east, west]}
intents:
  move_crates:
    description: Carries crates between two of the user's sites.
    slots: {count: {type: number, description: How many crates}, from_site: site, to_site: site}
    required: [count, from_site, to_site]
    risky: true
  lock_gate:
    description: Shut a gate, so that nobody gets in.
    slots: {gate: gate}
    required: [gate]
    risky: true
"""


def sentences(domain, intent):
    rng = Random(0)
    return {
        "".join(f"{{{part.slot}}}" if part.slot else part.text for part in template.sample(rng))
        for template in domain.templates * 200
        if template.intent == intent
    }


def test_wording_is_made_from_names_and_descriptions(write):
    domain = read_domain(write("domain.yaml", DOMAIN))
    assert "carry {count} crates from {from_site} to {to_site}" in sentences(domain, "move_crates")
    assert {"shut {gate}", "lock the {gate} gate"} <= sentences(domain, "lock_gate")
    assert check_domain(domain) == []


@pytest.mark.parametrize(
    ("line", "decision"),
    [
        ("lock_gate | lock gate [east](gate)", "act"),
        ("lock_gate | please lock the [east](gate) gate", "act"),
        ("lock_gate | shut the [east](gate) gate", "confirm"),
        ("lock_gate | lock [east](gate)", "confirm"),
        ("move_crates | move crates [5](count) from [dock](from_site) to [yard](to_site)", "act"),
        ("move_crates | move crates [5](count) [dock](from_site) [yard](to_site)", "confirm"),
        ("move_crates | carry [5](count) from [dock](from_site) to [yard](to_site)", "confirm"),
    ],
)
def test_a_risky_intent_acts_only_on_its_own_name(scripted, line, decision):
    text = re.sub(r"\[(.*?)]\(.*?\)", r"\1", line.partition(" | ")[2])
    assert scripted(line).parse(text).decision == decision


@pytest.fixture
def scripted(scripted_model):
    return lambda line: scripted_model(DOMAIN, line)


def test_made_up_wording_gives_way_to_the_authors(write):
    def made_up(count):
        own = [f"bar {{gate}} {'x' * n}" for n in range(count)]
        domain = read_domain(write("domain.yaml", f"{DOMAIN}    templates: {own}"))
        return sum(t.intent == "lock_gate" for t in domain.templates) - count

    assert made_up(0) > made_up(1) > made_up(2) > made_up(3) == 0


def test_free_text_trains_on_likely_texts_and_stays_as_typed(write, scripted_model):
    text = "intents: {note: {description: Remind the user., slots: {task: text}, required: [task]}}"
    domain = read_domain(write("domain.yaml", text))
    assert "remind me to {task}" in sentences(domain, "note")
    assert any("water the plants" in line.text.lower() for line in generate(domain, 200))
    model = scripted_model(text, "note | remind me to [Oil the hinge](task)")
    assert model.parse("remind me to Oil the hinge")["task"] == "Oil the hinge"


def test_a_language_without_patterns_uses_what_it_is_given(write):
    text = "language: fi\nintents: {avaa_ovi: {description: Aukaise ovi., slots: {ovi: number}}}"
    said = sentences(read_domain(write("domain.yaml", text)), "avaa_ovi")
    assert "aukaise {ovi}" in said and not any("the" in each for each in said)


WORDS = st.lists(
    st.sampled_from(
        [
            *[
                "list",
                "of",
                "or",
                "the",
                "to",
                "how",
                ",",
                ".",
                "(",
                "|",
                ";",
                "$x",
                "{a}",
                "[",
                "\\",
                "<b>",
                "e.g.",
                "date",
                "on",
                "é",
            ]
        ]
    ),
    max_size=6,
).map(" ".join)
NAMES = st.text("ab_-.A", min_size=1, max_size=4) | st.sampled_from(["to", "id", "get", "on"])
KINDS = st.sampled_from(["string", "number", "boolean", "array"])


@settings(max_examples=50)
@given(NAMES, WORDS, st.dictionaries(NAMES, st.tuples(KINDS, WORDS), max_size=3), st.integers(0, 3))
def test_any_description_makes_sound_templates(tmp_path_factory, name, about, slots, needed):
    properties = {key: {"type": kind, "description": text} for key, (kind, text) in slots.items()}
    parameters = {"properties": properties, "required": list(slots)[:needed]}
    path = tmp_path_factory.getbasetemp() / "any.json"
    path.write_text(json.dumps([{"name": name, "description": about, "parameters": parameters}]))
    domain = read_domain(path)
    assert sum(not template.is_made_up for template in domain.templates) == 1
    for template in domain.templates:
        for slot, count in template.slot_counts.items():
            assert count == 1 or domain.schema.intents[name].slots[slot].repeats
