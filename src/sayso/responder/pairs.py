"""Reading questions with their answers from a table or from JSON."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

from sayso.errors import Location, SourceError
from sayso.files import FilePath
from sayso.sources.json_values import decode_json
from sayso.sources.reading import numbered_lines, read_text
from sayso.sources.tables import SUFFIXES, heading, read_table
from sayso.text.words import MAX_TEXT_LENGTH

# Each in order of preference.
_QUESTION = ("question", "questions", "q", "query", "prompt", "text")
_ANSWER = ("answer", "answers", "a", "response", "reply")

_Record = tuple[dict[str, Any], Location]


class Pair(NamedTuple):
    question: str
    answer: str


def read_pairs(path: FilePath) -> list[Pair]:
    """The pairs of a CSV, TSV or xlsx table, of JSON Lines or of a JSON list."""
    path = Path(path)
    is_json = path.suffix.lower() not in SUFFIXES and read_text(path).lstrip()[:1] in ("{", "[", "")
    records = _json_records(path) if is_json else _table_records(path)
    pairs = [_pair(record, origin) for record, origin in records]
    if not pairs:
        raise SourceError("the file holds no pairs. Add questions and answers.", Location(path))
    return pairs


def _table_records(path: Path) -> Iterator[_Record]:
    table = read_table(path, lambda names: all({*names} & {*k} for k in (_QUESTION, _ANSWER)))
    if table is None:
        raise SourceError(
            "no header names a column of questions and one of answers. "
            "Add the header 'question,answer'.",
            Location(path),
        )
    for row in table.rows:
        yield dict(zip(table.headings, row.cells, strict=False)), row.origin


def _json_records(path: Path) -> Iterator[_Record]:
    text = read_text(path)
    if text.lstrip().startswith("["):
        numbered = enumerate(decode_json(text, Location(path)), 1)
        items = [(item, Location(f"{path}, item {number}")) for number, item in numbered]
    else:
        lines = numbered_lines(text, path)
        items = [(_decoded_line(line, origin), origin) for line, origin in lines if line.strip()]
    for item, origin in items:
        if not isinstance(item, dict):
            raise SourceError(
                'this is no pair. Write it on one line as {"question": "...", "answer": "..."}.',
                origin,
            )
        yield {heading(key): value for key, value in item.items()}, origin


def _decoded_line(line: str, origin: Location) -> Any:
    try:
        return decode_json(line, origin)
    except SourceError:  # its remedy describes labelled text
        return None


def _pair(record: dict[str, Any], origin: Location) -> Pair:
    question, answer = (_field(record, names, origin) for names in (_QUESTION, _ANSWER))
    if len(question) > MAX_TEXT_LENGTH or not any(map(str.isalnum, question)):
        raise SourceError(
            f"a question needs words, and at most {MAX_TEXT_LENGTH:,} characters. Reword it.",
            origin,
        )
    return Pair(question, answer)


def _field(record: dict[str, Any], names: tuple[str, ...], origin: Location) -> str:
    value = next((record[name] for name in names if name in record), None)
    parts = [part for part in (value if isinstance(value, list) else [value]) if part is not None]
    text = ", ".join(map(str, parts)).strip()
    if not text or any(isinstance(part, dict | list) for part in parts):
        raise SourceError(
            f"this pair has no text as its {names[0]}. Add it, or remove the pair.", origin
        )
    return text
