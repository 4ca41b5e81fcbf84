"""The protocol that every slot type follows, built in or a user's own."""

from collections.abc import Iterable, Iterator, Sequence
from datetime import datetime
from random import Random
from typing import Any, NamedTuple, Protocol

from sayso.text.words import Sentence


class Resolution(NamedTuple):
    """What a slot's text means."""

    value: Any = None  # None: unresolved
    doubt: str | None = None  # for a person: why the value is a guess, or why there is none
    alternatives: tuple[Any, ...] = ()  # values to offer instead


class ValueType(Protocol):
    def find(self, sentence: Sentence) -> Iterable[tuple[int, int]]:
        """Word ranges (start, stop) that could be values: longest first, left to right, apart."""

    def resolve(self, text: str, now: datetime | None) -> Resolution:
        """Read a slot's whole text. `now` is the caller's reference time and zone."""

    def samples(self, rng: Random) -> Iterator[str]:
        """Texts to train on, without end, or none at all to keep the examples' own."""


def evenly[T](items: Sequence[T], rng: Random) -> Iterator[T]:
    """Every item once in a random order, over and over. Nothing if there are none."""
    while items:
        yield from rng.sample(items, len(items))
