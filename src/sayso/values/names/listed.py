"""List types: values that go by one or more names."""

from collections.abc import Iterator
from datetime import datetime
from functools import cached_property
from random import Random

from sayso.languages import load_language
from sayso.text.spelling import Speller
from sayso.text.words import Sentence
from sayso.values.base import Resolution, evenly
from sayso.values.names.finder import SHORT, NameFinder
from sayso.values.names.keys import name_key, other_spellings, squeeze
from sayso.values.phrases import is_plain_words
from sayso.values.specs import ListSpec

MAX_ALTERNATIVES = 5

_LONG = 8  # from here a closed list forgives two edits, and an open list one

_Table = dict[str, tuple[str, ...]]  # key -> the values that it names


class ListType:
    def __init__(self, spec: ListSpec, language: str = "en") -> None:
        self._spec, self._language = spec, load_language(language)
        self._names: _Table = {}
        variants: _Table = {}
        word_for_and = self._language.table("numbers").get("and", ["&"])[0]
        for value, names in spec.values.items():
            owner = (value,)
            label = spec.labels.get(value)
            for name in (value, label, *names) if label else (value, *names):
                if is_plain_words(name):
                    _enter(self._names, name.lower(), owner)
                elif key := name_key(name):
                    _enter(self._names, key, owner)
                    for variant in other_spellings(name, key, word_for_and):
                        _enter(variants, variant, owner)
        self._names = variants | self._names if variants else self._names

    def find(self, sentence: Sentence) -> list[tuple[int, int]]:
        return self._finder.find(sentence)

    def resolve(self, text: str, now: datetime | None = None) -> Resolution:
        values = self._names.get(text.lower()) or self._look_up(key := name_key(text))
        if values:
            return Resolution(values[0]) if len(values) == 1 else self._ambiguous(text, values)
        if not key:
            return Resolution(None, self._language.say("names", "no_name"))
        if not self._spec.open and (values := self._owners_of_part(key)):
            if len(values) > 1:
                return self._ambiguous(text, values)
            if len(key) > SHORT and f"\n {key} " in self._all_keys:  # the start of one name
                return Resolution(values[0], self._read_as(text, values[0]))
            return Resolution(None, self._language.say("names", "part", text=text), values)
        values, repairable = self._nearest(key)
        if repairable:
            alternatives = (text,) if self._spec.open else ()
            return Resolution(values[0], self._read_as(text, values[0]), alternatives)
        if self._spec.open:
            return Resolution(text)
        doubt = self._language.say("names", "unknown", text=text)
        return Resolution(None, doubt, values[:MAX_ALTERNATIVES])

    def describe(self, value: str) -> str:
        return self._spec.labels.get(value, value)

    def samples(self, rng: Random) -> Iterator[str]:
        names = {}
        for value, others in self._spec.values.items():
            # A value with a label, or one such as NORTH_GATE, is a code that people do not type.
            label = self._spec.labels.get(value)
            is_code = "_" in value and others
            spoken = (label, *others) if label else others if is_code else (value, *others)
            names[value] = evenly(list(dict.fromkeys(spoken)), rng)
        for value in evenly(list(names), rng):
            yield next(names[value])

    def has_word(self, word: str) -> bool:
        """Whether a folded word occurs in some name."""
        return word in self._words

    def near(self, word: str) -> bool:
        """Whether an unknown folded word would be repaired to a name."""
        return len(word) > SHORT and not self.has_word(word) and self._nearest(word)[1]

    def _read_as(self, text: str, value: str) -> str:
        return self._language.say("numbers", "guess", text=text, value=self.describe(value))

    def _ambiguous(self, text: str, values: tuple[str, ...]) -> Resolution:
        values = values[:MAX_ALTERNATIVES]
        labels = list(map(self.describe, values))
        shown = [
            f"{label} ({value})" if labels.count(label) > 1 and label != value else label
            for label, value in zip(labels, values, strict=True)
        ]
        readings = self._language.say("numbers", "or").join(shown)
        doubt = self._language.say("numbers", "either", text=text, readings=readings)
        return Resolution(None, doubt, values)

    def _look_up(self, key: str) -> tuple[str, ...] | None:
        """The values named by a key, however it is spaced. "@maria" and "maria's" count too."""
        bare = key.strip(" $#@\"'.,;:!?()").removesuffix(" s")
        return self._names.get(key) or self._squeezed.get(squeeze(key)) or self._names.get(bare)

    def _owners_of_part(self, key: str) -> tuple[str, ...]:
        """The values with a longer name that holds these words."""
        if len(key) < 3 or not self._words.issuperset(key.split(" ")):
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
        names = self._speller.nearest(key, max_edits)
        values = tuple(dict.fromkeys(value for name in names for value in self._squeezed[name]))
        return values, len(values) == 1 and letters > SHORT

    # Each index is built on first use. Threads that race build equal ones.

    @cached_property
    def _squeezed(self) -> _Table:
        table: _Table = {}
        for key, values in self._names.items():
            letters = key.replace(" ", "")  # most need no more
            _enter(
                table, letters if letters.isascii() and letters.isalpha() else squeeze(key), values
            )
        return table

    @cached_property
    def _all_keys(self) -> str:
        return "\n " + " \n ".join(self._names) + " \n"

    @cached_property
    def _words(self) -> frozenset[str]:
        return frozenset(self._all_keys.split())

    @cached_property
    def _speller(self) -> Speller:
        return Speller(self._squeezed)

    @cached_property
    def _finder(self) -> NameFinder:
        return NameFinder(self._names, self._squeezed, self._language.code, not self._spec.open)


def _enter(table: _Table, key: str, values: tuple[str, ...]) -> None:
    known = table.setdefault(key, values)
    if known != values:
        table[key] = tuple(dict.fromkeys(known + values))
