"""A risky command runs only on proof, even where the network is sure and wrong."""

import re
from datetime import datetime

import pytest
from hypothesis import given
from hypothesis import strategies as st

import sayso
from sayso.augment.neutral import neutral_sentences
from sayso.decision.proof import cuts
from sayso.text.document import WordSpan
from sayso.text.words import words_of

DOMAIN = """
language: {language}
types:
  person: {{values: [Anna, Murat, Jonas]}}
  card: {{values: [debit, credit]}}
intents:
  pay:
    slots: {{count: number, person: person, tip: number}}
    required: [count, person]
    risky: true
    templates: {pay}
  lock:
    slots: {{card: card}}
    required: [card]
    risky: true
    templates: {lock}
"""
WORDING = {
    "en": (
        '["send {count} [coins] to {person}", "give {person} {count} with a tip of {tip}"]',
        '["lock [the] {card} card", "block {card}", "turn {card} off"]',
        ["send 5 coins to anna", "lock the debit card"],
    ),
    "de": (
        '["schicke {count} [Münzen] an {person}"]',
        '["sperre [die] {card} Karte"]',
        ["schicke 5 Münzen an Anna", "sperre die debit Karte"],
    ),
    "tr": (
        '["{person} hesabına {count} [jeton] gönder"]',
        '["{card} kartını kilitle"]',
        ["Anna hesabına 5 jeton gönder", "debit kartını kilitle"],
    ),
}


def credulous(document):
    """A network that finds a command wherever its values are."""
    slots = {"person": ["person"], "card": ["card"], "number": ["count", "tip"]}
    found = sorted(document.candidates, key=lambda each: each.start)
    spans = [WordSpan(slots[kind].pop(0), *place) for kind, *place in found if slots.get(kind)]
    if not slots["card"]:
        return "lock", [span for span in spans if span.slot == "card"], 0.99
    return "pay", spans, 0.99


@pytest.fixture(scope="module")
def models(scripted_model):
    return {
        language: scripted_model(
            DOMAIN.format(language=language, pay=pay, lock=lock), "", credulous
        )
        for language, (pay, lock, _) in WORDING.items()
    }


@pytest.mark.parametrize("language", WORDING)
@given(data=st.data())
def test_nothing_but_a_courtesy_can_be_added_to_a_command_that_runs(models, language, data):
    model, commands = models[language], WORDING[language][2]
    command = data.draw(st.sampled_from(commands))
    assert model.parse(command).decision == "act"
    neutral = data.draw(st.sampled_from(neutral_sentences(language))).text.split()
    start = data.draw(st.integers(0, len(neutral) - 1))
    phrase = " ".join(neutral[start : start + data.draw(st.integers(1, 4))])
    added = data.draw(st.sampled_from([phrase, phrase, phrase, "7", "Murat", "credit", *commands]))
    words = command.split()
    at = data.draw(st.integers(0, len(words)))
    parse = model.parse(" ".join([*words[:at], added, *words[at:]]))
    if parse.decision == "act":
        book = model.parser.manifest.phrasebook
        said = [word for word in words_of(added) if word not in book.skipped]
        starts, stops = cuts(said, book)
        is_courtesy = (
            not said or (at == 0 and len(said) in starts) or (at == len(words) and 0 in stops)
        )
        in_a_slot = any(added.strip(".,!") in slot.text for slot in parse.slots)
        assert is_courtesy or in_a_slot, parse.text


@pytest.mark.parametrize(
    "text",
    [
        "Could you please send 5 to anna? Thanks!",
        "um, send 5 coins to, uh, anna",
        "would you mind sending 5 to anna?",
        "i need the debit card locked",
        "send a coin to anna",
        "send one to anna",
        "send 5 to anna with a tip of 1",  # one sentence's head, another's phrase
        "give anna 5, tip 1",
        "to anna, send 5",
        "lock - the debit card",
    ],
)
def test_own_wording_runs_in_any_polite_form(models, text):
    assert models["en"].parse(text).reasons == ()


@pytest.mark.parametrize(
    ("text", "code"),
    [
        ("send 5 to anna?", "question"),
        ("i need the debit card locked?", "question"),
        ("can i send 5 to anna", "unproven"),
        ("wire 5 to anna", "verb"),  # no thesaurus gives permission
        ("block 5 to anna", "verb"),  # nor does another intent
        ("the debit card", "verb"),
        ("turn debit", "unproven"),  # its command is not in the head alone
        ("send 5 to anna, never mind", "retraction"),
        ("send 5 to anna tomorrow", "time"),
        ("send up to 5 to anna", "part"),
        ("send 5$ to anna", "partial"),
        ("send ,5 to anna", "partial"),
        ("send -5 to anna", "guessed"),
        ("send 0 to anna", "guessed"),
        ("send 5 to anna 1", "unproven"),
        ("send 5 to anna a", "unproven"),
        ("send 5 to anna...", "unproven"),
        ("send 5\nto anna", "second_command"),
    ],
)
def test_anything_else_is_asked_about(models, text, code):
    assert code in [doubt.code for doubt in models["en"].parse(text).doubts]


@pytest.mark.parametrize(
    ("text", "codes"),
    [
        ("send 5 to anna and lock the debit card", [[], []]),
        ("send 5 to anna and lock the debit card, maybe", [["held"], ["unproven"]]),
        ("send 5 to anna and lock the debit card tomorrow", [["together"], ["together", "time"]]),
        ("send 5 to anna, send 50 to anna", [["together"], ["together"]]),
        ("send 5 to anna\nlock the debit card", [["together"], ["together"]]),
    ],
)
def test_several_commands_stand_or_fall_together(models, text, codes):
    assert [[d.code for d in parse.doubts] for parse in models["en"].parse_all(text)] == codes


def test_what_an_author_wrote_runs_though_the_network_would_reject_it(scripted_model):
    model = scripted_model("""
intents:
  chill:
    slots: {degrees: number, load: number, note: text}
    risky: true
    templates: ["set the freezer to {degrees} [for {note}]"]
    examples:
      - cool it to [-18](degrees) for [the ice cream](note)
      - load [180](load) pounds
out_of_scope: [set the freezer to 1]
""")
    for text in (
        "set the freezer to -20",
        "load 90 pounds",
        "set the freezer to 3 for the ice cream",
    ):
        assert model.parse(text).reasons == ()
    assert model.parse("set the freezer to 1").decision == "reject"


@pytest.mark.parametrize(
    "text", ["snooze until friday", "book from monday to friday", "keep it in 5-10"]
)
def test_a_template_may_part_what_would_otherwise_be_one_value(scripted_model, text):
    model = scripted_model("""
intents:
  snooze: {slots: {when: datetime}, risky: true, templates: ["snooze until {when}"]}
  pay: {slots: {when: datetime}, risky: true, templates: ["pay [{when}]"]}
  stay: {slots: {a: datetime, b: datetime}, risky: true, templates: ["book from {a} to {b}"]}
  limit: {slots: {low: number, high: number}, risky: true, templates: ["keep it in {low}-{high}"]}
""")
    now = datetime(2027, 3, 7, 9)
    assert model.parse(text, now=now).reasons == ()
    assert model.parse("pay until friday", now=now).decision != "act"


STOCK = """
types: {site: {values: [leeds, york]}}
intents:
  scrap:
    slots: {count: number, site: site, day: datetime, reason: text}
    required: [count]
    risky: true
    templates: ["write {count} off [at {site}]", "scrap {count} [{day}] [for {reason}]"]
    examples: ["bring [5](count) in from [york](site)"]
"""


@pytest.mark.parametrize(
    ("marked", "codes"),
    [
        ("scrap [5](count) for [the damage](reason)", []),
        ("scrap [5](count) for [awaiting signoff](reason)", ["guessed"]),
        ("scrap [5](count),", ["partial"]),
        ("scrap [5](count) for [damage awaiting their approval](reason)", ["guessed"]),
        ("scrap [5](count) for [each leak](reason)", ["guessed"]),
        ("scrap [5](count) for [example](reason)", ["condition"]),
        ("scrap [5](count) [yesterday](day)", ["guessed"]),
        ("write [5](count)", ["unproven"]),
        ("bring [5](count)", ["unproven"]),
        ("scrap", ["missing"]),  # it is proven once it has its count
    ],
)
def test_free_text_past_dates_and_parted_verbs(scripted_model, marked, codes):
    parse = scripted_model(STOCK, f"scrap | {marked}").parse(re.sub(r"\[|]\(\w+\)", "", marked))
    assert [doubt.code for doubt in parse.doubts] == codes


def test_a_name_that_one_part_lacks_may_be_meant_for_it_too(scripted_model):
    parses = scripted_model(STOCK).parse_all("write 5 off and write 6 off at leeds")
    assert [parse.decision for parse in parses] == ["confirm", "confirm"]


def test_where_every_sentence_has_an_optional_slot_one_is_needed(scripted_model):
    domain = """
types: {guest: {values: [anna]}}
intents:
  extend:
    slots: {guest: guest, nights: number, day: datetime}
    required: [guest]
    risky: true
    templates: ["extend {guest} by {nights}", "extend {guest} to {day}"]
"""
    model = scripted_model(domain, "extend | extend [anna](guest)")
    assert model.parse("extend anna").decision == "confirm"


PAYROLL = """
types:
  person: {values: [Anna, Murat]}
  claim: {pattern: 'EXP-\\d+'}
intents:
  bonus:
    slots: {person: person, amount: number, day: datetime}
    required: [person, amount]
    risky: true
    templates: ["pay {person} a {amount} bonus [as of {day}]"]
  approve:
    slots: {claim: [claim]}
    required: [claim]
    risky: true
    templates: ["approve {claim} [and {claim}]"]
  grant:
    slots: {person: person, count: number, strike: number}
    required: [person, count]
    risky: true
    templates:
      - grant {person} {count} [option] [strike {strike}]
      - grant {count} lot of {person}
  costs:
    templates: ["show the costs"]
"""


@pytest.fixture(scope="module")
def payroll(scripted_model):
    script = """
    costs | in the paris office
    costs | show costs to me
    approve | approve [EXP-1](claim), [EXP-2](claim) and [EXP-3](claim)
    """
    return scripted_model(PAYROLL, script)


@pytest.mark.parametrize(
    ("runs", "does_not"),
    [
        ("pay anna a 2026 bonus", "pay anna the 2026 bonus"),
        ("approve EXP-1, EXP-2 and EXP-3", "approve EXP-1 and"),
        ("pay anna a 5 bonus as of the 3rd of May 2099", "pay anna a 5 bonus until May"),
        ("yeah, approve EXP-1", "yeah right, approve EXP-1"),
        ("grant anna an option", "grant anna a strike 9"),
        ("grant 1 lot of anna", "grant a lot of anna"),
    ],
)
def test_a_little_word_may_change_a_command(payroll, runs, does_not):
    assert payroll.parse(runs).decision == "act"
    assert payroll.parse(does_not).decision != "act"


@pytest.mark.parametrize(
    ("first", "decision"),
    [("show the costs", "act"), ("show costs to me", "act"), ("in the paris office", "confirm")],
)
def test_a_phrase_that_passes_for_a_command_holds_a_risky_one(payroll, first, decision):
    text = f"{first}, approve EXP-1"
    assert payroll.parse_all(text)[1].decision == decision
    assert bool(sayso.Dialogue(payroll).step(text).commands) == (decision == "act")


def test_a_part_that_is_no_command_keeps_the_text_whole(payroll):
    text = "approve EXP-1, show the costs, keep it quiet"
    assert [(each.text, each.decision) for each in payroll.parse_all(text)] == [(text, "reject")]


SHOP = """
types: {item: {values: [tea, rice]}}
intents:
  order:
    slots: {count: number, item: item, price: number}
    required: [count, item]
    risky: true
    templates:
      - order {count} {item} at {price} [dollars] [a box]
      - order {item} at {price} {count} box
  pay:
    slots: {sum: money}
    risky: true
    confirm_above: {sum: 1000}
    templates: ["pay {sum}"]
  forget: {templates: ["forget my address"]}
"""


@pytest.mark.parametrize("text", ["order tea at 4 a box", "order tea at 4 dollars a box"])
def test_an_article_after_an_amount_is_no_quantity(scripted_model, text):
    marked = text.replace("tea", "[tea](item)").replace("4", "[4](price)")
    for reading in (marked, marked.replace(" a ", " [a](count) ")):
        assert scripted_model(SHOP, f"order | {reading}").parse(text).decision == "confirm"


@pytest.mark.parametrize(
    ("text", "decision"),
    [("pay $900", "act"), ("pay 900", "act"), ("pay $1100", "confirm"), ("pay 900 KWD", "confirm")],
)
def test_a_limit_holds_only_in_the_home_currency(scripted_model, text, decision):
    script = f"pay | pay [{text[4:]}](sum)"
    assert scripted_model(SHOP, script).parse(text).decision == decision


def test_a_retraction_is_not_called_a_second_command(scripted_model):
    model = scripted_model(SHOP, "pay | pay [$5](sum), forget it")
    assert [doubt.code for doubt in model.parse("pay $5, forget it").doubts] == ["retraction"]


CLINIC = """
types: {pet: {values: [Rex, Tibbs]}, care: {values: [bath, trim]}}
intents:
  cancel:
    slots: {pet: pet, care: care}
    required: [pet]
    risky: true
    templates: ["(cancel|delete) {pet}'s (visit|{care})", "cancel {pet}"]
"""


@pytest.mark.parametrize(
    ("marked", "decision"),
    [
        ("delete [rex](pet)'s visit", "act"),
        ("cancel [rex](pet)", "act"),
        ("delete [rex](pet)", "confirm"),  # it only ever deleted what a pet has
        ("cancel [rex](pet)'s", "confirm"),
        ("cancel [rex](pet)'s.", "confirm"),
    ],
)
def test_an_owner_does_not_stand_for_what_it_owns(scripted_model, marked, decision):
    model = scripted_model(CLINIC, f"cancel | {marked}")
    assert model.parse(marked.replace("[rex](pet)", "rex")).decision == decision


TIMED = """
intents:
  pay:
    slots: {when: datetime}
    required: [when]
    risky: true
    templates: ["pay [{when}]"]
    examples: ["pay on [3 march 2021](when)"]
"""


def test_an_example_whose_date_has_passed_does_not_allow_past_dates(scripted_model):
    assert scripted_model(TIMED).parse("pay yesterday").decision == "confirm"


def test_an_answer_is_past_only_by_the_callers_clock(scripted_model):
    dialogue, now = sayso.Dialogue(scripted_model(TIMED, "pay | pay")), datetime(2020, 5, 5, 9)
    asked = dialogue.step("pay", now=now)
    assert dialogue.step("tomorrow", asked.state, now=now).status == "done"
