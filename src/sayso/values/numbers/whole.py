"""A number with all that belongs to it, so that none is read without its qualifier."""

from collections.abc import Callable
from decimal import Decimal
from functools import cache

from sayso.text.words import Sentence
from sayso.values.numbers.claims import EXACT, MAX_DIGITS, Claim, Doubt, plain
from sayso.values.numbers.digits import links_digits
from sayso.values.numbers.numerals import numerals_of
from sayso.values.numbers.tokens import Mode, quotient
from sayso.values.numbers.words import Role
from sayso.values.phrases import skip_hyphen

_DASHES = frozenset("-\u2013\u2014~\u301c")
_POWERS = frozenset("e^")  # 1e5 and 2^8 are not read, and neither is a part of them
_SCALING = (Role.SCALE, Role.SUFFIX)
_IN_A_COMMAND = Mode(letters="glued")


class WholeNumbers:
    def __init__(self, language: str) -> None:
        self.numerals = numerals_of(language)
        self.lexer = lexer = self.numerals.lexer
        table = lexer.table
        self._links = lexer.listed(table.get("range", ()))
        self._about = lexer.listed(table.get("about_after", ()))
        over, under = (table.get(key, ()) for key in ("over", "under"))
        self._over = lexer.phrases(dict.fromkeys(over, True) | dict.fromkeys(under, False))
        self._also_words = {*lexer.articles, *table.get("also_words", ())}
        self._qualifiers = self._about.first_words | _DASHES
        self._later_words = self._qualifiers | self._over.first_words | _POWERS | lexer.later_words
        meanings = {w: m for w, m in lexer.words.meanings.items() if w not in lexer.rare}
        small = {w for w, m in meanings.items() if m.role is Role.VALUE and m.value < 100}
        self._counts = small - self._also_words
        self._letters = {w for w, m in meanings.items() if m.role is Role.SUFFIX and m.doubt}
        self._scales = {w for w, m in meanings.items() if m.role in _SCALING and m.value > 100}
        self._scales -= self._letters

    def find(self, sentence: Sentence) -> list[tuple[int, int]]:
        """The word ranges of all numbers."""
        found, stop = [], 0
        first_words, has_compounds = self.numerals.first_words, self.lexer.has_compounds
        for start, word in enumerate(sentence.words):
            if word not in first_words and not word[0].isdecimal():
                if not (has_compounds and self.lexer.split(word)):
                    continue
            elif word in self._also_words and self.ends_at(sentence, start):
                continue
            if start < stop:
                continue
            end = self._simple_stop(sentence, start)
            if end is None and (claim := self.read(sentence, start, _IN_A_COMMAND)):
                end = None if claim.stop == start + 1 and word in self._also_words else claim.stop
            if end:
                found.append((start, stop := end))
        return found

    def _simple_stop(self, sentence: Sentence, start: int) -> int | None:
        """Where "5", "five", "5k" or "five thousand" stops, with no adding up. Most are such."""
        words = sentence.words
        if not (words[start][0].isdecimal() or words[start] in self._counts):
            return None
        if self.ends_at(sentence, start):
            return start + 1
        scale = words[start + 1]
        fits = scale in self._scales or (scale in self._letters and sentence.is_glued(start + 1))
        return start + 2 if fits and self.ends_at(sentence, start + 1) else None

    def ends_at(self, sentence: Sentence, index: int) -> bool:
        """A quick test that nothing after word `index` belongs to a number there."""
        words = sentence.words
        if index + 1 == len(words):
            return True
        if (following := words[index + 1]) in self._later_words:
            return False
        is_plain = following.isalpha() and not self.lexer.has_compounds
        return is_plain or self.numerals.ends_at(sentence, index)

    def read(self, sentence: Sentence, start: int, mode: Mode) -> Claim[Decimal] | None:
        words = sentence.words
        if start >= len(words) or not self.numerals.may_start(words[start]):
            return None
        if not mode.sure and words[start].isdecimal() and self.ends_at(sentence, start):
            value, doubt = self.lexer.digits.read(words[start])
            return Claim(value, start + 1, doubt)
        first = self._said(sentence, start, mode)
        if first is None or first.stop == len(sentence.words):
            return first
        if links_digits(sentence, first.stop, _POWERS):
            return Claim(None, first.stop + 2, Doubt.NO_NUMBER)
        if over := self._over.match(sentence, first.stop):
            second = self.numerals.claim(sentence, over[1], mode)
            if second and first.value and second.value and (mode.sure or not over[0]):
                pair = (first.value, second.value)  # "3 over 4", "四分之三"
                value, doubt = quotient(*(pair if over[0] else pair[::-1]))
                return Claim(
                    value, second.stop, first.doubt or second.doubt or doubt or Doubt.SHARE
                )
        claim = self.qualified(sentence, start, first, mode, self._said)
        if claim.doubt is Doubt.RANGE and claim.readings:
            low, high = claim.readings
            last = self.lexer.words.match(sentence, claim.stop - 1)
            is_scale = last and last[0].role in _SCALING
            if last and is_scale and (scaled := EXACT.multiply(low, last[0].value)) < high:
                return claim._replace(readings=(plain(scaled), high))  # "5-10k"
        return claim

    def qualified[T](
        self,
        sentence: Sentence,
        start: int,
        first: Claim[T],
        mode: Mode,
        read: Callable[[Sentence, int, Mode], Claim[T] | None],
    ) -> Claim[T]:
        """A value with the other end of its range, which `read` reads, or with its "or so".

        In a command only a dash makes a range: "from 5 to 10" may well fill two slots.
        """
        words, stop = sentence.words, first.stop
        if stop == len(words) or not (mode.sure or words[stop] in self._qualifiers):
            return first
        if about := self._about.match(sentence, stop):
            return first._replace(stop=about[1], joiner=0).doubting(Doubt.VAGUE)
        link = self._links.match(sentence, stop)
        if stop + 1 < len(words) and words[stop] in _DASHES:
            touches = sentence.is_glued(stop) and sentence.is_glued(stop + 1)
            after = stop + 1 if touches or mode.sure else None
        else:
            after = link[1] if link and mode.sure else None
        if after is None or after == len(words) or words[after] in self.lexer.articles:
            return first
        if links_digits(sentence, start - 1, _DASHES):  # 2027-03-05 is no range
            return first
        second = read(sentence, after, mode)
        if second is None or links_digits(sentence, second.stop, _DASHES):
            return first
        ends = () if first.value is None or second.value is None else (first.value, second.value)
        return Claim(None, second.stop, Doubt.RANGE, ends, second.joiner)

    def _said(self, sentence: Sentence, start: int, mode: Mode) -> Claim[Decimal] | None:
        """A number, or several that are dictated as one: "two fifty"."""
        first = last = self.numerals.claim(sentence, start, mode)
        if first is None or last is None or self.is_article(sentence, start, first):
            return first
        groups = [_digits(first)]
        while more := self._next_group(sentence, last.stop, mode):
            last, digits = more
            groups.append(digits)
        is_lone_one = first.stop == start + 1 and sentence.words[start] in self.lexer.articles
        if last is first or (is_lone_one and not groups[1]):
            return first  # "eine dreiviertel Stunde"
        return _dictated(groups, last.stop)

    def counts_nothing(self, sentence: Sentence, stop: int) -> bool:
        """Whether a number that ends at `stop` is free to be the rest of an amount before it.

        It is not in "20 dollars 10 days early". A language without a list of such words allows any.
        """
        words, listed = sentence.words, self.lexer.table.get("not_counted")
        return (
            stop == len(words) or not listed or not words[stop].isalnum() or words[stop] in listed
        )

    def is_article(self, sentence: Sentence, start: int, claim: Claim[Decimal]) -> bool:
        """Whether a number is just a word such as "a", which unlike "un" is never a digit."""
        meaning = self.lexer.words.meanings.get(sentence.words[start])
        return claim.stop == start + 1 and meaning is not None and meaning.role is Role.ARTICLE

    def _next_group(
        self, sentence: Sentence, start: int, mode: Mode
    ) -> tuple[Claim[Decimal], str] | None:
        """A number that runs on from the one that ends at `start`, and its digits if it has any."""
        words, index = sentence.words, skip_hyphen(sentence, start)
        if index == len(words) or (word := words[index]) in self.lexer.articles:
            return None
        if word[0].isdecimal():  # "2k5" and "5²" are not read, and "two 50s" has two numbers
            claim = index == start and sentence.is_glued(index)
            glued = self.numerals.claim(sentence, index, mode) if claim else None
            return (glued, "") if glued else None
        if not word.isalnum():
            return None
        oh = self.lexer.words.match(sentence, index)
        zero = "0" if oh and oh[0].role is Role.OH else ""
        more = self.numerals.claim(sentence, index + len(zero), mode)
        if more is None or more.doubt or more.value is None or more.value < 0:
            return None
        digits, before = zero + _digits(more), words[start - 1]
        if before[0].isdecimal() and not (len(before) == 1 and len(digits) == 2):
            return None  # "2 fifty" is one, but "20 one hour" is not
        return more, digits


def _digits(claim: Claim[Decimal]) -> str:
    """Those of a whole number, or none."""
    digits = "" if claim.value is None or claim.doubt else f"{claim.value:f}"
    return digits if digits.isdecimal() else ""


def _dictated(groups: list[str], stop: int) -> Claim[Decimal]:
    digits = "".join(groups)
    if not all(groups) or len(digits) > MAX_DIGITS or max(map(len, groups[1:])) > 2:
        return Claim(None, stop, Doubt.NO_NUMBER)
    joined = Decimal(digits)
    if len(groups) > 2 or groups[0] == "0":  # "one two three"
        return Claim(joined, stop, Doubt.GUESS)
    if len(groups[1]) == 2:  # "two fifty"
        return Claim(joined, stop, Doubt.EITHER, (joined, Decimal(".".join(groups))))
    return Claim(None, stop, Doubt.EITHER, (joined, Decimal(".".join(groups))))  # "two five"


@cache
def whole_numbers_of(language: str) -> WholeNumbers:
    return WholeNumbers(language)
