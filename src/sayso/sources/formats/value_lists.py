"""Files that list a type's values."""

import re
from collections.abc import Iterator
from pathlib import Path

from sayso.errors import Location, SourceError
from sayso.sources import tables
from sayso.sources.material import Name
from sayso.sources.reading import numbered_lines, read_text

# In order of preference: under "name,symbol" the symbol is the value.
_VALUE_HEADINGS = ("value", "values", "canonical", "canonical value", "symbol", "ticker", "code")
_NAME_HEADINGS = ("name", "names", "synonym", "synonyms", "alias", "aliases", "other names")
_LABEL_HEADING = "label"

OTHER_SEPARATOR = re.compile(r"[;；、]|(?<!\d)[,，]|[,，](?!\d)")  # but not as in 1,000


def read_value_list(path: Path, type_name: str) -> list[Name]:
    """A table of values and their names, or a text file with one value a line."""
    suffix = path.suffix.lower()
    if suffix in tables.SUFFIXES:
        names = list(_table_names(path, type_name))
    elif suffix in (".txt", ".lst", ".list", ""):
        names = _line_names(path)
    else:
        raise SourceError("a list must be a .csv, .tsv, .xlsx or .txt file.", Location(path))
    if not names:
        raise SourceError("the list is empty. Add its values, one a line.", Location(path))
    return names


def _plain(text: str) -> str:
    """Without the no-break spaces of a web page, or the NULs of a fixed-width export."""
    return text.replace("\xa0", " ").replace("\0", "").strip()


def _line_names(path: Path) -> list[Name]:
    names = []
    for line, origin in numbered_lines(read_text(path), path):
        if "\t" in (value := _plain(line)) or "|" in value:
            raise SourceError(
                "a text file lists one value a line. To give names too, "
                "save it as .csv or .tsv with the header 'value,names'.",
                origin,
            )
        if value:
            names.append(Name(value, value, origin))
    return names


def _table_names(path: Path, type_name: str) -> Iterator[Name]:
    value_headings = (*_VALUE_HEADINGS, tables.heading(type_name), "id", "name")

    def is_header(headings: list[str]) -> bool:
        known = (*value_headings, _LABEL_HEADING)
        return any(heading in known or _holds_names(heading) for heading in headings)

    table = tables.read_table(path, is_header)
    if not table:
        raise SourceError(
            "the list has no header. Start it with the line 'value,names', and part a value's "
            "names with |. A plain list of one value a line needs none if its name ends in .txt.",
            Location(path),
        )
    headings, rows = table
    column = next((headings.index(h) for h in value_headings if h in headings), 0)
    others = [i for i, heading in enumerate(headings) if i != column and _holds_names(heading)]
    labels = [i for i, heading in enumerate(headings) if i != column and heading == _LABEL_HEADING]
    for index, heading in enumerate(headings):
        is_unused = heading and index not in (column, *others, *labels)
        cells = (cell for row in rows for cell in row.cells[index : index + 1])
        if is_unused and (not (others or labels) or any("|" in cell for cell in cells)):
            raise SourceError(
                f"the column '{heading}' may hold names. Head it 'names', or remove it.",
                Location(path),
            )
    for row in rows:
        if not (value := _plain(row.cell(column))):
            raise SourceError("this row has no value. Add it, or remove the row.", row.origin)
        yield Name(value, value, row.origin)
        for label in filter(None, (_plain(row.cell(index)) for index in labels)):
            yield Name(value, label, row.origin, is_label=True)
        for index in others:
            for text in _split_names(row.cell(index), headings[index], row.origin):
                yield Name(value, text, row.origin)


def _split_names(cell: str, heading: str, origin: Location) -> list[str]:
    """A comma may part two names or belong to one, as in "Acme, Inc.", so it is never guessed."""
    holds_one = heading == "name" or heading[-1].isdecimal()
    marks = set(OTHER_SEPARATOR.findall(cell)) - set(",，" if holds_one else "")
    if marks and "|" not in cell:
        raise SourceError(
            f"'{cell}' may be one name or several. Part names with | instead of '{min(marks)}'. "
            "If it is one name, put a | after it.",
            origin,
        )
    return [name for part in re.split(r"[|\r\n]", cell) if (name := _plain(part))]


def _holds_names(heading: str) -> bool:
    return heading.rstrip("0123456789 ") in _NAME_HEADINGS
