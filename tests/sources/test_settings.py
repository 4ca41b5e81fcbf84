"""The settings of intents, types and list values, read and written again."""

from decimal import Decimal

import pytest

from sayso.sources import read_domain
from sayso.sources.formats.domain_writer import write_domain
from sayso.values.specs import BUILT_IN, DateTimeSpec, DurationSpec, ListSpec, MoneySpec

BANK = """
types:
  sum: {money: {min: 0, max: 5000.50}}
  wait: {duration: {min: 5 minutes, max: pt2h}}
  since: {datetime: {prefer: past, shapes: [open, day]}}
  ordinal: {values: [top, bottom]}
  payee:
    values:
      pay_1: {label: Maria Lopez, names: [maria]}
      pay_2: {label: Maria Chen, names: [maria, "Chen, Maria"]}
      pay_3: [landlord]
intents:
  pay:
    description: Send money
    slots: {sum: sum, wait: wait, since: since, place: ordinal, payee: payee}
    always_confirm: true
    confirm_above: {sum: 0}
    examples: ["pay [maria](payee)", "pay [maria](payee:pay_2)", "pay [ml](payee:maria lopez)"]
"""


def test_settings_are_read(write):
    schema = read_domain(write("domain.yaml", BANK)).schema
    assert schema.types["sum"] == MoneySpec(min=Decimal(0), max=Decimal("5000.50"))
    assert schema.types["wait"] == DurationSpec(min="PT5M", max="PT2H")
    assert schema.types["since"] == DateTimeSpec(prefer="past", shapes=("day", "open"))
    assert schema.types["ordinal"] == ListSpec({"top": (), "bottom": ()})
    pay = schema.intents["pay"]
    assert (pay.description, pay.always_confirm) == ("Send money", True)
    assert pay.confirm_above == {"sum": 0}


def test_a_label_is_a_name_and_values_may_share_one(write):
    domain = read_domain(write("domain.yaml", BANK))
    payees = domain.schema.types["payee"]
    assert payees.labels == {"pay_1": "Maria Lopez", "pay_2": "Maria Chen"}
    assert payees.values == {
        "pay_1": ("Maria Lopez", "maria", "ml"),
        "pay_2": ("Maria Chen", "maria", "Chen, Maria"),
        "pay_3": ("landlord",),
    }
    assert [example.slots[0].value for example in domain.examples] == [None, "pay_2", "pay_1"]


@pytest.mark.parametrize(
    ("marked", "message"),
    [("[m](payee:maria)", "may be 'pay_1' or 'pay_2'"), ("[maria](payee:pay_3)", "names both")],
)
def test_an_example_may_not_guess_among_shared_names(write, refusal, marked, message):
    assert message in refusal(write("domain.yaml", BANK.replace("[maria](payee)", marked)))


@pytest.mark.parametrize("more", [0, 60], ids=["inline", "as a table"])
def test_settings_are_written_as_they_were_read(write, tmp_path, more):
    payees = "".join(f"      p{n}: ['Firm {n}, Inc.']\n" for n in range(more))
    domain = read_domain(write("domain.yaml", BANK.replace("intents:", f"{payees}intents:")))
    written = write_domain(domain, tmp_path / "out")
    assert len(written) == 1 + bool(more)
    assert read_domain(written[-1]).schema == domain.schema


@pytest.mark.parametrize(("stated", "given"), [("language: de", None), ("", "de")])
def test_a_durations_bounds_are_in_the_domains_language(write, stated, given):
    content = f"{stated}\ntypes: {{t: {{duration: {{max: zwei Stunden}}}}}}\n"
    path = write("domain.yaml", content + "intents: {go: {examples: [los]}}")
    assert read_domain(path, given).schema.types["t"].max == "PT2H"


@pytest.mark.parametrize(
    "content",
    [
        "nlu: [{intent: go, examples: '- the [second](ORDINAL) one'}]",
        "{type: intent, name: go, utterances: ['the [n:snips/ordinal](second) one']}",
    ],
)
def test_other_engines_ordinals_are_the_built_in_type(write, content):
    assert read_domain(write("a.yml", content)).schema.types == {"ordinal": BUILT_IN["ordinal"]}
