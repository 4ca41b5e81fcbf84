"""Corrections, context, a customer's own lists, and the author's policy."""

import pytest

import sayso

DOMAIN = """
types:
  account: {values: [checking, savings, holiday]}
  card: {values: {debit: [debit card], credit: [credit card]}}
  payee:
    values: {pay_1: {label: Tom Reed, names: [tom]}, pay_2: {label: Sarah Li, names: [sarah]}}
  sum: {money: {max: 50000}}
intents:
  transfer:
    slots: {amount: sum, source: account, target: account}
    required: [amount, source, target]
    risky: true
    confirm: "Transfer {amount} from {source} to {target}"
    confirm_above: {amount: 1000}
    templates: ["(transfer|move) {amount} (from {source} to {target}|to {target} [from {source}])"]
  pay:
    slots: {payee: payee, amount: money}
    required: [payee, amount]
    risky: true
    templates: ["(pay|send) {amount} to {payee}"]
  freeze: {slots: {card: card}, required: [card], risky: true, templates: ["freeze {card}"]}
  unfreeze: {slots: {card: card}, required: [card], risky: true, templates: ["unfreeze {card}"]}
  cut_up: {slots: {card: card}, always_confirm: true, templates: ["destroy {card}"]}
  balance: {slots: {account: account}, templates: ["balance of {account}"]}
"""
MOVE = "transfer 200 from checking to savings"


@pytest.fixture(scope="module")
def bank(scripted_model):
    return scripted_model(DOMAIN)


@pytest.fixture
def chat(new_chat, bank):
    return new_chat(bank)


@pytest.mark.parametrize(
    ("texts", "command"),
    [
        (
            ["transfer 200, no 250 from checking to savings"],
            "Transfer 250 from checking to savings",
        ),
        ([f"{MOVE}, sorry, 250"], "Transfer 250 from checking to savings"),
        ([f"{MOVE}, no, from holiday"], "Transfer 200 from holiday to savings"),
        (["send 50 to tom, sorry, I mean sarah"], "Pay Sarah Li 50"),
        (
            ["move 2000 to savings from checking", "no, 250"],
            "Transfer 250 from checking to savings",
        ),
        (
            ["move 2000 to savings from checking", "from holiday"],
            "Transfer 2000 from holiday to savings",
        ),
        (["move 75 to savings", "no, 80", "checking"], "Transfer 80 from checking to savings"),
        ([MOVE, "same again but 300"], "Transfer 300 from checking to savings"),
        ([MOVE, "again"], "Transfer 200 from checking to savings"),
        ([MOVE, "nonsense", "and 5 to holiday"], "Transfer 5 from checking to holiday"),
        (["freeze my debit card", "unfreeze it"], "Unfreeze debit"),
        (["move 1001 to savings from checking"], "Transfer 1001 from checking to savings"),
        (["destroy my debit card"], "Cut up debit"),
    ],
)
def test_what_is_corrected_borrowed_or_set_by_policy_is_read_back(chat, texts, command):
    chat.say(*texts[:-1] or [""])
    before = list(chat.ran)
    reply = chat.say(texts[-1])
    assert (reply.status, chat.ran) == ("confirm", before)
    assert reply.message.replace(",", "").startswith(f"{command}?")
    assert chat.say("yes").commands[0].description.replace(",", "") == command


def test_a_corrected_slot_points_into_the_text_as_typed(bank):
    parse = bank.parse(f"{MOVE}, no 250")
    assert [parse.text[slot.start : slot.end] for slot in parse.slots] == [
        "checking",
        "savings",
        "250",
    ]
    assert [doubt.code for doubt in parse.doubts] == ["corrected"]


def test_a_value_that_fits_two_slots_is_asked_about(chat):
    reply = chat.say("move 2000 to savings from checking", "make that holiday")
    assert [option.split(" from ")[1] for option in reply.options] == [
        "holiday to savings",
        "checking to holiday",
    ]
    assert chat.say("the second").commands[0].values["target"] == "holiday"


def test_an_answer_may_bring_its_own_preposition(chat):
    chat.say("move 75 to savings", "from checking")
    assert chat.ran == ["Transfer 75 from checking to savings"]


def test_a_harmless_follow_up_just_runs(chat):
    chat.say("balance of checking", "and savings?", "what about holiday")
    assert chat.ran == ["Balance checking", "Balance savings", "Balance holiday"]


def test_a_follow_up_is_a_new_command(chat):
    first = chat.say(MOVE).commands[0]
    second = chat.say("same again but 300", "yes").commands[0]
    assert (second.id == first.id, second.text) == (False, "same again but 300")


def test_no_yes_overrides_a_bound(chat):
    assert chat.say("move 60000 to savings from checking", "yes").status == "ask"
    assert chat.say(MOVE, "cancel", MOVE, "same again but 60000", "yes").status == "ask"


@pytest.mark.parametrize(
    "spoil",
    [
        lambda chat: chat.wait(121),
        lambda chat: chat.context["command"].update(text="transfer 9 from holiday to savings"),
        lambda chat: chat.context.update(at=chat.context["at"] + 1),
        lambda chat: setattr(chat, "context", "garbled"),
    ],
)
def test_a_stale_or_altered_context_lends_nothing(chat, spoil):
    chat.say(MOVE)
    spoil(chat)
    assert chat.say("same again but 300").status == "rejected"


def test_a_customers_list_holds_for_that_request_alone(bank, chat):
    theirs = {"payee": {"p9": {"label": "Zed Co", "names": ["zed"]}}}
    assert bank.parse("pay 5 to zed", values=theirs)["payee"] == "p9"
    assert bank.parse("pay 5 to tom", values=theirs).decision == "reject"
    assert bank.parse("pay 5 to zed", values={"payee": {"p1": ["zed"]}})["payee"] == "p1"
    assert bank.parse("pay 5 to zed").decision == "reject"
    chat.values = theirs
    assert chat.say("pay 5 to zed, no 6").message.startswith("Pay Zed Co 6?")
    chat.values = {"payee": {"p1": ["zed"]}}
    reply = chat.say("yes")
    assert (reply.status, chat.ran, "Zed" in reply.message) == ("expired", [], False)


@pytest.mark.parametrize(
    ("values", "message"),
    [
        ({"payees": {}}, "Did you mean 'payee'"),
        ({"payee": {"secret": 5}}, "must look like"),
        ({"payee": {f"secret {n}": [] for n in range(5001)}}, "5,000 names"),
    ],
)
def test_bad_lists_are_refused_without_repeating_a_name(bank, values, message):
    with pytest.raises(sayso.SaysoError, match=message) as caught:
        bank.parse("pay 5 to tom", values=values)
    assert "secret" not in str(caught.value)


@pytest.mark.parametrize("texts", [["pay £5 to tom, no 6"], ["pay £5 to tom, no £7", "no, 6"]])
def test_a_corrected_amount_keeps_its_currency(chat, texts):
    assert chat.say(*texts, "yes").commands[0].values["amount"] == sayso.Money(6, "GBP")


@pytest.mark.parametrize(
    ("answer", "status"), [("yes, destroy it", "done"), ("yes freeze it", "cancelled")]
)
def test_a_yes_may_repeat_the_commands_own_verb(chat, answer, status):
    assert chat.say("destroy my debit card", answer).status == status
