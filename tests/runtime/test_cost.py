"""No legal text gives a network much more to read than 1,000 ordinary characters do."""

from pathlib import Path

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

import sayso
from sayso.text.words import MAX_TOKENS

STORED = Path(__file__).parent.parent / "formats/1"


@pytest.fixture(scope="module", params=["pieces", "cased", "words", "letters"])
def watched(request):
    """A model, and the length of each input that its network has been given."""
    model, lengths = sayso.load(STORED / f"{request.param}.sayso"), []
    run = model.parser._run
    model.parser._run = lambda inputs: lengths.extend(map(len, inputs.values())) or run(inputs)
    return (
        model,
        lengths,
        sayso.MAX_TEXT_LENGTH + 1 if request.param == "letters" else MAX_TOKENS + 2,
    )


@given(st.text(min_size=1, max_size=4))
@example("㍿")
@example("ﷺ")
@example("a.")
@example("qzxj ")
@example("한")
def test_what_a_network_reads_is_bounded(watched, unit):
    model, lengths, most = watched
    lengths.clear()
    model.parse((unit * 1000)[:1000])
    assert max(lengths, default=0) <= most


def test_a_long_ordinary_text_is_still_read(trading_model):
    text = ("could you please buy 50 shares of tesla at 295.9, thanks. " * 20)[:1000]
    assert trading_model.parse(text).ranking


def test_a_text_of_nothing_but_values_is_refused(trading_model):
    assert [doubt.code for doubt in trading_model.parse("1.5 " * 250).doubts] == ["too_long"]
