"""New commands from the parts of an author's own."""

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace
from random import Random

from sayso.augment.lexicon import lexicon_of
from sayso.augment.segments import plain_words
from sayso.domain.domain import Domain
from sayso.domain.schema import Schema, spoken
from sayso.text.examples import Example, Segment
from sayso.values.specs import NumberSpec

_LONGEST_LEAD = 5  # words


class Recombiner:
    def __init__(
        self, schema: Schema, commands: Mapping[str, Sequence[list[Segment]]], rng: Random
    ) -> None:
        """`commands` holds each intent's sentences, as plain text and slots in turn."""
        self._schema, self._commands, self._rng = schema, commands, rng
        self._settings = settings = lexicon_of(schema.language).settings
        self._leads: dict[object, dict[str, list[str]]] = defaultdict(lambda: defaultdict(list))
        for intent, own in commands.items():
            contract = schema.intents[intent]
            leads = self._leads[slot_family(self._schema, intent)]
            openers = {word for segments in own for word in plain_words(segments[:1])[:1]}
            openers -= set(settings.get("prepositions", ()))
            for segments in own:
                for lead, slot in zip(segments[2::2], segments[3::2], strict=False):
                    words = plain_words([lead])
                    is_lead = re.search(r"[^\s,.]", lead.text) and len(words) <= _LONGEST_LEAD
                    if is_lead and segments[0].text and openers.isdisjoint(words):
                        leads[slot.slot or ""].append(lead.text)
            for name, spec in contract.slots.items():
                is_number = isinstance(schema.types[spec.type], NumberSpec)
                if is_number and settings.get("names_are_words"):
                    leads[name].append(f" {spoken(name)} ")

    def spliced(self, intent: str, segments: list[Segment]) -> list[Segment]:
        """This command up to one of its slots, and another of its intent from that slot on."""
        other = self._rng.choice(self._commands[intent])
        # The words before the first slot most often name the intent, so both must have some.
        if not (segments[0].text and other[0].text):
            return segments
        joints = [
            segments[:cut] + other[other_cut:]
            for cut in range(1, len(segments), 2)
            for other_cut in range(1, len(other), 2)
            if segments[cut].slot == other[other_cut].slot
            and _slots(segments[:cut]).isdisjoint(_slots(other[other_cut:]))
        ]
        return self._rng.choice(joints) if joints else segments

    def extended(self, intent: str, segments: list[Segment]) -> list[Segment]:
        """Add a slot that the command lacks, empty, with the words that bring it in elsewhere."""
        leads = self._leads[slot_family(self._schema, intent)]
        absent = sorted(leads.keys() - _slots(segments))
        if not absent or len(segments) == 1:
            return segments
        slot = self._rng.choice(absent)
        lead = segments[-1].text.rstrip(" .?!") + self._rng.choice(leads[slot])
        return [*segments[:-1], Segment(lead), Segment("", slot), Segment("")]

    def unfinished(self, intent: str, segments: list[Segment]) -> list[Segment]:
        """Leave out a required first value, as people do: "book 2 seats" becomes "book seats"."""
        if len(segments) < 5 or not segments[0].text or segments[2].text.strip():
            return segments
        contract, opening = self._schema.intents[intent], segments[0].text
        first, second = (contract.slots[segment.slot or ""].type for segment in segments[1:4:2])
        if segments[1].slot not in contract.required or first == second:
            return segments
        is_count = isinstance(self._schema.types[first], NumberSpec)
        if is_count and self._rng.random() < 0.25:
            opening += self._settings.get("some", "")
        return [Segment(opening), segments[3], *self._rng.choice([segments[4:], [Segment("")]])]


def slot_family(schema: Schema, intent: str) -> object:
    """Equal for intents that share several slots, and so word them alike."""
    slots = schema.intents[intent].slots
    return frozenset(slots.items()) if len(slots) > 2 else intent


def with_verb_moved(segments: list[Segment], rng: Random) -> list[Segment]:
    """Telegraph style: "book 2 paris" becomes "2 paris book"."""
    verb = segments[0].text.strip()
    gaps = [
        index for index in range(2, min(len(segments), 5), 2) if not segments[index].text.strip()
    ]
    if not gaps or not verb.isalpha():
        return segments
    gap = rng.choice(gaps)
    moved = Segment(f" {verb} " if gap < len(segments) - 1 else f" {verb}")
    return [Segment(""), *segments[1:gap], moved, *segments[gap + 1 :]]


def with_intent_names(domain: Domain) -> Domain:
    """A name such as `card_arrival` is one more way to ask for an intent that has no slots."""
    if not lexicon_of(domain.schema.language).settings.get("names_are_words"):
        return domain
    named = [
        Example(" ".join(words), name)
        for name, intent in domain.schema.intents.items()
        if not intent.slots and ":" not in name
        if len(words := spoken(name).split()) > 1
    ]
    return replace(domain, examples=(*domain.examples, *named))


def _slots(segments: Sequence[Segment]) -> set[str]:
    return {segment.slot for segment in segments if segment.slot}
