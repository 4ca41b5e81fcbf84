"""Splitting text into words that remember where they stand."""

import re
import unicodedata
from bisect import bisect_left, bisect_right
from functools import cache
from typing import Any

MAX_TEXT_LENGTH = 1000  # characters of one command
MAX_TOKENS = 380  # its words, or subwords; 1,000 ordinary characters make about 250

# In scripts without spaces every character is a word, so a span may start anywhere.
_UNSPACED = r"\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}"
_WORD = rf"""(?xV1)
      \d+(?:[.,]\d+)*                                     # 1,500.25
    | [\p{{L}}--[{_UNSPACED}]][[\p{{L}}\p{{M}}]--[{_UNSPACED}]]*  # letters with their marks
    | (?![\s\p{{Cf}}\p{{Cc}}])\X                          # any other visible character
    """
# The same words in lower-case ASCII, found several times faster.
ASCII_WORD = re.compile(r"[a-z]+|[0-9]+(?:[.,][0-9]+)*|[!-~]")
_SURROGATE = re.compile("[\ud800-\udfff]")
_SAME_MARK = str.maketrans("\u2018\u2019\u201c\u201d\u2212", "''\"\"-")


@cache
def _any_word() -> Any:
    import regex  # late: ASCII does without it

    return regex.compile(_WORD)


@cache
def _unspaced() -> Any:
    import regex

    return regex.compile(f"[{_UNSPACED}]")


def fold(word: str) -> str:
    """The form in which words are compared. Its length may differ from the word's."""
    if word.isascii():
        return word.lower()
    folded = unicodedata.normalize("NFKC", word).casefold()
    return folded.replace("i\u0307", "i").translate(_SAME_MARK)


class Sentence:
    """A text as folded words, with each word's offsets in the text as given.

    Letters and digits part ("ema50" is "ema", "50"), and each punctuation mark is a word.
    """

    __slots__ = ("ends", "starts", "text", "words")

    def __init__(self, text: str) -> None:
        if text.isascii():
            matches = list(ASCII_WORD.finditer(text.lower()))
            self.words: list[str] = [match[0] for match in matches]
        else:
            text = _SURROGATE.sub("\ufffd", text)  # half of a character, which no output could hold
            matches = list(_any_word().finditer(text))
            self.words = [fold(match[0]) for match in matches]
        self.text = text
        self.starts: list[int] = [match.start() for match in matches]
        self.ends: list[int] = [match.end() for match in matches]

    def typed(self, start: int, stop: int) -> str:
        """Words `start` to `stop` (exclusive) exactly as they were typed."""
        return self.text[self.starts[start] : self.ends[stop - 1]]

    def is_glued(self, index: int) -> bool:
        """Whether word `index` touches the word before it."""
        return index > 0 and self.starts[index] == self.ends[index - 1]

    def is_inside_a_word(self, index: int) -> bool:
        """Whether word `index` and the one before were typed as one, as "I" and "95" in "I95"."""
        if not self.is_glued(index):
            return False
        pair = self.words[index - 1][-1] + self.words[index][0]
        return pair.isalnum() and (pair.isascii() or not _unspaced().search(pair))

    def line_starts(self) -> set[int]:
        """The words that begin a later line."""
        if "\n" not in self.text and "\r" not in self.text:
            return set()
        gaps = (
            self.text[end:start] for end, start in zip(self.ends, self.starts[1:], strict=False)
        )
        return {index for index, gap in enumerate(gaps, 1) if "\n" in gap or "\r" in gap}

    def is_too_dense(self) -> bool:
        """Whether it holds far more than its length suggests, as "a.a.a." and "㍿㍿㍿" do."""
        return len(self.words) > MAX_TOKENS or sum(map(len, self.words)) > MAX_TEXT_LENGTH

    def words_within(self, start: int, end: int) -> range:
        """The words that overlap characters `start` to `end`."""
        return range(bisect_right(self.ends, start), bisect_left(self.starts, end))


def words_of(text: str) -> list[str]:
    """The words of `Sentence(text)`, for where their places do not matter."""
    return ASCII_WORD.findall(text.lower()) if text.isascii() else Sentence(text).words
