"""The result of a parse."""

from typing import Any, Literal

from msgspec import Struct

from sayso.decision.doubts import Doubt
from sayso.domain.schema import parent_of
from sayso.text.exact_json import to_json

Decision = Literal["act", "confirm", "reject"]


class Slot(Struct, frozen=True, omit_defaults=True):
    """A value found in the text. Offsets count code points, `end` exclusive."""

    name: str
    start: int
    end: int
    text: str
    value: Any  # None: found but not resolved
    alternatives: tuple[Any, ...] = ()


class Parse(Struct, frozen=True):
    """A command, and whether to act on it."""

    text: str
    intent: str | None
    confidence: float  # the probability that the intent and every slot are right
    decision: Decision
    reasons: tuple[str, ...] = ()  # the wording of each doubt, for people
    missing: tuple[str, ...] = ()
    slots: tuple[Slot, ...] = ()
    ranking: tuple[tuple[str, float], ...] = ()  # the likeliest intents, best first
    repeating: tuple[str, ...] = ()  # the intent's slots that hold a list of values
    doubts: tuple[Doubt, ...] = ()

    @property
    def parent(self) -> str | None:
        return parent_of(self.intent)

    @property
    def values(self) -> dict[str, Any]:
        """Each slot given, by name. A slot that may repeat is a list, even an empty one."""
        values: dict[str, Any] = {name: [] for name in self.repeating}
        for slot in self.slots:
            if slot.name in self.repeating:
                values[slot.name].append(slot.value)
            else:
                values[slot.name] = slot.value
        return values

    def __getitem__(self, name: str) -> Any:
        return self.values[name]

    def __contains__(self, name: str) -> bool:
        return any(slot.name == name for slot in self.slots)

    def get(self, name: str, default: Any = None) -> Any:
        return self.values.get(name, default)

    def to_dict(self) -> dict[str, Any]:
        """The fields that `--json` prints, with slots and values still as objects."""
        fields = {
            "text": self.text,
            "intent": self.intent,
            "confidence": self.confidence,
            "decision": self.decision,
            "reasons": self.reasons,
            "doubts": self.doubts,
            "missing": self.missing,
            "slots": self.slots,
        }
        if parent := self.parent:
            fields["parent"] = parent
        return fields

    def to_json(self) -> str:
        return to_json(self.to_dict())
