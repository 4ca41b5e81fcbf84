import pytest

import sayso

RISKY = ["buy", "sell", "close_position"]


@pytest.fixture(scope="module")
def tiny_model(tiny_domain, tiny_encoder):
    return sayso.train(tiny_domain, encoder=tiny_encoder, epochs=300)


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("buy 5 tsla if it drops", "condition"),
        ("sell 10 aapl tomorrow", "time"),
        ("close all positions except gold", "exception"),
        ("buy 5 tsla at 200 euros", "currency"),
        ("buy 5 amazn", "read 'amazn' as AMZN"),
        ("buy 2m tsla", "2m"),
        ("buy 5 tsla with a stop loss", "suggests a stop loss"),
        ("we don't wish to buy 7 ford", "not to do"),
        ("buy 0 tsla", "0"),
        ("close all positions", "everything"),
        ("close my xyzq position", "xyzq"),
        ("buy 5 tsla and sell 3 aapl", "second"),
        ("buy tesla", "no quantity"),
    ],
)
def test_what_is_not_accounted_for_is_asked_about(trading_model, text, reason):
    parse = trading_model.with_thresholds(act=0, risky=0, reject=0).parse(text, RISKY)
    assert parse.decision == "confirm"
    assert any(reason in each for each in parse.reasons), parse.reasons


@pytest.mark.parametrize(
    "text",
    [
        "buy 5 tsla aapl",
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
    assert trading_model.parse(text).decision == "reject"


@pytest.mark.parametrize("count", ["-5", "0"])
def test_a_risky_number_without_bounds_must_be_above_zero(tiny_model, count):
    model = tiny_model.with_thresholds(act=0, risky=0, reject=0)
    assert model.parse("order 5 bananas").decision == "act"
    assert model.parse(f"order {count} bananas").reasons == (
        f"the count '{count}' is not above zero",
    )


def test_an_ordinary_word_is_not_taken_for_a_name(trading_model):
    parse = trading_model.parse("please buy 20 shares of nike now")
    assert (parse.decision, parse["instrument"]) == ("act", "NKE")


@pytest.mark.parametrize(
    ("text", "intents"),
    [
        ("close my gold and buy 5 tsla", ["close_position", "buy"]),
        ("buy 5 tesla and then sell 7 apple", ["buy", "sell"]),
        ("buy 5 tesla; buy 7 apple; show my orders", ["buy", "buy", "show_orders"]),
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
