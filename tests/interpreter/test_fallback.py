import asyncio
import json
from datetime import date, datetime
from decimal import Decimal

import pytest
from hypothesis import given
from hypothesis import strategies as st

import sayso

TEXT = "the usual thing"


def call(name, **arguments):
    return {"name": name, "arguments": arguments}


@pytest.fixture(scope="session")
def handing_over(model, new_chat):
    def make(returned, model=model):
        def fallback(text, tools):
            chat.asked.append((text, tools))
            if isinstance(returned, Exception):
                raise returned
            return returned

        chat = new_chat(model)
        chat.asked, chat.interpreter = [], sayso.Interpreter(model, fallback=fallback)
        for intent in model.schema.intents:
            chat.interpreter.on(intent)(chat._record)
        return chat

    return make


@pytest.mark.parametrize(
    "returned",
    [
        call("quote", stock=["TSLA"]),
        [{"function": {"name": "quote", "arguments": '{"stock": ["tesla"]}'}}],
        [{"type": "tool_use", "name": "quote", "input": {"stock": "TSLA"}}],
    ],
)
def test_a_harmless_call_runs(handing_over, model, returned):
    chat = handing_over(returned)
    assert chat.say(TEXT).status == "done"
    assert (chat.ran, chat.asked) == (["Quote TSLA"], [(TEXT, model.tools())])


def test_a_risky_call_is_read_back_and_asked_for_once(handing_over):
    arguments = '{"quantity": 5, "stock": "TSLA", "price": 0.1234567890123456789}'
    chat = handing_over({"name": "buy", "arguments": arguments})
    assert chat.interpreter.preview(TEXT).status == "rejected"
    assert (chat.say(TEXT).status, chat.ran) == ("confirm", [])
    assert chat.say("yes").commands[0].values["price"] == Decimal("0.1234567890123456789")
    assert chat.say("yes").status == "rejected"
    assert len(chat.asked) == len(chat.ran) == 1


@pytest.mark.parametrize("quantity", [None, 5000, 0, 2.5, True, [5], {"n": 5}, "lots", 1e300])
def test_a_missing_or_unfit_value_is_asked_for(handing_over, quantity):
    chat = handing_over(call("buy", quantity=quantity, stock="TSLA"))
    assert chat.say(TEXT).message.endswith("How many?")
    assert chat.say("yes").status == "ask"
    assert chat.say("7").status == "confirm"
    chat.say("no, amazon", "yes")
    assert (chat.ran, len(chat.asked)) == (["Buy 7 AMZN"], 1)


def test_lists_are_this_requests(handing_over):
    chat = handing_over(call("quote", stock=["TSLA"]))
    chat.values = {"stock": {"ACME": []}}
    assert (chat.say(TEXT).status, chat.ran) == ("ask", [])
    assert "ACME" in str(chat.asked) and "TSLA" not in str(chat.asked)


def test_an_ambiguous_name_is_offered(handing_over):
    chat = handing_over(call("quote", stock=["delta"]))
    assert chat.say(TEXT).options == ("DAL", "DLA")
    assert chat.say("2").message == "Done: Quote DLA."


@pytest.mark.parametrize(
    "returned",
    [
        call("wire"),
        call("quote", stock=["TSLA"], when="later"),
        [call("news"), call("wire")],
        {"name": "quote", "arguments": "{"},
        "I have bought it.",
        call("note", body="a" * 2000),
        [call("news")] * 50,
        TimeoutError(),
    ],
)
def test_what_is_no_call_runs_nothing(handing_over, returned):
    chat = handing_over(returned)
    reply = chat.say(TEXT)
    assert (reply.status, reply.state, chat.ran) == ("rejected", None, [])
    assert reply.error


@pytest.mark.parametrize("text", ["news", "a " * 600, "?!", "yes"])
def test_some_text_is_never_handed_over(handing_over, text):
    chat = handing_over(call("halt"))
    chat.say(text)
    assert not chat.asked


@pytest.mark.parametrize("text", ["the usual thing if it rains", "not the usual thing"])
def test_after_a_condition_or_a_negation_even_a_harmless_call_is_read_back(handing_over, text):
    assert handing_over(call("news")).say(text).status == "confirm"


def test_a_refusal_is_not_handed_over(handing_over, trading_model):
    chat = handing_over(None, trading_model)
    assert (chat.say("don't buy tesla").status, chat.asked) == ("rejected", [])


def test_a_check_sees_a_call(handing_over):
    chat = handing_over(call("news"))

    @chat.interpreter.check("news")
    def closed():
        raise sayso.SaysoError("Closed.")

    assert (chat.say(TEXT).message, chat.ran) == ("Closed.", [])


@pytest.mark.parametrize(
    "day",
    ["2027-04-01", "2027-04-01T09:00:00-04:00", {"start": "2027-04-01", "end": "2027-04-02"}],
)
@pytest.mark.parametrize("format", ["openai", "anthropic", "mcp"])
def test_a_commands_call_is_that_command(handing_over, model, day, format):
    arguments = {"sum": {"amount": 12.5, "currency": "EUR"}, "day": day}
    (command,) = handing_over(call("pay", **arguments)).say(TEXT, "yes").commands
    assert model.tool_call(command, "mcp") == call("pay", **arguments)
    made = json.loads(json.dumps(model.tool_call(command, format)))
    assert handing_over(made).say(TEXT, "yes").commands[0].values == command.values


JSON = st.recursive(
    st.none()
    | st.booleans()
    | st.integers()
    | st.floats()
    | st.text(max_size=8)
    | st.sampled_from(["TSLA", "USD", '"', "2027-04-01", "2027-13-01", "0001-01-01T00:00+09:00"]),
    lambda inner: (
        st.lists(inner, max_size=2)
        | st.dictionaries(st.sampled_from(["amount", "currency", "start", "end", "rule"]), inner)
    ),
    max_leaves=3,
)


@given(JSON, JSON)
def test_only_values_of_the_slots_types_ever_run(handing_over, one, other):
    for returned in call("pay", sum=one, day=other), call("buy", quantity=one, stock=other):
        for command in handing_over(returned).say(TEXT, "yes", "yes").commands:
            values = command.values
            if command.intent == "pay":
                assert values["sum"].amount.is_finite()
                assert isinstance(values.get("day"), date | datetime | sayso.Interval | None)
            else:
                assert values["quantity"] in range(1, 1001)
                assert values["stock"] in ("TSLA", "AMZN", "DAL", "DLA", "NO", "NEWS", "ALL")


def test_async_functions_are_awaited_and_never_skipped(model):
    async def fallback(text, tools):
        return call("news")

    interpreter, seen = sayso.Interpreter(model, fallback=fallback), []

    @interpreter.check("news")
    async def is_open():
        await asyncio.sleep(0)
        if seen:
            raise sayso.SaysoError("Closed.")

    @interpreter.on("news")
    async def news():
        seen.append(1)
        return "The news."

    for method in interpreter.step, interpreter.preview:
        with pytest.raises(sayso.SaysoError, match=r"is async.*await"):
            method("news")
    assert asyncio.run(interpreter.apreview("news")).status == "done"
    assert asyncio.run(interpreter.astep(TEXT)).message == "The news."
    assert asyncio.run(interpreter.astep("news")).message == "Closed."


def test_a_hidden_coroutine_fails_the_step(new_chat):
    reply = new_chat(news=lambda: asyncio.sleep(0)).say("news")
    assert reply.status == "failed" and "astep" in str(reply.error)
