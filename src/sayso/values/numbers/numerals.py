"""Reading one number, in digits, words or both, from a place in a sentence."""

from collections.abc import Iterator
from decimal import Context, Decimal, localcontext
from functools import cache
from typing import NamedTuple

from sayso.text.words import Sentence
from sayso.values.locales import base_language
from sayso.values.numbers.digits import MAX_DIGITS, Digits
from sayso.values.numbers.words import Meaning, Role, number_words
from sayso.values.phrases import Phrases, skip_hyphen

EXACT = Context(prec=5 * MAX_DIGITS)  # never rounds, whatever the caller's own context
PART_OF_WHAT = "a fraction may mean a share of something else"

_MAX_TOKENS = 40
_MAX_COMPOUND_LENGTH = 80
OPENERS = frozenset('@=:<>~([{$€£¥"')  # a sign or a bare point may touch these
_SIGNS = frozenset("-\u2013+.,")
_ALSO_UNITS = frozenset({"m", "mm", "mn", "b"})  # 15m may be minutes or metres
_FIRST_ONLY = (Role.ARTICLE, Role.PART, Role.VAGUE)


class Reading(NamedTuple):
    value: Decimal | None
    stop: int  # the word after the number
    doubt: str | None = None


class _Token(NamedTuple):
    role: Role
    value: Decimal
    stop: int | None  # None: inside a compound word
    glued: bool = False
    digits: str = ""
    doubt: str | None = None


class _Term(NamedTuple):
    value: Decimal
    room: Decimal | int = 0  # what follows is added if it is less than this


def plain(value: Decimal) -> Decimal:
    """The same value without an exponent or trailing zeros: 1500 for 1.5 times 1000."""
    return Decimal(int(value)) if value == int(value) else value.normalize(EXACT)


class Numerals:
    """The numbers of one language."""

    def __init__(self, language: str) -> None:
        self.digits = Digits(language)
        self._language = base_language(language)
        self._phrases = Phrases(number_words(language))
        meanings = self._phrases.meanings
        self._first_words = {
            key.partition(" ")[0]
            for key, meaning in meanings.items()
            if meaning.role not in (Role.SUFFIX, Role.AND, Role.PLUS, Role.OH)
        } | {"-", "\u2013", "+", ".", self.digits.decimal}
        self._parts: dict[str, Meaning] = {}  # of compounds such as "zweitausendfünfhundert"
        self._compound = None
        if self._language != "en":
            import regex  # late: English does without it

            roles = (Role.VALUE, Role.SCALE, Role.AND, Role.PLUS)
            self._parts = {k.replace(" ", ""): m for k, m in meanings.items() if m.role in roles}
            if self._parts:
                self._compound = regex.compile(r"(\L<parts>)+", parts=list(self._parts))

    def find(self, sentence: Sentence) -> list[tuple[int, int]]:
        """The word ranges of all numbers."""
        found, stop, first_words = [], 0, self._first_words
        for start, word in enumerate(sentence.words):
            if word[0].isdecimal():
                if start >= stop and self._stands_alone(sentence.words, start, sure=False):
                    found.append((start, start + 1))
                    continue
            elif word not in first_words and not self._compound:
                continue
            reading = self.read(sentence, start) if start >= stop else None
            if reading and not _is_article(word, start, reading):
                found.append((start, stop := reading.stop))
        return found

    def may_start(self, word: str) -> bool:
        if word[0].isdecimal() or word in self._first_words:
            return True
        return self._compound is not None and bool(self._split(word))

    def read(self, sentence: Sentence, start: int, sure: bool = False) -> Reading | None:
        """The longest number at word `start`.

        With `sure`, the text is known to be a number, so "2m" is two million.
        """
        words = sentence.words
        if start >= len(words) or not self.may_start(word := words[start]):
            return None
        if word[0].isdecimal():
            if self._stands_alone(words, start, sure):
                value, doubt, _ = self.digits.read(word)
                return Reading(value, start + 1, doubt)
        elif word in _SIGNS and not _opens_number(sentence, start):
            return None
        elif word in ("a", "an") and self._language == "en":
            following = words[start + 1] if start + 1 < len(words) else ""
            if following not in self._phrases.first_words:
                return Reading(Decimal(1), start + 1)
        first = self._skip_sign(sentence, start, sure)
        with localcontext(EXACT):
            reading = self._add_up(list(self._tokens(sentence, first, sure)))
        if reading and reading.value and first > start and word != "+":
            return reading._replace(value=reading.value.copy_negate())
        return reading

    def read_added_fraction(self, sentence: Sentence, start: int) -> tuple[Decimal, int] | None:
        """A phrase such as "and a half" at word `start`, and where it stops."""
        match = self._phrases.match(sentence, start)
        return (match[0].value, match[1]) if match and match[0].role is Role.PLUS else None

    def _stands_alone(self, words: list[str], index: int, sure: bool) -> bool:
        """A quick test that nothing continues the digits at `index`: by far the commonest case."""
        if index + 1 == len(words):
            return True
        following = words[index + 1]
        if following in _ALSO_UNITS:
            return not sure
        if following[0].isdecimal() or following in "-'" or following in self._phrases.first_words:
            return False
        return not (self._compound and self._split(following))

    def _skip_sign(self, sentence: Sentence, start: int, sure: bool) -> int:
        if sentence.words[start] in ("-", "\u2013", "+"):
            return start + 1
        match = self._phrases.match(sentence, start)
        # Elsewhere the word has other uses: "au moins trois" is "at least three".
        if match and match[0].role is Role.MINUS and (sure or self._language in ("en", "zh")):
            return start if start and sentence.words[start - 1][0].isdecimal() else match[1]
        return start

    def _split(self, word: str) -> list[Meaning]:
        if self._compound is None or len(word) > _MAX_COMPOUND_LENGTH:
            return []
        match = self._compound.fullmatch(word)
        return [self._parts[part] for part in match.captures(1)] if match else []

    def _tokens(self, sentence: Sentence, start: int, sure: bool) -> Iterator[_Token]:
        """The run of digits and number words at `start`, whether or not they make one number."""
        words, index, after_digits = sentence.words, start, False
        for _ in range(_MAX_TOKENS):
            if index >= len(words):
                return
            word, glued = words[index], sentence.is_glued(index)
            bare_point = (
                index == start
                and word in (".", self.digits.decimal)
                and _opens_number(sentence, index)
                and words[index + 1][0].isdecimal()
            )
            if bare_point or word[0].isdecimal():
                if after_digits:
                    return
                if bare_point:
                    digits, index = word + words[index + 1], index + 2
                else:
                    digits, index = self.digits.gather(sentence, index)
                value, doubt, _ = self.digits.read(digits)
                value = Decimal("NaN") if value is None else value
                yield _Token(Role.DIGITS, value, index, glued, digits, doubt)
            elif match := self._phrases.match(sentence, index):
                meaning, index = match
                if meaning.role is Role.SUFFIX and word in _ALSO_UNITS and not sure:
                    return
                yield _Token(*meaning, index, glued)
            elif parts := self._split(word):
                index += 1
                yield from (_Token(*part, None) for part in parts[:-1])
                yield _Token(*parts[-1], index)
            else:
                return
            after_digits = bare_point or word[0].isdecimal()
            if (after := skip_hyphen(sentence, index)) > index and words[after][0].isalpha():
                index = after

    def _add_up(self, tokens: list[_Token]) -> Reading | None:
        """The longest number that the first tokens make."""
        readings: list[Reading] = []
        terms: list[_Term] = []
        previous, doubt, index = None, None, 0
        while index < len(tokens):
            token = tokens[index]
            role, value = token.role, token.value
            index += 1
            room = terms[-1].room if terms else None
            if value.is_nan():
                if not terms and token.stop:
                    return Reading(None, token.stop, token.doubt)
                break
            if previous is Role.SUFFIX or (role in _FIRST_ONLY and previous):
                break
            if role in (Role.SCALE, Role.SUFFIX):
                if previous is Role.AND or (role is Role.SUFFIX and not terms):
                    break
                if not _scale(terms, value):
                    if previous is Role.VALUE and len(readings) > 1:
                        readings.pop()  # "two hundred | three hundred"
                    break
            elif role is Role.POINT:
                fraction, count = _fraction(tokens[index:])
                if not count or previous in _FIRST_ONLY or any(t.value % 1 for t in terms):
                    break
                index += count
                token = tokens[index - 1]
                terms.append(_Term(fraction))
            elif role is Role.PLUS and terms and previous not in (*_FIRST_ONLY, Role.PLUS):
                terms.append(_Term(value * (room if room and previous is Role.SCALE else 1)))
            elif room and (role is Role.AND or (not value and self._language == "zh")):
                previous = Role.AND
                continue
            elif role in (Role.DIGITS, Role.VALUE, *_FIRST_ONLY):
                apart = role is Role.DIGITS and not token.glued
                if room is not None and (apart or not 0 < value < room):
                    break
                hundreds = role is Role.VALUE and value >= 100
                terms.append(_Term(value, 100 if hundreds else 0))
            else:
                break
            previous, doubt = role, doubt or token.doubt
            if token.stop:
                readings.append(self._reading(tokens[:index], terms, token.stop, doubt))
        return readings[-1] if readings else None

    def _reading(
        self, tokens: list[_Token], terms: list[_Term], stop: int, doubt: str | None
    ) -> Reading:
        first, last = tokens[0], tokens[-1]
        if len(tokens) == 1 and first.role is Role.DIGITS:
            return Reading(first.value, stop, doubt)
        total = sum((term.value for term in terms), Decimal(0))
        if first.role is Role.VAGUE:
            return Reading(plain(total) if first.value else None, stop, "the amount is vague")
        if first.role is Role.PART and len(tokens) == 1:
            return Reading(total, stop, PART_OF_WHAT)
        if self._language == "zh" and len(terms) > 1 and last.value in range(1, 10):
            before = tokens[-2]
            if last.role is not Role.PLUS and before.value >= 100 and before.value % 100 == 0:
                total += last.value * (Decimal(terms[-2].room) / 10 - 1)  # 一百五 is 150
        return Reading(plain(total), stop, doubt)


@cache
def numerals_of(language: str) -> Numerals:
    """The one reader that all types of a language share."""
    return Numerals(language)


def _is_article(word: str, start: int, reading: Reading) -> bool:
    """Whether a lone word for one is more likely an article: "a", "eine", "un"."""
    if reading.stop > start + 1 or reading.value != 1 or word[0].isdecimal():
        return False
    return word not in ("one", "eins")


def _opens_number(sentence: Sentence, index: int) -> bool:
    """Whether a sign or point belongs to what follows it, unlike in "10-20" or "no.5"."""
    words = sentence.words
    if index + 1 == len(words) or not sentence.is_glued(index + 1):
        return False
    if not (words[index + 1][0].isdecimal() or words[index + 1] in (".", ",")):
        return False
    if not sentence.is_glued(index):
        return True
    before = words[index - 1]
    return before in OPENERS or (before in ("-", "+") and words[index] in (".", ","))


def _scale(terms: list[_Term], scale: Decimal) -> bool:
    """Multiply the last terms by a scale word, if that fits after the terms before them."""
    count = []
    if len(terms) == 1 and not terms[0].room:  # "1500 thousand", "twenty dozen"
        count.append(terms.pop().value)
    while terms and terms[-1].value < scale:
        count.append(terms.pop().value)
    value = scale * (sum(count) if count else 1)
    if terms and value >= terms[-1].room:
        return False
    terms.append(_Term(value, scale))
    return True


def _fraction(tokens: list[_Token]) -> tuple[Decimal, int]:
    """The decimals after a spoken point, and how many tokens they take."""
    digits, count = "", 0
    for token in tokens:
        if token.role is Role.DIGITS and not count and token.digits.isdecimal():
            return (Decimal(0), 0) if token.doubt else (Decimal(f"0.{token.digits}"), 1)
        if token.role not in (Role.VALUE, Role.OH) or token.value not in range(100):
            break
        digits, count = f"{digits}{token.value}", count + 1
    return Decimal(f"0.{digits}"), count
