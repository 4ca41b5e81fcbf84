"""Reading what people typed: Sayso's own log, JSON Lines with a `text`, or plain text."""

import os
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import chain
from pathlib import Path
from typing import Any, NamedTuple

import msgspec

from sayso.decision.wording import example_key
from sayso.errors import Location, SourceError
from sayso.files import FilePath
from sayso.sources import tables
from sayso.sources.folders import YAML_SUFFIXES
from sayso.text.words import MAX_TEXT_LENGTH, words_of

MAX_LINE_LENGTH = 1_000_000
_JSON_SUFFIXES = (".jsonl", ".ndjson", ".json")
_DATA_SUFFIXES = (*tables.SUFFIXES, *YAML_SUFFIXES, ".label", ".bio", ".iob", ".iob2", ".conll")
_FORMS = 'A log is plain text or JSON Lines such as {"text": "..."}, with one text a line.'


@dataclass
class LoggedText:
    """One text, however often it was typed."""

    text: str
    origin: Location  # its first line
    outcomes: Counter[str | None] = field(default_factory=Counter)  # what became of it, each time

    @property
    def count(self) -> int:
        return self.outcomes.total()

    @property
    def disputes(self) -> int:
        """How often the person said that it was read wrongly."""
        return self.outcomes["declined"] + self.outcomes["corrected"]


class Log(NamedTuple):
    texts: list[LoggedText]  # in the order of their first lines
    notes: list[str]  # on the lines that were left out


class _Record(msgspec.Struct):
    text: str
    outcome: Any = None
    id: Any = None
    intent: Any = msgspec.UNSET
    label: Any = msgspec.UNSET


_DECODER = msgspec.json.Decoder(_Record)


def text_key(text: str) -> str:
    """Texts that differ only in case, spacing or a closing full stop have one key."""
    return example_key(words_of(text))


def read_log(path: FilePath) -> Log:
    """Labels and stored parses are passed over. So is a damaged line, which a full disk leaves."""
    texts: dict[str, LoggedText] = {}
    latest: dict[str, tuple[LoggedText, str]] = {}  # by the command's id
    left_out: dict[str, list[Location]] = {}
    for record, origin in _records(Path(path)):
        if record is None:
            left_out.setdefault('not JSON with a "text"', []).append(origin)
        elif len(text := record.text.strip()) > MAX_TEXT_LENGTH:
            left_out.setdefault(f"over {MAX_TEXT_LENGTH:,} characters", []).append(origin)
        elif text:
            outcome = record.outcome if isinstance(record.outcome, str) else None
            # Without an outcome it is another program's id, which may be a user's or a session's.
            has_id = outcome is not None and isinstance(record.id, str)
            if has_id and record.id in latest:
                logged, before = latest[record.id]
                logged.outcomes -= Counter([before])
            else:
                logged = texts.setdefault(text, LoggedText(text, origin))
            logged.outcomes[outcome] += 1
            if has_id and outcome:
                latest[record.id] = logged, outcome
    if left_out and not texts:
        cause, places = next(iter(left_out.items()))
        raise SourceError(f"this line is {cause}, and no other can be read. {_FORMS}", places[0])
    notes = [
        f"{places[0]}: left out, since it is {cause} ({len(places):,} in all)."
        for cause, places in left_out.items()
    ]
    return Log(list(texts.values()), notes)


def is_log(path: Path) -> bool:
    """Whether a file holds texts without labels, and so is no data file."""
    if os.path.isdir(path) or path.suffix.lower() in _DATA_SUFFIXES:  # noqa: PTH112 (Path's may raise)
        return False
    records = (record for record, _ in _records(path) if record)
    return {each.intent is each.label is msgspec.UNSET for each in records} == {True}


def _records(path: Path) -> Iterator[tuple[_Record | None, Location]]:
    if path.suffix.lower() in _DATA_SUFFIXES:
        raise SourceError(f"this is no log. {_FORMS} Save the texts that way.", Location(path))
    lines = _lines(path)
    if first := next(lines, None):
        is_json = path.suffix.lower() in _JSON_SUFFIXES or first[0].startswith('{"')
        for line, origin in chain([first], lines):
            try:
                yield _DECODER.decode(line) if is_json else _Record(line), origin
            except msgspec.DecodeError, RecursionError:
                yield None, origin


def _lines(path: Path) -> Iterator[tuple[str, Location]]:
    """One at a time, since a log soon outgrows the limit on data files."""
    try:
        with path.open(encoding="utf-8-sig") as file:
            for number, line in enumerate(iter(lambda: file.readline(MAX_LINE_LENGTH + 1), ""), 1):
                if len(line) > MAX_LINE_LENGTH:
                    raise SourceError(
                        f"this line is over {MAX_LINE_LENGTH:,} characters. {_FORMS}",
                        Location(path, number),
                    )
                if line := line.strip():
                    yield line, Location(path, number)
    except OSError as error:
        message = f"cannot read the log ({error.strerror}). Check the path."
        raise SourceError(message, Location(path)) from error
    except UnicodeDecodeError as error:
        message = f"the encoding is not UTF-8. Save it as UTF-8. {_FORMS}"
        raise SourceError(message, Location(path)) from error
