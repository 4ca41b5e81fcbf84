"""Subwords of a pretrained encoder, each marked with its word's shape and candidates."""

from collections.abc import Mapping
from functools import lru_cache

import numpy as np
from tokenizers import Tokenizer
from tokenizers.models import WordPiece

from sayso.domain.schema import Schema
from sayso.runtime.encodings.base import Encoding
from sayso.runtime.preprocessor import type_specs
from sayso.runtime.session import Array
from sayso.text.document import Document
from sayso.text.words import MAX_TOKENS
from sayso.values.specs import is_closed_list

TOKENIZER = "tokenizer.json"
_GLUED, _CAPITALS, _DIGITS, _FRACTION, _SHAPES = range(5)
_MOST_SUBWORDS_OF_A_WORD = 8


class SubwordEncoding(Encoding):
    name = "subwords"

    def __init__(self, schema: Schema, parts: Mapping[str, bytes]) -> None:
        super().__init__(schema, parts)
        try:
            self._tokenizer = Tokenizer.from_buffer(parts[TOKENIZER])
        except Exception as error:  # tokenizers raises no narrower class
            raise ValueError(f"not a valid tokenizer: {error}") from error
        self._tokenizer.no_padding()
        self._tokenizer.no_truncation()
        self._opening, self._closing = self._tokenizer.encode("").ids
        self._bare_space = self._tokenizer.token_to_id("▁")
        self._is_word_piece = isinstance(self._tokenizer.model, WordPiece)
        self.subwords = lru_cache(maxsize=20_000)(self._split_word)
        specs = type_specs(schema)
        # Two features a type: this word begins a candidate; this word continues one.
        self.feature_of_type = {name: _SHAPES + 2 * index for index, name in enumerate(specs)}
        self.feature_count = _SHAPES + 2 * len(specs)
        self._closed_lists = {name for name, spec in specs.items() if is_closed_list(spec)}

    def _split_word(self, word: str) -> tuple[int, ...]:
        # WordPiece never splits a word that it has, and a look-up is twenty times as fast.
        is_plain = self._is_word_piece and word.isascii() and word.isalnum()
        if is_plain and (whole := self._tokenizer.token_to_id(word)):
            return (whole,)
        subwords = self._tokenizer.encode(f" {word}", add_special_tokens=False).ids
        kept = [subword for subword in subwords if subword != self._bare_space]
        return tuple(kept[:_MOST_SUBWORDS_OF_A_WORD]) or (self._closing,)

    def fits(self, document: Document) -> bool:
        words = document.words
        if len(words) * _MOST_SUBWORDS_OF_A_WORD <= MAX_TOKENS:
            return True
        return sum(1 if w[0].isdigit() else len(self.subwords(w)) for w in words) <= MAX_TOKENS

    def is_word(self, word: str) -> bool:
        return len(self.subwords(word)) == 1

    def word_of(self, subword: int) -> str | None:
        """None unless it is a whole word, of letters."""
        word = self._tokenizer.decode([subword]).strip()
        return word if word.isalpha() and self.subwords(word) == (subword,) else None

    def inputs(self, document: Document) -> dict[str, Array]:
        """`subwords` [tokens], `features` [tokens, features] and `word_starts` [words]."""
        sentence, width = document.sentence, self.feature_count
        text, shouted = sentence.text, sentence.text.isupper()
        names = {
            index
            for kind, start, stop in document.candidates
            if kind in self._closed_lists
            for index in range(start, stop)
        }
        subwords, word_starts, active, previous_end = [self._opening], [], [], -1
        for index, word in enumerate(document.words):
            start, end = sentence.starts[index], sentence.ends[index]
            row = len(subwords) * width
            word_starts.append(len(subwords))
            if start == previous_end:
                active.append(row + _GLUED)
            previous_end = end
            # The features tell what a number or a listed name is, so one subword of it is enough.
            if word[0].isdigit():
                active.append(row + (_DIGITS if word.isdigit() else _FRACTION))
                subwords.append(self.subwords(word)[0])
                continue
            if not shouted and text[start:end].isupper():
                active.append(row + _CAPITALS)
            subwords += self.subwords(word)[: 1 if index in names else None]
        subwords.append(self._closing)
        for kind, start, stop in document.candidates:
            feature = self.feature_of_type[kind]
            active.append(word_starts[start] * width + feature)
            for index in range(start + 1, stop):
                active.append(word_starts[index] * width + feature + 1)
        features = np.zeros((len(subwords), width), np.float32)
        features.put(active, 1.0)
        return {
            "subwords": np.array(subwords, np.int64),
            "features": features,
            "word_starts": np.array(word_starts, np.int64),
        }
