"""A text as the frozen sentence encoder sees it."""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np

from sayso.domain.schema import Schema
from sayso.runtime.encodings.subwords import TOKENIZER, SubwordEncoding
from sayso.runtime.session import Array, open_session
from sayso.text.document import Document
from sayso.text.words import Sentence

ENCODER = "encoder.onnx"


class Embedding(NamedTuple):
    """Every row has length 1."""

    vector: Array  # [width] of the whole text
    states: Array  # [words, width] of each of `places`, in its context
    places: list[int]  # the sentence's words that are not punctuation


def unit(rows: Array) -> Array:
    scaled: Array = rows / np.sqrt((rows * rows).sum(-1, keepdims=True) + 1e-12)
    return scaled


class Embedder:
    def __init__(self, parts: Mapping[str, bytes], language: str) -> None:
        schema = Schema(language=language, intents={}, types={})
        self.encoding = SubwordEncoding(schema, {TOKENIZER: parts[TOKENIZER]})
        self._run = open_session(parts[ENCODER])

    def embed(self, sentence: Sentence, words: list[str] | None = None) -> Embedding | None:
        """None if it has no words, or too many. `words` replace its own, one for one."""
        words = words or sentence.words
        places = [place for place, word in enumerate(words) if word[0].isalnum()]
        if not places:
            return None
        # Closing punctuation is left out, so that typing it changes nothing.
        document = Document(sentence, words[: places[-1] + 1], [])
        if sentence.is_too_dense() or not self.encoding.fits(document):
            return None
        inputs = self.encoding.inputs(document)
        (states,) = self._run(inputs)  # [tokens, width]
        starts = inputs["word_starts"]
        by_word = np.add.reduceat(states[:-1], starts)[places]
        return Embedding(unit(states.sum(0)), unit(by_word), places)
