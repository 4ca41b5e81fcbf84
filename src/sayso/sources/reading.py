"""Opening a user's file, within the limit on size."""

import re
from collections.abc import Iterator
from pathlib import Path

from sayso.errors import Location, SourceError

MAX_FILE_BYTES = 64 * 2**20
MAX_FILE_LINES = 3_000_000
MAX_SEPARATORS = 3_000_000  # each parts two items, and an item costs far more memory than a byte

_CODE_FENCE = re.compile(r"\A```\w*(?=[\r\n])|(?<=[\r\n])```(?=\s*\Z)")  # left from a paste


def read_bytes(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            data = file.read(MAX_FILE_BYTES + 1)
    except OSError as error:
        raise SourceError(
            f"cannot read the file ({error.strerror}). Check the path.", Location(path)
        ) from error
    if len(data) > MAX_FILE_BYTES or max(data.count(b"\n"), data.count(b"\r")) > MAX_FILE_LINES:
        raise SourceError(
            f"the file is over the limit of {MAX_FILE_BYTES // 2**20} MB or "
            f"{MAX_FILE_LINES:,} lines. "
            "Split it, and list the parts under a domain file's 'data'.",
            Location(path),
        )
    return data


def read_text(path: Path) -> str:
    data = read_bytes(path)
    try:
        text = data.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        raise SourceError(
            "the file's encoding is not UTF-8. Save it as UTF-8 (in Excel: 'CSV UTF-8').",
            Location(path, data.count(b"\n", 0, error.start) + 1),
        ) from error
    return _CODE_FENCE.sub("", text) if text.startswith("```") else text


def check_item_count(text: str, separators: str, where: Location) -> None:
    if len(text) > MAX_SEPARATORS and sum(map(text.count, separators)) > MAX_SEPARATORS:
        raise SourceError(
            f"this holds over {MAX_SEPARATORS:,} cells or JSON items. Split it into several files.",
            where,
        )


def numbered_lines(text: str, path: Path) -> Iterator[tuple[str, Location]]:
    """Every line, without its ending. Unlike `splitlines`, U+2028 and its kin stay text."""
    lines = text.replace("\r\n", "\n").replace("\r", "\n").split("\n")
    for number, line in enumerate(lines, 1):
        yield line, Location(path, number)
