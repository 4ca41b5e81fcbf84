"""An xlsx workbook's cells as the text that the spreadsheet shows."""

import io
import warnings
import zipfile
from pathlib import Path

from sayso.errors import Location, SourceError
from sayso.sources.cell_formats import shown_text
from sayso.sources.reading import read_bytes

MAX_UNPACKED_BYTES = 32 * 2**20  # of its XML, and again of its cells' text, which may be shared
MAX_CELLS = 3_000_000  # with the empty ones to the left of a filled one


def read_workbook(path: Path) -> dict[str, dict[int, list[str]]]:
    """The filled rows of each visible sheet, by its title and their number."""
    file = io.BytesIO(read_bytes(path))
    try:
        with warnings.catch_warnings(action="ignore"):  # about styles that it lacks
            return _sheets(file)
    except _TooLargeError:
        raise SourceError(
            f"the workbook unpacks to over {MAX_UNPACKED_BYTES // 2**20} MB or {MAX_CELLS:,} "
            "cells. Save the sheet as CSV.",
            Location(path),
        ) from None
    except Exception as error:  # openpyxl lets the errors of its zip and XML readers through
        raise SourceError(
            "this is not a readable xlsx workbook. Save it again as xlsx or CSV, "
            "without a password.",
            Location(path),
        ) from error


class _TooLargeError(Exception):
    pass


def _sheets(file: io.BytesIO) -> dict[str, dict[int, list[str]]]:
    import openpyxl

    if sum(part.file_size for part in zipfile.ZipFile(file).infolist()) > MAX_UNPACKED_BYTES:
        raise _TooLargeError
    sheets: dict[str, dict[int, list[str]]] = {}
    cells = characters = 0
    for sheet in openpyxl.load_workbook(file, read_only=True, data_only=True).worksheets:
        if sheet.sheet_state != "visible":
            continue
        sheet.reset_dimensions()  # some programs state them wrongly
        rows = sheets[sheet.title] = {}
        for number, row in enumerate(sheet.iter_rows(), 1):
            texts = [_shown(cell) for cell in row]
            cells += len(texts) or 1
            characters += sum(map(len, texts))
            if cells > MAX_CELLS or characters > MAX_UNPACKED_BYTES:
                raise _TooLargeError
            if any(texts):
                rows[number] = texts
    return sheets


def _shown(cell: object) -> str:
    value = getattr(cell, "value", None)
    if value is None or isinstance(value, str):
        return value or ""
    return shown_text(value, getattr(cell, "number_format", None) or "General")
