"""Subwords with one more feature, for domains where a capital tells where a name stands."""

from collections.abc import Mapping

from sayso.domain.schema import Schema
from sayso.runtime.encodings.subwords import SubwordEncoding
from sayso.runtime.session import Array
from sayso.text.document import Document
from sayso.text.words import Sentence


def capitalised(sentence: Sentence) -> list[int]:
    """The words after the first that begin with a capital. None do, if all of them do."""
    text = sentence.text
    if text.isupper() or text.istitle():
        return []
    return [index for index, start in enumerate(sentence.starts) if index and text[start].isupper()]


class CasedEncoding(SubwordEncoding):
    name = "cased"

    def __init__(self, schema: Schema, parts: Mapping[str, bytes]) -> None:
        super().__init__(schema, parts)
        self.feature_count += 1

    def inputs(self, document: Document) -> dict[str, Array]:
        inputs = super().inputs(document)
        inputs["features"][inputs["word_starts"][capitalised(document.sentence)], -1] = 1.0
        return inputs
