"""The `ordinal` type: a place in a row, as a whole number."""

from collections.abc import Iterator
from datetime import datetime
from random import Random

from sayso.languages import load_language
from sayso.text.words import Sentence
from sayso.values.base import Resolution
from sayso.values.phrases import find_all


class OrdinalType:
    def __init__(self, language: str) -> None:
        self._language = load_language(language)
        self._endings = self._language.table("numbers").get("ordinal", {}).get("endings", ["."])

    def find(self, sentence: Sentence) -> list[tuple[int, int]]:
        words = sentence.words

        def stop_of(start: int) -> int | None:
            ends = start + 1 < len(words) and words[start + 1] in self._endings
            return start + 2 if ends and words[start].isdecimal() else None

        return find_all(sentence, stop_of)

    def resolve(self, text: str, now: datetime | None = None) -> Resolution:
        digits, *rest = Sentence(text).words or [""]
        if digits.isdecimal() and len(digits) < 10 and rest in [[], *([e] for e in self._endings)]:
            return Resolution(int(digits))
        return Resolution(None, self._language.say("numbers", "no_ordinal", text=text))

    def describe(self, value: int) -> str:
        return str(value)

    def samples(self, rng: Random) -> Iterator[str]:
        while True:
            yield f"{rng.randint(4, 20)}{self._endings[0]}"
