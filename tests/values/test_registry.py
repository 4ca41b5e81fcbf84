"""Building types, and the contract that all of them keep."""

import json
import pickle
import subprocess
import sys
from datetime import UTC, datetime
from functools import cache
from itertools import islice
from random import Random

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from sayso.errors import SaysoError
from sayso.text.exact_json import to_json
from sayso.text.words import Sentence
from sayso.values.free_text import TextType
from sayso.values.registry import build_types
from sayso.values.specs import BUILT_IN, CustomSpec, ListSpec, PatternSpec

SPECS = BUILT_IN | {
    "list": ListSpec({"KO": ("coca-cola", "3m"), "GE": ("general electric",)}),
    "ticket": PatternSpec(r"[A-Z]{2}\d+"),
}
LANGUAGES = ["en", "de", "fr", "tr", "zh", "sv", "ru"]
NOW = datetime(2027, 3, 10, 14, tzinfo=UTC)
FRAGMENTS = "0|5|30|1,500|.|-|$|%|/|:|k|m|h| | | |a|half|and|point|hundred|may|at|to|pm|ago|十|万|½"
texts = st.text() | st.lists(st.sampled_from(FRAGMENTS.split("|")), max_size=12).map("".join)


@cache
def types(language):
    return build_types(SPECS, language)


@pytest.mark.parametrize("language", LANGUAGES)
@given(text=texts)
@example(text="")
def test_any_text_gives_ordered_ranges_and_a_value_or_a_reason(language, text):
    sentence = Sentence(text)
    for value_type in types(language).values():
        position, parts = 0, [text]
        for start, stop in value_type.find(sentence):
            assert position <= start < stop <= len(sentence.words)
            position = stop
            parts.append(sentence.typed(start, stop))
        for part in parts:
            value, doubt, alternatives = value_type.resolve(part, NOW)
            assert value is not None or doubt
            json.loads(to_json([value, alternatives]))


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("name", sorted(SPECS.keys() - {"text"}))
def test_samples_are_seeded_and_resolve(language, name):
    value_type = types(language)[name]
    samples = list(islice(value_type.samples(Random(1)), 150))
    assert len(samples) == 150
    assert samples[:20] == list(islice(value_type.samples(Random(1)), 20))
    assert [text for text in samples if value_type.resolve(text, NOW).value is None] == []


def test_types_can_be_pickled():
    assert pickle.loads(pickle.dumps(types("de")))["number"].resolve("zweihundert").value == 200


def test_a_custom_type_must_be_supplied():
    specs, own = {"iban": CustomSpec()}, TextType()
    assert build_types(specs, "en", {"iban": own}) == {"iban": own}
    with pytest.raises(SaysoError, match=r"types=\{'iban'"):
        build_types(specs, "en")
    with pytest.raises(SaysoError, match="find, resolve and samples"):
        build_types(specs, "en", {"iban": TextType})


def test_an_unknown_language():
    with pytest.raises(SaysoError, match="not a known language"):
        build_types(BUILT_IN, "klingon")


def test_english_needs_a_locale_library_only_for_money():
    code = """
import sys
from sayso.values.numbers.currencies import is_home_currency
from sayso.values.registry import BUILT_IN, build_types
for value_type in build_types({k: v for k, v in BUILT_IN.items() if k != "money"}, "en").values():
    value_type.resolve("two hours ago", None)
assert is_home_currency("$", "en")
print(sorted(sys.modules.keys() & {"babel", "dateparser", "rapidfuzz", "unicode_rbnf"}))
"""
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "[]"
