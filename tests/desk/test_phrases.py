"""What people type, sent through the desk with the trained model, and the account afterwards."""

from pathlib import Path

import pytest

from sayso.desk.session import Session

OPENING = [
    "buy 25 tesla sl 280 tp 330",
    "sell 4 amazon",
    "buy 10 apple at 225",
    "buy 5 apple at 220",
    "alert me when tesla goes above 320",
]
TESLA, AMAZON = "long 25 TSLA", "short 4 AMZN"
STOP, TARGET = "stop -25 TSLA 280", "target -25 TSLA 330"
APPLE_225, APPLE_220 = "limit +10 AAPL 225", "limit +5 AAPL 220"
ALERT = "alert TSLA above 320.00"
BOOK = {TESLA, AMAZON, STOP, TARGET, APPLE_225, APPLE_220, ALERT}
FLAT = [TESLA, STOP, TARGET]


@pytest.fixture
def trader(trader):
    for text in OPENING:
        trader.type(text)
    assert set(trader.book()) == BOOK
    return trader


# Each text but the last must be met by a question, and change nothing.
CHANGES = [
    ("remove the tesla alert", [ALERT], []),
    ("delete the alert on tsla at 320", [ALERT], []),
    ("delete all my alerts | yes", [ALERT], []),
    ("change my tesla alert to 350", [ALERT], ["alert TSLA above 350.00"]),
    ("alert me when tesla drops 5 dollars", [], ["alert TSLA below 292.15"]),
    ("alert me when tesla rises 10%", [], ["alert TSLA above 326.87"]),
    ("set an alert for tesla | 300", [], ["alert TSLA above 300.00"]),
    ("cancel my apple buy | yes | the second one", [APPLE_220], []),
    ("cancel one of my apple orders | all | 1", [APPLE_225], []),
    ("cancel my apple buy | #1005", [APPLE_225], []),
    ("cancel my apple buy | 3 | none", [], []),
    ("cancel my apple order at 225", [APPLE_225], []),
    ("cancel my order to buy 10 apple at 225", [APPLE_225], []),
    ("cancel my order for 5 aapl | yes", [APPLE_220], []),
    ("cancel the order I just placed", [APPLE_220], []),
    ("cancel my last order | the last", [APPLE_220], []),
    ("cancel my tesla take profit", [TARGET], []),
    ("cancel my buys | yes", [APPLE_225, APPLE_220], []),
    ("cancel all orders except apple | yes", [STOP, TARGET], []),
    ("cancel all orders | all", [STOP, TARGET, APPLE_225, APPLE_220], []),
    ("cancel all orders | one and three", [STOP, APPLE_225], []),
    ("move order 1005 to 226 | yes", [APPLE_225], ["limit +10 AAPL 226"]),
    ("sell 5 tesla if it falls below 280 | yes", [], ["stop -5 TSLA 280"]),
    ("sell 5 tesla if it rises above 320 | yes", [], ["limit -5 TSLA 320"]),
    ("buy stop 5 tesla at 310 | yes", [], ["stop +5 TSLA 310"]),
    ("set a stop loss on tesla at 285", [STOP], ["stop -25 TSLA 285"]),
    ("move my target to 190 | amazon", [], ["target +4 AMZN 190"]),
    ("cover 4 amazon", [AMAZON], []),
    ("reduce my amazon short by 1 | yes", [AMAZON], ["short 3 AMZN"]),
    ("close half of my amazon position | yes", [AMAZON], ["short 2 AMZN"]),
    ("move the tesla stop to 285", [STOP], ["stop -25 TSLA 285"]),
    ("sell tesla | all", FLAT, []),
    ("sell my tesla | all of it", FLAT, []),
    ("close my tesla position | yes", FLAT, []),
    ("close all positions | all", [*FLAT, AMAZON], []),
    ("cover my tesla short | no", [], []),
    ("close my amazon position and buy 5 nike | yes", [AMAZON], ["long 5 NKE"]),
    ("close my amazon position and buy 5 nike | no", [], []),
    ("buy 5 nike, no 50 | yes", [], ["long 50 NKE"]),
    ("buy a share of nike", [], ["long 1 NKE"]),
    ("buy one bitcoin", [], ["long 1 BTCUSD"]),
    ("good morning, buy 5 nike, market order", [], ["long 5 NKE"]),
]


@pytest.mark.parametrize(("texts", "gone", "new"), CHANGES, ids=[row[0] for row in CHANGES])
def test_a_command_changes_just_what_it_names(trader, texts, gone, new):
    *earlier, last = texts.split(" | ")
    for text in earlier:
        assert trader.type(text).kind in ("ask", "confirm")
        assert set(trader.book()) == BOOK
    trader.session.preview(last)
    assert set(trader.book()) == BOOK
    assert trader.type(last).kind == ("done" if gone or new else "cancelled")
    assert sorted(trader.book()) == sorted(BOOK - {*gone} | {*new})


TRAPS = """
delete tesla; bid 100 aapl;
cancel that order; cancel my order for 100 aapl;
buy 5 tsla, actually forget that; sell 100 aapl hold off; how much to buy 100 tesla?;
how to close my tesla position; buy 5 tsla?; i own 100 aapl; i'm short 100 tsla;
filled: buy 100 aapl @ 230; hold all my tesla; is order 1005 still open;
close some of my tesla position; sell down to 5 tsla; invest 10k in bitcoin; buy 500 in solana;
sell 100 aapl at 11am; limit sell 100 aapl; buy 100 aapl at the open; buy 100$ bitcoin;
buy 5 bitcoin cash; buy 5 bitcoin etf; reduce my tsla short by 50; cover 10 tsla; cover 5 amazon;
if tesla drops below 280, sell 10 tesla; close the tesla and apple charts;
buy 5 tsla, sorry, buy 50 tsla; buy 5 tsla and sell 10 aapl, just kidding;
alert me when rivian goes above 20; buy tesla | 5m; buy tesla | 250 limit; sell 100 | all;
sell tesla | no, apple | all; cancel my apple buy | one of them; cancel my apple buy | that one;
close all positions except tesla | yes; sell 5 tesla if it falls below 400 | yes;
drop the target on tesla but keep the stop | 1
"""


@pytest.mark.parametrize("texts", [each.strip() for each in TRAPS.split(";")])
def test_a_trap_changes_nothing(trader, texts):
    for text in texts.split(" | "):
        trader.type(text)
    assert set(trader.book()) == BOOK


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("show my alerts", "You have 1 alert: TSLA above 320.00."),
        ("cover my tesla short", "Close long 25 TSLA at the market?"),
        ("sell 5 tesla if it falls below 280", "Sell 5 TSLA later, if it falls to 280.00"),
        ("cancel my apple buy", "(2) #1006 (limit to buy 5 AAPL at 220.00)"),
        ("close half of my amazon position", "buy 2 AMZN now, at the market"),
        ("close half of my nike position", "You have no position in NKE."),
    ],
)
def test_an_answer_or_question_names_what_is_at_stake(trader, text, words):
    assert words in trader.type(text).text


def test_a_follow_up_borrows_from_the_last_command(trader):
    trader.type("buy 5 nike")
    assert "buy 7 NKE now" in trader.type("same again but 7").text
    trader.type("yes")
    assert "long 12 NKE" in trader.book()
    trader.type("price of gold")
    assert trader.type("and silver?").text.startswith("Silver")


def test_the_exits_of_a_working_order_can_be_set_and_removed(trader):
    trader.type("set a stop loss on apple at 200")
    trader.type("2")
    assert [row["stop"] for row in trader.sees("orders")[:2]] == ["200.00", ""]
    trader.type("cancel my apple stop")
    assert [row["stop"] for row in trader.sees("orders")[:2]] == ["", ""]
    assert set(trader.book()) == BOOK


def test_a_yes_does_not_reach_what_has_changed_since_the_question(trader):
    trader.type("close my amazon position")
    broker = trader.session.desk.broker
    broker.submit("meanwhile", broker.draft("AMZN", broker.positions["AMZN"].quantity))
    assert "this has changed" in trader.type("yes").text
    assert "short 8 AMZN" in trader.book()


@pytest.mark.parametrize("interrupt", ["show my orders", None])
def test_the_desks_question_ends_with_a_new_command_or_with_time(trader, interrupt):
    trader.type("close my amazon position")
    if interrupt:
        assert trader.type(interrupt).text.startswith("I did not close short 4 AMZN")
    else:
        trader.now += 121
    assert trader.sees("question") is None
    trader.type("yes")
    assert set(trader.book()) == BOOK


@pytest.mark.parametrize(
    ("texts", "left"),
    [
        ("add ema 20 | add ema 50 | remove ema 50", ["EMA 20"]),
        ("add ema 20 | add ema 50 | remove ema | 1", ["EMA 50"]),
        ("add ema 20 | add ema 50 | change ema 20 to 9", ["EMA 9", "EMA 50"]),
        ("add ema and rsi | remove the last indicator", ["EMA 20"]),
        ("add ema 50 and rsi", ["EMA 50", "RSI 14"]),
        ("add ema and rsi 9", ["EMA 20", "RSI 9"]),
        ("add ema and rsi | remove all indicators | all", []),
        ("add ema and rsi | keep only rsi", ["EMA 20", "RSI 14"]),
        ("add ema and rsi | remove the bands", ["EMA 20", "RSI 14"]),
    ],
)
def test_indicators(trader, texts, left):
    for text in texts.split(" | "):
        trader.type(text)
    assert [study["label"] for study in trader.sees("charts")[0]["studies"]] == left


@pytest.mark.parametrize(
    ("texts", "left"),
    [
        ("close one of the charts | 1", ["TSLA 5m"]),
        ("close the chart | spy", ["TSLA 5m"]),
        ("close the second chart", ["SPY 5m"]),
        ("close all charts | all", []),
        ("switch both charts to 15 minutes", ["SPY 15m", "TSLA 15m"]),
        ("switch the second chart to 15 minutes", ["SPY 5m", "TSLA 15m"]),
    ],
)
def test_charts(trader, texts, left):
    for text in ["chart spy and tesla", *texts.split(" | ")]:
        trader.type(text)
    assert [f"{chart['symbol']} {chart['timeframe']}" for chart in trader.sees("charts")] == left


@pytest.mark.parametrize("text", ["help", "what can I type?"])
def test_help_has_a_working_example_of_every_other_intent(trader, trading_model, text):
    lines = trader.type(text).text.splitlines()
    examples = [each for line in lines for each in line.partition(": ")[2].split(" · ")]
    intents = {trading_model.parse(example).intent for example in examples}
    assert intents == trading_model.schema.intents.keys() - {"help"}


def test_a_model_with_only_the_first_intents_and_slots_runs_the_desk(scripted_model):
    domain = (Path(__file__).parent / "first_intents.yaml").read_text()
    session = Session(scripted_model(domain))
    for n, text in enumerate(["buy 5 TSLA", "buy 5 TSLA at 1", "cancel TSLA", "yes", "add EMA"]):
        session.say(text, str(n))
        assert session.desk.log[-1].kind in ("done", "confirm")
    assert (list(session.desk.broker.positions), session.desk.broker.orders) == (["TSLA"], {})
