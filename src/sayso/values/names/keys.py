"""How the names of a list are compared, and searched for near misses."""

import re
from collections import defaultdict
from collections.abc import Iterable

from sayso.text.words import ASCII_WORD, Sentence
from sayso.values.phrases import strip_accents

SEPARATORS = frozenset("-./'_:\u2010\u2011\u2013")  # inside a name, as good as a space

_DIGITS = re.compile(r"\d+(?:[.,]\d+)*").findall
_SQUEEZABLE = re.compile(r"(?<=\d) (?=\d)|( [&,] | )")


def name_key(text: str) -> str:
    """The form in which names are compared. Two names clash if their keys are equal."""
    if text.isascii():
        text = text.lower()
        if text.replace(" ", "").isalpha():
            return " ".join(text.split())
        words = ASCII_WORD.findall(text)
    else:
        words = Sentence(text).words
    if len(words) > 2 and not SEPARATORS.isdisjoint(words):
        words[1:-1] = [word for word in words[1:-1] if word not in SEPARATORS]
    return " ".join(words)


def squeeze(key: str) -> str:
    """A key without accents or the gaps between its words: "cocacola", "nestle"."""
    key = strip_accents(key)
    if (letters := key.replace(" ", "")).isalpha():
        return letters
    return _SQUEEZABLE.sub(lambda gap: "" if gap[1] else " ", key)  # "1 23" is not "12 3"


def other_spellings(key: str) -> list[str]:
    """Keys that people also type for a name with punctuation: "procter and gamble"."""
    if "&" not in key and "," not in key and key[-1] not in ".!'":
        return []
    bare = key.replace(" , ", " ").rstrip(" .!'")
    return [k for k in (bare, bare.replace(" & ", " and "), bare.replace(" & ", " ")) if k]


class NearMisses:
    """Finds the keys that are few edits away from a text and share its first or last letter."""

    def __init__(self, keys: Iterable[str]) -> None:
        self._by_first: dict[tuple[int, str], list[str]] = defaultdict(list)
        self._by_last: dict[tuple[int, str], list[str]] = defaultdict(list)
        for key in keys:
            self._by_first[len(key), key[:1]].append(key)
            self._by_last[len(key), key[-1:]].append(key)

    def nearest(self, key: str, max_edits: int) -> list[str]:
        """The keys at the least distance. Swapping two letters is one edit; digits must agree."""
        from rapidfuzz.distance import OSA
        from rapidfuzz.process import extract

        pool: list[str] = []
        for length in range(len(key) - max_edits, len(key) + max_edits + 1):
            pool += self._by_first.get((length, key[:1]), ())
            pool += self._by_last.get((length, key[-1:]), ())
        hits = extract(key, pool, scorer=OSA.distance, score_cutoff=max_edits, limit=None)
        digits = _DIGITS(key)
        edits = {name: count for name, count, _ in hits if _DIGITS(name) == digits}
        least = min(edits.values(), default=0)
        return [name for name, count in edits.items() if count == least]
