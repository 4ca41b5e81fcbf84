"""Rewording a command with a general thesaurus, so that the model meets words the author lacks."""

from collections import Counter, defaultdict
from collections.abc import Callable, Container, Iterator, Mapping
from functools import cache
from random import Random
from typing import NamedTuple

from sayso.augment.lexicon import Lexicon
from sayso.augment.segments import TYPED_WORD
from sayso.text.examples import Segment

_LONGEST = 4  # words in a phrase


class Sense(NamedTuple):
    members: tuple[str, ...]
    weight: float  # a phrase most often has the sense of the group that it stands early in


class Place(NamedTuple):
    segment: int
    start: int
    end: int
    is_verb: bool
    senses: list[Sense]


class Signals:
    """Which words point to which intents. A domain may tell "fares" from "flights"."""

    def __init__(
        self, uses: Mapping[str, Counter[str]], sizes: Mapping[str, int], plural_ending: str
    ) -> None:
        """`uses` counts each word's lines by intent, and `sizes` all of each intent's lines."""
        self._plural_ending = plural_ending
        self._shares: dict[str, dict[str, float]] = defaultdict(dict)
        for word, counts in uses.items():
            shares = self._shares[word.removesuffix(self._plural_ending)]
            for intent, count in counts.items():
                shares[intent] = shares.get(intent, 0) + count / sizes[intent]

    def points_elsewhere(self, intent: str, word: str) -> bool:
        shares = self._shares.get(word.removesuffix(self._plural_ending))
        if not shares:
            return False
        own = shares.get(intent, 0)
        return (not own and len(shares) <= 2) or max(shares.values()) > max(0.15, 5 * own)


@cache
def _senses(lexicon: Lexicon) -> dict[tuple[bool, str], list[Sense]]:
    senses = defaultdict(list)
    for is_verb, members in lexicon.synonyms:
        for rank, member in enumerate(members):
            senses[is_verb, member].append(Sense(members, 1 / (1 + rank) ** 1.5))
    return dict(senses)


def _places(segments: list[Segment], lexicon: Lexicon) -> Iterator[Place]:
    """The longest phrases outside slots that have synonyms."""
    for index, segment in enumerate(segments):
        words = [] if segment.slot else list(TYPED_WORD.finditer(segment.text))
        end = 0
        for first, word in enumerate(words):
            if word.start() < end:
                continue
            before = segment.text[: word.start()]
            may_be_verb = bool(
                lexicon["before_a_verb"].search(before if index == 0 else f"x{before}")
            )
            for last in reversed(words[first : first + _LONGEST]):
                phrase = segment.text[word.start() : last.end()].lower()
                is_verb = may_be_verb and (True, phrase) in _senses(lexicon)
                if senses := _senses(lexicon).get((is_verb, phrase)):
                    end = last.end()
                    yield Place(index, word.start(), end, is_verb, senses)
                    break


def reworded(
    segments: list[Segment], lexicon: Lexicon, is_taken: Callable[[str], bool], rng: Random
) -> list[Segment]:
    """Swap some phrases for synonyms. `is_taken` tells the words that signal another intent."""
    segments = segments.copy()
    for place in reversed(list(_places(segments, lexicon))):
        weights = [sense.weight for sense in place.senses]
        if rng.random() > (0.8 if place.is_verb else 0.45) * min(1, 2.5 * max(weights)):
            continue
        synonym = rng.choice(rng.choices(place.senses, weights)[0].members)
        if place.is_verb or not any(map(is_taken, synonym.split())):
            text = segments[place.segment].text
            segments[place.segment] = Segment(text[: place.start] + synonym + text[place.end :])
    return segments


def unrelated_verbs(own_words: Container[str], lexicon: Lexicon) -> list[str]:
    """Plain verbs that no thesaurus group ties to any of a domain's words."""
    groups = [members for is_verb, members in lexicon.synonyms if is_verb]
    related = {
        member.split()[0]
        for members in groups
        if any(member.split()[0] in own_words for member in members[:6])
        for member in members
    }
    return [members[0] for members in groups if members[0].split()[0] not in related]
