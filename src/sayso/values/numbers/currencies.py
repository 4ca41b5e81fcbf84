"""The words and signs that name a currency.

Everyday words come from `money.toml`. The CLDR adds every code, sign and full name, and is loaded
only for a money slot, or for a language whose folder does not say what its currency is.
"""

from collections import defaultdict
from functools import cache
from typing import Any
from unicodedata import category

from sayso.languages import load_language
from sayso.text.words import fold
from sayso.values.locales import load_locale
from sayso.values.phrases import phrase_key

_BORROWED = "en"  # people say its words for currencies in any language
_LOCAL_DOLLAR = "$"  # in a table: whichever currency that sign means where the language is spoken


def money_tables(language: str) -> list[dict[str, Any]]:
    """The borrowed words, and then the language's own."""
    return [load_language(code).table("money") for code in (_BORROWED, language)]


@cache
def home_currency(language: str) -> str | None:
    """The currency that speakers of a language mean when they name none."""
    known = load_language(language)
    home: str | None = known.table("money").get("home")
    if home and known.code == known.base:
        return home
    from babel.core import get_global
    from babel.numbers import get_territory_currencies

    locale = load_locale(language)
    if not (territory := locale.territory):
        territory = get_global("likely_subtags").get(locale.language, "").rpartition("_")[2]
    own = get_territory_currencies(territory) if locale.territory or not home else []
    return own[0] if own else home


@cache
def everyday_words(language: str) -> dict[str, str]:
    """Folded words and signs, each with its ISO code, or with "$" for the local dollar."""
    return {
        fold(word): code
        for table in money_tables(language)
        for code, words in table.get("currencies", {}).items()
        for word in words
    }


@cache
def rare_words(language: str) -> frozenset[str]:
    """Names and codes that are more often other words: "won", "all"."""
    borrowed, own = money_tables(language)
    return frozenset({*borrowed["rare"], *own.get("rare", ())} - {*own.get("usual", ())})


@cache
def _sure_words(language: str) -> frozenset[str]:
    shared = (word for table in money_tables(language) for word in table.get("shared", ()))
    return frozenset({*everyday_words(language), *shared} - rare_words(language))


def is_currency(word: str, language: str = _BORROWED) -> bool:
    """Whether a folded word names a currency."""
    return word in _sure_words(language) or (len(word) == 1 and category(word) == "Sc")


def is_home_currency(word: str, language: str) -> bool:
    """Whether a folded word names the language's own currency."""
    code = everyday_words(language).get(word)
    return code is not None and _localised(word, code, language) == home_currency(language)


def _localised(word: str, code: str, language: str) -> str:
    """ "$" and "dollars" are CAD in Canada, "¥" is CNY in China, and "pounds" are EGP in Egypt."""
    known, home = load_language(language), home_currency(language)
    usual = "USD" if code == _LOCAL_DOLLAR else code
    if home is None or (known.code == known.base and known.table("money")):
        return usual
    sign = fold(load_locale(language).currency_symbols.get(home, ""))
    is_own = sign in (word, code) or (word.isalpha() and home in _holders(language).get(word, ()))
    return home if is_own else usual


@cache
def current_currencies() -> frozenset[str]:
    from babel.core import get_global

    uses = get_global("territory_currencies").values()
    return frozenset(code for each in uses for code, _, end, tender in each if tender and not end)


@cache
def _full_names(language: str) -> dict[str, str]:
    """Such as "swiss francs". A currency in use wins a name from a former one."""
    names, current = {}, current_currencies()
    for locale in map(load_locale, dict.fromkeys((_BORROWED, language))):
        plurals = locale._data["currency_names_plural"]  # babel offers them only one by one
        for code in sorted(locale.currencies, key=current.__contains__):
            for name in (locale.currencies[code], *plurals.get(code, {}).values()):
                if code in current or not (code.startswith("X") or "(" in name):
                    names[phrase_key(name)] = code
    return names


@cache
def _holders(language: str) -> dict[str, list[str]]:
    """For a word such as "pesos", the currencies in use whose names hold it."""
    holders: dict[str, dict[str, None]] = defaultdict(dict)
    current = current_currencies()
    for name, code in _full_names(language).items():
        for word in name.split(" ") if code in current else ():
            holders[word][code] = None
    return {word: list(codes) for word, codes in holders.items()}


def currency_names(language: str) -> dict[str, tuple[str, ...]]:
    """Each phrase that may follow an amount, with the currencies that it may mean."""
    home, locale = home_currency(language), load_locale(language)
    names: dict[str, tuple[str, ...]] = {}
    for name, code in _full_names(language).items():
        if " " in name or code == home:  # a lone word may be an everyday one
            names[name] = names[name.replace(" ", "")] = (code,)
    names |= {word: (word.upper(),) for word in former_codes(language)}
    names |= {sign: (code,) for sign, code in currency_signs(language).items()}
    names |= {w: (_localised(w, code, language),) for w, code in everyday_words(language).items()}
    for table in money_tables(language):
        for word, likely in table.get("shared", {}).items():
            codes = [*likely, *_holders(language).get(phrase_key(word), ())]
            is_home = home is not None and (
                home in codes or word == fold(locale.currency_symbols.get(home, ""))
            )
            names[word] = (home,) if home and is_home else tuple(likely)
    return names


def former_codes(language: str) -> set[str]:
    """Folded, of currencies that are no longer in use."""
    codes = load_locale(_BORROWED).currencies.keys() - current_currencies()
    return {code.lower() for code in codes} - everyday_words(language).keys()


def currency_signs(language: str) -> dict[str, str]:
    """Each sign and code that may also lead an amount."""
    signs = {code.lower(): code for code in sorted(current_currencies())}
    for locale in map(load_locale, dict.fromkeys((_BORROWED, language))):
        for code, sign in locale.currency_symbols.items():
            if code.lower() in signs and any(category(char) == "Sc" for char in fold(sign)):
                signs[phrase_key(sign)] = code
    return signs
