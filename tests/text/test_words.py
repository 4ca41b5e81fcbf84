import pytest
from hypothesis import given
from hypothesis import strategies as st

from sayso.text.words import Sentence, fold

AWKWARD = [
    "👩‍👩‍👧",
    "🇩🇪",
    "e\u0301",
    "İ",
    "ß",
    "ﬁ",
    "１２",
    "中",
    "\u200b",
    "\u00a0",
    " ",
    "1,5",
    "a",
    "'",
]
texts = st.text() | st.lists(st.sampled_from(AWKWARD)).map("".join)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("ema50 40@231.5", ["ema", "50", "40", "@", "231.5"]),
        ("👩‍👩‍👧 Buy", ["👩‍👩‍👧", "buy"]),
        ("Cafe\u0301 STRAßE", ["café", "strasse"]),
        ("İstanbul’da", ["istanbul", "'", "da"]),
        ("买入5股", ["买", "入", "5", "股"]),
        (" \t\u200b\n", []),
    ],
)
def test_splits_and_folds(text, words):
    assert Sentence(text).words == words


@given(texts)
def test_each_word_is_the_folded_text_at_its_offsets(text):
    sentence = Sentence(text)
    previous_end = 0
    for word, start, end in zip(sentence.words, sentence.starts, sentence.ends, strict=True):
        assert previous_end <= start < end <= len(text)
        assert word
        assert word == fold(text[start:end])
        previous_end = end


@given(texts)
def test_no_letter_or_digit_is_lost(text):
    sentence = Sentence(text)
    kept = "".join(sentence.typed(i, i + 1) for i in range(len(sentence.words)))
    assert [c for c in kept if c.isalnum()] == [c for c in text if c.isalnum()]


@given(texts)
def test_offsets_hold_after_any_text(text):
    sentence = Sentence(f"{text} . Tesla")
    assert sentence.words[-1] == "tesla"
    assert sentence.starts[-1] == len(text) + 3
    assert not sentence.is_glued(len(sentence.words) - 1)


@given(texts, st.integers(0, 30), st.integers(1, 10))
def test_words_within_agrees_with_brute_force(text, start, length):
    sentence = Sentence(text)
    spans = enumerate(zip(sentence.starts, sentence.ends, strict=True))
    overlapping = [i for i, (a, b) in spans if a < start + length and b > start]
    assert list(sentence.words_within(start, start + length)) == overlapping


@given(st.text("abcäöüßéñçσςж"))
def test_letter_case_does_not_matter(word):
    assert fold(word.upper()) == fold(word)


@given(st.text(st.characters(codec="ascii")))
def test_ascii_splits_as_it_does_beside_other_text(text):
    alone, beside = Sentence(text), Sentence(f"{text} é")
    assert (alone.words, alone.ends) == (beside.words[:-1], beside.ends[:-1])
