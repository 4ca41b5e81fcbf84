"""What fingers do to a command: typos, SMS spellings, lost and stray words, case and spacing."""

import re
from collections.abc import Sequence
from random import Random

from sayso.text.examples import Piece

_SMS = {
    "you": "u", "your": "ur", "please": "plz", "are": "r", "and": "n", "with": "w/", "what": "wat",
    "the": "da", "thanks": "thx", "about": "abt", "today": "2day", "what's": "whats", "when": "wen",
    "don't": "dont", "should": "shud", "would": "wud", "because": "cuz", "for": "fr", "i'm": "im",
}  # fmt: skip
_DROPPABLE = re.compile(r"\b(the|a|an|my|of|me|for|on|to|is|some|in|please) ", re.I)
_LONG_WORD = re.compile(r"[^\W\d_]{3,}")


def misspelt(text: str, rng: Random) -> str:
    """Swap, drop or double a letter inside one word."""
    words = list(_LONG_WORD.finditer(text))
    if not words:
        return text
    word = rng.choice(words)
    at = rng.randrange(word.start() + 1, word.end() - 1)
    first, second = text[at], text[at + 1]
    slip = rng.choice([second + first, second + first, second, first, first + first + second])
    return text[:at] + slip + text[at + 2 :]


def with_typo(pieces: list[Piece], rng: Random) -> list[Piece]:
    index = _some_plain_piece(pieces, rng)
    return _changed(pieces, index, misspelt(pieces[index].text, rng))


def with_sms_spelling(pieces: list[Piece], rng: Random) -> list[Piece]:
    def shorten(match: re.Match[str]) -> str:
        word = match[0]
        if len(word) > 4 and rng.random() < 0.15:
            return word[0] + re.sub("[aeiou]", "", word[1:])
        return _SMS.get(word.lower(), word)

    return [p if p.slot else Piece(re.sub(r"[A-Za-z']+", shorten, p.text)) for p in pieces]


def with_dropped_words(pieces: list[Piece], rng: Random) -> list[Piece]:
    """Drop some small English words, as a terse typist does."""

    def drop(match: re.Match[str]) -> str:
        return "" if rng.random() < 0.6 else match[0]

    return [p if p.slot else Piece(_DROPPABLE.sub(drop, p.text)) for p in pieces]


def with_inserted_word(pieces: list[Piece], words: Sequence[str], rng: Random) -> list[Piece]:
    gaps = [
        (index, match.start())
        for index, piece in enumerate(pieces)
        if not piece.slot
        for match in re.finditer(" ", piece.text)
    ]
    index, at = rng.choice([*gaps, (0, -1), (len(pieces) - 1, len(pieces[-1].text))])
    text, word = pieces[index].text, rng.choice(words)
    return _changed(
        pieces, index, f"{text[:at]} {word}{text[at:]}" if at >= 0 else f"{word} {text}"
    )


def with_other_spacing(pieces: list[Piece], rng: Random) -> list[Piece]:
    """Glue slots to a sign, or letters to digits ("40@231.5", "ema50"), or drop commas."""
    pieces = pieces.copy()
    for index in range(2, len(pieces) - 1, 2):
        between = pieces[index].text.strip()
        meeting = pieces[index - 1].text[-1:] + pieces[index + 1].text[:1]
        if between == ",":
            pieces[index] = Piece(rng.choice([" ", ", "]))
        elif (between and not re.search(r"[\w.,-]", between)) or (
            not between and re.fullmatch(r"[^\W\d]\d", meeting)
        ):
            pieces[index] = Piece(between)
    return pieces


def with_other_ending(pieces: list[Piece], rng: Random) -> list[Piece]:
    ending = pieces[-1].text.rstrip(" .?!") + rng.choice(["", "", "", ".", "!", "?"])
    return _changed(pieces, len(pieces) - 1, ending)


def with_other_case(pieces: list[Piece], rng: Random) -> list[Piece]:
    change = rng.choice([str.lower, str.lower, str.lower, str.lower, str.upper])
    return [Piece(change(piece.text), piece.slot, piece.value) for piece in pieces]


def gibberish(alphabet: str, rng: Random) -> str:
    """Mashed keys."""
    keys = rng.choice([alphabet, alphabet, alphabet + "0123456789#$%&*/;"])
    return " ".join(
        "".join(rng.choices(keys, k=rng.randint(3, 8))) for _ in range(rng.randint(1, 3))
    )


def _some_plain_piece(pieces: list[Piece], rng: Random) -> int:
    weights = [0 if piece.slot else len(piece.text) + 0.01 for piece in pieces]
    return rng.choices(range(len(pieces)), weights)[0]


def _changed(pieces: list[Piece], index: int, text: str) -> list[Piece]:
    return [*pieces[:index], Piece(text), *pieces[index + 1 :]]
