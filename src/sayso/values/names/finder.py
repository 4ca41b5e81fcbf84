"""Finding a list's names in a sentence: as listed, cut short, or with one word misspelt."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping
from functools import cache, cached_property

from sayso.languages import load_language
from sayso.text.spelling import within_edits
from sayso.text.words import Sentence
from sayso.values.names.keys import SEPARATORS
from sayso.values.phrases import plainly

SHORT = 4  # a name of up to this many letters is too near to others to be guessed

_SHORTEST_MISSPELT = 3  # letters of the name's own word
_MOST_MARKS = 2  # in a row, between two words of a name
_CONTRACTIONS = frozenset({"s", "t", "d", "m", "ll", "re", "ve"})


@cache
def _everyday_words(language: str) -> frozenset[str]:
    return frozenset(load_language(language).table("names").get("everyday", ()))


class NameFinder:
    def __init__(
        self, keys: Collection[str], squeezed: Mapping[str, object], language: str, guess: bool
    ) -> None:
        """Without `guess`, or a language's everyday words to rule out, only listed forms count."""
        self._keys, self._squeezed = keys, squeezed
        self._language, self._guess = language, guess
        self._starts: set[str] = set()  # the first words of a longer name
        self._seconds: set[str] = set()
        starts, seconds = self._starts, self._seconds
        for key in keys:
            start, gap, word = key.rpartition(" ")
            while " " in start:
                starts.add(start)
                start, _, word = start.rpartition(" ")
            if gap:
                starts.add(start)
                seconds.add(word)
        self._cues = starts.union(seconds, (key for key in keys if not key.isascii()))

    def find(self, sentence: Sentence) -> list[tuple[int, int]]:
        found: list[tuple[int, int]] = []
        words, stop, cues, squeezed = sentence.words, 0, self._cues, self._squeezed.keys()
        if not sentence.text.isascii():
            words = [word if word in cues else self._as_listed(word) for word in words]
        if cues.isdisjoint(words) and squeezed.isdisjoint(words):
            return found
        for index, word in enumerate(words):
            if (word not in cues and word not in squeezed) or index < stop:
                continue
            if word in self._seconds and index > stop and (end := self._after_a_typo(words, index)):
                found.append((index - 1, stop := end))
                continue
            end = self._longest(words, index)
            if end and not (end == index + 1 and _in_contraction(sentence, index)):
                found.append((index, stop := end))
        return found

    def _as_listed(self, word: str) -> str:
        """A word without the accents that the list lacks. But alone, "sí" is not "si"."""
        plain = plainly(word)
        is_safe = len(word) > SHORT or plain in self._starts or plain in self._seconds
        return plain if is_safe else word.replace("ı", "i")

    def _longest(self, words: list[str], start: int) -> int | None:
        word = words[start]
        whole = word in self._keys or (len(word) > SHORT and word in self._squeezed)
        stop = start + 1 if whole else None
        if word not in self._starts:
            return stop
        if not whole and len(word) > SHORT and self._is_distinctive(word):
            stop = start + 1
        key, index = word, start + 1
        for key, index in self._walk(words, word, start + 1):
            last = words[index - 1]
            if key in self._keys or (len(last) >= SHORT and self._is_distinctive(last)):
                stop = index
        if key in self._starts and index < len(words):  # the next word may be misspelt
            for meant in self._meant(words[index], after=key):
                stop = self._whole(words, f"{key} {meant}", index + 1) or stop
        return stop

    def _after_a_typo(self, words: list[str], second: int) -> int | None:
        """Where a name stops whose first word is misspelt."""
        for meant in self._meant(words[second - 1], before=words[second]):
            if stop := self._whole(words, meant, second):
                return stop
        return None

    def _walk(self, words: list[str], key: str, start: int) -> Iterator[tuple[str, int]]:
        """Each longer name or start of one that the words make of `key`, and where it stops."""
        marks = 0
        for index in range(start, len(words)):
            longer, is_mark = f"{key} {words[index]}", words[index] in SEPARATORS
            if longer in self._keys or longer in self._starts:
                yield longer, index + 1
            elif not is_mark:
                return
            key, marks = (key, marks + 1) if is_mark else (longer, 0)
            if marks > _MOST_MARKS or key not in self._starts:
                return

    def _whole(self, words: list[str], key: str, start: int) -> int | None:
        """Where the longest whole name stops that is `key`, or goes on from it."""
        reached = [(key, start), *self._walk(words, key, start)]
        return max((stop for name, stop in reached if name in self._keys), default=None)

    def _is_distinctive(self, word: str) -> bool:
        if not self._guess or not word.isalpha():
            return False
        everyday = _everyday_words(self._language)
        return bool(everyday) and word not in everyday

    def _meant(self, word: str, after: str = "", before: str = "") -> list[str]:
        """The words that an unusual one misses by one edit, at its place in some name."""
        if len(word) < 2 or word in self._keys or not self._is_distinctive(word):
            return []
        near = within_edits(word, self._neighbours.get((after, before), ()), 1)
        return [
            meant for meant, edits in near.items() if edits and len(meant) >= _SHORTEST_MISSPELT
        ]

    @cached_property
    def _neighbours(self) -> dict[tuple[str, str], list[str]]:
        """Words by the start of a name that they follow, and first words by their second."""
        neighbours = defaultdict(list)
        for key in self._starts.union(self._keys):
            start, gap, word = key.rpartition(" ")
            if gap:
                neighbours[start, ""].append(word)
                if " " not in start:
                    neighbours["", word].append(start)
        return neighbours


def _in_contraction(sentence: Sentence, index: int) -> bool:
    """Whether a word is the "don" or the "t" of "don't", or the like."""
    words = sentence.words
    if words[index] in _CONTRACTIONS and index > 1 and words[index - 1] == "'":
        return sentence.is_glued(index) and sentence.is_glued(index - 1)
    return words[index + 1 : index + 3] == ["'", "t"] and sentence.is_glued(index + 1)
