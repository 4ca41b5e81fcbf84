"""Lists of values: reading them from files, and keeping each name to one value."""

from collections.abc import Iterator
from pathlib import Path

from sayso.errors import Location, SourceError
from sayso.sources import tables
from sayso.sources.material import Name
from sayso.sources.reading import numbered_lines, read_text
from sayso.values.listed import name_key

# In order of preference: under "name,symbol" the symbol is the value.
_VALUE_HEADINGS = ("value", "values", "canonical", "canonical value", "symbol", "ticker", "code", "id", "key", "name")  # fmt: skip
_NAME_HEADINGS = ("name", "names", "synonym", "synonyms", "alias", "aliases", "other names")


class ListBuilder:
    """A list's values and their names, as they come in."""

    def __init__(self) -> None:
        self._names: dict[str, list[str]] = {}
        self._owners: dict[object, Name] = {}

    def owner(self, text: str) -> Name | None:
        """The entry that `text` already names."""
        return self._owners.get(name_key(text))

    def add(self, name: Name) -> Name | None:
        """Add a name, unless it clashes with one of another value: then return that one."""
        for text in (name.value, name.text):
            owner = self.owner(text)
            if owner is None:
                self._owners[name_key(text)] = name._replace(text=text)
                self._names.setdefault(name.value, []).append(text)
            elif owner.value != name.value:
                return owner
        return None

    def values(self) -> dict[str, tuple[str, ...]]:
        return {value: tuple(names[1:]) for value, names in self._names.items()}


def read_value_list(path: Path, type_name: str) -> list[Name]:
    """A table of values and their names, or a text file with one value a line."""
    if path.suffix.lower() in tables.SUFFIXES:
        names = list(_table_names(path, tables.heading(type_name)))
    else:
        names = _line_names(path)
    if not names:
        raise SourceError("the list is empty. Add its values, one a line.", Location(path))
    return names


def _line_names(path: Path) -> list[Name]:
    lines = numbered_lines(read_text(path), path)
    return [Name(line.strip(), line.strip(), origin) for line, origin in lines if line.strip()]


def _table_names(path: Path, own_heading: str) -> Iterator[Name]:
    value_headings = (*_VALUE_HEADINGS[:-1], own_heading, _VALUE_HEADINGS[-1])

    def is_header(headings: list[str]) -> bool:
        return any(heading in value_headings or _holds_names(heading) for heading in headings)

    found = tables.read_tables(path, is_header)
    if not found:
        raise SourceError(
            "the list has no header. Start it with the line 'value,names', and part a value's "
            "names with |. A plain list of one value a line needs none if it ends in .txt.",
            Location(path),
        )
    for headings, rows in found:
        column = next((headings.index(h) for h in value_headings if h in headings), 0)
        others = [i for i, heading in enumerate(headings) if i != column and _holds_names(heading)]
        for row in rows:
            if not (value := row.cell(column)):
                raise SourceError("this row has no value. Add it, or remove the row.", row.origin)
            yield Name(value, value, row.origin)
            for index in others:
                for text in filter(None, map(str.strip, row.cell(index).split("|"))):
                    yield Name(value, text, row.origin)


def _holds_names(heading: str) -> bool:
    return heading.rstrip("0123456789 ") in _NAME_HEADINGS
