"""What augmentation knows of a language's words: its verb forms, thesaurus and patterns."""

import re
from functools import cache
from typing import Any

from sayso.languages import load_language

VerbForms = dict[str, str]  # by the form's name; the first is "base"
_NEVER = re.compile("(?!)")


class Lexicon:
    """Whatever a language's folder lacks is empty here, and so changes no example."""

    def __init__(self, code: str) -> None:
        self.language = language = load_language(code)
        self.settings: dict[str, Any] = language.table("training")
        self.verbs: dict[str, VerbForms] = language.verb_forms()
        self.bases = {form: base for base, forms in self.verbs.items() for form in forms.values()}
        rows = (line.partition(": ") for line in language.lines("synonyms"))
        # Whether each group holds verbs, and its members, commonest first.
        self.synonyms = [(part == "v", tuple(members.split(" | "))) for part, _, members in rows]
        self.moods = _compiled(self.settings.get("moods", {}))
        self._patterns = _compiled(self.settings.get("patterns", {}))

    def __getitem__(self, name: str) -> re.Pattern[str]:
        return self._patterns.get(name, _NEVER)


@cache
def lexicon_of(code: str) -> Lexicon:
    return Lexicon(code)


def _compiled(patterns: dict[str, str]) -> dict[str, re.Pattern[str]]:
    return {name: re.compile(pattern, re.I) for name, pattern in patterns.items()}
