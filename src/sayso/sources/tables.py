"""CSV, TSV and xlsx files as rows of text under a header that the caller recognises."""

import csv
import io
import re
import warnings
import zipfile
from collections.abc import Callable, Iterable, Iterator
from datetime import datetime, time
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from sayso.errors import Location, SourceError
from sayso.sources.reading import MAX_FILE_BYTES, read_bytes, read_text

SUFFIXES = (".csv", ".tsv", ".tab", ".xlsx", ".xlsm")
MAX_COLUMNS = 256
_MAX_SHEET_ROWS = 1_048_576  # Excel's own
_HEADER_WITHIN = 20  # rows; titles and notes may stand above it


class Row(NamedTuple):
    cells: list[str]  # trimmed, and without the empty ones at the end
    origin: Location

    def cell(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""


class Table(NamedTuple):
    headings: list[str]  # lower case, words parted by single spaces
    rows: list[Row]


def read_tables(path: Path, is_header: Callable[[list[str]], bool]) -> list[Table]:
    """The table of a text file, or of each sheet that has one. None has a header: no tables."""
    if path.suffix.lower() in (".xlsx", ".xlsm"):
        found = [_under_header(iter(rows), is_header) for rows in _sheets(path)]
        return [table for table in found if table]
    text = read_text(path)
    # The separator is the one that reveals the header, with the most columns.
    widths = {mark: _header_width(text, mark, is_header) for mark in ",;\t|"}
    separator = max(widths, key=widths.__getitem__)
    if not widths[separator]:
        return []
    table = _under_header(iter(_text_rows(text, separator, path)), is_header)
    return [table] if table else []


def heading(cell: str) -> str:
    return " ".join(re.findall(r"[^\W_]+", cell.casefold()))


def _header_width(text: str, separator: str, is_header: Callable[[list[str]], bool]) -> int:
    lines = (line for line in io.StringIO(text[:100_000], None) if line.strip(",;\t\n "))
    for line in islice(lines, _HEADER_WITHIN):
        cells = next(csv.reader([line], delimiter=separator, skipinitialspace=True))
        if is_header(_row([heading(cell) for cell in cells], Location("")).cells):
            return len(cells)
    return 0


def _under_header(rows: Iterator[Row], is_header: Callable[[list[str]], bool]) -> Table | None:
    filled = (row for row in rows if row.cells)
    for row in islice(filled, _HEADER_WITHIN):
        headings = [heading(cell) for cell in row.cells]
        if is_header(headings):
            body = [below for below in filled if below.cells != row.cells]  # pages repeat it
            break
    else:
        return None
    for row in body:
        if len(row.cells) > len(headings):
            raise SourceError(
                f"this row has {len(row.cells)} cells, but the header has {len(headings)}. "
                "Put text that holds the separator in double quotes, or name the column.",
                row.origin,
            )
    return Table(headings, body)


def _row(cells: Iterable[str], origin: Location) -> Row:
    trimmed = [cell.strip() for cell in cells]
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


def _sheets(path: Path) -> list[list[Row]]:
    import openpyxl

    file = io.BytesIO(read_bytes(path))
    try:
        if sum(part.file_size for part in zipfile.ZipFile(file).infolist()) > MAX_FILE_BYTES:
            raise SourceError(
                f"the workbook unpacks to over {MAX_FILE_BYTES // 2**20} MB. Save it as CSV.",
                Location(path),
            )
        with warnings.catch_warnings(action="ignore"):  # about styles, which are not read
            sheets = []
            for sheet in openpyxl.load_workbook(file, read_only=True, data_only=True).worksheets:
                if sheet.sheet_state == "visible":
                    sheet.reset_dimensions()  # some programs state them wrongly
                    rows = islice(sheet.iter_rows(max_col=MAX_COLUMNS), _MAX_SHEET_ROWS)
                    sheets.append(
                        [
                            _row(map(_shown, row), Location(path, number))
                            for number, row in enumerate(rows, 1)
                        ]
                    )
            return sheets
    except SourceError:
        raise
    except Exception as error:  # openpyxl lets the errors of its zip and XML readers through
        raise SourceError(
            f"this is not a readable xlsx workbook ({error}). Save it again as xlsx or CSV.",
            Location(path),
        ) from error


def _shown(cell: object) -> str:
    """A cell as the spreadsheet shows it: TRUE stays TRUE, and 7 formatted as 000 is 007."""
    value = getattr(cell, "value", None)
    if value is None:
        return ""
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, datetime) and value.time() == time():
        return value.date().isoformat()
    if isinstance(value, int | float) and value == int(value):
        number_format = getattr(cell, "number_format", "")
        return str(int(value)).zfill(len(number_format) if set(number_format) == {"0"} else 0)
    return str(value)
