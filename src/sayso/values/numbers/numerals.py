"""Adding up one number, in digits, words or both, from a place in a sentence."""

from collections.abc import Iterable, Mapping
from decimal import Decimal, localcontext
from functools import cache
from typing import Any, NamedTuple

from sayso.text.words import Sentence
from sayso.values.numbers.claims import EXACT, Claim, Doubt, plain
from sayso.values.numbers.tokens import Lexer, Mode, Token, opens_number
from sayso.values.numbers.words import Meaning, Role
from sayso.values.phrases import skip_hyphen

SIGNS = frozenset("-\u2013+")

_FIRST_ONLY = (Role.ARTICLE, Role.PART, Role.VAGUE)
_COUNTS = (Role.DIGITS, Role.VALUE, *_FIRST_ONLY)


class _Term(NamedTuple):
    value: Decimal
    room: Decimal | int = 0  # what follows is added if it is less than this
    place: Decimal | int = 1  # what it counts if nothing follows: tens for the 五 of 一百五


class Numerals:
    """The numbers of one language."""

    def __init__(self, language: str, more_words: Mapping[str, Meaning] = {}) -> None:
        self.lexer = lexer = Lexer(language, more_words)
        self.digits = lexer.digits
        self.first_words = lexer.first_words | SIGNS | {".", self.digits.decimal}

    def may_start(self, word: str) -> bool:
        return word[0].isdecimal() or word in self.first_words or bool(self.lexer.split(word))

    def read(self, sentence: Sentence, start: int) -> Claim[Decimal] | None:
        """The longest plain number at word `start`: "3/4" and "ten thirty" end after one word."""
        return self.claim(sentence, start, Mode(whole=False))

    def claim(self, sentence: Sentence, start: int, mode: Mode) -> Claim[Decimal] | None:
        """The longest number at word `start`, with its sign."""
        words = sentence.words
        if start >= len(words) or not self.may_start(word := words[start]):
            return None
        if word.isdecimal() and self.ends_at(sentence, start):
            value, doubt = self.digits.read(word)
            return Claim(value, start + 1, doubt)
        first = self.skip_sign(sentence, start, mode)
        if word in SIGNS and first < len(words) and words[first].isalpha():
            return None
        with localcontext(EXACT):
            claim = self._add_up(sentence, self.lexer.tokens(sentence, first, mode), mode)
        return claim and self.signed(claim, sentence, start, first)

    def ends_at(self, sentence: Sentence, index: int) -> bool:
        """A quick test that no number goes on after word `index`. Most often none does."""
        words, lexer = sentence.words, self.lexer
        if index + 1 == len(words):
            return True
        following = words[index + 1]
        if not following[0].isdecimal():
            return not (
                following in lexer.later_words or (lexer.has_compounds and lexer.split(following))
            )
        is_apart = words[index][0].isdecimal() and sentence.ends[index] < sentence.starts[index + 1]
        is_small = len(following) < 3 and is_apart  # so no group of thousands
        return is_small and (index + 2 == len(words) or words[index + 2] not in lexer.later_words)

    def skip_sign(self, sentence: Sentence, start: int, mode: Mode) -> int:
        words = sentence.words
        if words[start] in SIGNS:
            return start + (opens_number(sentence, start) or (mode.sure and not start))
        match = self.lexer.words.match(sentence, start)
        if not (match and match[0].role is Role.MINUS and (mode.whole or mode.sure)):
            return start
        before = words[start - 1] if start else " "  # "5 minus 3" and "au moins 3" have no sign
        no_minus_after = self.lexer.table.get("no_minus_after", ())
        has_other_use = before[0].isdecimal() or before in no_minus_after
        return start if has_other_use else match[1]

    @staticmethod
    def signed(claim: Claim[Decimal], sentence: Sentence, start: int, first: int) -> Claim[Decimal]:
        """With the sign that words `start` to `first` give it. A dash apart may be no sign."""
        if first == start or sentence.words[start] == "+":
            return claim
        if sentence.words[start] in SIGNS and not sentence.is_glued(first):
            claim = claim.doubting(Doubt.GUESS)
        return claim._replace(
            value=claim.value and claim.value.copy_negate(),
            readings=tuple(reading.copy_negate() for reading in claim.readings),
        )

    def _add_up(
        self, sentence: Sentence, tokens: Iterable[Token], mode: Mode
    ) -> Claim[Decimal] | None:
        """The longest number that the first tokens make."""
        total = _Sum(self.lexer.table)
        claims: list[tuple[Claim[Decimal], Role]] = []
        for token in tokens:
            if token.value.is_nan():
                if not claims and token.stop:
                    return Claim(None, token.stop, token.doubt)
                break
            last = total.last
            if not total.take(token):
                if total.overflowed and last and last.role is Role.VALUE and len(claims) > 1:
                    claims.pop()  # "two hundred | three hundred"
                break
            if token.stop and (claim := total.claim(token.stop, mode.sure)):
                claims.append((claim, token.role))
        if not claims:
            return None
        claim, role = claims[-1]
        start = skip_hyphen(sentence, claim.stop)
        joiner = self.lexer.joiner_length(sentence, start, role)
        return claim._replace(joiner=start - claim.stop + joiner) if joiner else claim


class _Sum:
    """A number as far as its tokens have been taken."""

    def __init__(self, table: Mapping[str, Any]) -> None:
        self._table = table
        self._taken: list[Token] = []
        self._terms: list[_Term] = []
        self._decimals: str | None = None  # those said so far, after a word for the point
        self._doubt: Doubt | None = None
        self._other: Decimal | None = None  # a second reading
        self.last: Token | None = None
        self.overflowed = False  # a scale word was too large to follow

    def take(self, token: Token) -> bool:
        """Add a token, if it fits."""
        role, previous = token.role, self.last and self.last.role
        if previous is Role.SUFFIX or (role in _FIRST_ONLY and previous):
            return False
        room = self._terms[-1].room if self._terms else None
        if self._decimals is not None and self._take_decimal(token):
            fits = True
        elif previous is Role.POINT:
            fits = False
        elif role in (Role.SCALE, Role.SUFFIX):
            fits = previous is not Role.AND and self._take_scale(token)
        elif role is Role.POINT:
            fits = previous not in _FIRST_ONLY and not any(term.value % 1 for term in self._terms)
            self._decimals = ""
        elif role is Role.PLUS:
            is_whole = not any(term.value % 1 for term in self._terms)
            fits = is_whole and previous not in (None, Role.VAGUE, Role.PLUS)
            fits = fits and self._take_fraction(token, room if previous is Role.SCALE else None)
        elif room and (role is Role.AND or (not token.value and self._table.get("inner_zero"))):
            fits, token = previous is not Role.AND, token._replace(role=Role.AND)
        else:
            fits = role in _COUNTS and self._take_count(token, room)
        if fits:
            self.last = token
            self._taken.append(token)
            is_counted = role is Role.SCALE and token.doubt is Doubt.VAGUE and previous
            self._doubt = self._doubt or (None if is_counted else token.doubt)
        return fits

    def claim(self, stop: int, sure: bool) -> Claim[Decimal] | None:
        """The number, if it may end here."""
        first, last, doubt = self._taken[0], self._taken[-1], self._doubt
        if last.role in (Role.AND, Role.POINT):
            return None
        if len(self._taken) == 1 and first.role is Role.DIGITS:
            return Claim(first.value, stop, doubt)
        if last.role is Role.DIGITS and not last.glued and self._decimals is None:
            if not sure:
                return None  # "a thousand | 3 times"
            doubt = doubt or Doubt.GUESS
        total = plain(_total(self._terms))
        if first.doubt is Doubt.VAGUE:
            return Claim(total if first.role is Role.VAGUE and first.value else None, stop, doubt)
        if first.role is Role.PART and len(self._taken) == 1:
            if doubt is Doubt.EITHER:
                return Claim(total, stop, doubt, (total, *map(Decimal, first.digits.split("/"))))
            return Claim(total, stop, doubt or Doubt.SHARE)
        if last.doubt is Doubt.LETTER:
            return Claim(total, stop, doubt, (total, plain(total / last.value)))
        if self._other is not None and last.role is Role.PLUS:
            return Claim(total, stop, Doubt.EITHER, (total, plain(self._other)))
        return Claim(total, stop, doubt)

    def _take_count(self, token: Token, room: Decimal | int | None) -> bool:
        value, place = token.value, Decimal(1)
        if room is not None:
            apart = token.role is Role.DIGITS and not token.glued
            if not 0 < value < room or (apart and room < 1000):
                return False
            follows_scale = self.last is not None and self.last.role is not Role.AND
            if self._table.get("short_last_digit") and follows_scale and value < 10 <= room / 10:
                place = Decimal(room) / 10
        hundreds = token.role is Role.VALUE and value >= 100
        self._terms.append(_Term(value, 100 if hundreds else 0, place))
        return True

    def _take_scale(self, token: Token) -> bool:
        """Multiply the last terms by a scale word, if that fits after the terms before them."""
        terms, scale, self._decimals = self._terms, token.value, None
        if token.role is Role.SUFFIX and not terms:
            return False
        counted: list[_Term] = []
        if len(terms) == 1 and not terms[0].room:  # "1500 thousand", "twenty dozen"
            counted.append(terms.pop())
        while terms and terms[-1].value < scale:
            counted.insert(0, terms.pop())
        if scale < 100 and not counted:  # "two hundred dozen"
            counted, terms[:] = terms[:], []
        count = _total(counted) if counted else Decimal(1)
        if scale == 100 and counted and (counts := self._table.get("hundreds")):
            in_words = self.last is not None and self.last.role is Role.VALUE
            if not (in_words and counts[0] <= count <= counts[1]):
                return False  # "50 cents" is money
        self.overflowed = bool(terms) and scale * count >= terms[-1].room
        terms.append(_Term(scale * count, scale))
        return not self.overflowed

    def _take_fraction(self, token: Token, scale: Decimal | int | None) -> bool:
        """Half a dozen or half a million is added, but only a half to a hundred."""
        if scale == 1000:
            self._other = _total(self._terms) + token.value
        self._terms.append(_Term(token.value * (scale if scale and scale != 100 else 1)))
        return True

    def _take_decimal(self, token: Token) -> bool:
        assert self.last is not None
        if token.role is Role.DIGITS and not self._decimals and token.digits.isdecimal():
            digits = token.digits
        elif token.role in (Role.VALUE, Role.OH) and token.value in range(100):
            digits = str(token.value)
        else:
            return False
        if self.last.role is Role.DIGITS:
            return False
        if self._decimals:
            self._terms.pop()
        self._decimals = f"{self._decimals}{digits}"
        self._terms.append(_Term(Decimal(f"0.{self._decimals}")))
        return True


def _total(terms: list[_Term]) -> Decimal:
    *others, last = terms
    return sum((term.value for term in others), last.value * (last.place if others else 1))


@cache
def numerals_of(language: str) -> Numerals:
    """The one reader that all types of a language share."""
    return Numerals(language)
