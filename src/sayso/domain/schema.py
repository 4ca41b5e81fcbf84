"""The contract of a domain: its intents, slots and types. A model file carries it."""

import re
from decimal import Decimal

from msgspec import Struct

from sayso.values.specs import TypeSpec


class SlotSpec(Struct, frozen=True, omit_defaults=True):
    type: str  # a key of Schema.types
    repeats: bool = False
    description: str = ""


class Intent(Struct, frozen=True, omit_defaults=True):
    slots: dict[str, SlotSpec] = {}
    required: tuple[str, ...] = ()
    risky: bool = False
    ask: dict[str, str] = {}  # slot -> the question that asks for it
    confirm: str | None = None  # how to read the command back, with {slot} fields
    always_confirm: bool = False
    confirm_above: dict[str, Decimal] = {}  # slot -> the largest amount that runs unasked
    description: str | None = None


class Schema(Struct, frozen=True):
    language: str
    types: dict[str, TypeSpec]  # declared types, and the built-in ones that slots use
    intents: dict[str, Intent]

    @property
    def slot_names(self) -> list[str]:
        return sorted({name for intent in self.intents.values() for name in intent.slots})

    def type_of(self, intent: str | None, slot: str) -> str:
        """The name of a slot's type. Only a text that has an intent has slots."""
        assert intent is not None
        return self.intents[intent].slots[slot].type

    def spec_of(self, intent: str | None, slot: str) -> TypeSpec:
        return self.types[self.type_of(intent, slot)]


def spoken(name: str) -> str:
    """`stop_loss` and `StopLoss` are "stop loss"."""
    return re.sub(r"[_:/.\-]+|(?<=[a-z])(?=[A-Z])", " ", name).strip().lower()


def parent_of(intent: str | None) -> str | None:
    """The parent of `HUM:ind` is `HUM`."""
    return intent.partition(":")[0] if intent and ":" in intent else None
