"""Looking up fixed phrases, such as number words and units, in a sentence."""

import unicodedata
from collections.abc import Callable, Mapping
from typing import Generic, TypeVar

from sayso.text.words import Sentence

T = TypeVar("T")


def find_all(sentence: Sentence, stop_of: Callable[[int], int | None]) -> list[tuple[int, int]]:
    """Word ranges, left to right and apart, given where a value that starts at a word stops."""
    found, stop = [], 0
    for start in range(len(sentence.words)):
        if start >= stop and (end := stop_of(start)):
            found.append((start, stop := end))
    return found


def skip_hyphen(sentence: Sentence, index: int) -> int:
    """The index after word `index` if that is a hyphen inside a compound, as in "4-hour"."""
    words = sentence.words
    joins = (
        index + 1 < len(words)
        and words[index] == "-"
        and sentence.is_glued(index)
        and sentence.is_glued(index + 1)
    )
    return index + joins


def strip_accents(text: str) -> str:
    if text.isascii():
        return text
    kept = (char for char in unicodedata.normalize("NFD", text) if not "\u0300" <= char <= "\u036f")
    return unicodedata.normalize("NFC", "".join(kept))


def phrase_key(phrase: str) -> str:
    return " ".join(word for word in Sentence(phrase).words if word != "-")


class Phrases(Generic[T]):
    """Phrases and their meanings. A hyphen may stand for any space."""

    def __init__(self, meanings: Mapping[str, T]) -> None:
        self.meanings = {phrase_key(phrase): meaning for phrase, meaning in meanings.items()}
        self.first_words = frozenset(key.partition(" ")[0] for key in self.meanings)
        self._unfinished = {
            key[:index] for key in self.meanings for index, char in enumerate(key) if char == " "
        }

    def match(self, sentence: Sentence, start: int) -> tuple[T, int] | None:
        """The meaning of the longest phrase at word `start`, and where that phrase stops."""
        words = sentence.words
        if start >= len(words) or (key := words[start]) not in self.first_words:
            return None
        found, stop = None, start + 1
        while True:
            if key in self.meanings:
                found = self.meanings[key], stop
            if key not in self._unfinished or stop == len(words):
                return found
            stop = skip_hyphen(sentence, stop) + 1
            key = f"{key} {words[stop - 1]}"
