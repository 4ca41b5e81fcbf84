"""Reasons not to act, as data."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Literal

from msgspec import Struct

from sayso.text.document import Document, WordSpan
from sayso.values.base import Resolution

# docs/decisions.md gives an example of each.
Code = Literal[
    # contract
    "missing", "unresolved", "ambiguous", "out_of_bounds", "guessed", "partial", "unused",
    # coverage
    "unproven", "verb", "opposite", "unknown_name", "second_command", "question", "no_wording",
    "condition", "time", "exception", "negation", "part", "choice", "retraction", "correction",
    # confidence, and the author's policy
    "unsure", "always_confirm", "large_amount",
    # the commands around it
    "held", "together", "corrected", "borrowed", "crossed", "fallback",
    # rejections
    "off_topic", "no_request", "too_long",
]  # fmt: skip


class Doubt(Struct, frozen=True):
    """Offsets count code points, `end` exclusive. Both are None where it is about no words."""

    code: Code
    start: int | None = None
    end: int | None = None
    slot: str | None = None


@dataclass(slots=True)
class Hypothesis:
    """One way to read a text, to be checked."""

    document: Document
    intent: str
    spans: Sequence[WordSpan]
    resolutions: Sequence[Resolution]  # one for each span
    is_own: bool  # whether the author wrote this very wording for the intent
    is_example: bool  # and with these very values
    now: datetime | None

    def doubt(self, code: Code, start: int, stop: int, slot: str | None = None) -> Doubt:
        """About words `start` to `stop`."""
        sentence = self.document.sentence
        return Doubt(code, sentence.starts[start], sentence.ends[stop - 1], slot)
