import json
import re
from datetime import datetime, timedelta
from decimal import Decimal
from zoneinfo import ZoneInfo

import pytest

import sayso
from sayso.domain.schema import Intent, Schema, SlotSpec
from sayso.values.registry import build_types
from sayso.values.specs import BUILT_IN, ListSpec, NumberSpec

STOCKS = {
    "TSLA": ("tesla",),
    "AMZN": ("amazon",),
    "DAL": ("delta", "delta air lines"),
    "DLA": ("delta", "delta apparel"),
    "NO": (),
    "NEWS": (),
}
ORDER = {"quantity": SlotSpec("shares"), "stock": SlotSpec("stock"), "price": SlotSpec("number")}
SCHEMA = Schema(
    "en",
    {
        **BUILT_IN,
        "stock": ListSpec(STOCKS),
        "shares": NumberSpec(min=Decimal(1), max=Decimal(1000), integer=True),
    },
    {
        "buy": Intent(ORDER, ("quantity", "stock"), risky=True, ask={"quantity": "How many?"}),
        "sell": Intent(ORDER, ("quantity", "stock"), risky=True, confirm="Part with {stock}?"),
        "quote": Intent({"stock": SlotSpec("stock", repeats=True)}, ("stock",)),
        "pay": Intent({"sum": SlotSpec("money"), "day": SlotSpec("datetime")}, ("sum",), True),
        "note": Intent({"body": SlotSpec("text")}, ("body",)),
        "news": Intent(),
        "halt": Intent(),
    },
)
# Each line: the intent, the text with its slots marked, and any doubt about the whole.
SCRIPT = """
buy   | buy
buy   | buy [tesla](stock)
buy   | buy [tesla](stock) [20](quantity) shares at [300](price)
buy   | buy [5](quantity) [tesla](stock)
buy   | buy [5000](quantity) [tesla](stock)
buy   | buy [5](quantity) [amazn](stock)
buy   | buy [5](quantity) [delta](stock)
buy   | buy [5](quantity) [xyzzy](stock)
buy   | buy [tesla](stock) if it drops | 'if' sets a condition
buy   | buy [5](quantity) [tesla](stock) maybe | only 50% sure
buy   | [7](quantity) [tesla](stock)
buy   | yes but only [2](quantity)
sell  | sell [3](quantity) [amazon](stock)
sell  | sell [3](quantity) [amazon](stock) at [9.50](price) maybe | only 50% sure
sell  | sell [amazon](stock)
quote | [tesla](stock)
quote | quote
quote | quote [tesla](stock) [delta](stock)
pay   | pay
pay   | pay [tomorrow](day)
note  | take a note
news  | news
halt  | stop
"""


class ScriptedModel:
    """Real value types behind fixed parses, so that no test depends on what a network learnt."""

    def __init__(self, schema=SCHEMA):
        self.schema = schema
        self._types = build_types(schema.types, schema.language)
        self._script = {}
        for line in SCRIPT.strip().splitlines():
            intent, marked, *doubts = map(str.strip, line.split("|"))
            text, spans = "", []
            for plain, typed, name in re.findall(r"([^\[]+)|\[(.*?)]\((.*?)\)", marked):
                if name:
                    spans.append((name, len(text), len(text) + len(typed), typed))
                text += plain + typed
            self._script[text] = intent, spans, doubts

    def resolve(self, intent, slot, text, now=None):
        return self._types[self.schema.intents[intent].slots[slot].type].resolve(text.strip(), now)

    def parse(self, text, intents=None, now=None):
        if text not in self._script:
            return sayso.Parse(text, None, 1.0, "reject")
        intent, spans, doubts = self._script[text]
        slots, reasons = [], []
        for span in spans:
            value, doubt, alternatives = self.resolve(intent, span[0], span[3], now)
            slots.append(sayso.Slot(*span, value, alternatives))
            reasons += [doubt] if doubt else []
        given = {slot.name for slot in slots}
        missing = tuple(name for name in self.schema.intents[intent].required if name not in given)
        reasons += [*doubts, *(f"no {name} was given" for name in missing)]
        decision = "confirm" if reasons else "act"
        return sayso.Parse(text, intent, 0.9, decision, tuple(reasons), missing, tuple(slots))

    def parse_all(self, text, intents=None, now=None):
        return [self.parse(part, intents, now) for part in text.split(" then ")]


class Chat:
    """A conversation whose state travels through JSON, with a handler that records each intent."""

    def __init__(self, model, **handlers):
        self.interpreter = sayso.Interpreter(model)
        self.state, self.ran = None, []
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
            reply = self.interpreter.step(text, self.state, request_id, self.now)
            self.state = json.loads(json.dumps(reply.state))
        return reply


@pytest.fixture(scope="session")
def model():
    return ScriptedModel()


@pytest.fixture(scope="session")
def new_chat(model):
    return lambda model=model, **handlers: Chat(model, **handlers)


@pytest.fixture
def chat(new_chat):
    return new_chat()
