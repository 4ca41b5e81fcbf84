"""Bundled, model-written sentences that are no domain's commands, by language."""

from functools import cache
from importlib.resources import files

from sayso.errors import Location
from sayso.text.examples import Example

NEUTRAL, OTHER_REQUEST = "neutral", "other request"


def bundled_lines(package: str, name: str) -> list[str]:
    path = files(package) / name
    lines = path.read_text(encoding="utf-8").splitlines() if path.is_file() else []
    return [line for line in lines if line and not line.startswith("#")]


@cache
def neutral_sentences(language: str) -> list[Example]:
    """`kind` is NEUTRAL, OTHER_REQUEST or the mood of a non-request. Empty for most languages."""
    requests = bundled_lines(__name__, f"{language}-requests.txt")
    non_requests = bundled_lines(__name__, f"{language}-non-requests.txt")
    kinds_and_texts = [
        *((NEUTRAL, line) for line in bundled_lines(__name__, f"{language}.txt")),
        *((OTHER_REQUEST, line) for line in requests),
        *(line.split(": ", 1) for line in non_requests),
    ]
    return [
        Example(text, None, kind=kind, origin=Location("corpus", number))
        for number, (kind, text) in enumerate(kinds_and_texts, 1)
    ]
