"""Splitting a text that holds several commands."""

from collections.abc import Collection
from datetime import datetime
from itertools import pairwise

from msgspec.structs import replace

from sayso.runtime.cues import cues_for
from sayso.runtime.doubts import cue_reasons
from sayso.runtime.parse import Parse
from sayso.runtime.parser import Parser

MAX_COMMANDS = 12  # a text that seems to hold more stays whole, and is asked about
_PLAUSIBLE = 0.25  # the confidence from which a reading is taken seriously


def parse_commands(
    parser: Parser, text: str, intents: Collection[str] | None, now: datetime | None
) -> list[Parse]:
    """Split only where both sides are commands of their own. Elsewhere the text stays whole."""
    document, habits = parser.preprocessor.read(text), parser.manifest.habits
    sentence, cues = document.sentence, cues_for(parser.manifest.schema.base_language)
    later = dict(parser.doubts.later_commands(document, set()))
    if not 0 < len(later) < MAX_COMMANDS:
        return [parser.parse(text, intents, now)]

    def parse(start: int, stop: int) -> Parse:
        while stop - 1 > start and document.words[stop - 1] in cues.joins:
            stop -= 1
        return parser.parse(sentence.typed(start, stop), intents, now)

    parts, first = [parse(0, min(later))], 0
    for start, stop in pairwise([*later, len(document.words)]):
        left, right, joined = parts[-1], parse(start, stop), parse(first, stop)
        goes_on = (
            bool(left.intent) and later[start] in habits.intents[left.intent or ""].continuations
        )
        if _is_one_command(left, right, joined, goes_on):
            parts[-1] = joined
        else:
            parts.append(right)
            first = start
    if len(parts) == 1:
        return [parser.parse(text, intents, now)]
    return _sharing_doubts(parts, cue_reasons(document, cues))


def _is_one_command(left: Parse, right: Parse, joined: Parse, goes_on: bool) -> bool:
    """`goes_on`: the right part opens with a word that the left one's intent also goes on with."""
    if not (left.intent and right.intent) or min(left.confidence, right.confidence) < _PLAUSIBLE:
        return True
    if goes_on and right.decision != "act":
        return True
    if left.intent == right.intent:  # two commands give one slot twice
        return {slot.name for slot in left.slots}.isdisjoint(slot.name for slot in right.slots)
    # One command, if together they read a value on the right as a slot that it is not alone.
    shift = len(joined.text) - len(right.text)
    alone = {(slot.name, slot.start + shift) for slot in right.slots}
    adds = any(s.start >= shift and (s.name, s.start) not in alone for s in joined.slots)
    is_plausible = goes_on or joined.confidence >= _PLAUSIBLE
    return joined.intent == left.intent and adds and is_plausible


def _sharing_doubts(parts: list[Parse], shared: set[str]) -> list[Parse]:
    """A condition or exception that one part leaves open may govern the others too."""
    doubtful = [part for part in parts if not shared.isdisjoint(part.reasons)]
    if not doubtful:
        return parts
    reason = f"it may depend on '{doubtful[0].text}'"
    return [
        part
        if part in doubtful
        else replace(part, decision="confirm", reasons=(reason, *part.reasons))
        for part in parts
    ]
