"""The words with which a language says numbers: the CLDR's, and those of its `numbers.toml`."""

import re
from collections.abc import Callable, Iterator, Mapping
from decimal import Decimal
from enum import Enum, auto
from functools import cache, partial
from typing import Any, NamedTuple

from sayso.languages import load_language
from sayso.values.numbers.claims import Doubt
from sayso.values.phrases import phrase_key


class Role(Enum):
    DIGITS = auto()  # 1,500
    VALUE = auto()  # twenty-one
    SCALE = auto()  # thousand
    SUFFIX = auto()  # the k of 5k
    ARTICLE = auto()  # the "a" of "a hundred"
    PART = auto()  # three quarters
    PLUS = auto()  # and a half
    VAGUE = auto()  # a few
    AND = auto()
    POINT = auto()
    OH = auto()  # zero, among single digits only
    MINUS = auto()


class Meaning(NamedTuple):
    role: Role
    value: Decimal = Decimal(0)
    doubt: Doubt | None = None


_IN_ANY_LANGUAGE = {
    "suffixes": {10**3: ["k"], 10**6: ["mln", "mio"], 10**9: ["bn", "bln", "mrd"]},
    "letters": {10**6: ["m", "mm", "mn"], 10**9: ["b", "g"]},
}
_VALUED = {
    "letters": (Role.SUFFIX, Doubt.LETTER),
    "suffixes": (Role.SUFFIX, None),
    "values": (Role.VALUE, None),
    "scales": (Role.SCALE, None),
    "plurals": (Role.SCALE, Doubt.VAGUE),  # "millions" is vague until it has a count
    "vague": (Role.VAGUE, Doubt.VAGUE),
    "plus": (Role.PLUS, None),
}
_UNVALUED = {"inner_and": Role.AND, "point": Role.POINT, "oh": Role.OH, "minus": Role.MINUS}
_SAME_RULES = {"nb": "no"}  # the CLDR keeps one set of rules for both codes


def number_table(language: str) -> dict[str, Any]:
    return load_language(language).table("numbers")


@cache
def number_words(language: str) -> dict[str, Meaning]:
    """Every number word or phrase of a language. One without spelling rules has only suffixes."""
    table = number_table(language)
    if spelling := table.get("spelling"):
        words = {_spell(spelling, n): Meaning(Role.VALUE, Decimal(n)) for n in range(100)}
        words |= {word: Meaning(Role.SCALE, Decimal(n)) for word, n in spelling["scales"].items()}
    else:
        words = _learn_words(spellings(language))
    words = _listed(_IN_ANY_LANGUAGE) | words | _listed(table)
    for key, role in _UNVALUED.items():
        words |= dict.fromkeys(table.get(key, ()), Meaning(role))
    articles = dict.fromkeys(table.get("articles", ()), Meaning(Role.ARTICLE, Decimal(1)))
    return articles | tens_and_units(language, words, words) | words


def tens_and_units(
    language: str, tens: Mapping[str, Meaning], units: Mapping[str, Meaning]
) -> dict[str, Meaning]:
    """The further ways in which a language joins them: "twentyone", "veinte y uno"."""

    def among(words: Mapping[str, Meaning], values: range) -> list[tuple[str, Decimal]]:
        return [
            (w, m.value) for w, m in words.items() if m.role is Role.VALUE and m.value in values
        ]

    table = number_table(language).get("tens")
    if not table:
        return {}
    ones, doubt = among(units, range(1, 10)), Doubt.GUESS if table.get("doubted") else None
    return {
        form.format(ten=ten, unit=unit): Meaning(Role.VALUE, many + few, doubt)
        for ten, many in among(tens, range(table.get("from", 20), 100, 10))
        for unit, few in ones
        for form in table["forms"]
    }


def _listed(table: Mapping[str, Any]) -> dict[str, Meaning]:
    return {
        phrase: Meaning(role, Decimal(value), doubt)
        for key, (role, doubt) in _VALUED.items()
        for value, phrases in table.get(key, {}).items()
        for phrase in phrases
    }


def speller(language: str) -> Callable[[int], str]:
    """A function that writes a whole number in words, or in digits if the language has none."""
    if spelling := number_table(language).get("spelling"):
        return partial(_spell, spelling)
    spell = spellings(language)
    return lambda number: next(iter(spell(number)), str(number))


def rewritten(text: str, rules: list[list[str]]) -> str:
    """`text` as changed by the first of some [pattern, replacement] rules that applies."""
    changed = (re.sub(pattern, replacement, text) for pattern, replacement in rules)
    return next((other for other in changed if other != text), text)


def _spell(spelling: Mapping[str, Any], number: int) -> str:
    if number < len(spelling["units"]):
        return str(spelling["units"][number])
    if number < 100:
        head, rest = spelling["tens"][number // 10 - 2], number % 10
    else:
        word, scale = next(item for item in spelling["scales"].items() if item[1] <= number)
        head, rest = f"{_spell(spelling, number // scale)} {word}", number % scale
    return f"{head} {_spell(spelling, rest)}" if rest else str(head)


def spellings(language: str, ordinal: bool = False) -> Callable[[int | str], list[str]]:
    """A function that gives each way to write a number (genders, cases), the usual one first."""
    from unicode_rbnf import FormatPurpose, RbnfEngine
    from unicode_rbnf.engine import RbnfError

    known, wanted = RbnfEngine.get_supported_languages(), load_language(language)
    codes = [c for c in (wanted.code, _SAME_RULES.get(wanted.base, wanted.base)) if c in known]
    if not codes:
        return lambda number: []
    engine = RbnfEngine.for_language(codes[0])
    purpose = FormatPurpose.ORDINAL if ordinal else FormatPurpose.CARDINAL

    def spell(number: int | str) -> list[str]:
        try:
            result = engine.format_number(number, purpose)
        except RbnfError, ValueError:  # the latter where a language has no such rules
            return []
        forms = [text for name, text in result.text_by_ruleset.items() if "days" not in name]
        return list(dict.fromkeys(form.replace("\u00ad", "") for form in (result.text, *forms)))

    return spell


def _learn_words(spell: Callable[[int | str], list[str]]) -> dict[str, Meaning]:
    """Work out a language's words from how it spells chosen numbers."""

    def keys(number: int | str) -> list[str]:
        return [phrase_key(form) for form in spell(number)]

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
