"""The tag that each letter of an example should get, numbered as in encodings/letters.py."""

from collections import Counter, defaultdict
from random import Random

from sayso.domain.domain import Domain
from sayso.runtime.encodings.letters import END, FIRST_SLOT, NO_CLASS, SEPARATOR
from sayso.text.examples import Example, split_segments
from sayso.text.spelling import Speller
from sayso.text.words import Sentence

_SAMPLES_OF_A_TEMPLATE = 5
_LEAST_USE = 0.1  # the share of an intent's commands that hold one of its command words


class LetterTargets:
    """Slots come from the labels. Command words have no labels, so a rule finds them.

    A command word of an intent stands outside slots in at least a tenth of its commands, and is
    at least twice as usual there as in all other intents together.
    """

    def __init__(self, domain: Domain) -> None:
        schema, uses = domain.schema, _word_uses(domain)
        self._slot_tags = {name: tag for tag, name in enumerate(schema.slot_names, FIRST_SLOT)}
        first_intent = FIRST_SLOT + len(self._slot_tags)
        self._intent_tags = {name: tag for tag, name in enumerate(schema.intents, first_intent)}
        self._vocabulary = frozenset(uses)
        self._speller = Speller(uses)
        self.intent_of_word = {
            word: intent
            for word, shares in uses.items()
            for intent, share in shares.items()
            if share >= _LEAST_USE and share >= 2 * (sum(shares.values()) - share)
        }

    def tags(self, example: Example, sentence: Sentence) -> list[int]:
        """One tag a letter, and then the end tag."""
        tags = [SEPARATOR] * len(example.text)
        for word, start, end in zip(sentence.words, sentence.starts, sentence.ends, strict=True):
            tags[start:end] = [self._word_tag(word, example.intent)] * (end - start)
        for span in example.slots:
            tags[span.start : span.end] = [self._slot_tags[span.name]] * (span.end - span.start)
        return [*tags, END]

    def _word_tag(self, word: str, intent: str | None) -> int:
        if intent is None:
            return NO_CLASS
        meant = word if word in self._vocabulary else self._speller.repair(word)
        return self._intent_tags[intent] if self.intent_of_word.get(meant) == intent else NO_CLASS


def _word_uses(domain: Domain) -> dict[str, dict[str, float]]:
    """For each word outside slots, the share of each intent's commands that hold it."""
    rng = Random(0)
    commands = [(line.intent, split_segments(line)) for line in domain.examples if line.intent]
    commands += [(t.intent, t.sample(rng)) for t in domain.templates * _SAMPLES_OF_A_TEMPLATE]
    sizes = Counter(intent for intent, _ in commands)
    counts: dict[str, Counter[str]] = defaultdict(Counter)
    for intent, segments in commands:
        plain = " ".join(segment.text for segment in segments if not segment.slot)
        for word in dict.fromkeys(Sentence(plain).words):
            if word[0].isalpha():
                counts[word][intent] += 1
    return {
        word: {intent: count / sizes[intent] for intent, count in own.items()}
        for word, own in counts.items()
    }
