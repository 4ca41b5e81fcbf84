import pytest
from hypothesis import given
from hypothesis import strategies as st

from sayso.responder.gist import gist_of


@pytest.mark.parametrize(
    ("stored", "asked"),
    [
        ("When was Acme founded?", "in what year was acme established"),
        ("When was Acme founded?", "Could you tell me when the Acme company was set up, please?"),
        ("When was Acme founded?", "When was Acme started?"),
        ("Who founded Acme?", "Who is the founder of Acme?"),
        ("Who founded Acme?", "who's acme's founder"),
        ("Who wrote Hamlet?", "WHO IS THE AUTHOR OF HAMLET"),
        ("What is the capital of France?", "what's France's capital city"),
        ("Where is Acme based?", "Where are Acme's headquarters?"),
        ("Where is the Eiffel Tower?", "where is eiffel tower located"),
        ("How do I reset my password?", "how to reset password"),
        ("How much does shipping cost?", "What is the price of shipping?"),
        ("When did Mozart die?", "what year did Mozart pass away"),
        ("How many moons does Mars have?", "how many moons has Mars got"),
        ("How many employees does Acme have?", "how many employees has acme"),
    ],
)
def test_rewordings_agree(stored, asked):
    assert gist_of(stored).agrees_with(gist_of(asked))
    assert gist_of(asked).agrees_with(gist_of(stored))


@pytest.mark.parametrize(
    ("stored", "asked"),
    [
        ("Who founded Acme?", "When was Acme founded?"),
        ("Who founded Acme?", "What did Acme found?"),
        ("When was Acme founded?", "When was Globex founded?"),
        ("When was Acme founded?", "When was Acme Europe founded?"),
        ("When was Acme founded?", "When was it founded?"),
        ("When was Mozart born?", "When did Mozart die?"),
        ("When was Mozart born?", "When was Mozart's father born?"),
        ("What is the capital of Austria?", "What is the capital of Australia?"),
        ("What city is Acme in?", "What country is Acme in?"),
        ("Who is the president?", "Who is the vice president?"),
        ("Who is the president?", "Who was the president?"),
        ("Who won in 1998?", "Who won in 1999?"),
        ("Who beat Spain?", "Who did Spain beat?"),
        ("Who is the father of Zeus?", "Who is Zeus the father of?"),
        ("How many inches are in a mile?", "How many miles are in an inch?"),
        ("Why can I log in?", "Why can't I log in?"),
        ("How do I log in?", "How do I log?"),
        ("What is my name?", "What is your name?"),
        ("Who is Williams?", "who is william"),
        ("What is vitamin A?", "what is a vitamin"),
        ("what is vitamin a", "what is a vitamin"),
        ("What is C++?", "What is C#?"),
        ("What is -5 squared?", "What is 5 squared?"),
        ("Is Pluto a planet?", "Why is Pluto a planet?"),
        ("What is Acme?", "Where is Acme?"),
        ("What is aspirin?", "What is in aspirin?"),
        ("What is Acme?", "What does Acme do?"),
        ("Who owns Acme?", "Who owned Acme?"),
        ("who founded troy", "who found troy"),
        ("how do i change my plan", "how do i change my plane"),
        ("What is it?", "Where is it?"),
    ],
)
def test_other_questions_do_not(stored, asked):
    assert not gist_of(stored).agrees_with(gist_of(asked))
    assert not gist_of(asked).agrees_with(gist_of(stored))


@given(st.text(max_size=60))
def test_one_more_telling_word_makes_another_question(text):
    assert not gist_of(f"Globex {text}").agrees_with(gist_of(text))
