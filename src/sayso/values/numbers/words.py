"""The words with which a language says numbers."""

from collections.abc import Callable, Iterator
from decimal import Decimal
from enum import Enum, auto
from typing import NamedTuple

from sayso.values.locales import base_language
from sayso.values.phrases import phrase_key, strip_accents


class Role(Enum):
    DIGITS = auto()  # 1,500
    VALUE = auto()  # twenty-one
    SCALE = auto()  # thousand
    SUFFIX = auto()  # the k of 5k
    ARTICLE = auto()  # the "a" of "a hundred"
    PART = auto()  # half: a number only before a scale or a unit
    PLUS = auto()  # and a half
    VAGUE = auto()  # a few
    AND = auto()
    POINT = auto()
    OH = auto()  # zero, after the point only
    MINUS = auto()


class Meaning(NamedTuple):
    role: Role
    value: Decimal = Decimal(0)


def _meanings(role: Role, phrases: str, value: int | str = 0) -> dict[str, Meaning]:
    return dict.fromkeys(phrases.split("|"), Meaning(role, Decimal(value)))


_SUFFIXES = (
    _meanings(Role.SUFFIX, "k", 10**3)
    | _meanings(Role.SUFFIX, "m|mm|mn|mln|mio", 10**6)
    | _meanings(Role.SUFFIX, "b|bn|bln|mrd", 10**9)
)
_BELOW_TWENTY = (  # noqa: SIM905
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen "
    "fifteen sixteen seventeen eighteen nineteen"
).split()
_TENS = ("twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety")
_SCALES = {"trillion": 10**12, "billion": 10**9, "million": 10**6, "thousand": 1000, "hundred": 100}

# What the CLDR's spelling rules never write, but people do.
_IDIOMS: dict[str, list[tuple[Role, str, int | str]]] = {
    "en": [
        (Role.SCALE, "dozen", 12),
        (Role.SUFFIX, "grand", 1000),
        (Role.SUFFIX, "mil", 10**6),
        (Role.ARTICLE, "a|an", 1),
        (Role.PART, "half|a half|one half|half a|half an|half of a|half of an", "0.5"),
        (Role.PART, "a quarter|a quarter of a|a quarter of an", "0.25"),
        (Role.PART, "quarter of a|quarter of an", "0.25"),
        (Role.PART, "three quarters of a|three quarters of an", "0.75"),
        (Role.PLUS, "and a half", "0.5"),
        (Role.PLUS, "and a quarter", "0.25"),
        (Role.PLUS, "and three quarters", "0.75"),
        (Role.VAGUE, "a couple|a couple of|couple|couple of", 2),
        (Role.VAGUE, "a few|few|several", 0),
        (Role.AND, "and", 0),
        (Role.POINT, "point", 0),
        (Role.OH, "oh|o", 0),
        (Role.MINUS, "minus|negative", 0),
    ],
    "de": [
        (Role.SCALE, "dutzend", 12),
        (Role.VALUE, "anderthalb", "1.5"),
        (Role.PART, "halbe|eine halbe|einer halben|ein halbes|einen halben", "0.5"),
        (Role.PLUS, "einhalb", "0.5"),
        (Role.AND, "und", 0),
    ],
    "es": [(Role.PART, "medio|media", "0.5"), (Role.PLUS, "y medio|y media", "0.5")],
    "fr": [
        (Role.VALUE, "quatre vingt", 80),
        (Role.PART, "un demi|une demi", "0.5"),
        (Role.PLUS, "et demi|et demie", "0.5"),
    ],
    "it": [
        (Role.VALUE, "tré", 3),
        (Role.PART, "mezzo|mezza|mezz'", "0.5"),
        (Role.PLUS, "e mezzo|e mezza", "0.5"),
    ],
    "pt": [(Role.AND, "e", 0)],
    "tr": [(Role.PART, "yarım", "0.5"), (Role.PLUS, "buçuk", "0.5")],
    "zh": [(Role.VALUE, "两|兩", 2), (Role.PART, "半|半个", "0.5")],
}


def number_words(language: str) -> dict[str, Meaning]:
    """Every number word or phrase of a language. One without spelling rules has only suffixes."""
    if base_language(language) == "en":
        words = {_spell_english(n): Meaning(Role.VALUE, Decimal(n)) for n in range(100)}
        words |= {word: Meaning(Role.SCALE, Decimal(n)) for word, n in _SCALES.items()}
    else:
        words = _learn_words(_spellings(language))
    for idiom in _IDIOMS.get(base_language(language), ()):
        words |= _meanings(*idiom)
    # People leave accents out, and a capital I folds to i, not to the Turkish ı.
    unaccented = {strip_accents(key).replace("ı", "i"): meaning for key, meaning in words.items()}
    return _SUFFIXES | unaccented | words


def speller(language: str) -> Callable[[int], str]:
    """A function that writes a whole number in words, or in digits if the language has none."""
    if base_language(language) == "en":
        return _spell_english
    spellings = _spellings(language)
    return lambda number: next(iter(spellings(number)), str(number))


def _spell_english(number: int) -> str:
    if number < 20:
        return _BELOW_TWENTY[number]
    if number < 100:
        head, rest = _TENS[number // 10 - 2], number % 10
    else:
        word, scale = next(item for item in _SCALES.items() if item[1] <= number)
        head, rest = f"{_spell_english(number // scale)} {word}", number % scale
    return f"{head} {_spell_english(rest)}" if rest else head


def _spellings(language: str) -> Callable[[int | str], list[str]]:
    """A function that gives each way to write a number (genders, cases), the usual one first."""
    from unicode_rbnf import RbnfEngine
    from unicode_rbnf.engine import RbnfError

    known = RbnfEngine.get_supported_languages()
    codes = [c for c in (language.replace("-", "_"), base_language(language)) if c in known]
    if not codes:
        return lambda number: []
    engine = RbnfEngine.for_language(codes[0])

    def spell(number: int | str) -> list[str]:
        try:
            result = engine.format_number(number)
        except RbnfError:
            return []
        forms = [text for name, text in result.text_by_ruleset.items() if "days" not in name]
        return list(dict.fromkeys([result.text, *forms]))

    return spell


def _learn_words(spell: Callable[[int | str], list[str]]) -> dict[str, Meaning]:
    """Work out a language's words from how it spells chosen numbers."""

    def keys(number: int | str) -> list[str]:
        return [phrase_key(form.replace("\u00ad", "")) for form in spell(number)]

    def without(number: int | str, head: int | None, tail: int | None) -> Iterator[str]:
        """What is left of a number's spellings without those of `head` and `tail`."""
        heads, tails = ([""] if part is None else keys(part) for part in (head, tail))
        for key in keys(number):
            rests = [
                key[len(first) : len(key) - len(last)].strip()
                for first in heads
                for last in tails
                if key.startswith(first) and key.endswith(last)
            ]
            if rests:
                yield min(rests, key=len)

    words: dict[str, Meaning] = {}

    def learn(role: Role, value: int, phrases: Iterator[str] | list[str]) -> None:
        for phrase in phrases:
            if phrase.replace(" ", "") and not phrase.isdecimal():
                words.setdefault(phrase, Meaning(role, Decimal(value)))

    for number in range(100):
        learn(Role.VALUE, number, keys(number))
    myriads = any(len(rest) == 1 for rest in without(30_000, 3, None))  # 万 and 億
    powers = (2, 3, 4, 8, 12) if myriads else (2, 3, 6, 9, 12)
    for scale in (10**power for power in powers):
        for count in (1, 2, 3, 5):
            learn(Role.SCALE, scale, without(count * scale, count, None))
        if not any(without(scale, 1, None)):
            learn(Role.SCALE, scale, keys(scale))  # "mille" has no "one"
    for hundreds in range(100, 1000, 100):
        learn(Role.VALUE, hundreds, keys(hundreds))  # "quinientos"
        for unit in (1, 8):  # "ciento uno", "centotto"
            whole = tuple(f"{key} " for key in keys(hundreds))
            stems = without(hundreds + unit, None, unit)
            learn(Role.VALUE, hundreds, [stem for stem in stems if not stem.startswith(whole)])
    for teen in range(10, 20):
        learn(Role.VALUE, teen, [r for r in without(100 + teen, 100, None) if myriads])  # 一十
    learn(Role.POINT, 0, without("3.5", 3, 5))
    learn(Role.MINUS, 0, without(-3, None, 3))
    return words
