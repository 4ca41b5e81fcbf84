from datetime import date
from decimal import Decimal

import pytest
from hypothesis import given
from hypothesis import strategies as st

import sayso

DOUBTFUL = "buy 5 tesla maybe"


@pytest.mark.parametrize(
    ("texts", "ran"),
    [
        (["buy 5 tesla"], ["Buy 5 TSLA"]),
        (["buy tesla", "20"], ["Buy 20 TSLA"]),
        (["buy tesla", "", "yes", "lots", "Twenty, please."], ["Buy 20 TSLA"]),
        (["buy tesla", "20 shares at 300"], ["Buy 20 TSLA, price 300"]),
        (["buy", "20", "tesla"], ["Buy 20 TSLA"]),  # "tesla" alone is a command too
        (["buy 5 xyzzy", "amazon"], ["Buy 5 AMZN"]),
        (["buy 5000 tesla", "yes", "2.5", "0", "50"], ["Buy 50 TSLA"]),
        (["buy 5 delta", "2"], ["Buy 5 DLA"]),
        (["buy 5 delta", "yes", "3", "the first one"], ["Buy 5 DAL"]),
        (["buy", "5", "delta", "delta apparel"], ["Buy 5 DLA"]),
        (["buy 5 delta", "tesla"], ["Buy 5 TSLA"]),
        (["quote tesla delta", "dal"], ["Quote TSLA and DAL"]),
        (["quote", "amazn"], ["Quote AMZN"]),
        (["take a note", "call Ann, please."], ['Note "call Ann, please."']),
        (["take a note", "news"], ["News"]),
        (["buy tesla", "sell 3 amazon", "20"], ["Part with AMZN, quantity 3"]),
        ([DOUBTFUL, "news", "yes"], ["News"]),
        ([DOUBTFUL, "hmm", "Yes, do it!", "yes"], ["Buy 5 TSLA"]),
        (["stop"], ["Halt"]),
    ],
)
def test_conversations(chat, texts, ran):
    chat.say(*texts)
    assert (chat.ran, chat.state) == (ran, None)


@pytest.mark.parametrize(
    ("texts", "reason"),
    [
        ([DOUBTFUL], "can't apply 'maybe'"),
        (["buy 5 amazn"], "amazn"),
        (["buy", "5", "amazn"], "amazn"),
        (["buy tesla if it drops", "5"], "can't apply 'if it drops'"),
        (["buy", "5", "no"], "answer or a new command"),
        (["buy", "5", "news"], "answer or a new command"),
        (["take a note", "buy 5 tesla"], "answer or a new command"),
        (["sell 100", "all"], "'all'"),
        (["buy tesla", "+2"], "'+2'"),
        ([DOUBTFUL, "7 tesla"], "your correction"),
        (["pay", "$1.500", "2"], "answer or a new command"),
    ],
)
def test_a_doubt_is_confirmed_before_anything_runs(chat, texts, reason):
    reply = chat.say(*texts)
    assert (reply.status, reply.options, chat.ran) == ("confirm", ("yes", "no"), [])
    assert reason in reply.message.lower()
    chat.say("yes")
    assert len(chat.ran) == 1


@pytest.mark.parametrize("opening", [DOUBTFUL, "buy tesla", "buy 5 delta", "take a note"])
@pytest.mark.parametrize("refusal", ["no", "No thanks.", "cancel", "stop", "never mind"])
def test_a_refusal_drops_the_question(chat, opening, refusal):
    if (opening, refusal.lower()[:2]) == ("buy 5 delta", "no"):
        refusal = "neither"  # NO is a stock here
    assert chat.say(opening, refusal).status == "cancelled"
    assert chat.say("yes").status == "rejected"
    assert chat.ran == []


@pytest.mark.parametrize("text", ["yes but not 2", "yes no", "yes?", "ok wait", "yes if it drops"])
def test_a_qualified_answer_is_no_consent_and_leaves_nothing_to_confirm(chat, text):
    assert chat.say(DOUBTFUL, text).status == "cancelled"
    assert (chat.ran, chat.state) == ([], None)


def test_prompts(chat):
    assert chat.say("buy tesla").message == "How many?"
    assert chat.say("5000").message == "5000 is above the maximum of 1000. How many?"
    assert chat.say("cancel", "sell amazon").message == "What is the quantity?"
    assert chat.say("cancel", "buy 5 delta").message == "Did you mean (1) DAL or (2) DLA?"
    reply = chat.say("cancel", "sell 3 amazon at 9.50 maybe")
    assert (
        reply.message
        == "Part with AMZN, quantity 3, price 9.50? (yes or no)\nI can't apply 'maybe'."
    )


def test_a_read_back_says_what_will_happen_now_and_names_what_is_left_out(chat):
    assert chat.say("buy 5 tesla if it falls below 280").message == (
        "Buy 5 TSLA now? (yes or no)\nI can't apply 'if it falls below 280'."
    )
    assert chat.say("yes").commands[0].values == {"quantity": 5, "stock": "TSLA"}


@pytest.mark.parametrize("guess", ["cover 3 amazon", "sell 3 amazon hmm"])
def test_a_guess_is_never_a_yes_or_no(chat, guess):
    reply = chat.say(guess, "yes")
    assert (reply.status, reply.options[0], chat.ran) == ("ask", "Part with AMZN, quantity 3", [])
    assert "%" not in reply.message
    assert chat.say("1").status == "done"
    assert chat.ran == ["Part with AMZN, quantity 3"]


def test_a_rejection_says_which_kind_it_is(chat):
    assert chat.say("who won the football").message == "That isn't something I can do here."
    assert "too long" in chat.say("a." * 400).message


def test_a_compound_stops_at_its_first_question_and_goes_on_after_it(chat):
    reply = chat.say("news then buy tesla then sell 3 amazon")
    assert (reply.status, chat.ran) == ("ask", ["News"])
    assert "After that: Part with AMZN" in reply.message
    chat.say("4")
    assert chat.ran == ["News", "Buy 4 TSLA", "Part with AMZN, quantity 3"]


@pytest.mark.parametrize(("answer", "ran"), [("yes", 3), ("no", 0)])
def test_commands_stand_or_fall_together(chat, answer, ran):
    reply = chat.say("buy 5 tesla then buy 5 amazn then news")
    assert reply.message.startswith("Buy 5 TSLA; Buy 5 AMZN; News? (yes or no)")
    assert chat.ran == []
    chat.say(answer)
    assert len(chat.ran) == ran


def test_nothing_risky_runs_while_a_later_command_lacks_a_value(chat):
    assert chat.say("sell 3 amazon then buy tesla").message.startswith("Buy TSLA: How many?")
    assert chat.ran == []
    chat.say("4")
    assert chat.ran == ["Part with AMZN, quantity 3", "Buy 4 TSLA"]


@pytest.mark.parametrize(
    ("opening", "answer"), [(DOUBTFUL, "yes"), ("buy", "5"), ("quote", "tesla")]
)
@pytest.mark.parametrize("seconds", [121, -60])
def test_a_question_expires(chat, opening, answer, seconds):
    chat.say(opening)
    chat.wait(seconds)
    assert chat.say(answer).status == "expired"
    assert (chat.ran, chat.state) == ([], None)


def test_noise_does_not_prolong_a_confirmation(chat):
    chat.say(DOUBTFUL)
    chat.wait(100)
    assert chat.say("hmm").status == "confirm"
    chat.wait(100)
    assert chat.say("yes").status == "expired"


def test_values_stay_exact_and_dates_stay_as_first_meant(chat):
    chat.say("pay tomorrow")
    chat.wait(60)  # past midnight
    (command,) = chat.say("$12345678901234567.10").commands
    money = sayso.Money(Decimal("12345678901234567.10"), "USD")
    assert command.values == {"day": date(2027, 3, 14), "sum": money}


def test_ids_last_through_questions_and_repeats(chat):
    def ids(reply):
        return [command.id for command in reply.commands]

    twice = "buy 5 tesla then sell 3 amazon"
    first = ids(chat.say(twice, request_id="a"))
    assert first == ids(chat.say(twice, request_id="a"))
    assert len({*first, *ids(chat.say(twice, request_id="b")), *ids(chat.say(twice))}) == 6
    assert ids(chat.say(twice)) != ids(chat.say(twice))

    state = chat.say("buy tesla if it drops").state
    confirmed = ids(chat.say("5", "yes", request_id="c"))
    chat.state = state
    assert ids(chat.say("5", "yes", request_id="d")) == confirmed == [state["commands"][0]["id"]]


@pytest.mark.parametrize(
    "alter",
    [
        lambda state: state["commands"][0].update(text="buy 5 amazn"),
        lambda state: state["commands"][0].update(id="new"),
        lambda state: state["commands"][0].update(at=10**14),
        lambda state: state["commands"].append({"id": "x", "text": "news", "at": 0}),
        lambda state: state["commands"].append({"id": "x", "text": "\ud800", "at": 0}),
        lambda state: state.update(asked=state["asked"] + 1),
        lambda state: state.update(commands=[]),
        lambda state: state.pop("check"),
    ],
)
def test_an_altered_state_runs_nothing(chat, alter):
    chat.say(DOUBTFUL)
    alter(chat.state)
    assert (chat.say("yes").status, chat.ran) == ("expired", [])


def test_after_an_unreadable_state_a_risky_command_is_confirmed(chat):
    chat.state = "garbled"
    assert (chat.say("7 tesla long").status, chat.ran) == ("confirm", [])


def test_yes_does_not_carry_over_to_a_model_that_reads_the_text_differently(new_model, new_chat):
    before, after = new_chat(), new_chat(new_model("TSLA", "TSLQ"))
    after.state = before.say(DOUBTFUL).state
    assert (after.say("yes").status, after.ran) == ("expired", [])


def test_the_domains_language_has_its_own_yes(new_model, new_chat):
    chat = new_chat(new_model("language: en", "language: de"))
    assert chat.say(DOUBTFUL, "Ja, bitte").status == "done"


def test_a_long_text_is_refused(chat):
    assert "1,000 characters" in chat.say("x" * 1001).message


def test_a_dialogue_hands_commands_back(model):
    dialogue = sayso.Dialogue(model)
    reply = dialogue.step("20", dialogue.step("buy tesla").state)
    assert reply.message == "Buy 20 TSLA."
    assert reply.commands[0].values == {"stock": "TSLA", "quantity": 20}


WORDS = ["buy", "buy tesla", "buy 5 delta", "pay", "quote", "yes", "no", "2", "0", "tesla", "amazn"]
JSON = st.recursive(
    st.none() | st.integers() | st.text(max_size=3),
    lambda inner: st.lists(inner) | st.dictionaries(st.sampled_from(["commands", "asked"]), inner),
    max_leaves=5,
)


@given(st.lists(st.sampled_from([*WORDS, DOUBTFUL]) | st.text(max_size=5), max_size=8), JSON)
def test_whatever_is_typed_only_complete_commands_run_and_preview_agrees(new_chat, texts, state):
    chat = new_chat()
    chat.state = state
    for text in texts:
        count = len(chat.ran)
        preview = chat.interpreter.preview(text, chat.state, chat.now)
        assert len(chat.ran) == count
        reply = chat.say(text)
        assert preview.status == reply.status
        assert [command.description for command in preview.commands] == chat.ran[count:]
        for command in reply.commands:
            if command.intent == "buy":
                assert 1 <= command.values["quantity"] <= 1000
                assert command.values["stock"] is not None


def test_with_a_trained_model(trading_model, new_chat):
    chat = new_chat(trading_model)
    assert chat.say("buy tesla").message == "How many?"
    if chat.say("20").status == "confirm":
        chat.say("yes")
    assert chat.ran == ["Buy 20 TSLA"]
