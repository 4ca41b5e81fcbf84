"""Whole words, cleaned as by Di Gennaro et al.: lower case, and no punctuation but "?"."""

from collections.abc import Iterable, Mapping, Sequence

import msgspec
import numpy as np

from sayso.domain.schema import Schema, parent_of
from sayso.runtime.encodings.base import Encoding, Scores
from sayso.runtime.session import Array
from sayso.text.document import Document

WORDS = "words.json"
PADDING, UNKNOWN, FIRST_WORD = range(3)  # rows of the table of vectors


def cleaned(words: Iterable[str]) -> list[str]:
    """Folded words without their punctuation."""
    return [word for word in words if word[0].isalnum() or word == "?"]


def main_classes(schema: Schema) -> list[int]:
    """The number of each intent's main class: its parent, or itself if it has none."""
    numbers: dict[str, int] = {}
    return [numbers.setdefault(parent_of(name) or name, len(numbers)) for name in schema.intents]


class Vocabulary:
    """The words that have a vector, in the order of their rows."""

    def __init__(self, part: bytes) -> None:
        words = msgspec.json.decode(part, type=list[str])
        self.rows = {word: row for row, word in enumerate(words, FIRST_WORD)}

    def encode(self, words: Iterable[str]) -> Array:
        """[words], at least one."""
        rows = [self.rows.get(word, UNKNOWN) for word in cleaned(words)]
        return np.array(rows or [UNKNOWN], np.int64)


class WordEncoding(Encoding):
    name = "words"

    def __init__(self, schema: Schema, parts: Mapping[str, bytes]) -> None:
        super().__init__(schema, parts)
        self._vocabulary = Vocabulary(parts[WORDS])

    def is_word(self, word: str) -> bool:
        return word in self._vocabulary.rows

    def inputs(self, document: Document) -> dict[str, Array]:
        return {"words": self._vocabulary.encode(document.words)}

    def scores(self, outputs: Sequence[Array], document: Document) -> Scores:
        """Any further outputs are the network's own heads, not tags."""
        return Scores(outputs[0], outputs[1])
