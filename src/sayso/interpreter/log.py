"""A record of what people typed and then did, to learn from. It is kept only on request."""

import logging
import os
from collections.abc import Iterable
from datetime import UTC, datetime
from typing import Literal, NamedTuple

from sayso.errors import Location, SaysoError
from sayso.files import FilePath
from sayso.runtime.parse import Parse
from sayso.text.exact_json import to_json

Outcome = Literal["parsed", "rejected", "asked", "ran", "confirmed", "corrected", "declined"]


class Event(NamedTuple):
    parse: Parse
    outcome: Outcome
    id: str | None = None  # the command's: a later line with it says what became of the question


class UseLog:
    """JSON Lines. Each write is one append, so threads and processes may share the file."""

    def __init__(self, path: FilePath) -> None:
        self._path = os.path.abspath(path)  # noqa: PTH100
        try:
            self._append(b"")
        except OSError as error:
            raise SaysoError(
                f"cannot write the log ({error.strerror}). Check its folder.", Location(path)
            ) from error

    def record(self, events: Iterable[Event]) -> None:
        at = datetime.now(UTC).isoformat(timespec="seconds")
        # The parse stands apart from the text, so that no reader takes a guess for a label.
        lines = (
            {"text": parse.text, "outcome": outcome, "id": id, "at": at, "parse": parse.to_dict()}
            for parse, outcome, id in events
        )
        try:
            self._append("".join(f"{to_json(line)}\n" for line in lines).encode())
        except OSError:  # a full disk must not stop commands
            logging.getLogger("sayso.interpreter").exception("The log could not be written")

    def _append(self, lines: bytes) -> None:
        def for_the_owner(path: str, flags: int) -> int:
            return os.open(path, flags, 0o600)

        with open(self._path, "ab", buffering=0, opener=for_the_owner) as file:
            file.write(lines)
