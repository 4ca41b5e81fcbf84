"""What a review has settled so far: a data file of approved lines, and the keys of skipped ones."""

import os
from pathlib import Path

from sayso.errors import Location, SaysoError
from sayso.evaluation.logs import text_key
from sayso.sources.formats.json_lines import json_line, read_json_lines
from sayso.sources.reading import read_text
from sayso.text.examples import Example


class Reviewed:
    def __init__(self, path: Path) -> None:
        if path.suffix.lower() not in (".jsonl", ".ndjson"):
            raise SaysoError("reviewed lines are JSON Lines. Name a .jsonl file.", Location(path))
        self.path, self.skipped_path = path, path.with_suffix(".skipped")
        self._written: list[tuple[Path, bytes]] = []

    @property
    def approved(self) -> int:
        """How many lines this object has added to the data file."""
        return sum(path == self.path for path, _ in self._written)

    def keys(self) -> set[str]:
        has_lines, has_skipped = map(os.path.exists, (self.path, self.skipped_path))
        lines = read_json_lines(self.path).examples if has_lines else []
        skipped = read_text(self.skipped_path).split() if has_skipped else []
        return {*(text_key(line.text) for line in lines), *skipped}

    def approve(self, example: Example) -> None:
        self._append(self.path, json_line(example))

    def skip(self, text: str) -> None:
        """Only a digest is kept, since a line may be skipped for being private."""
        self._append(self.skipped_path, text_key(text))

    def undo(self) -> bool:
        """Take back the last line written, unless something else has changed the file's end."""
        path, line = self._written[-1]
        try:
            if not (content := path.read_bytes()).endswith(line):
                return False
            os.truncate(path, len(content) - len(line))
        except OSError:
            return False
        self._written.pop()
        return True

    def _append(self, path: Path, text: str) -> None:
        """One write, so the line is there whole or not at all."""
        line = f"{text}\n".encode()
        try:
            with path.open("a+b", buffering=0) as file:
                size = file.tell()
                file.seek(max(0, size - 1))
                line = line if file.read() in (b"", b"\n") else b"\n" + line
                if file.write(line) < len(line):
                    file.truncate(size)
                    raise OSError(0, "there is no room")
                os.fsync(file.fileno())
        except OSError as error:
            raise SaysoError(
                f"cannot add the line ({error.strerror}); those before it are saved. "
                "Check the file's permissions and the free space.",
                Location(path),
            ) from error
        self._written.append((path, line))
