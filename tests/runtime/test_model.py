import json
import pickle
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from decimal import Decimal

import pytest
from hypothesis import given
from hypothesis import strategies as st

import sayso

TEXTS = ["buy 5 @ 295.9 tsla", "chart gold and oil daily", "hello there", "", "add ema50"]


def test_the_headline_command(trading_model):
    parse = trading_model.parse("buy 5 @ 295.9 tsla")
    assert (parse.intent, parse.decision, parse["price"]) == ("buy", "act", Decimal("295.9"))
    printed = json.loads(parse.to_json())
    assert 0.8 < printed.pop("confidence") <= 1
    assert printed == {
        "text": "buy 5 @ 295.9 tsla",
        "intent": "buy",
        "decision": "act",
        "reasons": [],
        "doubts": [],
        "missing": [],
        "slots": [
            {"name": "quantity", "start": 4, "end": 5, "text": "5", "value": 5},
            {"name": "price", "start": 8, "end": 13, "text": "295.9", "value": 295.9},
            {"name": "instrument", "start": 14, "end": 18, "text": "tsla", "value": "TSLA"},
        ],
    }


@pytest.mark.parametrize("text", ["", "  \t", "?!", "🙂", "\u200b"])
def test_blank_text_and_bare_marks_are_rejected(trading_model, text):
    parse = trading_model.parse(text)
    assert (parse.decision, parse.intent, parse.slots) == ("reject", None, ())


def test_text_at_the_limit_is_read_and_past_it_refused(trading_model):
    assert trading_model.parse("a." * 500).decision != "act"
    with pytest.raises(sayso.TextTooLongError, match="1,001 characters"):
        trading_model.parse("buy 5 tsla".ljust(1001))


@given(
    st.lists(
        st.sampled_from(["buy", "5", "İ", "e\u0301", "ß", "TSLA", "👨‍👩‍👧", "@"])
        | st.text(max_size=5),
        max_size=8,
    )
)
def test_offsets_point_into_the_text_as_given(trading_model, parts):
    text = " ".join(parts)
    parse = trading_model.parse(text)
    assert all(text[slot.start : slot.end] == slot.text for slot in parse.slots)
    assert json.loads(parse.to_json())["text"] == text
    assert (parse.decision == "act") != bool(parse.reasons)


def test_batches_threads_and_copies_give_the_same_answers(trading_model):
    alone = [trading_model.parse(text) for text in TEXTS]
    assert trading_model.parse_batch(TEXTS) == alone
    assert pickle.loads(pickle.dumps(trading_model)).parse_batch(TEXTS) == alone
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(trading_model.parse, TEXTS * 10)) == alone * 10


def test_parsing_imports_nothing_heavy(trading_model_path):
    code = "import sayso, sys; sayso.load(sys.argv[1]).parse('buy 5 tsla'); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code, trading_model_path], text=True)
    assert not {"torch", "transformers", "yaml", "hassil", "rich", "babel"} & set(loaded.split())


def test_intents_limit_the_candidates(trading_model):
    assert trading_model.parse("tesla", intents=["get_quote"]).intent in ("get_quote", None)
    assert trading_model.parse("buy 5 tsla", intents=["buy", "sell"]).decision == "act"
    assert trading_model.parse("buy 5 tsla", intents=["sell"]).decision != "act"
    assert trading_model.parse("buy 5 tsla", intents=[]).decision == "reject"
    with pytest.raises(sayso.SaysoError, match="Did you mean 'sell'"):
        trading_model.parse("buy 5 tsla", intents=["sel"])


def test_lists_change_without_training(trading_model, tmp_path):
    changed = trading_model.with_values("instrument", {"ZBRA": ["zebra tech"], "TSLA": None})
    changed.save(tmp_path / "changed.sayso")
    for model in (changed, sayso.load(tmp_path / "changed.sayso")):
        parse = model.parse("buy 5 zebra tech")
        assert (parse.decision, parse["instrument"]) == ("act", "ZBRA")
        assert model.parse("buy 5 tsla").decision != "act"
    assert trading_model.parse("buy 5 tsla")["instrument"] == "TSLA"


def test_a_name_of_two_values_offers_both(trading_model):
    parse = trading_model.with_values("instrument", {"APLE": ["apple"]}).parse("buy 5 apple")
    assert (parse.decision, parse["instrument"]) == ("confirm", None)
    assert set(parse.slots[1].alternatives) == {"AAPL", "APLE"}


def test_thresholds_can_be_overridden(trading_model):
    assert trading_model.with_thresholds(risky=1).parse("buy 5 tsla").decision == "confirm"
    with pytest.raises(sayso.SaysoError, match="from 0 to 1"):
        trading_model.with_thresholds(act=90)


def test_values_without_other_names_may_be_a_plain_list(trading_model):
    assert trading_model.with_values("instrument", ["Zed Co"]).parse("buy 5 zed co").values == {
        "quantity": 5,
        "instrument": "Zed Co",
    }
    with pytest.raises(sayso.SaysoError, match="takes texts"):
        trading_model.with_values("instrument", {"ZED": 7})


def test_half_a_character_does_not_break_the_json(trading_model):
    assert json.loads(trading_model.parse("news on \ud83d").to_json())["text"] == "news on \ufffd"
