"""A language's `described.toml`, and the pieces that templates are put together from."""

import re
from collections.abc import Iterable
from string import Template
from typing import Any

from sayso.languages import listed, load_language

MAX_DESCRIPTION = 300  # characters that are looked at


class Lexicon:
    """Where a language has no such file, a name and a description are used as they stand."""

    def __init__(self, code: str) -> None:
        self.language = load_language(code)
        self.table: dict[str, Any] = self.language.table("described")
        self._words = {key: listed(own) for key, own in self.table.get("words", {}).items()}

    def __getitem__(self, kind: str) -> list[str]:
        return self._words.get(kind, [])

    def get(self, section: str, key: str, default: Any = None) -> Any:
        return self.table.get(section, {}).get(key, default)

    def find(self, finder: str, text: str) -> str:
        pattern = self.get("finders", finder)
        found = pattern and re.search(pattern, text[:MAX_DESCRIPTION], re.IGNORECASE)
        return found[1] if found else ""

    def singular(self, word: str) -> str:
        return word.removesuffix(self.language.table("commands").get("plural_ending", ""))


def has_any(text: str, phrases: str) -> bool:
    words = " ".join(re.findall(r"\w+", text.lower()))
    return any(f" {phrase} " in f" {words} " for phrase in listed(phrases))


def either(options: Iterable[str]) -> str:
    kept = [option for option in options if option]
    return f"({'|'.join(kept)})" if kept[1:] else "".join(kept)


def filled(pattern: str, **fields: str) -> str:
    """Nothing, if the pattern needs a field that is empty. One alone in [ ] is not needed."""
    for name in (name for name, text in fields.items() if not text):
        pattern = pattern.replace(f"[${name}]", "")
    template = Template(pattern)
    is_whole = all(fields[name] for name in template.get_identifiers())
    return " ".join(template.substitute(fields).split()) if is_whole else ""
