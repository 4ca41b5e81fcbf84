"""Each folder has what English has, in a form that the engine reads."""

from collections import Counter
from string import Formatter

import pytest

from sayso.decision.clauses import cues_in
from sayso.domain.phrasebook import phrasebook_for
from sayso.languages import known_languages, listed, load_language
from sayso.text.words import fold, words_of

ENGLISH = load_language("en")
pytestmark = pytest.mark.parametrize(
    "language", [load_language(code) for code in known_languages()], ids=lambda each: each.code
)


def fields_of(table):
    return {
        key: {field for _, field, _, _ in Formatter().parse(message) if field is not None}
        for key, message in table["messages"].items()
    }


@pytest.mark.parametrize(
    "name", ["dialogue", "doubts", "numbers", "money", "durations", "names", "dates"]
)
def test_every_message_is_there_with_the_same_fields(language, name):
    assert fields_of(language.table(name)) == fields_of(ENGLISH.table(name))


def test_no_key_is_unknown(language):
    commands, english = language.table("commands"), ENGLISH.table("commands")
    assert commands.keys() <= {*english, "verb_is_last"}
    assert commands["cues"].keys() == english["cues"].keys()
    assert commands["verbs"].keys() == english["verbs"].keys()
    assert language.table("dialogue").keys() == {"answers", "messages"}
    assert (
        language.table("dialogue")["answers"].keys() == ENGLISH.table("dialogue")["answers"].keys()
    )
    assert language.table("doubts").keys() == {"messages"}


def test_frames_name_a_form_that_every_verb_has(language):
    verbs = language.verb_forms()
    for frame in language.table("commands").get("frames", ()):
        assert frame.keys() == {"opening", "form", "place"}
        assert frame["place"] in ("first", "later")
        assert len(verbs) >= 80
        assert all({"base", frame["form"]} <= forms.keys() for forms in verbs.values())


def test_imperatives_are_written_as_words_are_compared(language):
    assert [verb for verb in language.verb_forms() if fold(verb) != verb] == []


def test_no_skipped_word_is_a_cue_or_an_answer(language):
    book, answers = phrasebook_for(language.code), language.table("dialogue")["answers"]
    signals = {phrase for key in ("yes", "no", "cancel") for phrase in listed(answers[key])}
    assert [word for word in book.skipped if word in signals or any(cues_in([word], book))] == []


def test_no_answer_has_two_meanings(language):
    meanings = Counter(
        phrase
        for key in ("yes", "no", "cancel")
        for phrase in {
            tuple(words_of(phrase))
            for each in (language, ENGLISH)
            for phrase in listed(each.table("dialogue")["answers"][key])
        }
    )
    assert [phrase for phrase, count in meanings.items() if count > 1] == []


def test_there_are_neutral_sentences(language):
    assert len(set(language.lines("neutral"))) >= 40
