"""Splitting the words of a number into its digits, number words and fractions."""

from collections.abc import Iterable, Iterator, Mapping
from decimal import Decimal
from math import gcd
from typing import Literal, NamedTuple

from sayso.text.words import Sentence
from sayso.values.numbers.claims import EXACT, Doubt, plain
from sayso.values.numbers.digits import Digits, links_digits
from sayso.values.numbers.words import Meaning, Role, number_table, number_words
from sayso.values.phrases import Phrases, skip_hyphen, with_plain_forms

OPENERS = frozenset('@=:<>~([{$€£¥"')  # a sign or a bare point may touch these
FRACTION_SLASH = "\u2044"  # ½ folds to one word that holds it

_MAX_TOKENS = 40
_FRACTION_REACH = 7  # words from its start to its denominator, at most
_MAX_COMPOUND_LENGTH = 80
_ROUNDED_TO = Decimal("1e-12")
_NUMERATORS = (Role.VALUE, Role.ARTICLE)
_USUAL_DENOMINATORS = (2, 3, 4, 8)  # others, such as 5/15, may well be two numbers
_RARE_LETTERS = ("g",)  # far more often a unit than a scale


class Mode(NamedTuple):
    """How much is taken for part of a number."""

    sure: bool = False  # the text is known to be one value, so its likeliest reading is wanted
    letters: Literal["none", "glued", "any"] = "none"  # the scales that are also units: 5m
    whole: bool = True  # False: no fraction but a half and no word for minus, as in a date


class Token(NamedTuple):
    role: Role
    value: Decimal  # NaN: digits that make no number
    doubt: Doubt | None
    stop: int | None  # None: inside a compound word
    glued: bool = False
    digits: str = ""


class Lexer:
    def __init__(self, language: str, more_words: Mapping[str, Meaning] = {}) -> None:
        self.digits = Digits(language)
        self.table = table = number_table(language)
        self._variants: dict[str, str] = table.get("variants", {})
        self.words = self.phrases({**more_words, **number_words(language)})
        self.joiners = self.listed(table.get("and", ()))
        self.of = self.listed(table.get("of", ()))
        self.rare = {*table.get("rare", ()), *_RARE_LETTERS}
        self._bare = self.listed(table.get("bare_fractions", ()))
        forms = [
            (int(size), names.split("/"))
            for size, all_names in table.get("denominators", {}).items()
            for names in all_names
        ]
        self._one_part = self.phrases({names[0]: size for size, names in forms})
        self._parts = self.phrases({names[-1]: size for size, names in forms})
        self._fraction_cues = self._one_part.first_words | self._parts.first_words | {"/"}
        meanings = self.words.meanings
        self.articles = frozenset(
            table.get("articles", ()) if table else (w for w in meanings if meanings[w].value == 1)
        )
        first, later = set(self._bare.first_words), {*"-'/.", FRACTION_SLASH}
        for key, (role, _, _) in meanings.items():
            head, *others = key.split(" ")
            later.update(others)
            if role not in (Role.SUFFIX, Role.AND, Role.PLUS, Role.OH):
                first.add(head)
            if role not in (Role.ARTICLE, Role.VAGUE, Role.MINUS):
                later.add(head)
        for phrases in (self.joiners, self._one_part, self._parts):
            later |= phrases.first_words
        self.first_words = frozenset(
            first | {v for v in self._variants if self._variants[v] in first}
        )
        self.later_words = frozenset(later | self._variants.keys())
        self._pieces: dict[str, Meaning] = {}  # of compounds such as "zweitausendfünfhundert"
        self._compound = None
        if table.get("compounds", True):
            import regex  # late: a language without compounds does without it

            roles = (Role.VALUE, Role.SCALE, Role.AND, Role.PLUS)
            self._pieces = {
                key.replace(" ", ""): meaning
                for key, meaning in meanings.items()
                if meaning.role in roles and meaning.doubt is not Doubt.GUESS
                if key not in self.rare
            }
            if self._pieces:
                self._compound = regex.compile(r"(\L<parts>)+", parts=list(self._pieces))
        self.has_compounds = self._compound is not None

    def phrases[T](self, meanings: Mapping[str, T]) -> Phrases[T]:
        """A table of the language's phrases, however they are typed."""
        return Phrases(with_plain_forms(meanings), self._variants)

    def listed(self, phrases: Iterable[str]) -> Phrases[bool]:
        return self.phrases(dict.fromkeys(phrases, True))

    def split(self, word: str) -> list[Meaning]:
        """The parts of a compound number word."""
        if self._compound is None or len(word) > _MAX_COMPOUND_LENGTH:
            return []
        match = self._compound.fullmatch(word)
        return [self._pieces[part] for part in match.captures(1)] if match else []

    def tokens(self, sentence: Sentence, start: int, mode: Mode) -> Iterator[Token]:
        """The run of digits and number words at `start`, whether or not they make one number."""
        words, index = sentence.words, start
        for _ in range(_MAX_TOKENS):
            if index >= len(words):
                return
            token, near = None, words[index : index + _FRACTION_REACH]
            if not (sentence.text.isascii() and self._fraction_cues.isdisjoint(near)):
                read = self.added_fraction if index > start else self._fraction
                token = read(sentence, index, mode)
            if token is None and not words[index].isalpha():
                token = self._digits(sentence, index, mode, is_first=index == start)
            if token is None and (token := self._word(sentence, index, mode)) is None:
                if words[index] in self.words.meanings or not (parts := self.split(words[index])):
                    return
                yield from (Token(*part, None) for part in parts[:-1])
                token = Token(*parts[-1], index + 1)
            yield token
            assert token.stop is not None
            index = token.stop
            after = skip_hyphen(sentence, index)
            if token.role in (Role.PART, Role.VAGUE):  # "half a million"
                after += self.joiner_length(sentence, after, token.role)
                scale = self.words.match(sentence, after)
                index = after if scale and scale[0].role is Role.SCALE else index
            elif after > index and words[after][0].isalpha():
                index = after

    def joiner_length(self, sentence: Sentence, start: int, last: Role) -> int:
        """How many words would join a number to its unit. "A hundred a day" counts no days."""
        if last in (Role.DIGITS, Role.VALUE, Role.ARTICLE):
            return 0
        stop = of[1] if (of := self.of.match(sentence, start)) else start
        takes_article = last is Role.PART or (last is Role.PLUS and stop > start)
        if takes_article and stop < len(sentence.words) and sentence.words[stop] in self.articles:
            stop = skip_hyphen(sentence, stop + 1)
        return stop - start

    def added_fraction(self, sentence: Sentence, start: int, mode: Mode) -> Token | None:
        """What adds a fraction to the number or unit before it: "and a half", "1/2"."""
        if joiner := self.joiners.match(sentence, start):
            token = self._fraction(sentence, skip_hyphen(sentence, joiner[1]), mode, added=True)
        elif (word := self.words.match(sentence, start)) and word[0].role is Role.PLUS:
            return Token(*word[0], word[1])
        else:
            token = self._fraction(sentence, start, mode, added=True)
            if token and not (token.digits or self.table.get("fractions_follow")):
                return None
        return token._replace(role=Role.PLUS) if token and token.doubt is not Doubt.EITHER else None

    def _fraction(
        self, sentence: Sentence, at: int, mode: Mode, added: bool = False
    ) -> Token | None:
        words = sentence.words
        if at >= len(words):
            return None
        word = words[at]
        if mode.whole and (token := _written_fraction(sentence, at)):
            return token
        if self._bare.match(sentence, at):
            count, index = 1, at
        elif word.isdecimal() and len(word) < 3:
            count, index = int(word), at + 1
        elif (said := self.words.match(sentence, at)) and said[0].role in _NUMERATORS:
            count, index = int(said[0].value), skip_hyphen(sentence, said[1])
        else:
            return None
        part = (self._one_part if count == 1 else self._parts).match(sentence, index)
        if part is None and count > 1 and (added or mode.sure):  # "one and three quarter"
            part = self._one_part.match(sentence, index)
        if part is None or not 0 < count < part[0] or not (mode.whole or part[0] == 2):
            return None
        size, stop = part
        may_be_ordinal = count == 1 and not added and not self._bare.match(sentence, index)
        if may_be_ordinal and stop < len(words) and not self.of.match(sentence, stop):
            return None  # "a third day"
        return _divided(count, size, stop)

    def _digits(self, sentence: Sentence, at: int, mode: Mode, is_first: bool) -> Token | None:
        words, guessed = sentence.words, False
        if words[at][0].isdecimal():
            digits, stop, guessed = self.digits.gather(sentence, at, mode.sure)
        elif (
            is_first
            and words[at] in (".", self.digits.decimal)
            and opens_number(sentence, at)
            and words[at + 1][0].isdecimal()
        ):
            digits, stop = words[at] + words[at + 1], at + 2
        else:
            return None
        value, doubt = self.digits.read(digits)
        value = Decimal("NaN") if value is None else value
        doubt = doubt or (Doubt.GUESS if guessed else None)
        return Token(Role.DIGITS, value, doubt, stop, sentence.is_glued(at), digits)

    def _word(self, sentence: Sentence, at: int, mode: Mode) -> Token | None:
        if (match := self.words.match(sentence, at)) is None:
            return None
        (role, value, doubt), stop = match
        glued = sentence.is_glued(at)
        if (
            doubt is Doubt.LETTER
            and mode.letters != "any"
            and (mode.letters, glued) != ("glued", True)
        ):
            return None
        is_loose_suffix = role is Role.SUFFIX and not glued
        if is_loose_suffix and stop < len(sentence.words) and sentence.is_inside_a_word(stop):
            return None  # "$30 B7668"
        if stop == at + 1 and sentence.words[at] in self.rare:
            if not mode.sure:
                return None
            doubt = Doubt.GUESS
        return Token(role, value, doubt, stop, glued)


def opens_number(sentence: Sentence, index: int) -> bool:
    """Whether a sign or point belongs to what follows it, unlike in "10-20" or "no.5"."""
    words = sentence.words
    if index + 1 == len(words) or not sentence.is_glued(index + 1):
        return False
    if not sentence.is_glued(index):
        return True
    before = words[index - 1]
    return before in OPENERS or (before in ("-", "+") and words[index] in (".", ","))


def _written_fraction(sentence: Sentence, at: int) -> Token | None:
    """½ or 1/2, but no part of 1/2/2027."""
    words = sentence.words
    if FRACTION_SLASH in words[at]:
        (count, _, size), stop = words[at].partition(FRACTION_SLASH), at + 1
    elif links_digits(sentence, at + 1, "/" + FRACTION_SLASH):
        if links_digits(sentence, at - 1, "/") or links_digits(sentence, at + 3, "/"):
            return None
        count, size, stop = words[at], words[at + 2], at + 3
    else:
        return None
    if not all(side.isdecimal() and len(side) < 10 and int(side[0]) for side in (count, size)):
        return None
    above, below = int(count), int(size)
    token = _divided(above, below, stop)._replace(digits=f"{count}/{size}")
    is_usual = above < below and below in _USUAL_DENOMINATORS and gcd(above, below) == 1
    return token if is_usual else token._replace(doubt=Doubt.EITHER)


def quotient(count: Decimal | int, size: Decimal | int) -> tuple[Decimal, Doubt | None]:
    exact = EXACT.divide(count, size)
    rounded = exact.quantize(_ROUNDED_TO, context=EXACT)
    return plain(rounded), None if rounded == exact else Doubt.ROUNDED


def _divided(count: int, size: int, stop: int) -> Token:
    return Token(Role.PART, *quotient(count, size), stop)
