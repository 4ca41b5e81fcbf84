"""CSV, TSV and xlsx files as rows of text under a header that the caller recognises."""

import csv
import io
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from sayso.errors import Location, SourceError
from sayso.sources.cell_formats import UnsureText
from sayso.sources.reading import check_item_count, read_text
from sayso.sources.workbooks import read_workbook
from sayso.text.words import MAX_TEXT_LENGTH, Sentence

SUFFIXES = (".csv", ".tsv", ".tab", ".xlsx", ".xlsm")
_HEADER_WITHIN = 20  # rows; titles and notes may stand above it


class Row(NamedTuple):
    cells: list[str]  # trimmed, and without the empty ones at the end
    origin: Location

    def cell(self, column: int) -> str:
        text = self.cells[column] if column < len(self.cells) else ""
        if isinstance(text, UnsureText):
            raise SourceError(
                f"cell {column + 1} of this row holds {text}, which its format may show another "
                "way. Format the column as Text and type it again, or save the sheet as CSV.",
                self.origin,
            )
        return text


class Table(NamedTuple):
    headings: list[str]  # lower case, words parted by single spaces
    rows: list[Row]


def read_table(path: Path, is_header: Callable[[list[str]], bool]) -> Table | None:
    """The table under the first row that `is_header` accepts, if there is one."""
    if path.suffix.lower() in (".xlsx", ".xlsm"):
        sheets = {
            title: table
            for title, lines in read_workbook(path).items()
            if (table := _under_header(_sheet_rows(lines, path), is_header))
        }
        if len(sheets) > 1:  # one may be the test set
            raise SourceError(
                f"several sheets hold such a table: {', '.join(sheets)}. "
                "Save each as a file of its own, or hide all but one.",
                Location(path),
            )
        return next(iter(sheets.values()), None)
    text = read_text(path)
    # The separator is the one that reveals the header, with the most columns.
    widths = {mark: _header_width(text, mark, is_header) for mark in ",;\t|"}
    separator = max(widths, key=widths.__getitem__)
    if not widths[separator]:
        return None
    check_item_count(text, separator, Location(path))
    return _under_header(_text_rows(text, separator, path), is_header)


def heading(cell: str) -> str:
    return " ".join(word for word in Sentence(cell[:MAX_TEXT_LENGTH]).words if word[0].isalnum())


def _header_width(text: str, separator: str, is_header: Callable[[list[str]], bool]) -> int:
    lines = [line for line in io.StringIO(text[:100_000], None) if line.strip(",;\t\n ")]
    rows = [
        _row(next(csv.reader([line], delimiter=separator, skipinitialspace=True)), Location(""))
        for line in lines[:_HEADER_WITHIN]
    ]
    index = _header_index(rows, is_header)
    return 0 if index is None else len(rows[index].cells)


def _header_index(rows: list[Row], is_header: Callable[[list[str]], bool]) -> int | None:
    """The first header, or a wider one right below it: a title may look like a header too."""
    found = None
    for index, row in enumerate(rows[:_HEADER_WITHIN]):
        wider = found is None or len(row.cells) > len(rows[found].cells)
        if wider and is_header([heading(cell) for cell in row.cells]):
            found = index
        elif found is not None:
            break
    return found


def _under_header(rows: Iterable[Row], is_header: Callable[[list[str]], bool]) -> Table | None:
    filled = [row for row in rows if row.cells]
    if (index := _header_index(filled, is_header)) is None:
        return None
    header, *body = filled[index:]
    headings = [heading(cell) for cell in header.cells]
    if len(headings) > 1:  # joined files repeat their header
        body = [row for row in body if row.cells != header.cells]
    for row in body:
        if len(row.cells) > len(headings):
            raise SourceError(
                f"this row has {len(row.cells)} cells, but the header has {len(headings)}. "
                "Put text that holds the separator in double quotes, or name the column.",
                row.origin,
            )
    return Table(headings, body)


def _row(cells: Iterable[str], origin: Location) -> Row:
    trimmed = [cell if isinstance(cell, UnsureText) else cell.strip() for cell in cells]
    while trimmed and not trimmed[-1]:
        trimmed.pop()
    return Row(trimmed, origin)


def _text_rows(text: str, separator: str, path: Path, quoted: bool = True) -> list[Row]:
    reader = csv.reader(
        io.StringIO(text, None),
        delimiter=separator,
        skipinitialspace=True,
        strict=True,
        quoting=csv.QUOTE_MINIMAL if quoted else csv.QUOTE_NONE,
    )
    rows, line = [], 1
    try:
        for cells in reader:
            if any(cells):
                rows.append(_row(cells, Location(path, line)))
            line = reader.line_num + 1
    except csv.Error as error:
        if separator == "\t" and quoted:  # in most TSV files a quote is just a character
            return _text_rows(text, separator, path, quoted=False)
        raise SourceError(
            f'a quoted cell does not end properly ({error}). Close it, and write "" for a quote.',
            Location(path, line),
        ) from error
    return rows


def _sheet_rows(lines: dict[int, list[str]], path: Path) -> Iterator[Row]:
    return (_row(cells, Location(path, number)) for number, cells in lines.items())
