"""The bundled, model-written verb forms, thesaurus and frames."""

from functools import cache
from typing import NamedTuple

from sayso.augment.neutral import bundled_lines


class VerbForms(NamedTuple):
    base: str
    past: str
    participle: str
    gerund: str


@cache
def verbs() -> dict[str, VerbForms]:
    return {
        forms.base: forms
        for forms in (VerbForms(*row.split()) for row in bundled_lines(__package__, "verbs.txt"))
    }


@cache
def synonym_groups() -> list[tuple[bool, tuple[str, ...]]]:
    """Whether each group holds verbs, and its members, commonest first."""
    rows = (line.partition(": ") for line in bundled_lines(__package__, "synonyms.txt"))
    return [(part == "v", tuple(members.split(" | "))) for part, _, members in rows]


@cache
def sections(name: str) -> dict[str, list[str]]:
    """The lines of a bundled file, under each [heading]."""
    table: dict[str, list[str]] = {}
    lines: list[str] = []
    for line in bundled_lines(__package__, name):
        if line.startswith("["):
            lines = table.setdefault(line[1:-1], [])
        else:
            lines.append(line)
    return table
