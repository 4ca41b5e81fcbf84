"""The bundled, model-written English files."""

from functools import cache
from importlib.resources import files
from typing import NamedTuple

from sayso.errors import Location
from sayso.text.examples import Example

NEUTRAL, OTHER_REQUEST = "neutral", "other request"


class VerbForms(NamedTuple):
    base: str
    past: str
    participle: str
    gerund: str


def _lines(name: str) -> list[str]:
    lines = files(__package__).joinpath(name).read_text(encoding="utf-8").splitlines()
    return [line for line in lines if line and not line.startswith("#")]


@cache
def verbs() -> dict[str, VerbForms]:
    return {forms.base: forms for forms in (VerbForms(*row.split()) for row in _lines("verbs.txt"))}


@cache
def synonym_groups() -> list[tuple[bool, tuple[str, ...]]]:
    """Whether each group holds verbs, and its members, commonest first."""
    rows = (line.partition(": ") for line in _lines("synonyms.txt"))
    return [(part == "v", tuple(members.split(" | "))) for part, _, members in rows]


@cache
def sentences() -> list[Example]:
    """Sentences of no class. `kind` is NEUTRAL, OTHER_REQUEST or the mood of a non-request."""
    kinds_and_texts = [
        *((NEUTRAL, line) for line in _lines("neutral.txt")),
        *((OTHER_REQUEST, line) for line in _lines("requests.txt")),
        *(line.split(": ", 1) for line in _lines("non_requests.txt")),
    ]
    return [
        Example(text, None, kind=kind, origin=Location("corpus", number))
        for number, (kind, text) in enumerate(kinds_and_texts, 1)
    ]
