import pickle
from math import log

import pytest
from hypothesis import given
from hypothesis import strategies as st

import sayso
from sayso.responder import index, load_responder
from sayso.responder.calibration import ANSWER_FROM, shift_for


@pytest.mark.parametrize(
    ("asked", "stored"),
    [
        ("what time do you open", "What are your opening hours?"),
        ("how much is shipping", "What does delivery cost?"),
        ("when will my parcel arrive", "How long does delivery take?"),
        ("How Much Is the Shipping?", "What does delivery cost?"),
        ("can i cancel an order from a few days ago", "Can I cancel an order?"),
        ("i forgot my password", "How do I reset my password?"),
        ("I FORGOT MY PASWORD!!", "How do I reset my password?"),
        ("Can I pay with PayPal?", "Which payment methods do you accept?"),  # its answer names it
        ("what year was acme established", "When was Acme founded?"),
        ("Could you tell me when Acme was founded, please?", "When was Acme founded?"),
        ("who is the founder of globex", "Who founded Globex?"),
        ("how much did acme earn in 2020", "What was Acme's revenue in 2020?"),
    ],
)
def test_answers_a_rewording(shop, asked, stored):
    reply = shop.answer(asked)
    assert (reply.decision, reply.source, reply.suggestions) == ("answer", stored, ())
    assert reply.answer == dict(shop.pairs)[stored]


@pytest.mark.parametrize(
    ("asked", "stored"),
    [
        ("Who founded Acme?", "When was Acme founded?"),
        ("where was acme founded", "When was Acme founded?"),
        ("When was Globex founded?", "Who founded Globex?"),
        ("When was Acme Europe founded?", "When was Acme founded?"),
        ("when was acme europe founded", "When was Acme founded?"),
        ("when was acne founded", "When was Acme founded?"),
        ("who founded hooli", "Who founded Globex?"),
        ("Who founded Globex in 2019?", "Who founded Globex?"),
        ("What was Acme's revenue in 2019?", "What was Acme's revenue in 2020?"),
        ("who founded globex in twenty nineteen", "Who founded Globex?"),
        ("WHEN WAS ACME EUROPE FOUNDED", "When was Acme founded?"),
        ("What was Acme's revenue?", "What was Acme's revenue in 2020?"),
        ("what does delivery to canada cost", "What does delivery cost?"),
        ("do you sell shoes", "Do you sell gift cards?"),
    ],
)
def test_only_suggests_for_another_type_name_number_or_thing(shop, asked, stored):
    reply = shop.answer(asked)
    assert (reply.decision, reply.answer) == ("suggest", None)
    assert stored in reply.suggestions
    assert reply.nearest == reply.suggestions[0]


@pytest.mark.parametrize("asked", ["tell me a joke", "is it raining", "", "?!", "a." * 499])
def test_does_not_know(shop, asked):
    reply = shop.answer(asked)
    assert (reply.decision, reply.answer, reply.nearest) == ("unknown", None, None)


@given(st.integers(2, 10**12).filter(lambda number: number != 2020))
def test_no_other_number_gets_the_answer(shop, number):
    assert shop.answer(f"What was Acme's revenue in {number}?").answer is None


@given(st.text(max_size=40))
def test_any_text_gets_a_consistent_reply(shop, text):
    reply = shop.answer(text)
    assert (reply.answer is not None) == (reply.confidence >= ANSWER_FROM)
    assert len(reply.suggestions) <= (0 if reply.answer else 3)


@pytest.fixture(scope="module")
def grown(shop):
    return shop.with_pairs(
        [
            ("Who founded Acme?", "Wile Coyote."),
            ("what are your opening hours", "Always."),
            ("Is there a 2 year warranty?", "Yes."),
            ("Is Initech a bank?", "Yes."),
            ("Does Vandelay make shoes?", "Yes."),
            ("Who is the boss?", "Ann"),
            ("Who is the boss", "Bo"),
        ]
    )


def test_added_pairs_are_found_and_replace_the_same_question(shop, grown):
    assert grown.answer("who started acme").answer == "Wile Coyote."
    assert grown.answer("when did acme start").answer == "In 1901."
    assert grown.answer("what time do you open").answer == "Always."
    assert len(grown.pairs) == len(shop.pairs) + 6
    assert shop.answer("who started acme").answer is None


def test_a_question_with_several_answers_gets_them_all(grown):
    assert grown.answer("WHO IS THE BOSS").answer == "Ann; Bo"
    assert grown.answer("who's the boss here").answer == "Ann; Bo"


def test_unrelated_questions_that_share_an_answer_stay_apart(grown):
    assert grown.answer("do i get a two year warranty").answer == "Yes."
    assert grown.answer("do i get a three year warranty").answer is None
    assert grown.answer("Is Hooli a bank?").answer is None
    assert grown.answer("Is Vandelay a bank?").source != "Is Initech a bank?"


def test_a_copy_answers_the_same(grown, tmp_path):
    grown.save(tmp_path / "copy")
    for copy in (load_responder(tmp_path / "copy"), pickle.loads(pickle.dumps(grown))):
        assert copy.answer("who started acme") == grown.answer("who started acme")


def test_the_coarse_search_finds_what_the_full_one_does(shop, shop_file, monkeypatch):
    monkeypatch.setattr(index, "_COARSE_FROM", 10)
    monkeypatch.setattr(index, "_SHORTLIST", 10)
    coarse = load_responder(shop_file)
    for asked in ("how much is shipping", "i forgot my password", "when did acme start"):
        assert coarse.answer(asked).source == shop.answer(asked).source is not None


@pytest.mark.parametrize("pairs", [[], [("???", "a")], [("Why?", " ")], [("a." * 499, "b")]])
def test_bad_pairs_are_refused(shop, pairs):
    with pytest.raises(sayso.SaysoError):
        shop.with_pairs(pairs)


def test_the_shift_is_the_least_that_makes_wrong_answers_rare():
    assert shift_for([(0.99, 1)] * 8 + [(0.5, 1)] * 100) == 0
    assert shift_for([(0.99, 0)] * 38 + [(0.9, 1)] * 10) == 0
    assert shift_for([(0.99, 1)] * 8 + [(0.9, 1), (0.7, 1)]) == pytest.approx(
        log(9 / ANSWER_FROM - 9)
    )
