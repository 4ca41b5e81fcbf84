from decimal import Decimal

import pytest

from sayso.interpreter.wording import read_back


@pytest.mark.parametrize(
    ("confirm", "words"),
    [
        (None, "Move money: from 1, to 2"),
        ("Move {{it}} from {from} to {to}.", "Move {it} from 1 to 2"),
        ("Move it to {to}?", "Move it to 2, from 1"),
        ("Move it for {fee}", "Move money: from 1, to 2"),
    ],
)
def test_a_read_back_shows_every_value_and_tells_alike_ones_apart(scripted_model, confirm, words):
    model = scripted_model(f"""
intents:
  MoveMoney:
    slots: {{from: number, to: number, fee: number}}
    required: [from, to]
    templates: [move]
    {f'confirm: "{confirm}"' if confirm else ""}
""")
    assert read_back(model.parser, "MoveMoney", {"from": Decimal(1), "to": Decimal(2)}) == words
