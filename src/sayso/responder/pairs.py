"""Reading questions with their answers from a table or from JSON."""

import zipfile
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any, NamedTuple

import msgspec

from sayso.errors import Location, SaysoError, SourceError
from sayso.files import FilePath
from sayso.runtime.archive import open_archive
from sayso.sources.json_values import decode_json
from sayso.sources.reading import numbered_lines, read_text
from sayso.sources.tables import SUFFIXES, heading, read_table
from sayso.text.words import MAX_TEXT_LENGTH

PAIRS = "pairs.json"  # in a responder's file
# Each in order of preference.
_QUESTION = ("question", "questions", "q", "query", "prompt", "text")
_ANSWER = ("answer", "answers", "a", "response", "reply")

_Record = tuple[dict[str, Any], Location]


class Pair(NamedTuple):
    question: str
    answer: str


class Trial(NamedTuple):
    """A question to score a responder on."""

    question: str
    answers: tuple[str, ...]  # any of them is right; with none, it should get no answer


def is_responder(path: FilePath) -> bool:
    try:
        with zipfile.ZipFile(path) as archive:
            return PAIRS in archive.namelist()
    except OSError, zipfile.BadZipFile:
        return False


def read_pairs(path: FilePath) -> list[Pair]:
    """The pairs of a CSV, TSV or xlsx table, of JSON Lines, of a JSON list or of a responder."""
    if is_responder(path):
        with open_archive(path, "responder") as parts:
            rows = msgspec.json.decode(parts[PAIRS], type=list[tuple[str, str, str]])
            return [Pair(question, answer) for question, answer, _ in rows]
    return [_pair(record, origin) for record, origin in _records(Path(path), _ANSWER)]


def read_trials(path: FilePath) -> list[Trial]:
    """As `read_pairs`, but an answer may be empty, or a list to choose from, or an intent."""
    trials, names = [], (*_ANSWER, "intent")
    for record, origin in _records(Path(path), names):
        if not record.keys() & {*names}:
            raise SourceError('this line has no "answer". Add it, as null if it has none.', origin)
        given = [_parts(record[name]) for name in _ANSWER if name in record]
        lists = given or [_parts(record["intent"])]
        texts = [str(each).strip() for own in lists for each in (", ".join(map(str, own)), *own)]
        trials.append(Trial(_question(record, origin), tuple(dict.fromkeys(filter(None, texts)))))
    return trials


def _records(path: Path, answer_names: tuple[str, ...]) -> list[_Record]:
    is_json = path.suffix.lower() not in SUFFIXES and read_text(path).lstrip()[:1] in ("{", "[", "")
    records = list(_json_records(path) if is_json else _table_records(path, answer_names))
    if not records:
        raise SourceError("the file holds no pairs. Add questions and answers.", Location(path))
    return records


def checked(pairs: Iterable[tuple[str, str]]) -> list[Pair]:
    """Pairs that a program gives, held to the same rules as a file's."""
    found = [
        _pair({"question": question, "answer": answer}, Location(f"pair {number}"))
        for number, (question, answer) in enumerate(pairs, 1)
    ]
    if not found:
        raise SaysoError("there are no pairs. Give at least one question with its answer.")
    return found


def _table_records(path: Path, answer_names: tuple[str, ...]) -> Iterator[_Record]:
    table = read_table(path, lambda names: all({*names} & {*k} for k in (_QUESTION, answer_names)))
    if table is None:
        raise SourceError(
            "no header names a column of questions and one of answers. "
            "Add the header 'question,answer'.",
            Location(path),
        )
    for row in table.rows:
        yield (
            dict.fromkeys(table.headings) | dict(zip(table.headings, row.cells, strict=False)),
            row.origin,
        )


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
    return Pair(_question(record, origin), _field(record, _ANSWER, origin))


def _question(record: dict[str, Any], origin: Location) -> str:
    question = _field(record, _QUESTION, origin)
    if len(question) > MAX_TEXT_LENGTH or not any(map(str.isalnum, question)):
        raise SourceError(
            f"a question needs words, and at most {MAX_TEXT_LENGTH:,} characters. Reword it.",
            origin,
        )
    return question


def _parts(value: Any) -> list[Any]:
    return [part for part in (value if isinstance(value, list) else [value]) if part is not None]


def _field(record: dict[str, Any], names: tuple[str, ...], origin: Location) -> str:
    parts = _parts(next((record[name] for name in names if name in record), None))
    text = ", ".join(map(str, parts)).strip()
    if not text or any(isinstance(part, dict | list) for part in parts):
        raise SourceError(
            f"this pair has no text as its {names[0]}. Add it, or remove the pair.", origin
        )
    return text
