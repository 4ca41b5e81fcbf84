"""Pattern types: IDs and codes that a regular expression describes. They are never repaired."""

import re
from collections.abc import Iterator, Sequence
from datetime import datetime
from math import prod
from random import Random
from typing import Any

import regex

from sayso.text.words import Sentence
from sayso.values.base import Resolution
from sayso.values.specs import PatternSpec

MAX_PATTERN_LENGTH = 1000
MAX_REPEATS = 10_000
TIMEOUT_SECONDS = 0.05  # for one search

_WORD_PART = r"[\p{Lu}\p{Ll}\p{Nd}]"  # letters without case may belong to a script without spaces
_ANCHORS = re.compile(r"^(?:\^|\\A|\\b)|(?<!\\)(?:\$|\\Z|\\b)$")
_LEAST_COUNT = re.compile(r"(\)?)\{(\d+)")


def check_pattern(pattern: str) -> None:
    """Raise a ValueError that says why a pattern cannot be used, if it cannot."""
    if len(pattern) > MAX_PATTERN_LENGTH:
        raise ValueError(f"the pattern is longer than {MAX_PATTERN_LENGTH} characters")
    # Compiling unrolls counted repeats, and those of groups may multiply.
    counts = [(group, max(int(count), 1)) for group, count in _LEAST_COUNT.findall(pattern)]
    innermost = max((count for group, count in counts if not group), default=1)
    if innermost * prod(count for group, count in counts if group) > MAX_REPEATS:
        raise ValueError(f"the pattern's counts multiply to more than {MAX_REPEATS} repeats")
    try:
        _compile_search(pattern)
        empty = regex.fullmatch(pattern, "", timeout=TIMEOUT_SECONDS)
    except (regex.error, RecursionError, OverflowError, MemoryError, TimeoutError) as error:
        cause = getattr(error, "msg", "it is too complex")
        raise ValueError(f"the pattern is not a valid regular expression: {cause}") from None
    if empty:
        raise ValueError("the pattern matches empty text; make it need at least one character")


class PatternType:
    def __init__(self, spec: PatternSpec) -> None:
        check_pattern(spec.pattern)
        self._exact = regex.compile(spec.pattern)
        self._search = _compile_search(spec.pattern)

    def find(self, sentence: Sentence) -> list[tuple[int, int]]:
        found = []
        try:
            for match in self._search.finditer(sentence.text, timeout=TIMEOUT_SECONDS):
                words = sentence.words_within(*match.span())
                if not words or sentence.typed(words.start, words.stop) != match[0]:
                    continue
                # In another case, letters alone are more likely a word than a code.
                if not match[0].isalpha() or self._fits(match[0]):
                    found.append((words.start, words.stop))
        except TimeoutError:
            pass  # `resolve` reports it, should the network mark the text anyway
        return found

    def resolve(self, text: str, now: datetime | None = None) -> Resolution:
        try:
            for form in (text, text.upper(), text.lower(), text.title()):
                if self._fits(form):
                    return Resolution(form)
            if self._search.fullmatch(text, timeout=TIMEOUT_SECONDS):
                return Resolution(text, f"the letter case of '{text}' may be wrong")
        except TimeoutError:
            return Resolution(None, f"checking the form of '{text}' took too long")
        return Resolution(None, f"'{text}' does not have the expected form")

    def samples(self, rng: Random) -> Iterator[str]:
        from rstr.xeger import Xeger

        generator, failures = Xeger(_SteadyRandom(rng.random()), star_plus_limit=8), 0
        while failures < 200:
            try:
                text = generator.xeger(self._exact.pattern)
            except re.error, LookupError, ValueError:  # syntax that only `regex` knows
                return
            typeable = text.isprintable() and text == text.strip()
            if typeable and self.resolve(text).value == text:
                failures = 0
                yield text
            else:
                failures += 1

    def _fits(self, text: str) -> bool:
        return self._exact.fullmatch(text, timeout=TIMEOUT_SECONDS) is not None


class _SteadyRandom(Random):
    """rstr lists some characters in hash order, which would differ from run to run."""

    def choice(self, seq: Sequence[Any]) -> Any:  # type: ignore[override]
        return super().choice(sorted(seq) if isinstance(seq[0], str) else seq)


def _compile_search(pattern: str) -> regex.Pattern[str]:
    regex.compile(pattern)  # so that "a)(b" is not mended by the group around it
    body = _ANCHORS.sub("", pattern)
    return regex.compile(f"(?<!{_WORD_PART})(?:{body})(?!{_WORD_PART})", regex.IGNORECASE)
