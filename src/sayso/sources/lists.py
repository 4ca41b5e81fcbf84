"""Gathering a list's values and their names. Only their author may give one name to several."""

from collections import defaultdict
from functools import cache

from sayso.errors import SourceError
from sayso.sources.material import Name
from sayso.values.names.keys import name_key


class ListBuilder:
    def __init__(self, type_name: str) -> None:
        self._type_name = type_name
        self._names: dict[str, list[str]] = {}  # by value, which is its own first name
        self._owners: dict[str, dict[str, Name]] = defaultdict(dict)  # by key, then by value
        self.labels: dict[str, str] = {}  # by value
        self._key = cache(name_key)

    @property
    def is_empty(self) -> bool:
        return not self._names

    def values(self) -> dict[str, tuple[str, ...]]:
        return {value: tuple(names[1:]) for value, names in self._names.items()}

    def declare(self, declared: list[Name], found: list[Name]) -> None:
        """Fill a list that the author wrote. The data adds to it, and a clash is an error."""
        values: dict[str, str] = {}  # by key
        for name in declared:
            value = name.value or name.text
            if (twin := values.setdefault(self._key(value), value)) != value:
                raise SourceError(
                    f"in the list '{self._type_name}', the values '{twin}' and '{value}' differ "
                    "only in case, spacing or punctuation. Keep one of them.",
                    name.origin,
                )
            self._enter(value, name)
            if name.is_label and self.labels.setdefault(value, name.text) != name.text:
                raise SourceError(
                    f"in the list '{self._type_name}', '{value}' already has the label "
                    f"'{self.labels[value]}'. Keep one, and make the other a name.",
                    name.origin,
                )
        for name in _labelled_first(found):
            self._add(name)

    def infer(self, found: list[Name]) -> list[str]:
        """Fill a list from data alone. A name for several values gets none; notes say which."""
        meanings: dict[str, dict[str, str]] = defaultdict(dict)
        for value, text, *_ in found:
            if value:
                meanings[self._key(value)].setdefault(self._key(value), value)
                meanings[self._key(text)].setdefault(self._key(value), value)
        notes = {}
        for name in _labelled_first(found):
            key = self._key(name.text)
            if name.value and len(meanings[key]) > 1:
                if key not in notes:
                    notes[key] = (
                        f"{name.origin}: in '{self._type_name}', '{name.text}' is given as a name "
                        f"of {' and '.join(map(repr, meanings[key].values()))}. "
                        "It now stands only for itself."
                    )
                self._add(name._replace(text=name.value))
                name = name._replace(value=meanings[key].get(key))
            self._add(name)
        return list(notes.values())

    def value_of(self, name: Name) -> str | None:
        """The value that a label gives, in the list's spelling, unless the list disagrees."""
        meant = self._meant(name.value) if name.value else []
        return meant[0] if len(meant) == 1 and meant[0] in self._owners_of(name.text) else None

    def _owners_of(self, text: str) -> dict[str, Name]:
        return self._owners.get(self._key(text), {})

    def _meant(self, label: str) -> list[str]:
        """The values that a label in the data may mean: the value so spelt, before any so named."""
        return [label] if label in self._names else list(self._owners_of(label))

    def _add(self, name: Name) -> None:
        """Add what the data says, which may not give a known name to another value."""
        owners = self._owners_of(name.text)
        if owners and not name.value:
            return
        label = name.value or name.text
        value, *others = self._meant(label) or [label]
        if others:
            raise SourceError(
                f"in the list '{self._type_name}', '{label}' may be '{value}' or '{others[0]}'. "
                "Label this with the value itself.",
                name.origin,
            )
        if owners and value not in owners:
            other, given = next(iter(owners.items()))
            raise SourceError(
                f"in the list '{self._type_name}', '{name.text}' names both '{value}' and "
                f"'{other}' ({given.origin}). Mend the label, or list the name for both.",
                name.origin,
            )
        self._enter(value, name)

    def _enter(self, value: str, name: Name) -> None:
        for text in (value, name.text):
            if value not in (owners := self._owners[self._key(text)]):
                owners[value] = name
                self._names.setdefault(value, []).append(text)


def _labelled_first(names: list[Name]) -> list[Name]:
    return sorted(names, key=lambda name: name.value is None)
