"""Putting other values into a command's slots."""

import string
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from random import Random

from sayso.augment.lexicon import lexicon_of
from sayso.augment.noise import misspelt
from sayso.domain.domain import Domain
from sayso.domain.schema import Schema, SlotSpec
from sayso.text.examples import Example, Segment, split_segments
from sayso.text.words import Sentence
from sayso.values.base import ValueType, evenly
from sayso.values.specs import ListSpec, NumberSpec, PlainSpec, is_closed_list, is_free

NearWords = Mapping[str, Sequence[str]]  # by a word of some free value, in lower case


class Filler:
    def __init__(
        self,
        schema: Schema,
        types: Mapping[str, ValueType],
        examples: Sequence[Example],
        spare_words: Sequence[str],
        rng: Random,
        near_words: NearWords | None = None,
    ) -> None:
        """Unheard-of values are made from `near_words` and `spare_words`.

        With no spare words, other values' rare words serve.
        """
        self._near_words = near_words or {}
        self._schema, self._spare_words, self._rng = schema, spare_words, rng
        self._samples = {name: kind.samples(rng) for name, kind in types.items()}
        texts: dict[tuple[str, str], list[str]] = defaultdict(list)
        own: dict[tuple[str | None, str], list[str]] = defaultdict(list)
        for example in examples:
            for span in example.slots:
                kind = schema.type_of(example.intent, span.name)
                texts[span.name, kind].append(example.text[span.start : span.end])
                own[example.intent, span.name].append(example.text[span.start : span.end])
        self._seen = {key: evenly(seen, rng) for key, seen in texts.items()}
        self._own = {key: (evenly(seen, rng), len(seen)) for key, seen in own.items()}
        self._novelty = {key: _novelty(seen) for key, seen in texts.items()}
        free = [
            text for key, seen in texts.items() if is_free(schema.types[key[1]]) for text in seen
        ]
        self._strange_words = spare_words or _said_once(free, examples)

    def filled(
        self, intent: str, segments: list[Segment], swap: float, noise: float
    ) -> list[Segment]:
        """Fill empty slots, and give each other slot a new value with the chance `swap`."""
        slots, rng = self._schema.intents[intent].slots, self._rng
        # Beside a slot for free text, an unlisted word is that text and not an unknown name.
        may_be_unlisted = not any(is_free(self._schema.types[slot.type]) for slot in slots.values())
        filled = []
        for segment in segments:
            if segment.slot and (not segment.text or rng.random() < swap):
                value = self._value(intent, segment.slot, noise, may_be_unlisted)
                filled.append(Segment(value, segment.slot))
            else:
                filled.append(segment)
        return _parted(filled)

    def with_another_value(self, intent: str, segments: list[Segment]) -> list[Segment]:
        """Lengthen a row of listed names: "a and b" becomes "a, c and b"."""
        slots = self._schema.intents[intent].slots
        for index, segment in enumerate(segments):
            if segment.slot and slots[segment.slot].repeats and self.is_closed(slots[segment.slot]):
                own = lexicon_of(self._schema.language).settings.get("list_joins", [])
                join = self._rng.choice([" ", ", ", *own])
                another = Segment(self._value(intent, segment.slot, 0), segment.slot)
                return [*segments[: index + 1], Segment(join), another, *segments[index + 1 :]]
        return segments

    def is_closed(self, slot: SlotSpec) -> bool:
        return is_closed_list(self._schema.types[slot.type])

    def _value(self, intent: str, name: str, noise: float, unlisted: bool = False) -> str:
        slot = self._schema.intents[intent].slots[name]
        rng, spec = self._rng, self._schema.types[slot.type]
        seen = self._seen.get((name, slot.type), iter(()))
        samples = self._samples[slot.type]
        if self.is_closed(slot):
            assert isinstance(spec, ListSpec)
            return self._name(next(samples, name), len(spec.values) > 4, unlisted, noise)
        own, count = self._own.get((intent, name), (seen, 0))
        # Free text differs from one intent to the next, so each mostly keeps to its own values.
        if is_free(spec) and rng.random() < count / (count + 1):
            seen = samples = own
        # A slot's own values show what sets it apart, such as whole or fractional numbers.
        own_first = rng.random() < (0.35 if isinstance(spec, NumberSpec | PlainSpec) else 0.6)
        first, second = (seen, samples) if own_first else (samples, seen)
        value = next(first, None) or next(second, None)
        novelty = self._novelty.get((name, slot.type), 1.0)
        if value and is_free(spec) and rng.random() < 0.4 * noise * novelty**0.5:
            return self._with_a_near_word(value)
        if value is None or (is_free(spec) and rng.random() < 0.5 * noise * novelty):
            return self._made_up(value, next(seen, None))
        return value

    def _name(self, name: str, is_long: bool, unlisted: bool, noise: float) -> str:
        """A listed name, or now and then one that is misspelt or that no list holds."""
        rng = self._rng
        roll = rng.random() / noise if noise else 1
        if roll < 0.05 and len(name) > 4:
            name = misspelt(name, rng)
        elif roll < 0.08 and is_long and unlisted:
            name = "".join(rng.choices(string.ascii_lowercase, k=rng.randint(3, 6)))
        elif roll < 0.11 and is_long and unlisted and self._spare_words:
            name = rng.choice(self._spare_words)
        if not noise:
            return name
        is_code = len(name) <= 6 and is_long
        return rng.choice(
            [name, name, name.lower(), name.title(), name.upper() if is_code else name]
        )

    def _with_a_near_word(self, value: str) -> str:
        words, near = value.split(" "), self._near_words
        if places := [at for at, word in enumerate(words) if near.get(word.lower())]:
            at = self._rng.choice(places)
            other = self._rng.choice(near[words[at].lower()])
            words[at] = other.title() if words[at].istitle() else other
        return " ".join(words)

    def _made_up(self, value: str | None, other: str | None) -> str:
        """A value that was never seen: parts of two that were, or some words changed."""
        rng = self._rng
        if value and " " not in value and not self._strange_words:
            return value
        words = value.split() if value else [""] * rng.randint(1, 3)
        if other and (rng.random() < 0.4 or not self._strange_words):
            tail = other.split()
            return " ".join(words[: rng.randint(1, len(words))] + tail[rng.randrange(len(tail)) :])
        spare = self._strange_words or ["x"]
        changed = rng.randrange(len(words))
        return " ".join(
            rng.choice(spare) if not word or index == changed or rng.random() < 0.3 else word
            for index, word in enumerate(words)
        )


def free_value_words(domain: Domain) -> Counter[str]:
    """The words of the labelled values that could be anything."""
    return Counter(
        word
        for line in domain.examples
        for span in line.slots
        if is_free(domain.schema.spec_of(line.intent, span.name))
        for word in line.text[span.start : span.end].lower().split()
    )


def _parted(segments: list[Segment]) -> list[Segment]:
    """Put a space where a new value would run into its neighbour: "ema fifty", not "emafifty"."""
    for index in range(1, len(segments), 2):
        value = segments[index].text
        before = "".join(segment.text for segment in segments[max(0, index - 2) : index])
        after = "".join(segment.text for segment in segments[index + 1 : index + 3])
        if _run_together(before, value):
            segments[index - 1] = Segment(f"{segments[index - 1].text} ")
        if _run_together(value, after):
            segments[index + 1] = Segment(f" {segments[index + 1].text}")
    return segments


def _run_together(left: str, right: str) -> bool:
    if not (left and right) or left[-1].isspace() or right[0].isspace():
        return False
    return len(left[-2:]) not in {0, *Sentence(left[-2:] + right[:2]).starts}


def _said_once(values: Sequence[str], examples: Sequence[Example]) -> list[str]:
    """The words of `values` that no other place in the examples has."""
    segments = (segment for example in examples for segment in split_segments(example))
    counts = Counter(word for segment in segments for word in segment.text.split())
    words = (word for value in values for word in value.split())
    return [word for word in words if counts[word] == 1 and word.isalpha()]


def _novelty(values: Sequence[str]) -> float:
    """Good and Turing's estimate of the chance that the next value is a new one."""
    counts = Counter(value.lower() for value in values)
    return (sum(count == 1 for count in counts.values()) / len(values)) ** 2
