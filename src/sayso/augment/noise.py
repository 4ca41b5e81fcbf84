"""What fingers do to a command: typos, SMS spellings, lost and stray words, case and spacing."""

import re
from collections.abc import Sequence
from random import Random

from sayso.augment.lexicon import Lexicon
from sayso.augment.segments import TYPED_WORD
from sayso.text.examples import Segment


def misspelt(text: str, rng: Random) -> str:
    """Swap, drop or double a letter inside one word."""
    words = [word for word in TYPED_WORD.finditer(text) if len(word[0]) > 2]
    if not words:
        return text
    word = rng.choice(words)
    at = rng.randrange(word.start() + 1, word.end() - 1)
    first, second = text[at], text[at + 1]
    slip = rng.choice([second + first, second + first, second, first, first + first + second])
    return text[:at] + slip + text[at + 2 :]


def with_typo(segments: list[Segment], rng: Random) -> list[Segment]:
    index = _some_plain_segment(segments, rng)
    return _changed(segments, index, misspelt(segments[index].text, rng))


def with_sms_spelling(segments: list[Segment], lexicon: Lexicon, rng: Random) -> list[Segment]:
    def shorten(match: re.Match[str]) -> str:
        word = match[0]
        if len(word) > 4 and rng.random() < 0.15:
            return word[0] + lexicon["vowel"].sub("", word[1:])
        return str(lexicon.settings.get("sms", {}).get(word.lower(), word))

    return [p if p.slot else Segment(TYPED_WORD.sub(shorten, p.text)) for p in segments]


def with_dropped_words(segments: list[Segment], lexicon: Lexicon, rng: Random) -> list[Segment]:
    """Drop some small words, as a terse typist does."""

    def drop(match: re.Match[str]) -> str:
        return "" if rng.random() < 0.6 else match[0]

    return [p if p.slot else Segment(lexicon["droppable"].sub(drop, p.text)) for p in segments]


def with_inserted_word(segments: list[Segment], words: Sequence[str], rng: Random) -> list[Segment]:
    gaps = [
        (index, match.start())
        for index, segment in enumerate(segments)
        if not segment.slot
        for match in re.finditer(" ", segment.text)
    ]
    index, at = rng.choice([*gaps, (0, -1), (len(segments) - 1, len(segments[-1].text))])
    text, word = segments[index].text, rng.choice(words)
    return _changed(
        segments, index, f"{text[:at]} {word}{text[at:]}" if at >= 0 else f"{word} {text}"
    )


def with_other_spacing(segments: list[Segment], rng: Random) -> list[Segment]:
    """Glue slots to a sign, or letters to digits ("40@231.5", "ema50"), or drop commas."""
    segments = segments.copy()
    for index in range(2, len(segments) - 1, 2):
        between = segments[index].text.strip()
        meeting = segments[index - 1].text[-1:] + segments[index + 1].text[:1]
        if between == ",":
            segments[index] = Segment(rng.choice([" ", ", "]))
        elif (between and not re.search(r"[\w.,-]", between)) or (
            not between and re.fullmatch(r"[^\W\d]\d", meeting)
        ):
            segments[index] = Segment(between)
    return segments


def with_other_ending(segments: list[Segment], rng: Random) -> list[Segment]:
    ending = segments[-1].text.rstrip(" .?!") + rng.choice(["", "", "", ".", "!", "?"])
    return _changed(segments, len(segments) - 1, ending)


def with_other_case(segments: list[Segment], rng: Random) -> list[Segment]:
    change = rng.choice([str.lower, str.lower, str.lower, str.lower, str.upper])
    return [Segment(change(segment.text), segment.slot, segment.value) for segment in segments]


def gibberish(alphabet: str, rng: Random) -> str:
    """Mashed keys."""
    keys = rng.choice([alphabet, alphabet, alphabet + "0123456789#$%&*/;"])
    return " ".join(
        "".join(rng.choices(keys, k=rng.randint(3, 8))) for _ in range(rng.randint(1, 3))
    )


def _some_plain_segment(segments: list[Segment], rng: Random) -> int:
    weights = [0 if segment.slot else len(segment.text) + 0.01 for segment in segments]
    return rng.choices(range(len(segments)), weights)[0]


def _changed(segments: list[Segment], index: int, text: str) -> list[Segment]:
    return [*segments[:index], Segment(text), *segments[index + 1 :]]
