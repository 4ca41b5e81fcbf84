from itertools import pairwise, product

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from sayso.domain.schema import Intent, Schema, SlotSpec
from sayso.runtime.decoding import Decoder, WordSpan, best_path, tag_count
from sayso.runtime.preprocessor import Preprocessor
from sayso.values.specs import BUILT_IN, ListSpec

SCHEMA = Schema(
    "en",
    {"number": BUILT_IN["number"], "city": ListSpec({"NYC": ("new york",), "OSL": ("oslo",)})},
    {
        "book": Intent({"city": SlotSpec("city"), "seats": SlotSpec("number")}),
        "compare": Intent({"city": SlotSpec("city", repeats=True)}),
        "help": Intent(),
    },
)
READER = Preprocessor(SCHEMA, frozenset(), lambda word: True)
DECODER = Decoder(SCHEMA)
OUT, CITY, MORE_CITY, SEATS, MORE_SEATS = range(5)


def random_scores(seed, words):
    logits = 4 * np.random.default_rng(seed).normal(size=(words, tag_count(SCHEMA)))
    return (logits - np.logaddexp.reduce(logits, 1, keepdims=True)).astype(np.float32)


def leaning(tags, probability=0.8):
    scores = np.full((len(tags), 5), (1 - probability) / 4, np.float32)
    scores[range(len(tags)), tags] = probability
    return np.log(scores)


def is_valid(path):
    pairs = pairwise([0, *path])
    return all(tag == 0 or tag % 2 or before in (tag - 1, tag) for before, tag in pairs)


@given(st.integers(0, 10_000), st.integers(1, 4), st.sets(st.integers(1, 4)))
def test_viterbi_matches_brute_force(seed, words, ruled_out):
    scores = random_scores(seed, words)
    scores[:, list(ruled_out)] = -np.inf
    paths = filter(is_valid, product(range(5), repeat=words))
    best = max(scores[range(words), path].sum() for path in paths)
    path = best_path(scores)
    assert is_valid(path)
    assert scores[range(words), path].sum() == pytest.approx(best, abs=1e-4)


@given(
    st.integers(0, 10_000),
    st.lists(st.sampled_from(["to", "new york", "oslo", "5", "two hundred"]), min_size=1),
    st.sampled_from(list(SCHEMA.intents)),
)
def test_any_scores_decode_to_slots_that_the_intent_allows(seed, parts, intent):
    document = READER.read(" ".join(parts[:12]))
    decoded = DECODER.decode(random_scores(seed, len(document.words)), intent, document)
    slots = SCHEMA.intents[intent].slots
    names = [span.slot for span in decoded.spans]
    assert all(slots[name].repeats or names.count(name) == 1 for name in names)
    assert all(one.stop <= other.start for one, other in pairwise(decoded.spans))
    assert all(0 <= start < stop <= len(document.words) for _, start, stop in decoded.spans)
    assert decoded.score <= 1e-6


def test_a_slot_never_cuts_a_listed_name():
    decoded = DECODER.decode(leaning([OUT, CITY, OUT]), "book", READER.read("to new york"))
    assert decoded.spans == [WordSpan("city", 1, 3)]


def test_neighbours_of_one_type_stay_separate():
    scores = leaning([CITY, MORE_CITY, MORE_CITY])
    decoded = DECODER.decode(scores, "compare", READER.read("oslo new york"))
    assert decoded.spans == [WordSpan("city", 0, 1), WordSpan("city", 1, 3)]


def test_a_second_value_for_a_single_slot_is_reported():
    scores = np.vstack([leaning([CITY], 0.99), leaning([OUT], 0.99), leaning([CITY], 0.9)])
    decoded = DECODER.decode(scores, "book", READER.read("oslo or nyc"))
    assert decoded.spans == [WordSpan("city", 0, 1)]
    assert decoded.surplus == [WordSpan("city", 2, 3)]


@pytest.mark.parametrize(("text", "slot"), [("for 5", "seats"), ("bags 5", "bags"), ("5", "seats")])
def test_a_slot_that_a_word_always_announces_gives_way_without_it(text, slot):
    slots = {"bags": SlotSpec("number"), "seats": SlotSpec("number")}
    schema = Schema("en", SCHEMA.types, {"book": Intent(slots)})
    decoder = Decoder(schema, leads={"book": {"bags": frozenset(["bags"])}})
    document = READER.read(text)
    scores = leaning([OUT] * len(document.words), 0.99)
    scores[-1] = np.log([0.01, 0.6, 0.01, 0.37, 0.01])
    assert [span.slot for span in decoder.decode(scores, "book", document).spans] == [slot]


@pytest.mark.parametrize(
    ("text", "tags", "wanted"),
    [
        ("using I95 now", [0, 1, 0, 0], ["I95"]),
        ("using I95 now", [0, 0, 1, 0], ["I95"]),
        ("using I95 now", [0, 1, 1, 0], ["I95"]),
        ("using I95, now", [0, 1, 2, 0, 0], ["I95"]),
        ("走京沪高速", [0, 1, 2, 0, 0], ["京沪"]),
    ],
)
def test_free_text_does_not_end_inside_a_typed_word(text, tags, wanted):
    schema = Schema(
        "en", {"text": BUILT_IN["text"]}, {"go": Intent({"road": SlotSpec("text", True)})}
    )
    document = Preprocessor(schema, frozenset(), lambda word: True).read(text)
    spans = Decoder(schema).decode(leaning(tags, 0.999)[:, :3], "go", document).spans
    assert [document.sentence.typed(start, stop) for _, start, stop in spans] == wanted
