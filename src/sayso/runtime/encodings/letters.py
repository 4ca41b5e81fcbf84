"""One of 128 codes for each letter going in, and one tag for each letter coming out.

A letter is a code point, so its place in the input is its offset in the text. Its tag is no class,
a separator, the end, a slot of `Schema.slot_names` or an intent's command word, in that order.
"""

import string
import unicodedata
from collections.abc import Mapping, Sequence
from functools import lru_cache

import numpy as np

from sayso.domain.schema import Schema
from sayso.runtime.encodings.base import Encoding, Scores
from sayso.runtime.session import Array
from sayso.text.document import Document
from sayso.text.words import Sentence, fold

CODES = 128
END_OF_TEXT = 0
NO_CLASS, SEPARATOR, END, FIRST_SLOT = range(4)
# Folded text needs neither control codes nor capitals, so other scripts share them.
_SPARE_CODES = [*range(1, 32), *string.ascii_uppercase.encode()]
_NEVER = -20.0  # a logit
_LEAST_PROBABILITY = 1e-12


@lru_cache(maxsize=4096)
def code_of(letter: str) -> int:
    """The ASCII code of the letter in lower case and without its accent, or else a spare code."""
    if letter.isspace():
        return ord(" ")
    if letter.isdecimal():
        return ord(str(int(letter)))
    base = ord(unicodedata.normalize("NFKD", fold(letter))[0])
    return base if ord(" ") <= base < CODES else _SPARE_CODES[base % len(_SPARE_CODES)]


def codes_of(text: str) -> list[int]:
    return [*map(code_of, text), END_OF_TEXT]


def letter_tag_count(schema: Schema) -> int:
    return FIRST_SLOT + len(schema.slot_names) + len(schema.intents)


def letter_probabilities(tags: Array, length: int) -> Array:
    """[steps, tags] log-probabilities -> [length, tags] probabilities.

    A decoder may end early. Of the letters that it did not reach, nothing is known.
    """
    probabilities = np.full((length, tags.shape[1]), 1 / tags.shape[1], np.float32)
    probabilities[: len(tags)] = np.exp(tags[:length])
    return probabilities


class LetterEncoding(Encoding):
    name = "letters"

    def __init__(self, schema: Schema, parts: Mapping[str, bytes]) -> None:
        super().__init__(schema, parts)
        self._slots = slice(FIRST_SLOT, FIRST_SLOT + len(schema.slot_names))
        self._has_slots = bool(schema.slot_names)

    def inputs(self, document: Document) -> dict[str, Array]:
        """`codes` [letters + 1]"""
        return {"codes": np.array(codes_of(document.sentence.text), np.int64)}

    def scores(self, outputs: Sequence[Array], document: Document) -> Scores:
        """`outputs` are log-probabilities: [intents + 1], "none" last; perhaps [steps, tags]."""
        classes, *tags = outputs
        intents, sentence = classes[:-1], document.sentence
        rejection_logits = np.array(
            [classes[-1] - np.logaddexp.reduce(intents), _NEVER], np.float32
        )
        if not (tags and self._has_slots):
            return Scores(intents, rejection_logits)
        probabilities = letter_probabilities(tags[0], len(sentence.text))
        return Scores(
            intents, rejection_logits, _word_tags(probabilities[:, self._slots], sentence)
        )


def _word_tags(slots: Array, sentence: Sentence) -> Array:
    """[letters, slots] probabilities -> [words, tags] log-probabilities, as in decoding.py.

    A word's letters vote for its slot. It continues a value if the letter before it has that slot
    too, as the space in "crude oil" has and the separator in "gold oil" has not.
    """
    starts, ends = np.array(sentence.starts, np.intp), np.array(sentence.ends, np.intp)
    totals = np.pad(slots.cumsum(0, np.float64), [(1, 0), (0, 0)])
    votes = (totals[ends] - totals[starts]) / (ends - starts)[:, None]  # [words, slots]
    continues = slots[starts - 1]
    continues[:1] = 0
    probabilities = np.empty((len(starts), 1 + 2 * slots.shape[1]), np.float32)
    probabilities[:, 0] = 1 - votes.sum(1)
    probabilities[:, 1::2] = votes * (1 - continues)
    probabilities[:, 2::2] = votes * continues
    logs: Array = np.log(np.maximum(probabilities, _LEAST_PROBABILITY))
    return logs
