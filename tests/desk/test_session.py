import pytest

from sayso import Parse, Slot
from sayso.desk.session import _pieces


def column(rows, name):
    return [row[name] for row in rows]


def test_orders_and_positions(trader):
    assert trader.say("buy 10 tesla").startswith("Bought 10 TSLA at ")
    assert trader.say("sell 5 apple").endswith("You are short 5.")
    assert "#1003 (limit to buy 20 MSFT at 300.00)" in trader.say("buy 20 msft at 300")
    assert column(trader.sees("positions"), "side") == ["long", "short"]

    assert trader.say("show my positions").startswith("You are long 10 TSLA and short 5 AAPL")
    assert trader.session.desk.spotlight == ["positions"]
    assert trader.say("show my orders").startswith("You have 1 working order")
    assert trader.session.desk.spotlight == ["orders"]

    assert trader.say("cancel order 1003").startswith("Cancelled #1003")
    assert trader.sees("orders") == []
    trader.now += 600
    profit = trader.sees("positions")[0]["profit"]
    assert trader.say("close my tesla position").endswith("You are flat in TSLA.")
    assert trader.sees("account")["realised"] == profit != "0.00"
    assert column(trader.sees("positions"), "symbol") == ["AAPL"]


def test_charts_and_indicators(trader):
    trader.say("open the tesla chart")
    trader.say("switch to 15m candles")
    trader.say("add rsi")
    assert trader.say("add ema 50") == "Added EMA 50 to the TSLA chart."
    [chart] = trader.sees("charts")
    assert (chart["symbol"], chart["timeframe"]) == ("TSLA", "15m")
    assert column(chart["studies"], "label") == ["RSI 14", "EMA 50"]

    trader.say("remove the rsi")
    assert column(trader.sees("charts")[0]["studies"], "label") == ["EMA 50"]
    trader.say("close the tesla chart")
    assert (trader.sees("tabs"), trader.sees("active")) == (["SPY"], "SPY")


def test_quotes_news_and_alerts(trader):
    answer = trader.say("price of silver")
    quote = trader.sees("quotes")[0]
    assert answer.startswith(f"Silver (XAGUSD) is at {quote['last']}")

    everything = trader.sees("news")
    trader.say("show news about tesla")
    assert set(column(trader.sees("news"), "symbol")) == {"TSLA"}
    trader.say("clear the news filter")
    assert trader.sees("news") == everything

    trader.say("alert me when tesla goes above 298")
    trader.say("alert me when tesla goes below 297")
    assert column(trader.sees("alerts"), "fired") == [None, None]
    trader.now += 7200
    assert any(column(trader.sees("alerts"), "fired"))
    assert trader.sees("log")[-1]["text"].startswith("Alert: TSLA ")


@pytest.mark.parametrize(
    ("text", "answer"),
    [
        ("close my tesla position", "You have no position in TSLA."),
        ("cancel order 1042", "You have no working order #1042."),
        ("cancel all my orders", "You have no working orders."),
        ("show my positions", "You have no positions."),
        ("close the tesla chart", "No TSLA chart is open."),
        ("remove the macd", "The SPY chart has no MACD."),
        ("add sma 900", "A period must be a whole number from 2 to 500."),
        ("clear the news filter", "The news has no filter to clear."),
    ],
)
def test_a_command_with_nothing_to_do_says_why(trader, text, answer):
    assert trader.say(text) == answer


def test_chart_commands_with_no_chart_open_say_so(trader):
    trader.say("close the spy chart")
    for text in ("add rsi", "remove the rsi", "close the chart"):
        assert trader.say(text).startswith("No chart is open.")
    assert trader.sees("charts") == []


def test_a_question_is_answered_or_expires(trader):
    assert trader.say("buy tesla") == "How many?"
    assert trader.say("20").startswith("Bought 20 TSLA")
    trader.say("buy tesla")
    assert trader.sees("question")
    trader.now += 121
    assert trader.sees("question") is None
    trader.type("20")
    assert column(trader.sees("positions"), "quantity") == ["20"]


def test_a_repeated_request_trades_once_and_a_new_one_again(trader):
    trader.say("buy 10 tesla")
    log = trader.sees("log")
    trader.session.say("buy 10 tesla", "1")
    assert trader.sees("log") == log
    trader.say("buy 10 tesla")
    assert column(trader.sees("positions"), "quantity") == ["20"]


def test_a_preview_marks_the_slots_and_changes_nothing(trader):
    before, text = trader.session.picture(), "  buy 5 tesla "
    preview = trader.session.preview(text)
    assert "".join(piece for piece, _ in preview["pieces"]) == text
    assert [piece for piece, slot in preview["pieces"] if slot] == ["5", "tesla"]
    assert "Buy 5 TSLA" in preview["message"]
    assert trader.session.picture() == before


def test_each_part_of_a_compound_is_marked_in_its_own_place():
    part = Parse("buy 5", "buy", 1, "act", slots=(Slot("quantity", 4, 5, "5", 5),))
    assert _pieces("🚀 buy 5 then buy 5!", [part, part]) == [
        ("🚀 buy ", None),
        ("5", "quantity"),
        (" then buy ", None),
        ("5", "quantity"),
        ("!", None),
    ]


def test_a_preview_names_what_would_be_closed(trader):
    trader.say("buy 10 tesla")
    assert trader.session.preview("close all my positions")["message"].startswith(
        "Close long 10 TSLA at the market?"
    )
