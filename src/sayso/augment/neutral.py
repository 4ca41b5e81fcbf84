"""Bundled, model-written sentences that are no domain's commands."""

from functools import cache

from sayso.errors import Location
from sayso.languages import load_language
from sayso.text.examples import Example

NEUTRAL, OTHER_REQUEST = "neutral", "other request"


@cache
def neutral_sentences(code: str) -> list[Example]:
    """`kind` is NEUTRAL, OTHER_REQUEST or the mood of a non-request."""
    lines = load_language(code).lines
    kinds_and_texts = [
        *((NEUTRAL, line) for line in lines("neutral")),
        *((OTHER_REQUEST, line) for line in lines("neutral-requests")),
        *(line.split(": ", 1) for line in lines("neutral-non-requests")),
    ]
    return [
        Example(text, None, kind=kind, origin=Location("corpus", number))
        for number, (kind, text) in enumerate(kinds_and_texts, 1)
    ]
