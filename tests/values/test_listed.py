from collections import Counter
from itertools import islice
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st
from rapidfuzz.distance import OSA

from sayso.text.spelling import Speller
from sayso.values.base import Resolution
from sayso.values.names.keys import name_key
from sayso.values.names.listed import ListType
from sayso.values.specs import ListSpec

VALUES = {
    "AMZN": ("amazon",),
    "TSLA": ("tesla",),
    "KO": ("coca-cola",),
    "BRK.B": ("berkshire hathaway",),
    "MCD": ("mcdonald's",),
    "SPX": ("s&p 500", "s&p"),
    "PG": ("procter & gamble",),
    "NESN": ("nestlé",),
    "EURUSD": ("eur/usd",),
    "GBPUSD": (),
    "AUDUSD": (),
    "NDX": ("nasdaq 100",),
    "GE": ("general electric",),
    "GM": ("general motors",),
    "BRENT": ("brent crude",),
    "WTI": ("crude",),
    "T": (),
    "WELL": (),
    "C++": (),
    "C": (),
    "above": (">",),
}
CLOSED = ListType(ListSpec(VALUES))


@pytest.mark.parametrize(
    ("text", "value"),
    [
        *((text, "KO") for text in ("ko", "Coca Cola", "COCA-COLA", "cocacola")),
        *((text, "MCD") for text in ("mcdonalds", "McDonald’s")),
        ("brk b", "BRK.B"),
        ("s&p500", "SPX"),
        ("eur usd", "EURUSD"),
        ("procter and gamble", "PG"),
        ("nestle", "NESN"),
        ("c++", "C++"),
        (">", "above"),
    ],
)
def test_a_listed_name_simply_matches(found, text, value):
    assert CLOSED.resolve(text) == Resolution(value)
    assert found(CLOSED, f"🚀 see {text} now") == [text]


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("brent crude", ["brent crude"]),
        ("brent, crude", ["brent", "crude"]),
        ("$tsla's", ["tsla"]),
        ("don't, we'll see", []),
    ],
)
def test_finds(found, text, names):
    assert found(CLOSED, text) == names


@pytest.mark.parametrize(
    ("text", "value"), [("amazn", "AMZN"), ("gbpsud", "GBPUSD"), ("berkshire", "BRK.B")]
)
def test_a_repair_is_doubted(text, value):
    assert CLOSED.resolve(text) == Resolution(value, f"read '{text}' as {value}")


@pytest.mark.parametrize(
    ("text", "alternatives"),
    [
        ("tsls", {"TSLA"}),
        ("xyzq", set()),
        ("nasdaq 101", set()),
        ("general", {"GE", "GM"}),
        ("aurusd", {"EURUSD", "AUDUSD"}),
    ],
)
def test_never_guesses(text, alternatives):
    resolution = CLOSED.resolve(text)
    assert (resolution.value, set(resolution.alternatives)) == (None, alternatives)
    assert resolution.doubt


def test_a_name_of_two_values_gives_both():
    resolution = ListType(ListSpec({"A": ("x-ray",), "B": ("X Ray",)})).resolve("x ray")
    assert (resolution.value, resolution.alternatives) == (None, ("A", "B"))


def test_an_open_list_keeps_other_text():
    playlists = ListType(ListSpec({"focus": (), "road trip": ("driving",)}, open=True))
    assert playlists.resolve("Driving") == Resolution("road trip")
    assert playlists.resolve("Locus") == Resolution("Locus")
    assert playlists.resolve("road") == Resolution("road")
    assert playlists.resolve("road tirp").value == "road trip"


def test_words_of_names():
    assert CLOSED.has_word("hathaway")
    assert not CLOSED.has_word("amazn")
    assert [CLOSED.near(w) for w in ("amazn", "tsls", "aurusd", "please")] == [True] + [False] * 3


def test_samples_cover_the_values_evenly():
    texts = islice(CLOSED.samples(Random(0)), 6 * len(VALUES))
    assert Counter(CLOSED.resolve(text).value for text in texts) == dict.fromkeys(VALUES, 6)


@given(st.text(st.characters(max_codepoint=127)))
def test_the_ascii_shortcut_gives_the_same_key(text):
    assert name_key(text) == name_key(f"{text}\u00a0")


@given(st.text("ab1é中 -.'&,+", min_size=1, max_size=8).filter(str.strip))
def test_any_name_resolves_to_its_value(name):
    assert ListType(ListSpec({"VALUE": (name,)})).resolve(name) == Resolution("VALUE")


@given(st.sets(st.text("abc", min_size=3, max_size=6)), st.text("abc", min_size=4, max_size=6))
def test_the_index_misses_no_name_one_edit_away(names, text):
    names -= {text}
    expected = {name for name in names if OSA.distance(name, text) == 1}
    assert set(Speller(names).nearest(text, 1)) == expected


PAYEES = ListType(
    ListSpec(
        dict.fromkeys(["Summit Legal", "Kim's office", "office", "State Farm", "City Water"], ())
        | {"Bank of Avonlea": (), "Café Rouge": (), "Irmak": (), "p_1": (), "p_2": ("lopez",)},
        labels={"p_1": "Maria Chen", "p_2": "Maria Lopez"},
    )
)


@pytest.mark.parametrize(
    ("text", "value", "is_guess"),
    [
        ("kims office", "Kim's office", False),
        ("cafe rouge", "Café Rouge", False),
        ("ırmak", "Irmak", False),
        ("maria lopez", "p_2", False),
        ("summit", "Summit Legal", True),
        ("state frm", "State Farm", True),
        ("cty water", "City Water", True),
        ("bank of avonlee", "Bank of Avonlea", True),
        ("maria", None, True),
    ],
)
def test_what_resolves_is_also_found(found, text, value, is_guess):
    assert found(PAYEES, f"pay {text} 50") == [text]
    resolution = PAYEES.resolve(text)
    assert (resolution.value, bool(resolution.doubt)) == (value, is_guess)


@pytest.mark.parametrize("text", ["state my balance", "the bank of it", "my water", "city tax"])
def test_everyday_words_are_no_names(found, text):
    assert found(PAYEES, text) == []


def test_an_open_list_finds_no_guess(found):
    assert found(ListType(ListSpec({"Summit Legal": ()}, open=True)), "summit, sumit legal") == []


def test_labels_are_shown_and_sampled():
    assert [PAYEES.describe(value) for value in ("p_1", "office")] == ["Maria Chen", "office"]
    assert PAYEES.resolve("maria") == (
        None,
        "'maria' may be Maria Chen or Maria Lopez",
        ("p_1", "p_2"),
    )
    assert not any("_" in text for text in islice(PAYEES.samples(Random(0)), 40))


def test_values_with_one_label_can_be_told_apart():
    twins = ListType(ListSpec({"a": (), "b": ()}, labels={"a": "Sam", "b": "Sam"}))
    assert twins.resolve("sam").doubt == "'sam' may be Sam (a) or Sam (b)"


NAME = st.lists(st.text("xyz", min_size=3, max_size=6), min_size=1, max_size=3).map(" ".join)


@given(st.lists(NAME, max_size=8), NAME)
def test_whatever_is_found_has_a_value_or_alternatives(found, names, text):
    listed = ListType(ListSpec(dict.fromkeys(names, ())))
    for part in found(listed, text):
        value, _, alternatives = listed.resolve(part)
        assert value or alternatives
