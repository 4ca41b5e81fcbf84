"""Gathering a list's values so that each name means one of them."""

from collections import defaultdict
from functools import cache

from sayso.errors import SourceError
from sayso.sources.material import Name
from sayso.values.names.listed import name_key


class ListBuilder:
    def __init__(self, type_name: str) -> None:
        self._type_name = type_name
        self._names: dict[str, list[str]] = {}  # by value, which is its own first name
        self._owners: dict[str, Name] = {}  # by key
        self._key = cache(name_key)

    @property
    def is_empty(self) -> bool:
        return not self._names

    def values(self) -> dict[str, tuple[str, ...]]:
        return {value: tuple(names[1:]) for value, names in self._names.items()}

    def declare(self, declared: list[Name], found: list[Name]) -> None:
        """Fill a list that the author wrote. The data adds to it, and a clash is an error."""
        for name in declared:
            self._add(name.value or name.text, name)
        for name in _labelled_first(found):
            self._add(self._known(name.value or name.text), name)

    def infer(self, found: list[Name]) -> list[str]:
        """Fill a list from data alone. A name for several values gets none; notes say which."""
        meanings: dict[str, dict[str, str]] = defaultdict(dict)
        for value, text, _ in found:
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
                self._add(self._known(name.value), name._replace(text=name.value))
                name = name._replace(value=meanings[key].get(key))
            self._add(self._known(name.value or name.text), name)
        return list(notes.values())

    def value_of(self, name: Name) -> str | None:
        """The value that a label gives, in the list's spelling, unless the list disagrees."""
        value = self._known(name.text)
        return value if name.value and self._known(name.value) == value else None

    def _known(self, text: str) -> str:
        """The value that `text` names, or else `text`, as a new one."""
        owner = self._owners.get(self._key(text))
        return str(owner.value) if owner else text

    def _add(self, value: str, name: Name) -> None:
        for text in (value, name.text):
            owner = self._owners.get(self._key(text))
            if owner is None:
                self._owners[self._key(text)] = Name(value, text, name.origin)
                self._names.setdefault(value, []).append(text)
            elif owner.value != value:
                raise SourceError(
                    f"in the list '{self._type_name}', '{text}' names both '{value}' and "
                    f"'{owner.value}' ({owner.origin}). Keep the name for one of them.",
                    name.origin,
                )


def _labelled_first(names: list[Name]) -> list[Name]:
    return sorted(names, key=lambda name: name.value is None)
