"""Word pieces of a pretrained encoder, each marked with its word's shape and candidates."""

from collections.abc import Mapping
from functools import lru_cache

import numpy as np
from tokenizers import Tokenizer

from sayso.domain.schema import Schema
from sayso.runtime.encodings.base import Encoding
from sayso.runtime.reading import Reading, type_specs
from sayso.runtime.session import Array
from sayso.values.specs import is_closed_list

TOKENIZER = "tokenizer.json"
_GLUED, _CAPITALS, _DIGITS, _FRACTION, _SHAPES = range(5)
_MOST_PIECES_OF_A_WORD = 8


class PieceEncoding(Encoding):
    name = "pieces"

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
        self._pieces = lru_cache(maxsize=20_000)(self._split_word)
        specs = type_specs(schema)
        # Two marks a type: this word begins a candidate; this word continues one.
        self.mark_of_type = {name: _SHAPES + 2 * index for index, name in enumerate(specs)}
        self.mark_count = _SHAPES + 2 * len(specs)
        self._closed_lists = {name for name, spec in specs.items() if is_closed_list(spec)}

    def _split_word(self, word: str) -> tuple[int, ...]:
        encodable = word.encode(errors="replace").decode()
        pieces = self._tokenizer.encode(f" {encodable}", add_special_tokens=False).ids
        kept = [piece for piece in pieces if piece != self._bare_space]
        return tuple(kept[:_MOST_PIECES_OF_A_WORD]) or (self._closing,)

    def is_word(self, word: str) -> bool:
        return len(self._pieces(word)) == 1

    def inputs(self, reading: Reading) -> dict[str, Array]:
        """`pieces` [tokens], `marks` [tokens, marks], and `firsts` [words]: each word's token."""
        sentence, width = reading.sentence, self.mark_count
        text, shouted = sentence.text, sentence.text.isupper()
        names = {
            index
            for kind, start, stop in reading.candidates
            if kind in self._closed_lists
            for index in range(start, stop)
        }
        pieces, firsts, marked, previous_end = [self._opening], [], [], -1
        for index, word in enumerate(reading.words):
            start, end = sentence.starts[index], sentence.ends[index]
            row = len(pieces) * width
            firsts.append(len(pieces))
            if start == previous_end:
                marked.append(row + _GLUED)
            previous_end = end
            # The marks tell what a number or a listed name is, so one piece of it is enough.
            if word[0].isdigit():
                marked.append(row + (_DIGITS if word.isdigit() else _FRACTION))
                pieces.append(self._pieces(word)[0])
                continue
            if not shouted and text[start:end].isupper():
                marked.append(row + _CAPITALS)
            pieces += self._pieces(word)[: 1 if index in names else None]
        pieces.append(self._closing)
        for kind, start, stop in reading.candidates:
            mark = self.mark_of_type[kind]
            marked.append(firsts[start] * width + mark)
            for index in range(start + 1, stop):
                marked.append(firsts[index] * width + mark + 1)
        marks = np.zeros((len(pieces), width), np.float32)
        marks.put(marked, 1.0)
        return {
            "pieces": np.array(pieces, np.int64),
            "marks": marks,
            "firsts": np.array(firsts, np.int64),
        }
