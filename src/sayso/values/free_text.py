"""The `text` type: any words, kept as typed."""

from collections.abc import Iterator
from datetime import datetime
from random import Random

from sayso.text.words import Sentence
from sayso.values.base import Resolution


class TextType:
    def find(self, sentence: Sentence) -> list[tuple[int, int]]:
        return []

    def resolve(self, text: str, now: datetime | None = None) -> Resolution:
        return Resolution(text) if text.strip() else Resolution(None, "no text is given")

    def samples(self, rng: Random) -> Iterator[str]:
        return iter(())
