"""New commands from the parts of an author's own."""

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace
from random import Random

from sayso.domain.domain import Domain
from sayso.domain.schema import Schema, spoken
from sayso.text.examples import Example, Piece
from sayso.values.specs import NumberSpec

_LONGEST_LEAD = 5  # words


class Recombiner:
    def __init__(
        self, schema: Schema, commands: Mapping[str, Sequence[list[Piece]]], rng: Random
    ) -> None:
        """`commands` holds each intent's sentences, as plain text and slots in turn."""
        self._schema, self._commands, self._rng = schema, commands, rng
        self._leads: dict[object, dict[str, list[str]]] = defaultdict(lambda: defaultdict(list))
        for intent, own in commands.items():
            contract = schema.intents[intent]
            leads = self._leads[slot_family(self._schema, intent)]
            openers = {word for pieces in own for word in plain_words(pieces[:1])[:1]}
            openers -= {"at", "for", "on", "in", "to", "with", "from", "the", "a"}
            for pieces in own:
                for lead, slot in zip(pieces[2::2], pieces[3::2], strict=False):
                    words = plain_words([lead])
                    is_lead = re.search(r"[^\s,.]", lead.text) and len(words) <= _LONGEST_LEAD
                    if is_lead and pieces[0].text and openers.isdisjoint(words):
                        leads[slot.slot or ""].append(lead.text)
            for name, spec in contract.slots.items():
                if schema.is_english and isinstance(schema.types[spec.type], NumberSpec):
                    leads[name].append(f" {spoken(name)} ")

    def spliced(self, intent: str, pieces: list[Piece]) -> list[Piece]:
        """This command up to one of its slots, and another of its intent from that slot on."""
        other = self._rng.choice(self._commands[intent])
        # The words before the first slot most often name the intent, so both must have some.
        if not (pieces[0].text and other[0].text):
            return pieces
        joints = [
            pieces[:cut] + other[other_cut:]
            for cut in range(1, len(pieces), 2)
            for other_cut in range(1, len(other), 2)
            if pieces[cut].slot == other[other_cut].slot
            and _slots(pieces[:cut]).isdisjoint(_slots(other[other_cut:]))
        ]
        return self._rng.choice(joints) if joints else pieces

    def extended(self, intent: str, pieces: list[Piece]) -> list[Piece]:
        """Add a slot that the command lacks, empty, with the words that bring it in elsewhere."""
        leads = self._leads[slot_family(self._schema, intent)]
        absent = sorted(leads.keys() - _slots(pieces))
        if not absent or len(pieces) == 1:
            return pieces
        slot = self._rng.choice(absent)
        lead = pieces[-1].text.rstrip(" .?!") + self._rng.choice(leads[slot])
        return [*pieces[:-1], Piece(lead), Piece("", slot), Piece("")]

    def unfinished(self, intent: str, pieces: list[Piece]) -> list[Piece]:
        """Leave out a required first value, as people do: "book 2 seats" becomes "book seats"."""
        if len(pieces) < 5 or not pieces[0].text or pieces[2].text.strip():
            return pieces
        contract, opening = self._schema.intents[intent], pieces[0].text
        first, second = (contract.slots[piece.slot or ""].type for piece in pieces[1:4:2])
        if pieces[1].slot not in contract.required or first == second:
            return pieces
        is_count = self._schema.is_english and isinstance(self._schema.types[first], NumberSpec)
        if is_count and self._rng.random() < 0.25:
            opening += "some "
        return [Piece(opening), pieces[3], *self._rng.choice([pieces[4:], [Piece("")]])]


def slot_family(schema: Schema, intent: str) -> object:
    """Equal for intents that share several slots, and so word them alike."""
    slots = schema.intents[intent].slots
    return frozenset(slots.items()) if len(slots) > 2 else intent


def with_verb_moved(pieces: list[Piece], rng: Random) -> list[Piece]:
    """Telegraph style: "book 2 paris" becomes "2 paris book"."""
    verb = pieces[0].text.strip()
    gaps = [index for index in range(2, min(len(pieces), 5), 2) if not pieces[index].text.strip()]
    if not gaps or not verb.isalpha():
        return pieces
    gap = rng.choice(gaps)
    moved = Piece(f" {verb} " if gap < len(pieces) - 1 else f" {verb}")
    return [Piece(""), *pieces[1:gap], moved, *pieces[gap + 1 :]]


def with_intent_names(domain: Domain) -> Domain:
    """A name such as `card_arrival` is one more way to ask for an intent that has no slots."""
    named = [
        Example(" ".join(words), name)
        for name, intent in domain.schema.intents.items()
        if domain.schema.is_english and not intent.slots and ":" not in name
        if len(words := spoken(name).split()) > 1
    ]
    return replace(domain, examples=(*domain.examples, *named))


def plain_words(pieces: Sequence[Piece]) -> list[str]:
    """The words outside slots, in lower case."""
    texts = (piece.text.lower() for piece in pieces if not piece.slot)
    return [word for text in texts for word in re.findall(r"[^\W\d_]+", text)]


def _slots(pieces: Sequence[Piece]) -> set[str]:
    return {piece.slot for piece in pieces if piece.slot}
