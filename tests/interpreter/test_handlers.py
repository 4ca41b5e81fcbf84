from collections.abc import Sequence
from datetime import date
from decimal import Decimal

import pytest

import sayso


def wrong_name(quantity, stocks, price=None): ...
def no_price(quantity, stock): ...
def no_default(quantity, stock, price): ...
def wrong_type(quantity: str, stock, price=None): ...
def would_truncate(quantity, stock, price: int | None = None): ...
def by_position(quantity, /, stock, price=None): ...
def not_a_list(stock: str): ...
def wrong_items(stock: list[int]): ...
def only_days(sum, day: date | None = None): ...
def unknown(body: Nowhere): ...  # noqa: F821
def generator():
    yield


@pytest.mark.parametrize(
    ("intent", "function", "message"),
    [
        ("biy", no_price, "Did you mean 'buy'"),
        ("buy", wrong_name, "'stocks', which is not a slot. Did you mean 'stock'"),
        ("buy", no_price, "would ignore price"),
        ("buy", no_default, "needs a default for 'price'"),
        ("buy", wrong_type, "as str, but the slot gives Decimal"),
        ("buy", would_truncate, "the slot gives Decimal"),
        ("buy", by_position, "by position"),
        ("quote", not_a_list, r"gives list\[str\]"),
        ("quote", wrong_items, r"gives list\[str\]"),
        ("pay", only_days, "Interval"),
        ("note", unknown, "Nowhere"),
        ("news", generator, "in place of yield"),
    ],
)
def test_a_mismatch_is_refused_at_registration(model, intent, function, message):
    with pytest.raises(sayso.SaysoError, match=message):
        sayso.Interpreter(model).on(intent)(function)


def test_an_intent_has_one_handler(chat):
    with pytest.raises(sayso.SaysoError, match="already"):
        chat.interpreter.on("news")(lambda: None)


def test_values_arrive_as_annotated(new_chat):
    def buy(quantity: int, stock: str, *, price: float | None = None):
        return quantity, stock, price

    def quote(stock: Sequence[str]):
        return stock

    def pay(sum: sayso.Money, day: date | sayso.Interval | None = None):
        return f"Paid {sum.amount}."

    chat = new_chat(buy=buy, quote=quote, pay=pay)
    (result,) = chat.say("buy tesla", "20 shares at 300").results
    assert [(value, type(value)) for value in result] == [(20, int), ("TSLA", str), (300, float)]
    assert chat.say("tesla").results == (["TSLA"],)
    assert chat.say("pay", "$5").message == "Paid 5."


def test_a_text_with_an_unhandled_intent_runs_nothing(model):
    interpreter = sayso.Interpreter(model)
    interpreter.on("news")(lambda: "The news.")
    reply = interpreter.step("news then buy tesla")
    assert (reply.status, reply.results, reply.state) == ("rejected", (), None)


@pytest.mark.parametrize(
    ("error", "line"),
    [
        (sayso.SaysoError("Not enough cash."), "Not enough cash."),
        (KeyError("secret"), "Something went wrong with: Buy 5 TSLA."),
    ],
)
def test_a_failure_stops_the_rest_and_reports_what_ran(new_chat, caplog, error, line):
    def buy(quantity: Decimal, stock: str, price: Decimal | None = None):
        raise error

    chat = new_chat(buy=buy)
    reply = chat.say("news then buy 5 tesla then quote amazon then stop")
    assert (reply.status, reply.error, reply.state, chat.ran) == ("failed", error, None, ["News"])
    assert reply.message.splitlines() == ["Done: News.", line, "Not done: Quote AMZN; Halt."]
    assert [command.intent for command in reply.commands] == ["news"]
    assert ("KeyError" in caplog.text) == isinstance(error, KeyError)


def test_a_check_refuses_before_the_read_back(chat):
    @chat.interpreter.check("buy")
    def affordable(quantity: int):
        if quantity > 4:
            raise sayso.SaysoError("Not enough cash.")

    for text in ("buy 5 amazn", "buy 5 tesla", "news then buy 5 tesla"):
        reply = chat.say(text)
        assert (reply.status, reply.message, reply.state) == ("failed", "Not enough cash.", None)
    assert chat.say("buy tesla", "5").status == "failed"
    assert chat.say("buy 4 tesla").status == "done"
    assert chat.ran == ["Buy 4 TSLA"]
