"""The clauses of a text, and the cues that qualify them."""

from collections.abc import Container, Iterator
from typing import cast

from sayso.decision.doubts import Code
from sayso.domain.phrasebook import Phrasebook, phrases_at
from sayso.text.document import Document


def clause_heads(
    document: Document, values: Container[int], book: Phrasebook
) -> Iterator[tuple[int, int]]:
    """Each clause's first word and its head: its first content word that is in no value."""
    breaks = document.sentence.line_starts()
    start, seeking = 0, True
    for index, word in enumerate(document.words):
        if index in breaks:
            start, seeking = index, True
        if index in values:
            continue
        if word in book.joins:
            start, seeking = index + 1, True
        elif seeking and book.is_content(word):
            yield start, index
            seeking = False


def cues_in(words: list[str], book: Phrasebook) -> Iterator[tuple[Code, int, int]]:
    """The kind, start and stop of each cue. A phrase of two kinds comes as both."""
    end = 0
    for start, word in enumerate(words):
        if (
            word in book.cues
            and start >= end
            and (found := list(phrases_at(book.cues, words, start)))
        ):
            end = found[0][0]
            yield from ((cast(Code, kind), start, stop) for stop, kind in found if stop == end)
