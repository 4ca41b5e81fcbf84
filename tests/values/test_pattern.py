from itertools import islice
from random import Random

import pytest
import regex

from sayso.values.base import Resolution
from sayso.values.pattern import PatternType, check_pattern
from sayso.values.specs import PatternSpec


@pytest.mark.parametrize("pattern", [r"[A-Z]{2}\d{4}", r"^[A-Z]{2}\d{4}$", r"\b[A-Z]{2}\d{4}\b"])
def test_finds_whole_words(found, pattern):
    text = "🚀 AB1234, cd5678 XAB1234 AB12345 AB1234.5 取消EF0001"
    assert found(PatternType(PatternSpec(pattern)), text) == ["AB1234", "cd5678", "EF0001"]


def test_mends_case_and_nothing_else():
    tickets = PatternType(PatternSpec(r"[A-Z]{2}\d{4}"))
    assert tickets.resolve("ab1234") == Resolution("AB1234")
    assert tickets.resolve("AB123").value is None


def test_ordinary_words_are_not_codes(found):
    assert found(PatternType(PatternSpec("[A-Z]{3}")), "fly out to LHR") == ["LHR"]


def test_a_runaway_search_is_stopped(found):
    runaway, text = PatternType(PatternSpec("(a|aa)+b")), "a" * 200 + "cb"
    assert found(runaway, text) == []
    assert "too long" in runaway.resolve(text).doubt


@pytest.mark.parametrize(
    ("pattern", "cause"),
    [
        ("[a", "not a valid"),
        ("a)(b", "not a valid"),
        ("(" * 400 + "a" + ")" * 400, "too complex"),
        (r"\d*", "empty"),
        ("a" * 1001, "longer"),
        ("((a{100}){100}){100}", "multiply"),
    ],
)
def test_a_bad_pattern_names_its_cause(pattern, cause):
    with pytest.raises(ValueError, match=cause):
        check_pattern(pattern)


@pytest.mark.parametrize("pattern", [r"[A-Z]{2}-\d+", r"(ab|cd)[^\sx]{3}"])
def test_samples_match(pattern):
    texts = list(islice(PatternType(PatternSpec(pattern)).samples(Random(0)), 20))
    assert len(texts) == 20
    assert all(regex.fullmatch(pattern, text) for text in texts)


def test_no_samples_where_none_can_be_made():
    assert list(PatternType(PatternSpec(r"\p{Greek}+")).samples(Random(0))) == []
