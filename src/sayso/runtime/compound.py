"""Splitting a text that holds several commands."""

from collections.abc import Collection
from datetime import datetime

from msgspec.structs import replace

from sayso.runtime.cues import cues_for
from sayso.runtime.parse import Parse
from sayso.runtime.parser import Parser

_MOST_SPLITS_TRIED = 10


def parse_commands(
    parser: Parser, text: str, intents: Collection[str] | None, now: datetime | None
) -> list[Parse]:
    """Split only where every part is a command of its own. Otherwise the text stays whole."""
    whole = parser.parse(text, intents, now)
    reading = parser.reader.read(text)
    sentence, cues = reading.sentence, cues_for(parser.manifest.schema.base_language)
    used = {index for slot in whole.slots for index in sentence.words_within(slot.start, slot.end)}
    parts, first, rest = [], 0, whole
    for start in parser.doubts.later_commands(reading, None, used)[:_MOST_SPLITS_TRIED]:
        stop = start
        while reading.words[stop - 1] in cues.joins and stop - 1 > first:
            stop -= 1
        left = parser.parse(sentence.typed(first, stop), intents, now)
        right = parser.parse(text[sentence.starts[start] :], intents, now)
        if left.intent and right.intent and not _is_one_command(rest, left, right):
            parts.append(left)
            first, rest = start, right
    return _sharing_doubts([*parts, rest], cues.kinds.keys() & set(reading.words))


def _is_one_command(whole: Parse, left: Parse, right: Parse) -> bool:
    """Whether the right part only adds to the left one, as in "buy 5 tsla, stop at 200"."""
    if left.intent == right.intent:
        return {slot.name for slot in left.slots}.isdisjoint(slot.name for slot in right.slots)
    return whole.intent == left.intent and _adds_slots(whole, right)


def _adds_slots(whole: Parse, right: Parse) -> bool:
    """Whether the whole reads a value on the right as a slot that the right alone does not."""
    shift = len(whole.text) - len(right.text)
    own = {(slot.name, slot.start + shift) for slot in right.slots}
    return any(slot.start >= shift and (slot.name, slot.start) not in own for slot in whole.slots)


def _sharing_doubts(parts: list[Parse], cue_words: set[str]) -> list[Parse]:
    """A condition or exception that one part leaves open may govern the others too."""
    doubtful = [
        part
        for part in parts
        if any(
            reason.lower().startswith(f"'{cue}'") for reason in part.reasons for cue in cue_words
        )
    ]
    if not doubtful:
        return parts
    reason = f"it may depend on '{doubtful[0].text}'"
    return [
        part
        if part in doubtful
        else replace(part, decision="confirm", reasons=(reason, *part.reasons))
        for part in parts
    ]
