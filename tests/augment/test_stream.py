from importlib.resources import files
from itertools import islice

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from sayso.augment import generate
from sayso.augment.filling import free_value_words
from sayso.augment.lexicon import lexicon_of
from sayso.augment.moods import moods_of
from sayso.augment.stream import NEAR_MISS, Augmentation, Augmenter
from sayso.sources import read_domain
from sayso.text.words import Sentence
from sayso.values.registry import build_types

DOMAINS = [
    read_domain(files("sayso") / f"examples/{name}/domain.yaml") for name in ("starter", "trading")
]


def domain_of(tmp_path, text):
    (tmp_path / "domain.yaml").write_text(text, encoding="utf-8")
    return read_domain(tmp_path / "domain.yaml")


@settings(max_examples=10)
@given(st.sampled_from(DOMAINS), st.integers(0, 1000))
def test_spans_cover_whole_words_of_their_intents_slots(domain, seed):
    for example in generate(domain, 300, seed):
        sentence, end = Sentence(example.text), 0
        names = [span.name for span in example.slots]
        for span in example.slots:
            assert end <= span.start in sentence.starts, example
            assert (end := span.end) in sentence.ends, example
            slot = domain.schema.intents[example.intent].slots[span.name]
            assert slot.repeats or names.count(span.name) == 1, example


def test_the_seed_decides_the_examples():
    assert (
        generate(DOMAINS[0], 200, 1) == generate(DOMAINS[0], 200, 1) != generate(DOMAINS[0], 200, 2)
    )


def test_without_noise_every_value_resolves_and_lists_are_covered():
    schema = DOMAINS[1].schema
    types = build_types(schema.types, "en")
    seen = set()
    for example in islice(Augmenter(DOMAINS[1], types, 0, Augmentation(noise=0)), 2000):
        for span in example.slots:
            kind = schema.intents[example.intent].slots[span.name].type
            value = types[kind].resolve(example.text[span.start : span.end], None).value
            assert value is not None, example
            seen.add(value)
    assert seen >= schema.types["instrument"].values.keys()


def test_a_mood_that_an_intent_has_is_not_taught_as_no_command(tmp_path):
    domain = domain_of(
        tmp_path, 'intents: {quiet: {examples: ["don\'t disturb me", mute my phone]}}'
    )
    refused = [e for e in generate(domain, 2000) if e.kind in (NEAR_MISS, "negation")]
    assert refused
    assert not [e for e in refused if e.text.lower().startswith(("don't", "do not"))]


@pytest.mark.parametrize(("language", "text"), [("de", "licht an"), ("zh", "打开灯光")])
def test_english_stays_out_of_other_languages(tmp_path, language, text):
    domain = domain_of(
        tmp_path, f"{{language: {language}, intents: {{light: {{examples: [{text}]}}}}}}"
    )
    words = {word for e in generate(domain, 500) for word in Sentence(e.text).words}
    assert words.isdisjoint({"please", "the", "you", "should", "yesterday"})
    assert words >= set(Sentence(text).words)


def test_a_synonym_that_names_another_intent_is_not_used(tmp_path):
    intents = {
        "route": "show flights",
        "cost": "show fares",
        "tax": "tax on fares",
        "map": "fares map",
    }
    text = "".join(f"  {name}: {{examples: [{line}]}}\n" for name, line in intents.items())
    routes = [
        e.text
        for e in generate(domain_of(tmp_path, f"intents:\n{text}"), 2000)
        if e.intent == "route"
    ]
    assert any("planes" in text for text in routes)
    assert not any(" fares" in text for text in routes)


def test_a_mood_of_one_intent_is_refused_more_often_for_the_others(tmp_path):
    def refusals(line):
        text = f"intents: {{rain: {{examples: [{line}]}}, pay: {{examples: [pay the rent]}}}}"
        examples = generate(domain_of(tmp_path, text), 27_000, seed=2)  # some 150 are advice
        misses = [example.text for example in examples if example.kind == NEAR_MISS]
        return sum("advice" in moods_of(text, lexicon_of("en")) for text in misses)

    assert refusals("should i take an umbrella") > 1.2 * refusals("umbrella weather")


def test_some_commands_lack_a_required_value(tmp_path):
    domain = domain_of(
        tmp_path,
        """
        types: {fruit: {values: [apples, pears]}}
        intents:
          order:
            slots: {count: number, fruit: fruit}
            required: [count, fruit]
            templates: ["order {count} {fruit}"]""",
    )
    given = [[span.name for span in line.slots] for line in generate(domain, 300, 0) if line.intent]
    assert 0 < given.count(["fruit"]) < given.count(["count", "fruit"]) / 2


def test_other_languages_make_up_values_from_rare_words_of_other_slots(tmp_path):
    domain = domain_of(
        tmp_path,
        """
        language: de
        intents:
          play: {slots: {song: text}, examples: ["spiel [Mondnacht](song)", "spiel [das](song)"]}
          call: {slots: {who: text}, examples: ["ruf [Oma](who) an", "ruf [das Amt](who) an"]}""",
    )
    types = build_types(domain.schema.types, "de")
    lines = [line for line in islice(Augmenter(domain, types, 0), 600) if line.intent == "call"]
    called = {line.text[span.start : span.end] for line in lines for span in line.slots}
    assert "Mondnacht" in called
    assert called.isdisjoint({"spiel", "ruf"})


def test_near_words_stand_in_for_free_values_only(tmp_path):
    domain = domain_of(
        tmp_path,
        """
        types: {sky: {values: [sunny], open: true}, city: {values: [Oslo]}}
        intents:
          ask: {slots: {sky: sky, city: city}, examples: ["is it [sunny](sky) in [Oslo](city)"]}
        """.replace("\n        ", "\n"),
    )
    assert free_value_words(domain) == {"sunny": 1}
    types, near = build_types(domain.schema.types, "en"), {"sunny": ["foggy"], "oslo": ["bergen"]}
    made = list(islice(Augmenter(domain, types, 0, near_words=near), 300))
    values = {(s.name, e.text[s.start : s.end].lower()) for e in made for s in e.slots}
    assert ("sky", "foggy") in values
    assert ("city", "bergen") not in values
