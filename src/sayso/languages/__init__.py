"""What Sayso knows of each language: a folder of data files, and this loader.

A language without a folder, or a folder without some file, simply knows less.
"""

import tomllib
from functools import cache
from pathlib import Path
from typing import Any

_FOLDERS = Path(__file__).parent
FALLBACK = "en"  # for what is said to people, where a language has no wording of its own


class Language:
    """Each file is read when it is first asked for. Callers must not change what they get."""

    def __init__(self, code: str) -> None:
        self.code = code.replace("-", "_")
        self.base = self.code.partition("_")[0].lower()  # "pt" for "pt-BR"

    def table(self, name: str) -> dict[str, Any]:
        """`NAME.toml`, or nothing."""
        return _table(self.base, name)

    def lines(self, name: str) -> list[str]:
        """The lines of `NAME.txt`, less comments and empty ones."""
        return _lines(self.base, name)

    def sections(self, name: str) -> dict[str, list[str]]:
        """The lines of `NAME.txt` under each [heading]."""
        return _sections(self.base, name)

    def file(self, name: str) -> bytes:
        return (_FOLDERS / self.base / name).read_bytes()

    def verb_forms(self) -> dict[str, dict[str, str]]:
        """Each verb of `verbs.txt`, with its forms by the names in that file's first line."""
        rows = [line.split() for line in self.lines("verbs")]
        return {row[0]: dict(zip(rows[0], row, strict=True)) for row in rows[1:]}

    def say(self, name: str, key: str, /, **fields: object) -> str:
        """A sentence for a person, from the `[messages]` of `NAME.toml`."""
        own = self.table(name).get("messages", {})
        message: str = own[key] if key in own else _table(FALLBACK, name)["messages"][key]
        return message.format(**fields)


def listed(phrases: str) -> list[str]:
    """The phrases of a list that a data file parts by commas."""
    return [phrase for phrase in map(str.strip, phrases.split(",")) if phrase]


@cache
def load_language(code: str) -> Language:
    return Language(code)


def known_languages() -> list[str]:
    """The codes that have a folder."""
    return sorted(path.name for path in _FOLDERS.iterdir() if path.name.isalpha())


def _text(folder: str, name: str) -> str:
    path = _FOLDERS / folder / name
    return path.read_text(encoding="utf-8") if folder.isalpha() and path.is_file() else ""


@cache
def _table(folder: str, name: str) -> dict[str, Any]:
    return tomllib.loads(_text(folder, f"{name}.toml"))


@cache
def _lines(folder: str, name: str) -> list[str]:
    lines = _text(folder, f"{name}.txt").splitlines()
    return [line for line in lines if line and not line.startswith("#")]


@cache
def _sections(folder: str, name: str) -> dict[str, list[str]]:
    sections: dict[str, list[str]] = {}
    lines: list[str] = []
    for line in _lines(folder, name):
        if line.startswith("[") and line.endswith("]"):
            lines = sections.setdefault(line[1:-1], [])
        else:
            lines.append(line)
    return sections
