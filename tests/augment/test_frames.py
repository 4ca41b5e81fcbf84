import re
from random import Random

import pytest

from sayso.augment.frames import frames_of
from sayso.augment.lexicon import lexicon_of
from sayso.augment.moods import OwnMoods
from sayso.text.examples import Segment, join_segments

ENGLISH = lexicon_of("en")
frames = frames_of(ENGLISH)


def segments_of(text):
    """Slots go in square brackets."""
    parts = re.split(r"[][]", text)
    return [Segment(part, "slot" if index % 2 else None) for index, part in enumerate(parts)]


def outputs(change, text, *arguments):
    rng, segments = Random(0), segments_of(text)
    changed = [change(segments, *arguments, rng) for _ in range(1500)]
    for each in changed:
        assert each[1::2] == segments[1::2]
    return {join_segments(each)[0] for each in changed}


@pytest.mark.parametrize("name", ["requests", "indirect", "non-requests", "remarks", "phrases"])
def test_every_frame_expands_to_plain_text(name):
    rng, forms = Random(0), ENGLISH.verbs["send"]
    for heading, group in ENGLISH.language.sections(name).items():
        gaps = 0 if name == "phrases" else 1 + (" ... " in heading)
        for frame in group * 30:
            texts = frames._sample(frame, forms, rng)
            assert not re.search(r"[(){}<>|]", "".join(texts)), frame
            assert len(texts) == 1 + gaps, frame


@pytest.mark.parametrize(
    ("text", "wanted"),
    [
        ("what is my balance?", "tell me what my balance is"),
        ("what is my balance?", "my balance please"),
        ("how many points do i have", "any idea how many points i have"),
        ("is there a bus to [york]", "do you know if there is a bus to york"),
        ("[kitchen] lights", "i need kitchen lights"),
        ("don't disturb me", "please do not disturb me"),
        ("do not disturb me", "don't disturb me"),
        ("my parcel is late", "looks like my parcel is late"),
        ("lock the [back] door", "i want the back door locked"),
    ],
)
def test_commands_of_every_form_are_reworded(text, wanted):
    assert wanted in outputs(frames.as_request, text)


@pytest.mark.parametrize("text", ["yes", "thank you", "good morning"])
def test_small_talk_is_left_alone(text):
    assert outputs(frames.as_request, text) == outputs(frames.with_chatter, text) == {text}


@pytest.mark.parametrize(
    ("text", "wanted"),
    [
        ("set the oven to [180]", "the oven should be 180"),
        ("remove [milk] from my list", "i don't need milk on my list"),
        ("alert me when [it rains]", "i want a heads up when it rains"),
        ("turn off the fan", "i want the fan off"),
        ("send [the file] to [sam]", "the file needs to go to sam"),
    ],
)
def test_indirect_requests(text, wanted):
    assert wanted in outputs(frames.as_indirect_request, text)


@pytest.mark.parametrize("text", ["get me out of here", "set a reminder to buy milk"])
def test_a_verb_in_another_sense_has_no_indirect_form(text):
    assert outputs(frames.as_indirect_request, text) == {text}


@pytest.mark.parametrize("text", ["cancel the order", "where is my order"])
def test_no_sentence_is_both_a_request_and_not(text):
    asked = outputs(frames.as_request, text) | outputs(frames.as_indirect_request, text)
    for mood in ("negation", "report", "musing"):
        assert asked.isdisjoint(outputs(frames.as_non_request, text, mood))


def test_an_example_claims_its_mood_only_for_its_own_words():
    moods = OwnMoods([("mute", segments_of("don't show notifications"))], ENGLISH)
    assert moods.claims("negation", segments_of("show my notifications"))
    assert not moods.claims("negation", segments_of("show my photos"))
    assert not moods.claims("advice", segments_of("show my notifications"))


def test_a_statement_that_is_a_command_is_not_contradicted():
    moods = OwnMoods([("fault", segments_of("the app keeps crashing"))], ENGLISH)
    assert moods.describes("fault")
    assert moods.contradicts("my app keeps crashing")
    assert not moods.contradicts("the kids are asleep")
