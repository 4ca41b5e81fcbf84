"""Looking up fixed phrases, such as number words and units, in a sentence."""

import re
import unicodedata
from collections.abc import Callable, Mapping

from sayso.text.words import Sentence, fold

_PLAIN_WORDS = re.compile(r"[A-Za-z]+(?: [A-Za-z]+)*").fullmatch
_SIGNS = ("Sc", "Po")  # Unicode's categories for "€" and "‰"
_HYPHENS = frozenset("-\u2010\u2014")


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
        and words[index] in _HYPHENS
        and sentence.is_glued(index)
        and sentence.is_glued(index + 1)
    )
    return index + joins


def plainly(text: str) -> str:
    """Folded text as people type it: without accents, and with i for ı, as a capital I folds."""
    if text.isascii():
        return text
    kept = (char for char in unicodedata.normalize("NFD", text) if not "\u0300" <= char <= "\u036f")
    return unicodedata.normalize("NFC", "".join(kept)).replace("ı", "i")


def with_plain_forms[T](meanings: Mapping[str, T]) -> dict[str, T]:
    plain = {plainly(fold(key)): value for key, value in meanings.items() if not key.isascii()}
    return {**plain, **meanings}


def phrase_key(phrase: str) -> str:
    if is_plain_words(phrase):
        return phrase.lower()
    if len(phrase) == 1 and unicodedata.category(phrase) in _SIGNS:  # spares a slow import
        return fold(phrase)
    return " ".join(word for word in Sentence(phrase).words if word != "-")


def is_plain_words(text: str) -> bool:
    """Whether a text is ASCII words with single spaces between, and so needs no splitting."""
    return _PLAIN_WORDS(text) is not None


class Phrases[T]:
    """Phrases and their meanings. A hyphen may stand for any space."""

    def __init__(self, meanings: Mapping[str, T], variants: Mapping[str, str] = {}) -> None:
        """`variants` are words that count as others, such as traditional characters."""
        self.meanings = {phrase_key(phrase): meaning for phrase, meaning in meanings.items()}
        self._variants = variants
        if variants:
            self.meanings = {
                " ".join(variants.get(word, word) for word in key.split(" ")): meaning
                for key, meaning in self.meanings.items()
            }
        first = {key.partition(" ")[0] for key in self.meanings}
        self.first_words = frozenset(first | {v for v, word in variants.items() if word in first})
        self._unfinished = {
            key[:index] for key in self.meanings for index, char in enumerate(key) if char == " "
        }

    def match(self, sentence: Sentence, start: int) -> tuple[T, int] | None:
        """The meaning of the longest phrase at word `start`, and where that phrase stops."""
        words = sentence.words
        if start >= len(words) or (key := words[start]) not in self.first_words:
            return None
        found, stop, usual = None, start + 1, self._variants.get
        key = usual(key, key)
        while True:
            if key in self.meanings:
                found = self.meanings[key], stop
            if key not in self._unfinished or stop == len(words):
                return found
            stop = skip_hyphen(sentence, stop) + 1
            key = f"{key} {usual(words[stop - 1], words[stop - 1])}"
