import json
from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

import pytest

import sayso

DOMAIN = """
language: en
types:
  stock:
    values:
      TSLA: [tesla]
      AMZN: [amazon]
      DAL: [delta, delta air lines]
      DLA: [delta, delta apparel]
      NO: []
      NEWS: []
      ALL: [allstate]
  shares: {number: {min: 1, max: 1000, integer: true}}
intents:
  buy:
    slots: {quantity: shares, stock: stock, price: number}
    required: [quantity, stock]
    risky: true
    ask: {quantity: "How many?"}
    templates:
      - buy [[{quantity}] {stock}]
      - buy {stock} {quantity} shares at {price}
      - "{quantity} {stock} long"
  sell:
    slots: {quantity: shares, stock: stock, price: number}
    required: [quantity, stock]
    risky: true
    confirm: "Part with {stock}?"
    templates: ["sell [{quantity}] {stock} [at {price}]", "sell {quantity}"]
  quote:
    slots: {stock: [stock]}
    required: [stock]
    templates: ["quote [{stock} [{stock}]]"]
  pay:
    slots: {sum: money, day: datetime}
    required: [sum]
    risky: true
    templates: ["pay [{day}]"]
  note:
    slots: {body: text}
    required: [body]
    templates: [take a note]
  news: {templates: [news]}
  halt: {templates: [stop]}
"""
SCRIPT = """
buy   | buy [5](quantity) [amazn](stock)
buy   | buy [5](quantity) [xyzzy](stock)
buy   | buy [tesla](stock) if it drops
buy   | buy [5](quantity) [tesla](stock) if it falls below [280](price)
buy   | buy [5](quantity) [tesla](stock) maybe
buy   | [7](quantity) [tesla](stock)
sell  | sell [3](quantity) [amazon](stock) at [9.50](price) maybe
sell  | cover [3](quantity) [amazon](stock)
sell  | sell [3](quantity) [amazon](stock) hmm | 0.3
quote | [tesla](stock)
"""


class Chat:
    """A conversation whose state travels through JSON, with a handler that records each intent."""

    def __init__(self, model, **handlers):
        self.interpreter = sayso.Interpreter(model)
        self.state, self.context, self.values, self.ran = None, None, None, []
        self.now = datetime(2027, 3, 13, 23, 59, 30, 123456, ZoneInfo("America/New_York"))
        for intent in model.schema.intents:
            self.interpreter.on(intent)(handlers.get(intent, self._record))

    def _record(self, command: sayso.Command, **slots):
        assert slots == command.values
        self.ran.append(command.description)

    def wait(self, seconds):
        self.now += timedelta(seconds=seconds)

    def say(self, *texts, request_id=None):
        for text in texts:
            reply = self.interpreter.step(
                text, self.state, request_id, self.now, self.context, self.values
            )
            self.state, self.context = json.loads(json.dumps([reply.state, reply.context]))
        return reply


@pytest.fixture(scope="session")
def new_model(scripted_model):
    return lambda old="", new="": scripted_model(DOMAIN.replace(old, new), SCRIPT)


@pytest.fixture(scope="session")
def model(new_model):
    return new_model()


@pytest.fixture(scope="session")
def new_chat(model):
    return lambda model=model, **handlers: Chat(model, **handlers)


@pytest.fixture
def chat(new_chat):
    return new_chat()
