"""The words of a command that stand outside its slots."""

import re
from collections.abc import Iterable

from sayso.text.examples import Segment
from sayso.text.words import words_of

# For editing text in place, as a typist sees it: "what's" is one word.
TYPED_WORD = re.compile(r"[^\W\d_]+(?:'[^\W\d_]+)?")


def plain_words(segments: Iterable[Segment]) -> list[str]:
    """Those made of letters, folded."""
    texts = (segment.text for segment in segments if not segment.slot)
    return [word for text in texts for word in words_of(text) if word[0].isalpha()]


def sketch(segments: Iterable[Segment]) -> str:
    """The sentence in lower case, with an x for each slot."""
    return "".join("x" if p.slot else p.text for p in segments).lower().replace("\u2019", "'")
