import numpy as np
import pytest

RISKY = ["buy", "sell", "close_position"]


@pytest.mark.parametrize(
    ("text", "code", "words"),
    [
        ("buy 5 tsla if it drops", "condition", "if it drops"),
        ("sell 10 aapl tomorrow", "time", "tomorrow"),
        ("close all positions except gold", "exception", "except gold"),
        ("buy 5 tsla at 200 euros", "partial", "200 euros"),
        ("buy 5 amazn", "guessed", "amazn"),
        ("we don't wish to buy 7 ford", "negation", "don't"),
        ("buy 0 tsla", "out_of_bounds", "0"),
        ("buy 5 tsla and close my gold", "second_command", "close my gold"),
        ("buy 5 tsla?", "question", "?"),
        ("buy tesla", "missing", "buy tesla"),
    ],
)
def test_what_is_not_accounted_for_is_asked_about(trading_model, text, code, words):
    parse = trading_model.with_thresholds(act=0, risky=0, reject=0).parse(text, RISKY)
    assert parse.decision == "confirm"
    assert (code, words) in [(each.code, text[each.start : each.end]) for each in parse.doubts]
    assert len(parse.reasons) == len(parse.doubts)


@pytest.mark.parametrize(
    "text",
    [
        "buy 5 tsla aapl",
        "buy 2m tsla",
        "buy 5 tsla with a stop loss",
        "close my xyzq position",
        "5 tsla at 200",
        "buy 5 or 6 tsla",
        "buy 10-20 tsla",
        "buy $500 of tesla",
        "buy 5 tsla calls",
        "sell half my gold",
        "exit all",
        "cancel now",
        "sell 5 tsla no",
    ],
)
def test_doubtful_orders_never_act_whatever_the_thresholds(trading_model, text):
    assert trading_model.with_thresholds(act=0, risky=0).parse(text).decision != "act"


@pytest.mark.parametrize(
    "text",
    ["never sell my netflix", "should i buy 40 nvda", "we sold 7 ford last week", "qwfp zxcv"],
)
def test_what_only_sounds_like_a_command_is_rejected(trading_model, text):
    parse = trading_model.parse(text)
    assert parse.decision == "reject"
    assert [doubt.code for doubt in parse.doubts] in (["off_topic"], ["no_request"])


def test_an_ordinary_word_is_not_taken_for_a_name(trading_model):
    parse = trading_model.parse("please buy 20 shares of nike now")
    assert (parse.decision, parse["instrument"]) == ("act", "NKE")


@pytest.mark.parametrize(
    ("text", "intents"),
    [
        ("close my gold and buy 5 tsla", ["close_position", "buy"]),
        ("buy 5 tesla and then sell 7 apple", ["buy", "sell"]),
        ("buy 5 tesla; buy 7 apple; show my orders", ["buy", "buy", "show_orders"]),
        ("buy 5 tsla\nshow positions", ["buy", "show_positions"]),
        ("chart aapl and msft", ["open_chart"]),
        ("sell 40 apple @ 233.5, stop 238, target 221", ["sell"]),
        ("", [None]),
    ],
)
def test_compound_commands_are_split(trading_model, text, intents):
    assert [parse.intent for parse in trading_model.parse_all(text)] == intents


def test_a_condition_on_one_part_holds_back_the_others(trading_model):
    parses = trading_model.parse_all("sell 5 gold and buy 5 tsla unless it is closed")
    assert all(parse.decision != "act" for parse in parses)


@pytest.mark.parametrize(("likely", "is_rejected"), [(2, False), (5, False), (20, True)])
def test_a_text_that_is_a_little_like_many_intents_is_rejected(trading_model, likely, is_rejected):
    parser = trading_model.parser
    document = parser.preprocessor.read("show my positions")
    scores = parser.score(document)
    logits = np.where(np.arange(len(scores.intents)) < likely, scores.intents.max(), -30.0)
    parse = parser.decide(document, scores._replace(intents=logits))
    assert (parse.decision == "reject") == is_rejected
