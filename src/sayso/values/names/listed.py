"""List types: values that go by one or more names."""

from collections.abc import Iterator
from datetime import datetime
from functools import cached_property
from random import Random

from sayso.text.words import Sentence
from sayso.values.base import Resolution, evenly
from sayso.values.names.keys import SEPARATORS, NearMisses, name_key, other_spellings, squeeze
from sayso.values.specs import ListSpec

__all__ = ["ListType", "name_key"]

MAX_ALTERNATIVES = 5

_SHORT = 4  # a name of up to this many letters is too near to others to be repaired
_LONG = 8  # from here a closed list forgives two edits, and an open list one
_CONTRACTIONS = frozenset({"s", "t", "d", "m", "ll", "re", "ve"})

_Table = dict[str, tuple[str, ...]]  # key -> the values that it names


class ListType:
    def __init__(self, spec: ListSpec) -> None:
        self._spec = spec
        self._names: _Table = {}
        for value, names in spec.values.items():
            owner = (value,)
            for name in (value, *names):
                if key := name_key(name):
                    _enter(self._names, key, owner)
        variants: _Table = {}
        for key, values in self._names.items():
            for variant in other_spellings(key):
                _enter(variants, variant, values)
        self._names = variants | self._names if variants else self._names
        self._reach: dict[str, int] = {}  # first word -> the most words that follow it in a name
        for key in self._names:
            first, more = key.partition(" ")[0], key.count(" ")
            if self._reach.get(first, -1) < more:
                self._reach[first] = more

    def find(self, sentence: Sentence) -> list[tuple[int, int]]:
        found, stop, reach, squeezed = [], 0, self._reach, self._squeezed
        for start, word in enumerate(sentence.words):
            if (word in reach or (word in squeezed and len(word) > _SHORT)) and start >= stop:
                end = self._longest_name(sentence.words, start)
                if end and not (end == start + 1 and _in_contraction(sentence, start)):
                    found.append((start, stop := end))
        return found

    def resolve(self, text: str, now: datetime | None = None) -> Resolution:
        values = self._names.get(text.lower()) or self._look_up(key := name_key(text))
        if values:
            return Resolution(values[0]) if len(values) == 1 else _ambiguous(text, values)
        if not key:
            return Resolution(None, "no name is given")
        if not self._spec.open and (values := self._owners_of_part(key)):
            if len(values) > 1:
                return _ambiguous(text, values)
            if len(key) > _SHORT and f"\n {key} " in self._all_keys:  # the start of one name
                return Resolution(values[0], f"read '{text}' as {values[0]}")
            return Resolution(None, f"'{text}' is only part of a name", values)
        values, repairable = self._nearest(key)
        if repairable:
            alternatives = (text,) if self._spec.open else ()
            return Resolution(values[0], f"read '{text}' as {values[0]}", alternatives)
        if self._spec.open:
            return Resolution(text)
        return Resolution(None, f"'{text}' is not a listed name", values[:MAX_ALTERNATIVES])

    def describe(self, value: str) -> str:
        return self._spec.labels.get(value, value)

    def samples(self, rng: Random) -> Iterator[str]:
        names = {}
        for value, others in self._spec.values.items():
            # A canonical value such as WILLIAMS_R is a code, not something that people type.
            spoken = others if "_" in value and others else (value, *others)
            names[value] = evenly(list(dict.fromkeys(spoken)), rng)
        for value in evenly(list(names), rng):
            yield next(names[value])

    def has_word(self, word: str) -> bool:
        """Whether a folded word occurs in some name."""
        return word in self._words

    def near(self, word: str) -> bool:
        """Whether an unknown folded word would be repaired to a name."""
        return len(word) > _SHORT and not self.has_word(word) and self._nearest(word)[1]

    def _longest_name(self, words: list[str], start: int) -> int | None:
        key = words[start]
        whole = key in self._names or (len(key) > _SHORT and key in self._squeezed)
        stop, more = start + 1 if whole else None, self._reach.get(key, 0)
        for index in range(start + 1, min(start + 1 + 3 * more, len(words))):
            longer = f"{key} {words[index]}"
            if longer in self._names:
                stop = index + 1
            if words[index] not in SEPARATORS:
                key, more = longer, more - 1
                if not more:
                    break
        return stop

    def _look_up(self, key: str) -> tuple[str, ...] | None:
        """The values named by a key, however it is spaced. "$tsla" and "tesla's" count too."""
        bare = key.strip(" $#@\"'.,;:!?()").removesuffix(" s")
        return self._names.get(key) or self._squeezed.get(squeeze(key)) or self._names.get(bare)

    def _owners_of_part(self, key: str) -> tuple[str, ...]:
        """The values with a longer name that holds these words."""
        if len(key) < 3 or not self._words.issuperset(key.split()):
            return ()
        text, values, end = self._all_keys, dict[str, None](), 0
        while len(values) < MAX_ALTERNATIVES and (at := text.find(f" {key} ", end)) >= 0:
            start, end = text.rfind("\n", 0, at), text.find("\n", at)
            values |= dict.fromkeys(self._names[text[start + 2 : end - 1]])
        return tuple(values)

    def _nearest(self, key: str) -> tuple[tuple[str, ...], bool]:
        """The values nearest in spelling, and whether the key may be repaired to the only one."""
        key = squeeze(key)
        letters = sum(map(str.isalpha, key))
        if letters < (_LONG if self._spec.open else 2):
            return (), False
        max_edits = 2 if letters >= _LONG and not self._spec.open else 1
        names = self._near_misses.nearest(key, max_edits)
        values = tuple(dict.fromkeys(value for name in names for value in self._squeezed[name]))
        return values, len(values) == 1 and letters > _SHORT

    # Each index is built on first use. Threads that race build equal ones.

    @cached_property
    def _squeezed(self) -> _Table:
        table: _Table = {}
        for key, values in self._names.items():
            _enter(table, squeeze(key), values)
        return table

    @cached_property
    def _all_keys(self) -> str:
        return "\n " + " \n ".join(self._names) + " \n"

    @cached_property
    def _words(self) -> frozenset[str]:
        return frozenset(self._all_keys.split())

    @cached_property
    def _near_misses(self) -> NearMisses:
        return NearMisses(self._squeezed)


def _enter(table: _Table, key: str, values: tuple[str, ...]) -> None:
    known = table.setdefault(key, values)
    if known != values:
        table[key] = tuple(dict.fromkeys(known + values))


def _ambiguous(text: str, values: tuple[str, ...]) -> Resolution:
    values = values[:MAX_ALTERNATIVES]
    return Resolution(None, f"'{text}' may be {' or '.join(values)}", values)


def _in_contraction(sentence: Sentence, index: int) -> bool:
    """Whether a word is the "don" or the "t" of "don't", or the like."""
    words = sentence.words
    if words[index] in _CONTRACTIONS and index > 1 and words[index - 1] == "'":
        return sentence.is_glued(index) and sentence.is_glued(index - 1)
    return words[index + 1 : index + 3] == ["'", "t"] and sentence.is_glued(index + 1)
